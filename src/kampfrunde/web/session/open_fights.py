"""The fights that are open on the server, and who is watching them."""

import asyncio
import secrets
from collections.abc import Callable

from kampfrunde.analysis.simulation import Situation
from kampfrunde.api import Fight
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.visibility.fighters import GM, ViewerKnowledge
from kampfrunde.core.base.errors import NotFound
from kampfrunde.web.session.win_chance import Forecast, Forecaster

_KEPT_OPEN = 8


class OpenFight(Fight):
    """Only the event loop's thread may use it, so that the campaign has a single writer."""

    def __init__(self, fight_id: int, journal: Journal, fights: "OpenFights") -> None:
        super().__init__(journal)
        self.id = fight_id
        self.campaign = fights.campaign
        self.journal = journal
        self.system = journal.encounter.system
        # Names this state of the fight, so that a command meant for another can be refused.
        self.revision = secrets.token_hex(6)
        self.deleted = False
        self.forecast: Forecast | None = None
        self.watchers: set[asyncio.Event] = set()
        self.cards: dict[object, tuple[object, str]] = {}  # each card's inputs and HTML
        # The revision and language of the regions that the GM was last sent.
        self.last_screen: tuple[tuple[str, str] | None, dict[str, str]] = None, {}
        self._fights = fights
        self._forecasting: asyncio.Task[None] | None = None

    def gm_knowledge(self) -> ViewerKnowledge:
        return ViewerKnowledge(self.journal.checkpoint, GM)

    def changed(self) -> None:
        self.revision = secrets.token_hex(6)
        self.forecast = None
        self.journal.notices.clear()
        self._stop_forecasting()
        self.announce()
        self._fights.on_change(self)

    def announce(self) -> None:
        """Wake the watchers, and see to it that they get a forecast."""
        for watcher in self.watchers:
            watcher.set()
        if not self.watchers:
            self._stop_forecasting()
        elif not (self.forecast or self._forecasting or self.over):
            self._forecasting = asyncio.create_task(self._forecast())

    def _stop_forecasting(self) -> None:
        if self._forecasting:
            self._forecasting.cancel()
        self._forecasting = None

    async def _forecast(self) -> None:
        step = self.journal.checkpoint.step
        self.forecast = await self._fights.forecaster.forecast(Situation(step.start, step.answers))
        self.announce()


class OpenFights:
    def __init__(self, campaign: Campaign, forecaster: Forecaster | None = None) -> None:
        self.campaign = campaign
        self.forecaster = forecaster or Forecaster()
        self.on_change: Callable[[OpenFight], None] = lambda _: None
        self._open: dict[int, OpenFight] = {}

    def add(self, journal: Journal) -> OpenFight:
        return self._keep(OpenFight(self.campaign.add(journal), journal, self))

    def get(self, fight_id: int) -> OpenFight:
        fight = self._open.pop(fight_id, None)
        fight = self._keep(fight or OpenFight(fight_id, self.campaign.open(fight_id), self))
        if fight.deleted:
            raise NotFound("error.fight_deleted", id=fight_id)
        return fight

    def set_deleted(self, fight_id: int, deleted: bool) -> None:
        """A deleted fight stays open, so that tabs which watch it hear if it is restored."""
        self.campaign.set_deleted(fight_id, deleted)
        if fight := self._open.get(fight_id):
            fight.deleted = deleted
            fight.changed()

    def announce(self) -> None:
        for fight in self._open.values():
            fight.announce()

    def _keep(self, fight: OpenFight) -> OpenFight:
        """Histories are large, so the least recently used fights are closed unless watched."""
        for other in list(self._open.values())[:-_KEPT_OPEN]:
            if not other.watchers:
                del self._open[other.id]
        self._open[fight.id] = fight
        return fight
