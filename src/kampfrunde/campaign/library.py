"""A group's own game in one system: its characters, and its definitions over the house ones."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kampfrunde.campaign.journal import Journal
from kampfrunde.campaign.shelves import Change, Row, Shelves
from kampfrunde.core.entries import EncounterFile
from kampfrunde.core.errors import InputError, StorageError, located
from kampfrunde.core.kinds import CHARACTERS, OPPONENTS, Kind, kinds_of, names_of
from kampfrunde.core.names import unknown
from kampfrunde.core.reading import Entry, read
from kampfrunde.core.records import Label, Message, message
from kampfrunde.core.roster import Roster
from kampfrunde.core.system import Outfitter, System
from kampfrunde.core.writing import as_written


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
    """Every change is checked against the whole, so that each character can always be played."""

    def __init__(self, system: System, shelves: Shelves, fights: Callable[[int], Journal]) -> None:
        self.system = system
        self.kinds = kinds_of(system)
        self.shelves = shelves
        self._fights = fights

    def kind(self, key: str) -> Kind:
        if key not in self.kinds:
            raise InputError(unknown("what.value", key, self.kinds))
        return self.kinds[key]

    def items(self, kind: str) -> list[Item]:
        """The house entries, each as it came or as replaced, and then the others."""
        own = [self._item(row) for row in self._rows() if row.kind == kind]
        replacing = {id(item.house): item for item in own if item.house}
        listed = self.kind(kind)
        house = [replacing.get(id(each), Item(None, listed, each, each)) for each in listed.house]
        return [*house, *(item for item in own if not item.house)]

    def item(self, item_id: int) -> Item:
        return self._item(self._row(item_id))

    def deleted(self) -> list[Item]:
        """The latest first."""
        rows = [row for row in self.shelves.rows(self.system.name, True) if row.kind in self.kinds]
        return [self._item(row) for row in sorted(rows, key=lambda row: -(row.deleted or 0))]

    def definitions(self) -> dict[str, Any]:
        """The group's own, under their keys in an encounter file."""
        return self._definitions(self._rows())

    def outfitter(self) -> Outfitter:
        return self.system.outfitter(self._file(self._rows()))

    def save(self, kind: str, data: object, item_id: int | None = None) -> int:
        """Add an entry, or change the one with this id. A house entry's name replaces that one."""
        row, record = self._as_row(kind, data)
        for other in self._rows():
            if other.id != item_id and self._is_same(other, kind, record):
                if item_id or not self.kind(kind).single:
                    raise InputError("error.entry_exists", name=record.name)
                item_id = other.id
        if item_id:
            row = self._in_place_of(self._row(item_id, kind), row)
        return self.write([row], message("change.saved", name=self._name(kind, record)))[0]

    def save_all(self, kind: str, entries: Sequence[object], dry_run: bool = False) -> None:
        """All or nothing. Each replaces whatever has its name."""
        existing = {
            name: row
            for row in self._rows()
            if row.kind == kind
            for name in names_of(self._record(row))
        }
        rows, seen = [], set[str]()
        for number, data in enumerate(entries, 1):
            with located("place.number", number=number):
                row, record = self._as_row(kind, data)
                if not seen.isdisjoint(names := names_of(record)):
                    raise InputError("error.twice", name=self._name(kind, record))
            seen |= names
            old = next((existing[name] for name in names if name in existing), None)
            rows.append(self._in_place_of(old, row) if old else row)
        if dry_run:
            self._check(rows)
        else:
            self.write(rows, message("change.imported", count=len(rows), kind=kind))

    def delete(self, item_id: int) -> None:
        """If it replaced a house entry, that one is back."""
        row = self._row(item_id)
        name = self._name(row.kind, self._record(row))
        self.write([row.as_deleted()], message("change.deleted", name=name))

    def restore(self, item_id: int) -> None:
        """Takes a deletion back. Whatever has its name by now is deleted instead."""
        row = self._row(item_id)
        record = self._record(row)
        rivals = [each for each in self._rows() if self._is_same(each, row.kind, record)]
        rows = [each.as_deleted() for each in rivals if each.id != item_id]
        what = message("change.restored", name=self._name(row.kind, record))
        self.write([*rows, replace(row, deleted=None)], what)

    def last_change(self) -> Change | None:
        return self.shelves.last_change(self.system.name)

    def undo(self, change_id: int) -> None:
        self._check(self.shelves.rows_before(self.system.name, change_id))
        self.shelves.take_back(self.system.name, change_id)

    def write(self, rows: list[Row], what: Message | None) -> list[int]:
        self._check(rows)
        return self.shelves.write(rows, what)

    def _rows(self) -> list[Row]:
        return [row for row in self.shelves.rows(self.system.name) if row.kind in self.kinds]

    def _row(self, item_id: int, kind: str | None = None) -> Row:
        row = self.shelves.row(item_id)
        if (
            row.system != self.system.name
            or row.kind not in self.kinds
            or kind not in (None, row.kind)
        ):
            raise InputError("error.no_such_entry")
        return row

    def _item(self, row: Row) -> Item:
        kind, record = self.kinds[row.kind], self._current(row)
        return Item(row.id, kind, record, _house_entry(kind, record), row.fight)

    def _record(self, row: Row) -> Any:
        return read(self.kinds[row.kind].model, row.data)

    def _current(self, row: Row) -> Any:
        record = self._record(row)
        if not (journal := self._fight_of(row)):
            return record
        start, now = (
            next(sheet for sheet in state.fighters if sheet.id == row.fighter)
            for state in (journal.encounter.start, journal.moment.state)
        )
        return read(type(record), self.system.after_fight(record, start, now))

    def _fight_of(self, row: Row) -> Journal | None:
        """A damaged fight must not lock the group out of its characters."""
        try:
            return self._fights(row.fight) if row.fight else None
        except (StorageError, InputError):
            return None

    def _as_row(self, kind: str, data: object) -> tuple[Row, Any]:
        listed = self.kind(kind)
        record: Any = read(listed.model, data)
        if not listed.single:
            if record.name is None:
                raise InputError("error.missing", name="name")
            house: Any = _house_entry(listed, record)
            if house and record.name.de == record.name.en:
                record = record.model_copy(update={"name": house.name})
        return Row(self.system.name, kind, as_written(record)), record

    def _in_place_of(self, old: Row, new: Row) -> Row:
        """A character stays in a fight that is still going on."""
        journal = self._fight_of(old)
        if journal and not journal.moment.state.over:
            return replace(old, data=new.data, deleted=None)
        return replace(new, id=old.id)

    def _is_same(self, row: Row, kind: str, record: Entry) -> bool:
        return row.kind == kind and not names_of(self._record(row)).isdisjoint(names_of(record))

    def _name(self, kind: str, record: Any) -> Label | Message:
        return message(f"kind.{kind}") if self.kinds[kind].single else record.name

    def _definitions(self, rows: Iterable[Row]) -> dict[str, Any]:
        found: dict[str, list[Entry]] = {}
        for row in rows:
            if row.kind != CHARACTERS:
                found.setdefault(row.kind, []).append(self._record(row))
        return {
            key: own[-1] if self.kinds[key].single else tuple(own) for key, own in found.items()
        }

    def _file(self, rows: Iterable[Row]) -> EncounterFile:
        keys = {"system": self.system.name, "fighters": (), **self._definitions(rows)}
        return self.system.file_model.model_construct(**keys)

    def _check(self, changed: list[Row]) -> None:
        ids = {row.id for row in changed}
        rows = [*(row for row in self._rows() if row.id not in ids), *changed]
        rows = [row for row in rows if not row.deleted]
        outfitter = self.system.outfitter(self._file(rows))
        characters = [self._current(row) for row in rows if row.kind == CHARACTERS]
        fighters = [*map(outfitter.fitted, characters), *outfitter.templates]
        for entry in fighters:
            alone = entry.model_copy(update={"side": Label.plain(OPPONENTS), "count": 1})
            sheets = Roster(outfitter, None, "de").sheets([alone])
        shared = {"system": self.system.name, "title": "-", "map": None, "fighters": sheets}
        outfitter.first_snapshot(shared)


def _house_entry(kind: Kind, record: Entry) -> Entry | None:
    names = names_of(record)
    return next((each for each in kind.house if not names.isdisjoint(names_of(each))), None)
