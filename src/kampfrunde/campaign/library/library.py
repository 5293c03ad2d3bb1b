"""A group's own game in one system: its characters, and its definitions over the house ones."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.library.entry_reader import EntryReader, Fault
from kampfrunde.campaign.library.merge_import import laid_over
from kampfrunde.campaign.library.renaming import Renaming
from kampfrunde.campaign.storage.entry_table import Change, EntryTable, Row
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import (
    EntryExists,
    InputError,
    MissingValue,
    NotFound,
    StaleQuestion,
    UnknownName,
    located,
)
from kampfrunde.core.base.names import unknown
from kampfrunde.core.base.records import Label, Message, message
from kampfrunde.core.content.kinds import CHARACTERS, Kind, kinds_of, names_of
from kampfrunde.core.schema.validation import Entry, as_written, read
from kampfrunde.core.system.contract import System
from kampfrunde.core.system.sheet_builder import SheetBuilder


@dataclass(frozen=True)
class Item:
    """`id` is None for a house entry as it came. `house` is the one that it is or replaces.

    A character's `record` has the wounds and wear of the `fight` that they were last sent into.
    """

    id: int | None
    kind: Kind
    record: Any
    house: Entry | None = None
    fight: int | None = None


class Library:
    """Every change is checked against the whole, so that it leaves no character unplayable."""

    def __init__(
        self, system: System, entry_table: EntryTable, fights: Callable[[int], Journal]
    ) -> None:
        self.system = system
        self.kinds = kinds_of(system)
        self.entry_table = entry_table
        self.reader = EntryReader(system, entry_table, fights)

    def kind(self, key: str) -> Kind:
        if key not in self.kinds:
            raise UnknownName(unknown("what.value", key, self.kinds))
        return self.kinds[key]

    def items(self, kind: str) -> list[Item]:
        """The house entries, each as it came or as replaced, and then the others."""
        own = [self._item(row) for row in self.reader.rows() if row.kind == kind]
        replacing = {id(item.house): item for item in own if item.house}
        listed = self.kind(kind)
        house = [replacing.get(id(each), Item(None, listed, each, each)) for each in listed.house]
        return [*house, *(item for item in own if not item.house)]

    def item(self, item_id: int) -> Item:
        return self._item(self._row(item_id))

    def deleted(self) -> list[Item]:
        """The latest first."""
        rows = self.reader.deleted_rows()
        return [self._item(row) for row in sorted(rows, key=lambda row: -(row.deleted or 0))]

    def faults(self) -> list[Fault]:
        return self.reader.faults()

    def definitions(self) -> dict[str, Any]:
        """The group's own, under their keys in an encounter file."""
        return self.reader.definitions(self.reader.rows())

    def sheet_builder(self) -> SheetBuilder:
        return self.reader.sheet_builder()

    def save(self, kind: str, data: object, item_id: int | None = None) -> int:
        """Add an entry, or change the one with this id. A house entry's name replaces that one."""
        row, record = self._as_row(kind, data)
        for other in self.reader.rows():
            if other.id != item_id and self._is_same(other, kind, record):
                if item_id or not self.kind(kind).single:
                    raise EntryExists(name=record.name)
                item_id = other.id
        rows = [row]
        if item_id:
            old = self._row(item_id, kind)
            rows = [self._in_place_of(old, row), *self._following_a_new_name(old, record)]
        return self.write(rows, message("change.saved", name=self._name(kind, record)))[0]

    def save_all(
        self,
        kind: str,
        entries: Sequence[Any],
        columns: Collection[str] | None = None,
        dry_run: bool = False,
    ) -> None:
        """All or nothing. Each replaces what has its name: with `columns`, only in those keys."""
        existing = {name: item for item in self.items(kind) for name in names_of(item.record)}
        rows, seen = [], set[str]()
        for number, data in enumerate(entries, 1):
            with located("place.number", number=number):
                row, record = self._as_row(kind, data)
                if not seen.isdisjoint(names := names_of(record)):
                    raise InputError("error.twice", name=self._name(kind, record))
                seen |= names
                old = next((existing[name] for name in names if name in existing), None)
                if old and columns is not None and not self.kinds[kind].single:
                    row, _ = self._as_row(kind, laid_over(old.record, row.data, columns))
                rows.append(self._in_place_of(self._row(old.id), row) if old and old.id else row)
        if dry_run:
            self._check(rows)
        else:
            self.write(rows, message("change.imported", count=len(rows), kind=kind))

    def delete(self, item_id: int) -> None:
        """If it replaced a house entry, that one is back."""
        row = self._row(item_id)
        name = row.data.get("name") or message(f"kind.{row.kind}")
        try:
            self.write([row.as_deleted()], message("change.deleted", name=name))
        except InputError as error:
            user = error.fighter_name
            raise InputError("error.in_use", name=name, user=user) if user else error from None

    def restore(self, item_id: int) -> None:
        """Takes a deletion back. Whatever has its name by now is deleted instead."""
        row = self._row(item_id)
        record = self.reader.record(row)
        rivals = [each for each in self.reader.rows() if self._is_same(each, row.kind, record)]
        rows = [each.as_deleted() for each in rivals if each.id != item_id]
        what = message("change.restored", name=self._name(row.kind, record))
        self.write([*rows, replace(row, deleted=None)], what)

    def last_change(self) -> Change | None:
        return self.entry_table.last_change(self.system.name)

    def last_undone(self) -> Change | None:
        return self.entry_table.last_change(self.system.name, undone=True)

    def undo(self, change_id: int) -> None:
        self._reverse(self.last_change(), change_id, "error.nothing_to_undo")

    def redo(self, change_id: int) -> None:
        self._reverse(self.last_undone(), change_id, "error.nothing_to_redo")

    def write(self, rows: list[Row], what: Message | None) -> list[int]:
        self._check(rows)
        return self.entry_table.write(rows, what)

    def _reverse(self, change: Change | None, change_id: int, refusal: str) -> None:
        if change is None or change.id != change_id:
            raise StaleQuestion(refusal)
        self._check(change.rows)
        self.entry_table.reverse(change)

    def _row(self, item_id: int, kind: str | None = None) -> Row:
        row = self.entry_table.row(item_id)
        if (
            row.system != self.system.name
            or row.kind not in self.kinds
            or kind not in (None, row.kind)
        ):
            raise NotFound("error.no_such_entry")
        return row

    def _item(self, row: Row) -> Item:
        kind, record = self.kinds[row.kind], self.reader.current(row)
        return Item(row.id, kind, record, _house_entry(kind, record), row.fight)

    def _as_row(self, kind: str, data: object) -> tuple[Row, Any]:
        listed = self.kind(kind)
        record: Any = read(listed.model, data)
        if not listed.single:
            if record.name is None:
                raise MissingValue(name="name")
            if getattr(record, "template", None):
                raise InputError("error.template_of_template")
            house: Any = _house_entry(listed, record)
            if house and record.name.de == record.name.en:
                record = record.model_copy(update={"name": house.name})
        return Row(self.system.name, kind, as_written(record)), record

    def _in_place_of(self, old: Row, new: Row) -> Row:
        """A character stays in a fight that is still going on."""
        journal = self.reader.running_fight(old)
        if journal is None:
            return replace(new, id=old.id)
        row = replace(old, data=new.data, deleted=None)
        was, now = (as_written(self.reader.current(each)) for each in (old, row))
        for key in was.keys() | new.data.keys():
            typed = _without_condition(new.data.get(key))
            if typed != _without_condition(was.get(key)) and typed != _without_condition(
                now.get(key)
            ):
                with located("place.key", name=key):
                    raise InputError("error.fight_decides", title=journal.checkpoint.snapshot.title)
        return row

    def _following_a_new_name(self, old: Row, record: Any) -> list[Row]:
        """The fighters who carry an entry that is being renamed. A house entry keeps its users."""
        kind, before = self.kinds[old.kind], self.reader.record(old)
        lost = names_of(before) - names_of(record)
        if not lost or kind.model is self.system.fighter_model or _house_entry(kind, before):
            return []
        renaming = Renaming(old.kind, record, lost)
        rows = []
        for row in self.reader.rows():
            if self.kinds[row.kind].model is self.system.fighter_model:
                data = as_written(self.reader.current(row))
                renamed = renaming.passed_on(data, self.system.fighter_model)
                if renamed != data and (journal := self.reader.running_fight(row)):
                    title = journal.checkpoint.snapshot.title
                    raise InputError("error.still_fighting", name=data["name"], title=title)
                rows += [Row(row.system, row.kind, renamed, row.id)] if renamed != data else []
        return rows

    def _is_same(self, row: Row, kind: str, record: Entry) -> bool:
        return row.kind == kind and not names_of(self.reader.record(row)).isdisjoint(
            names_of(record)
        )

    def _name(self, kind: str, record: Any) -> Label | Message:
        return message(f"kind.{kind}") if self.kinds[kind].single else record.name

    def _check(self, changed: list[Row]) -> None:
        listed = {row.id for row in self.reader.rows() if row.kind == CHARACTERS}
        new = [row for row in changed if row.kind == CHARACTERS and row.id not in listed]
        if any(not row.deleted for row in new) and len(listed) + len(new) > limits.CHARACTERS:
            raise InputError("error.too_many_characters", limit=limits.CHARACTERS)
        self.reader.check(changed)


def _without_condition(value: Any) -> Any:
    """Of a list of weapons only the names, since a fight fills in their condition."""
    if isinstance(value, list):
        return [
            each.get("name", each) if isinstance(each, dict) else each for each in value
        ] or None
    return value or None


def _house_entry(kind: Kind, record: Entry) -> Entry | None:
    names = names_of(record)
    return next((each for each in kind.house if not names.isdisjoint(names_of(each))), None)
