"""The characters between fights. Care uses the same overrides as a fight does."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kampfrunde.campaign.history.changes import Update
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.library.library import Item, Library
from kampfrunde.campaign.storage.entry_table import Row
from kampfrunde.core.base.errors import IllegalAnswer, UnknownName
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label, Language, Message, message
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import CHARACTERS, names_of, over_definitions
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Choice
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.overrides.apply import apply_override
from kampfrunde.core.schema.validation import as_written, read

_SENT = message("change.sent")
_SIDE = Label.plain("party")


@dataclass(frozen=True)
class Member:
    id: int
    item: Item
    sheet: Sheet
    glance: dict[str, Any]


def not_kept(library: Library, fight_id: int, snapshot: Snapshot) -> list[str]:
    """Which of a fight's players are characters of the party whom it does not change."""
    reader = library.reader
    elsewhere = [it for it in reader.rows() if it.kind == CHARACTERS and it.fight != fight_id]
    names = {name for row in elsewhere for name in names_of(reader.record(row))}
    return [each.name for each in snapshot.fighters if each.player and fold(each.name) in names]


class Party:
    """As it stands now. Make a new one after each change."""

    def __init__(self, library: Library, language: Language) -> None:
        self._library = library
        self._language = language
        self.faults = library.faults()
        unfit = {fault.row.id for fault in self.faults}
        able = (item for item in library.items(CHARACTERS) if item.id not in unfit)
        self._items = {item.id: item for item in able if item.id}
        self._sheet_builder = library.sheet_builder()

    def entry(self, item_id: int) -> dict[str, Any]:
        """For an encounter's list of fighters. It lacks only a `side`."""
        return self._written(item_id) | {"player": True, "count": 1}

    def send_into(self, fight_id: int, fighters: Mapping[int, str], what: Message = _SENT) -> None:
        """From now on that fight's wounds are theirs. `fighters` gives each one's id in it."""
        system = self._library.system.name
        rows = [
            Row(system, CHARACTERS, self._written(item_id), item_id, fight_id, fighter)
            for item_id, fighter in fighters.items()
        ]
        self._library.write(rows, what)

    def absent_from(self, fight_id: int, snapshot: Snapshot) -> list[Member]:
        """Who could still join it. Nobody can join an example or a trial fight."""
        if all(item.fight != fight_id for item in self._items.values()):
            return []
        names, ids = (
            {fold(it.name) for it in snapshot.fighters},
            {it.id for it in snapshot.fighters},
        )
        rows = self._library.reader.rows()
        there = {row.id for row in rows if row.fight == fight_id and row.fighter in ids}
        able = (each for each in self.members() if each.sheet.status == "fighting")
        return [
            it for it in able if it.id not in there and names.isdisjoint(names_of(it.item.record))
        ]

    def bring_in(self, item_id: int, fight_id: int, journal: Journal) -> Update:
        """A latecomer joins the players' side, and keeps that fight's wounds."""
        snapshot = journal.checkpoint.snapshot
        if item_id not in (each.id for each in self.absent_from(fight_id, snapshot)):
            raise IllegalAnswer("error.cannot_join")
        side = next((each for each in snapshot.fighters if each.player), snapshot.fighters[0]).side
        arrival = Choice(verb="add", details={"who": self.entry(item_id), "side": side})
        try:
            update = journal.override(arrival)
        except IllegalAnswer as error:
            # The library knows all that its characters carry, but a fight keeps its own copy.
            if not isinstance(error.__cause__, UnknownName):
                raise
            raise IllegalAnswer("error.newer_than_fight", name=error.name) from None
        sheet = journal.checkpoint.snapshot.fighters[len(snapshot.fighters)]
        self.send_into(fight_id, {item_id: sheet.id}, message("change.joined", name=sheet.name))
        return update

    def snapshot(self) -> Snapshot:
        _, snapshot = self._ended_fight()
        return snapshot.model_copy(update={"fighters": snapshot.fighters[: len(self._items)]})

    def members(self) -> list[Member]:
        snapshot = self.snapshot()
        live = self._library.system.restore(snapshot)
        return [
            Member(item_id, item, sheet, live.at_a_glance(live.by_id[sheet.id]))
            for (item_id, item), sheet in zip(self._items.items(), snapshot.fighters, strict=True)
        ]

    def care(self, given: Choice) -> tuple[list[Event], dict[str, str]]:
        """Whoever it changes leaves their last fight, once it is over. Gives events, and names."""
        system = self._library.system
        sets_a_switch = given.verb == "set" and not given.details.get("fighter")
        if given.verb not in system.care or sets_a_switch or not self._items:
            raise IllegalAnswer("error.not_between_fights")
        encounter, before = self._ended_fight()
        after, events = apply_override(encounter, before, given, mid_step=False)
        pairs = zip(self._items, before.fighters, after.fighters, strict=False)
        rows = [self._cared_for(item_id, old, new) for item_id, old, new in pairs if old != new]
        names = after.names()
        patient = names.get(events[0].fighter or "") if events else None
        self._library.write(rows, message("change.care", verb=given.verb, name=patient))
        return events, names

    def revision(self) -> str:
        written = [[item.id, as_written(item.record)] for item in self._items.values()]
        return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]

    def _written(self, item_id: int) -> dict[str, Any]:
        written: dict[str, Any] = as_written(
            self._sheet_builder.fitted(self._items[item_id].record)
        )
        return written

    def _cared_for(self, item_id: int, before: Sheet, after: Sheet) -> Row:
        library, item = self._library, self._items[item_id]
        row = library.entry_table.row(item_id)
        if journal := library.reader.running_fight(row):
            title = journal.checkpoint.snapshot.title
            raise IllegalAnswer("error.still_fighting", name=item.record.name, title=title)
        record = read(item.kind.model, library.system.after_fight(item.record, before, after))
        whereabouts = (row.fight, row.fighter) if library.reader.may_arrive(row) else (None, None)
        return Row(library.system.name, CHARACTERS, as_written(record), item_id, *whereabouts)

    def _ended_fight(self) -> tuple[Encounter, Snapshot]:
        """A fight of the party that is over, with two placeholders since it needs two sides."""
        system = self._library.system
        characters = [self.entry(each) | {"side": _SIDE, "id": f"c{each}"} for each in self._items]
        placeholders = [
            system.starter().arenas[0].fighter | {"name": f"({each})", "side": each}
            for each in "AB"
        ]
        file = read(
            system.file_model, {"system": system.name, "fighters": [*characters, *placeholders]}
        )
        file = over_definitions(file, self._library.definitions())
        encounter = Encounter(system, file, "camp", self._language)
        live = system.restore(encounter.start.model_copy(update={"begun": True, "over": True}))
        live.reconcile(AutomaticHost(Rng(0)))
        return encounter, live.snapshot()
