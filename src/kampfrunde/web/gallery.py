"""Those who follow the fight that is on show: the players' phones and the shared screens."""

import asyncio
from collections import Counter
from typing import Any

from kampfrunde.campaign.seen_questions import as_seen, own_question
from kampfrunde.campaign.sight import Sight, Viewer
from kampfrunde.core.errors import InputError
from kampfrunde.core.questions import Decision, Roll
from kampfrunde.core.snapshot import Sheet
from kampfrunde.web.keys import Keys
from kampfrunde.web.rooms import Room, Rooms


class Gallery:
    def __init__(self, rooms: Rooms, keys: Keys) -> None:
        self.keys = keys
        self.watchers: set[asyncio.Event] = set()
        self.connected: Counter[str | None] = Counter()  # sockets, by character
        self._rooms = rooms
        self._last_asked: dict[str, tuple[str, Roll | Decision]] = {}
        self._glances: tuple[str, dict[str, dict[str, Any]]] = "", {}
        rooms.on_change = self._changed

    def room(self) -> Room | None:
        fight_id = self.keys.invitations.fight
        try:
            return None if fight_id is None else self._rooms.get(fight_id)
        except InputError:
            return None

    def characters(self) -> list[Sheet]:
        room = self.room()
        fighters = room.fight.state.fighters if room else ()
        return [sheet for sheet in fighters if sheet.player and sheet.status != "removed"]

    def sight(self, character: str | None) -> tuple[Room, Sight]:
        """A player's, or with None the shared screen's."""
        room = self.room()
        if room is None or character not in (None, *(each.id for each in self.characters())):
            raise InputError("error.no_such_page")
        return room, Sight(room.journal.moment, Viewer(character=character))

    def question(self, room: Room, sight: Sight) -> Roll | Decision | None:
        """It keeps its id when the GM changes only what the player cannot see."""
        asked = own_question(room.fight.questions, sight)
        if asked is None or asked.fighter is None:
            return None
        true_id, last = self._last_asked.get(asked.fighter, ("", None))
        seen = as_seen(asked, sight)
        if last and true_id in ("", asked.id) and seen.model_copy(update={"id": last.id}) == last:
            seen = last
        self._last_asked[asked.fighter] = asked.id, seen
        return seen

    def glance(self, room: Room, fighter: str) -> dict[str, Any]:
        """Worked out once for all viewers."""
        if self._glances[0] != room.revision:
            live = room.journal.encounter.system.restore(room.fight.state)
            shown = (each.id for each in room.fight.state.fighters if each.player or each.open)
            glances = {each: live.at_a_glance(live.by_id[each]) for each in shown}
            self._glances = room.revision, glances
        return self._glances[1][fighter]

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    def _changed(self, room: Room, by_override: bool) -> None:
        if room.id != self.keys.invitations.fight:
            return
        asked = {question.fighter for question in room.fight.questions}
        # An empty id stands for whichever question the override has put in its place.
        self._last_asked = {
            each: ("" if by_override else true_id, seen)
            for each, (true_id, seen) in self._last_asked.items()
            if each in asked and (by_override or true_id)
        }
        self.wake()
