"""The fights that are open on the server, and who is watching them."""

import asyncio
import gc
import secrets
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import Context
from copy import copy
from typing import Any, TypeVar
from weakref import WeakSet, WeakValueDictionary

from kampfrunde.analysis.simulation import Situation
from kampfrunde.api import Fight
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.history.undo import JournalState
from kampfrunde.campaign.visibility.fighters import GM, ViewerKnowledge
from kampfrunde.core.base.errors import NotFound
from kampfrunde.core.content.kinds import CHARACTERS
from kampfrunde.web.http.rendering import time_without_compiling
from kampfrunde.web.session.jobs import BRIEF_SECONDS, Job, Jobs, take_exclusive_access
from kampfrunde.web.session.simulation_worker import Forecast, Forecaster

Result = TypeVar("Result")

_KEPT_OPEN = 8
_MOST_LEFT_BEHIND = 3  # closed fights that are still in memory
CROWD = 100  # With more fighters, even one step or one screen is too long for the loop.


class OpenFight(Fight):
    """Only the event loop's thread may use it. A job gets a copy, through `read` or `change`."""

    def __init__(self, fight_id: int, journal: Journal, fights: "OpenFights") -> None:
        super().__init__(journal)
        self.id = fight_id
        self.journal = journal
        self.system = journal.encounter.system
        # Names this state of the fight, so that a command meant for another can be refused.
        self.revision = secrets.token_hex(6)
        self.deleted = False
        self.forecast: Forecast | None = None
        self.watchers: set[asyncio.Event] = set()
        self._made: dict[object, tuple[object, Any]] = {}  # each slot's inputs and result
        # The revision and language of the regions that the GM was last sent.
        self.last_screen: tuple[tuple[str, str] | None, dict[str, str]] = None, {}
        self.job: Job | None = None  # of the command under way
        self.job_name = f"fight-{fight_id}"
        self._fights = fights
        self._watchers_loop: asyncio.AbstractEventLoop | None = None
        self._forecasting: asyncio.Task[None] | None = None
        self._one_command = asyncio.Lock()
        self._last_job: Job | None = None
        self._slow: set[str] = set()  # the kinds of work that took long the last time

    @property
    def campaign(self) -> Campaign:
        take_exclusive_access()
        return self._fights.campaign

    @property
    def has_party(self) -> bool:
        """It only reads, so a job does not keep the campaign for it."""
        return bool(self._fights.campaign.library(self.system.name).items(CHARACTERS))

    def _is_likely_brief(self, kind: str) -> bool:
        return len(self.state.fighters) <= CROWD and kind not in self._slow

    @contextmanager
    def _timed(self, kind: str) -> Iterator[None]:
        """A wide map or costly odds make a small fight slow too, and in a single step."""
        began = time_without_compiling()
        yield
        is_slow = time_without_compiling() - began > BRIEF_SECONDS
        (self._slow.add if is_slow else self._slow.discard)(kind)

    async def read(
        self, show: Callable[["OpenFight"], Result], long: bool = False, job: Job | None = None
    ) -> Result:
        """`show` gets the fight as it stands now, whatever happens to it meanwhile.

        Without a `job` nothing stops it, since the reply to a stored command must not be a refusal.
        """
        seen, sent = self._copy(), self.last_screen

        def work() -> tuple[Result, tuple[tuple[str, str] | None, dict[str, str]]]:
            try:
                with seen._timed("read"):
                    return show(seen), seen.last_screen
            finally:
                seen._drop_references()

        is_long = long or not self._is_likely_brief("read")
        result, screen = await (job or Job()).run(work) if is_long else work()
        if screen is not sent:
            self.last_screen = screen
        return result

    @asynccontextmanager
    async def one_command(self) -> AsyncIterator[None]:
        """Waits for the commands that came earlier."""
        async with self._one_command:
            if self._last_job:
                await self._last_job.ended.wait()
            if self.deleted:
                raise NotFound("error.fight_deleted", id=self.id)
            yield

    async def change(self, apply: Callable[["OpenFight"], Result]) -> Result:
        """Within `one_command`. `apply` changes a copy, which counts once it is stored."""
        job, journal, commit = self._fights.jobs.new(), self.journal, self.journal.commit
        before = self._copy()
        stored: list[JournalState] = []
        assert commit

        def store(state: JournalState) -> JournalState:
            job.begin_storing()
            stored.append(commit(state))
            return stored[-1]

        def work() -> Result:
            draft = before._copy()
            draft.journal.commit, draft.journal.on_work = store, job.report
            try:
                with draft._timed("change"):
                    return apply(draft)
            finally:
                before.journal.copies = draft.journal.copies
                draft._drop_references()

        self.job = self._last_job = job
        try:
            with self._fights.jobs.under_name(job, self.job_name):
                return await job.run(work, self._is_likely_brief("change"))
        finally:
            self.job, journal.copies = None, before.journal.copies
            if stored:
                journal.restore(stored.pop())
                self.changed()

    def _copy(self) -> "OpenFight":
        """It shares the history, which never changes."""
        _read_redo(self.journal)
        journal = copy(self.journal)
        journal.seats, journal.copies = dict(journal.seats), copy(journal.copies)
        fight = copy(self)
        fight.journal = fight._journal = journal
        return fight

    def _drop_references(self) -> None:
        """Templates and errors leave cycles behind, which must not keep the history in memory."""
        vars(self.journal).clear()
        vars(self).clear()

    def reused(
        self, slot: object, inputs: tuple[object, ...], make: Callable[[], Result]
    ) -> Result:
        """What was last made for this part of a page, unless that was from other inputs."""
        last = self._made.get(slot)
        if last is None or last[0] != inputs:
            last = self._made[slot] = inputs, make()
        result: Result = last[1]
        return result

    def gm_knowledge(self) -> ViewerKnowledge:
        return ViewerKnowledge(self.journal.checkpoint, GM)

    def changed(self) -> None:
        self.revision = secrets.token_hex(6)
        self.forecast = None
        self.journal.notices.clear()
        self._stop_forecasting()
        self.announce()
        self._fights.on_change(self)

    def counting_changed(self) -> None:
        """Its screen says for whom it does not count. A job may call this during its turn."""
        self.revision = secrets.token_hex(6)
        if self.watchers and self._watchers_loop:
            self._watchers_loop.call_soon_threadsafe(self.announce, context=Context())

    def announce(self) -> None:
        """Wake the watchers, and see to it that they get a forecast."""
        for watcher in self.watchers:
            self._watchers_loop = asyncio.get_running_loop()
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


def _read_redo(journal: Journal) -> object:
    """A screen shows what redo would bring. Left unread, two threads might decode it at once."""
    redoable = journal.state().redoable
    return redoable and redoable.top


class OpenFights:
    def __init__(self, campaign: Campaign, forecaster: Forecaster | None = None) -> None:
        self.campaign = campaign
        self.forecaster = forecaster or Forecaster()
        self.on_change: Callable[[OpenFight], None] = lambda _: None
        self.jobs = Jobs(campaign.database)
        self._open: dict[int, OpenFight] = {}
        # Also those that are closed while a request still has them.
        self._known: WeakValueDictionary[int, OpenFight] = WeakValueDictionary()
        self._opening: dict[int, asyncio.Task[OpenFight]] = {}
        self._closed: WeakSet[Journal] = WeakSet()
        campaign.entry_table.on_counting_changed = self._counting_changed

    def _counting_changed(self, fight_id: int) -> None:
        if fight := self._known.get(fight_id):
            fight.counting_changed()

    def add(self, journal: Journal) -> OpenFight:
        return self._keep(OpenFight(self.campaign.add(journal), journal, self))

    async def start(self, begin: Callable[[], Journal], job: Job) -> OpenFight:
        """Like `add`, with the journal made and stored in a job."""

        def work() -> tuple[int, Journal]:
            journal = begin()
            return self.campaign.add(journal), journal

        return self._keep(OpenFight(*await job.run(work), self))

    async def open(self, fight_id: int) -> OpenFight:
        """Like `get`, with the file read in a job. All who ask meanwhile wait for that one."""
        if fight_id in self._known:
            return self.get(fight_id)
        if fight_id not in self._opening:
            self._opening[fight_id] = asyncio.create_task(self._read(fight_id))
        return await asyncio.shield(self._opening[fight_id])

    async def _read(self, fight_id: int) -> OpenFight:
        def work() -> Journal:
            journal = self.campaign.open(fight_id)
            _read_redo(journal)
            return journal

        try:
            journal = await self.jobs.new().run(work)
        finally:
            del self._opening[fight_id]
        fight = self._keep(self._known.get(fight_id) or OpenFight(fight_id, journal, self))
        fight.deleted = any(each.id == fight_id for each in self.campaign.fights(deleted=True))
        return self.get(fight_id)

    def get(self, fight_id: int) -> OpenFight:
        fight = self._known.get(fight_id)
        fight = self._keep(fight or OpenFight(fight_id, self.campaign.open(fight_id), self))
        if fight.deleted:
            raise NotFound("error.fight_deleted", id=fight_id)
        return fight

    def set_deleted(self, fight_id: int, deleted: bool) -> None:
        """A deleted fight stays open, so that tabs which watch it hear if it is restored."""
        self.campaign.set_deleted(fight_id, deleted)
        if fight := self._known.get(fight_id):
            fight.deleted = deleted
            if deleted and fight.job:
                fight.job.stop()
            fight.changed()

    def announce(self) -> None:
        for fight in self._open.values():
            fight.announce()

    def _keep(self, fight: OpenFight) -> OpenFight:
        """Histories are large, so the least recently used fights are closed unless watched."""
        self._open.pop(fight.id, None)
        self._closed.discard(fight.journal)
        if len(self._closed) > _MOST_LEFT_BEHIND:
            # A cycle holds them. The server makes full collections too rare to wait for one.
            self._closed.clear()
            gc.collect()
        for other in list(self._open.values())[:-_KEPT_OPEN]:
            if not (other.watchers or other.job):
                self._closed.add(self._open.pop(other.id).journal)
        self._open[fight.id] = self._known[fight.id] = fight
        return fight
