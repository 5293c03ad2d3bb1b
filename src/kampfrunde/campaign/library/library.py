"""A group's own game in one system: its characters, and its definitions over the house ones."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.library.batch import Batch, name_of, new_row
from kampfrunde.campaign.library.catalogue import Catalogue, ReadRow, house_entry
from kampfrunde.campaign.library.contents import Contents, Fault
from kampfrunde.campaign.library.draft_names import rename_in_drafts
from kampfrunde.campaign.library.entry_reader import EntryReader
from kampfrunde.campaign.library.participants import Participants
from kampfrunde.campaign.library.renaming import Renaming
from kampfrunde.campaign.storage.entry_table import Change, EntryTable, Row
from kampfrunde.campaign.storage.participant_table import ParticipantTable
from kampfrunde.core.base.errors import (
    EntryExists,
    InputError,
    NotFound,
    StaleQuestion,
    UnknownName,
)
from kampfrunde.core.base.names import unknown
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.content.character_state import NewName
from kampfrunde.core.content.kinds import CHARACTERS, Kind, kinds_of
from kampfrunde.core.schema.validation import Entry, as_written
from kampfrunde.core.system.contract import System
from kampfrunde.core.system.sheet_builder import SheetBuilder


@dataclass(frozen=True)
class Item:
    """`id` is None for a house entry as it came. `house` is the one that it is or replaces.

    `fight` is the one that counts for a character.
    """

    id: int | None
    kind: Kind
    record: Any
    house: Entry | None = None
    fight: int | None = None


class Library:
    """Every change is checked against the whole, so that it leaves no character unplayable."""

    def __init__(
        self,
        system: System,
        entry_table: EntryTable,
        participant_table: ParticipantTable,
        open_fight: Callable[[int], Journal],
    ) -> None:
        self.system = system
        self.kinds = kinds_of(system)
        self.entry_table = entry_table
        self.open_fight = open_fight
        self.reader = EntryReader(system, entry_table)
        self.participants = Participants(system, entry_table, participant_table, self.reader)

    def kind(self, key: str) -> Kind:
        if key not in self.kinds:
            raise UnknownName(unknown("what.value", key, self.kinds))
        return self.kinds[key]

    def items(self, kind: str) -> list[Item]:
        """The house entries, each as it came or as replaced, and then the others."""
        own = [self._item(each) for each in self.reader.contents().of_kind(kind)]
        replacing = {id(item.house): item for item in own if item.house}
        listed = self.kind(kind)
        house = [replacing.get(id(each), Item(None, listed, each, each)) for each in listed.house]
        return [*house, *(item for item in own if not item.house)]

    def item(self, item_id: int) -> Item:
        return self._item(self.reader.read(self._row(item_id)))

    def deleted(self) -> list[Item]:
        """The latest first."""
        entries = sorted(self.reader.deleted(), key=lambda each: -(each.row.deleted or 0))
        return [self._item(each) for each in entries]

    def faults(self) -> list[Fault]:
        return self.reader.faults()

    def definitions(self) -> dict[str, Any]:
        """The group's own, under their keys in an encounter file. Do not change them."""
        return self.reader.catalogue().definitions

    def sheet_builder(self) -> SheetBuilder:
        return self.reader.catalogue().sheet_builder

    def needed_by_fighters(self, opponents: bool) -> Catalogue:
        """The part of the catalogue that the characters need, and with `opponents` those too."""
        contents = self.reader.contents()
        return contents.catalogue.needed_by(contents.characters, opponents)

    def save(self, kind: str, data: object, item_id: int | None = None) -> int:
        """Add an entry, or change the one with this id. A house entry's name replaces that one."""
        new = new_row(self.system, self.kind(kind), data)
        for other in self._namesakes(new):
            if other.id != item_id:
                if item_id or not self.kind(kind).single:
                    raise EntryExists(name=new.record.name)
                item_id = other.id
        what = message("change.saved", name=name_of(self.kinds[kind], new.record))
        if not item_id:
            return self.edit([new], what)[0]
        old = self._row(item_id, kind)
        new = new.in_row(replace(old, data=new.row.data, deleted=None))
        renaming = self._renaming(old, new)
        if not renaming or self._is_fighter(kind):
            return self.edit([new], what)[0]
        return self.edit(self._with_users(new, renaming), what, name=renaming.new_name())[0]

    def save_all(
        self,
        kind: str,
        entries: Sequence[Any],
        columns: Collection[str] | None = None,
        dry_run: bool = False,
    ) -> None:
        """All or nothing. Each replaces what has its name: with `columns`, only in those keys."""
        batch = self.batch(kind, entries, columns)
        if dry_run:
            batch.check()
        else:
            self.save_batch(batch)

    def batch(
        self, kind: str, entries: Sequence[Any], columns: Collection[str] | None = None
    ) -> Batch:
        """`save_all` in three steps: this one, `Batch.check` in any thread, and `save_batch`."""
        return Batch(self.kind(kind), entries, columns, self.reader.contents())

    def save_batch(self, batch: Batch) -> None:
        contents = self.reader.contents()
        entries = batch.checked_against(contents)
        what = message("change.imported", count=len(entries), kind=batch.kind.key)
        self._store(entries, contents, what)

    def delete(self, item_id: int) -> None:
        """If it replaced a house entry, that one is back."""
        row = self._row(item_id)
        name = row.data.get("name") or message(f"kind.{row.kind}")
        try:
            self._write([row.as_deleted()], message("change.deleted", name=name))
        except InputError as error:
            raise self._in_use(name, error) from None

    def restore(self, item_id: int) -> None:
        """Takes a deletion back. Whatever has its name by now is deleted instead."""
        entry = self.reader.read(self._row(item_id))
        rivals = [each.as_deleted() for each in self._namesakes(entry) if each.id != item_id]
        what = message("change.restored", name=name_of(self.kinds[entry.row.kind], entry.record))
        row = replace(entry.row, deleted=None)
        self._write([*rivals, row, *self.participants.missing_entries([row])], what)

    def last_change(self) -> Change | None:
        return self.entry_table.last_change(self.system.name)

    def last_undone(self) -> Change | None:
        return self.entry_table.last_change(self.system.name, undone=True)

    def undo(self, change_id: int) -> None:
        self._reverse(self.last_change(), change_id, "error.nothing_to_undo")

    def redo(self, change_id: int) -> None:
        self._reverse(self.last_undone(), change_id, "error.nothing_to_redo")

    def edit(
        self,
        entries: list[ReadRow],
        what: Message,
        repairs: bool = False,
        name: NewName | None = None,
    ) -> list[int]:
        """Unless it `repairs`, a character's worn piece that is whole again is a new one."""
        return self._store(entries, self.reader.contents().check(entries), what, repairs, name)

    def _store(
        self,
        entries: list[ReadRow],
        contents: Contents,
        what: Message,
        repairs: bool = False,
        name: NewName | None = None,
    ) -> list[int]:
        """`contents` has the catalogue as it will be."""
        rows = [each.row for each in entries]
        if characters := [each for each in entries if each.row.kind == CHARACTERS]:
            sheet_builder = contents.catalogue.needed_by(characters).sheet_builder
            tracked = self.participants.tracked
            rows = [
                tracked(it, sheet_builder, repairs, name) if it.row.kind == CHARACTERS else it.row
                for it in entries
            ]
        with self.entry_table.database.transaction():
            self._rename_in_drafts(entries)
            ids = self.entry_table.write(rows, what)
        for row_id, entry in zip(ids, entries, strict=True):
            self.reader.remember(row_id, entry)
        return ids

    def _in_use(self, name: Any, error: InputError) -> InputError:
        """`error` is what deleting it would cause. Its innermost entry is the one that names it."""
        if error.fighter_name:
            return InputError("error.in_use", name=name, user=error.fighter_name)
        singles = (it for it in self.kinds.values() if it.single and it.key in error.location)
        users = [message(f"kind.{each.key}") for each in singles]
        users += [each.values["name"] for each in error.places if each.key == "place.entry"]
        return InputError("error.named_by", name=name, user=users[-1]) if users else error

    def _write(self, rows: list[Row], what: Message) -> None:
        self._check(rows)
        self.entry_table.write(rows, what)

    def _reverse(self, change: Change | None, change_id: int, refusal: str) -> None:
        """Characters keep what their fight has done to them since."""
        if change is None or change.id != change_id:
            raise StaleQuestion(refusal)
        rows = [self.participants.followed(row) for row in change.rows]
        rows += self.participants.missing_entries(rows)
        entries = self._check(rows)
        with self.entry_table.database.transaction():
            self._rename_in_drafts(entries)
            self.entry_table.reverse(replace(change, rows=rows))

    def _check(self, rows: list[Row]) -> list[ReadRow]:
        entries = [self.reader.read(row) for row in rows if not row.deleted]
        self.reader.contents().check(entries, [row for row in rows if row.deleted])
        return entries

    def _row(self, item_id: int, kind: str | None = None) -> Row:
        row = self.entry_table.row(item_id)
        if (
            row.system != self.system.name
            or row.kind not in self.kinds
            or kind not in (None, row.kind)
        ):
            raise NotFound("error.no_such_entry")
        return row

    def _item(self, entry: ReadRow) -> Item:
        row = entry.row
        house = house_entry(self.system, row.kind, entry.names)
        return Item(row.id, self.kinds[row.kind], entry.record, house, row.fight)

    def _namesakes(self, entry: ReadRow) -> list[Row]:
        others = self.reader.contents().of_kind(entry.row.kind)
        return [each.row for each in others if not each.names.isdisjoint(entry.names)]

    def _is_fighter(self, kind: str) -> bool:
        return self.kinds[kind].model is self.system.fighter_model

    def _renaming(self, old: Row, new: ReadRow) -> Renaming | None:
        """A house entry keeps its users, also when its replacement gets another name."""
        try:
            before = self.reader.read(old)
        except InputError:
            return None
        lost = before.names - new.names
        if not lost or house_entry(self.system, old.kind, before.names):
            return None
        return Renaming(old.kind, before.record.name, new.record, lost)

    def _with_users(self, new: ReadRow, renaming: Renaming) -> list[ReadRow]:
        """An entry that is being renamed, and all that name it. A table may name itself."""
        contents, changed = self.reader.contents(), []
        others = (it for it in contents.catalogue.entries if it.row.id != new.row.id)
        for each in (new, *contents.characters, *others):
            if each is new or not renaming.lost.isdisjoint(each.mentions):
                data = as_written(each.record)
                renamed = renaming.passed_on(data, type(each.record))
                if each is new or renamed != data:
                    changed.append(self.reader.read(replace(each.row, data=renamed)))
        return changed

    def _rename_in_drafts(self, entries: list[ReadRow]) -> None:
        """Before they are written. Undo does it too, so it reaches drafts that were saved since."""
        for new in (each for each in entries if each.row.id and self._is_fighter(each.row.kind)):
            if renaming := self._renaming(self.entry_table.row(new.row.id or 0), new):
                names = renaming.old_name, new.record.name
                rename_in_drafts(self.entry_table, self.system.name, new.row.kind, *names)
