"""The characters between fights. Care uses the same overrides as a fight does."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from kampfrunde.campaign.history.changes import Update
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.history.steps import Checkpoint
from kampfrunde.campaign.library.batch import new_row
from kampfrunde.campaign.library.catalogue import ReadRow
from kampfrunde.campaign.library.library import Item, Library
from kampfrunde.campaign.storage.fight_summaries import FightSummary
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Language, message
from kampfrunde.core.content.carry_over import is_depleted
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import CHARACTERS, CONDITIONS, names_of, over_definitions
from kampfrunde.core.content.lone_sheet import lone_sheet
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Choice
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.overrides.apply import USES_THE_CATALOGUE, apply_override
from kampfrunde.core.overrides.care import ended_fight
from kampfrunde.core.schema.validation import as_written, read


@dataclass(frozen=True)
class Member:
    id: int
    item: Item
    sheet: Sheet
    glance: dict[str, Any]


class Party:
    """As it stands now. Make a new one after each change."""

    def __init__(self, library: Library, language: Language) -> None:
        self._library = library
        self._language = language
        self.faults = library.faults()
        unfit = {fault.row.id for fault in self.faults}
        able = (item for item in library.items(CHARACTERS) if item.id not in unfit)
        self._items = {item.id: item for item in able if item.id}
        self._catalogue = library.needed_by_fighters(opponents=False)

    def entry(self, item_id: int) -> dict[str, Any]:
        """For an encounter's list of fighters. It lacks only a `side`."""
        return self._written(item_id) | {"player": True, "count": 1}

    def running_fight(self, item_id: int) -> FightSummary | None:
        return self._library.participants.running_fight(self._library.entry_table.row(item_id))

    def send_into(self, fight_id: int, fighters: Mapping[int, str], trial: bool = False) -> None:
        """From now on that fight counts for them, unless it is a `trial`.

        `fighters` gives each one's id in it.
        """
        journal = self._library.open_fight(fight_id)
        first = {sheet.id: sheet for sheet in journal.encounter.start.fighters}
        sheets = {item_id: first[fighter] for item_id, fighter in fighters.items()}
        what = None if trial else message("change.sent")
        self._library.participants.send(fight_id, journal.checkpoint, sheets, what)

    def absent_from(self, fight_id: int, checkpoint: Checkpoint) -> list[Member]:
        """Who could still join it. Nobody can join a fight that counts for nobody."""
        if all(item.fight != fight_id for item in self._items.values()):
            return []
        # While a correction waits, those who had arrived after it are still to come.
        known = checkpoint.names() if checkpoint.is_replaying() else checkpoint.snapshot.names()
        names = set(map(fold, known.values()))
        there = {row.id for row in self._library.participants.present(fight_id)}
        able = (each for each in self.members() if each.sheet.status == "fighting")
        return [
            it for it in able if it.id not in there and names.isdisjoint(names_of(it.item.record))
        ]

    def bring_in(self, item_id: int, fight_id: int, journal: Journal) -> Update:
        """A latecomer joins the players' side, and that fight counts for them."""
        snapshot, participants = journal.checkpoint.snapshot, self._library.participants
        if item_id not in (each.id for each in self.absent_from(fight_id, journal.checkpoint)):
            raise IllegalAnswer("error.cannot_join")
        side = next((each for each in snapshot.fighters if each.player), snapshot.fighters[0]).side
        # The fight may have older copies of their gear, which allow less.
        sheet_builder = journal.encounter_now().sheet_builder
        record = sheet_builder.fitted(self._items[item_id].record)
        who = as_written(record) | {"player": True, "count": 1}

        def send() -> None:
            arrived = journal.checkpoint.snapshot.fighters[len(snapshot.fighters)]
            sheet = lone_sheet(sheet_builder, record).model_copy(update={"id": arrived.id})
            what = message("change.joined", name=arrived.name)
            participants.send(fight_id, journal.checkpoint, {item_id: sheet}, what, late=True)

        with participants.with_next_commit(fight_id, send):
            return journal.override(Choice(verb="add", details={"who": who, "side": side}))

    def snapshot(self) -> Snapshot:
        _, snapshot = self._ended_fight
        return snapshot.model_copy(update={"fighters": snapshot.fighters[: len(self._items)]})

    def members(self) -> list[Member]:
        snapshot = self.snapshot()
        live = self._library.system.restore(snapshot)
        return [
            Member(item_id, item, sheet, live.at_a_glance(live.by_id[sheet.id]))
            for (item_id, item), sheet in zip(self._items.items(), snapshot.fighters, strict=True)
        ]

    def care(self, given: Choice) -> tuple[list[Event], dict[str, str]]:
        """Gives what happened, and the names of the fighters in those events."""
        system = self._library.system
        sets_a_switch = given.verb == "set" and not given.details.get("fighter")
        if given.verb not in system.care or sets_a_switch or not self._items:
            raise IllegalAnswer("error.not_between_fights")
        encounter, before = self._ended_fight
        if given.verb in USES_THE_CATALOGUE:
            file = over_definitions(encounter.file, self._library.definitions())
            encounter = encounter.with_definitions(file)
        after, events = before, []
        for choice in self._spelt_out(given):
            after, told = apply_override(encounter, after, choice, mid_step=False)
            events += told
        pairs = zip(self._items, before.fighters, after.fighters, strict=False)
        rows = [self._cared_for(item_id, old, new) for item_id, old, new in pairs if old != new]
        names = after.names()
        patient = names.get(events[0].fighter or "") if events and len(rows) <= 1 else None
        what = message("change.care", verb=given.verb, name=patient)
        self._library.edit([*rows, *self._new_conditions(after)], what, repairs=True)
        return events, names

    def needing_a_refill(self) -> list[Sheet]:
        return [
            sheet
            for item_id, sheet in zip(self._items, self.snapshot().fighters, strict=True)
            if is_depleted(sheet) and sheet.status != "dead" and not self.running_fight(item_id)
        ]

    def _spelt_out(self, given: Choice) -> list[Choice]:
        """A refill without a fighter is for everyone. A new condition outlives the next fight."""
        if given.verb == "refill" and not given.details:
            if not (sheets := self.needing_a_refill()):
                raise IllegalAnswer("error.nobody_to_refill")
            return [Choice(verb="refill", details={"fighter": each.id}) for each in sheets]
        if given.verb == "condition" and not self._is_known(str(given.details.get("name"))):
            return [Choice(verb="condition", details={"lasting": True} | given.details)]
        return [given]

    def _is_known(self, condition: str) -> bool:
        return self._library.reader.catalogue().has(CONDITIONS, condition)

    def _new_conditions(self, snapshot: Snapshot) -> list[ReadRow]:
        library = self._library
        return [
            new_row(library.system, library.kind(CONDITIONS), as_written(each))
            for each in snapshot.conditions.values()
            if not self._is_known(each.name.de)
        ]

    def revision(self) -> str:
        written = [[item.id, as_written(item.record)] for item in self._items.values()]
        return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]

    def _written(self, item_id: int) -> dict[str, Any]:
        written: dict[str, Any] = as_written(
            self._catalogue.sheet_builder.fitted(self._items[item_id].record)
        )
        return written

    def _cared_for(self, item_id: int, before: Sheet, after: Sheet) -> ReadRow:
        library, item = self._library, self._items[item_id]
        if fight := self.running_fight(item_id):  # It would go on with the wounds.
            raise IllegalAnswer("error.still_fighting", name=item.record.name, title=fight.title)
        record = read(item.kind.model, library.system.after_fight(item.record, before, after))
        return ReadRow.of(
            replace(library.entry_table.row(item_id), data=as_written(record)), record
        )

    @cached_property
    def _ended_fight(self) -> tuple[Encounter, Snapshot]:
        characters = [self.entry(each) | {"id": f"c{each}"} for each in self._items]
        encounter, live = ended_fight(
            self._library.system, characters, self._catalogue.definitions, self._language
        )
        return encounter, live.snapshot()
