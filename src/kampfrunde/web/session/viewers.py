"""The players' phones and the shared screens, which follow the fight that the GM shows."""

import asyncio
from collections import Counter
from contextlib import suppress

from kampfrunde.campaign.visibility.fighters import Viewer, ViewerKnowledge
from kampfrunde.campaign.visibility.prepared_turn import PreparedTurn
from kampfrunde.campaign.visibility.questions import as_seen, own_question
from kampfrunde.campaign.visibility.taking_back import LastEntry
from kampfrunde.core.base.errors import InputError, StorageError
from kampfrunde.core.model.answers import Key
from kampfrunde.core.model.questions import Decision, Question, Roll
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.web.http.access import Keys
from kampfrunde.web.session.jobs import Stopped
from kampfrunde.web.session.open_fights import OpenFight, OpenFights

# What a question is for: the fight, the round, the step's name and the answer's key.
_Slot = tuple[int, int, str, Key]


class Viewers:
    def __init__(self, fights: OpenFights, keys: Keys) -> None:
        self.keys = keys
        self.watchers: set[asyncio.Event] = set()
        self.connected: Counter[str | None] = Counter()  # sockets, by character
        # By `seat_of`. A restart forgets both.
        self.prepared: dict[tuple[int, str], PreparedTurn] = {}
        self.last_entries: dict[tuple[int, str], LastEntry] = {}
        self._fights = fights
        self._last_asked: dict[_Slot, Roll | Decision] = {}
        self._revision = ""
        self._knowledge: dict[str | None, ViewerKnowledge] = {}  # of that revision, by character
        fights.on_change = self._changed

    async def open_shown_fight(self) -> None:
        """Await it before a view is built, or a long fight is read from the file on the loop."""
        if (fight_id := self.keys.invitations.fight) is not None:
            with suppress(InputError, StorageError, Stopped):  # The view deals with these.
                await self._fights.open(fight_id)

    def shown_fight(self) -> OpenFight | None:
        fight_id = self.keys.invitations.fight
        try:
            return None if fight_id is None else self._fights.get(fight_id)
        except InputError:
            return None

    def reviewed_fight(self) -> OpenFight | None:
        """The shown fight, if the players are to see its review."""
        fight = self.shown_fight() if self.keys.invitations.review else None
        return fight if fight and fight.over else None

    def knowledge(self, character: str | None) -> tuple[OpenFight, ViewerKnowledge] | None:
        """What a character knows, or with None the shared screen. None outside the shown fight."""
        fight = self.shown_fight()
        if fight is None:
            return None
        if self._revision != fight.revision:
            self._revision, self._knowledge = fight.revision, {}
        if character not in self._knowledge:
            if character is not None and all(each.id != character for each in _characters(fight)):
                return None
            viewer = Viewer(character=character)
            lent = filter(None, (each.lent_to(viewer) for each in self._knowledge.values()))
            known = next(lent, None) or ViewerKnowledge(fight.journal.checkpoint, viewer)
            self._knowledge[character] = known
        return fight, self._knowledge[character]

    def free_to_take(self) -> list[Sheet]:
        """Anyone with the link sees this list, so it has no one whom the shared screen hides."""
        if (seen := self.knowledge(None)) is None:
            return []
        fight, knowledge = seen
        return [sheet for sheet in _characters(fight) if sheet.id in knowledge.figures]

    def question(self, fight: OpenFight, knowledge: ViewerKnowledge) -> Roll | Decision | None:
        """It keeps its id when the GM changes only what the player cannot see."""
        asked = own_question(fight.questions, knowledge)
        if asked is None:
            return None
        slot = next(slot for slot, each in _open_slots(fight).items() if each is asked)
        seen, last = as_seen(asked, knowledge), self._last_asked.get(slot)
        if last is None or seen.model_copy(update={"id": last.id}) != last:
            self._last_asked[slot] = seen
        return self._last_asked[slot]

    def forget(self, character: str) -> None:
        """For when another phone takes the seat."""
        self.prepared = {at: it for at, it in self.prepared.items() if at[1] != character}
        self.last_entries = {at: it for at, it in self.last_entries.items() if at[1] != character}

    def seats_changed(self) -> None:
        self.wake()
        self._fights.announce()

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    def _changed(self, fight: OpenFight) -> None:
        still_open, last = _open_slots(fight), self._last_asked.items()
        self._last_asked = {at: each for at, each in last if at in still_open or at[0] != fight.id}
        if fight.id == self.keys.invitations.fight:
            self.wake()


def seat_of(fight: OpenFight, knowledge: ViewerKnowledge) -> tuple[int, str]:
    """The key to `prepared` and `last_entries`."""
    return fight.id, knowledge.viewer.character or ""


def _characters(fight: OpenFight) -> list[Sheet]:
    return [each for each in fight.state.fighters if each.player and each.takes_part()]


def _open_slots(fight: OpenFight) -> dict[_Slot, Question]:
    checkpoint = fight.journal.checkpoint
    step = fight.id, checkpoint.step.start.round, checkpoint.step.name
    return {(*step, key): question for key, question in checkpoint.questions.items()}
