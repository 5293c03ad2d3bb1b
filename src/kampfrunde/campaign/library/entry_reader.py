"""A library's rows as records: each character as their last fight has them, and what is amiss."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.storage.entry_table import EntryTable, Row
from kampfrunde.core.base.errors import InputError, KampfrundeError
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import Label, Language
from kampfrunde.core.content.kinds import CHARACTERS, OPPONENTS, kinds_of
from kampfrunde.core.content.roster import Roster
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.schema.validation import Entry, read
from kampfrunde.core.system.contract import System
from kampfrunde.core.system.sheet_builder import SheetBuilder


@dataclass(frozen=True)
class Fault:
    """Why an entry cannot be played. One that is not `readable` can only be deleted."""

    row: Row
    error: KampfrundeError
    readable: bool = True

    def name(self) -> str:
        name = self.row.data.get("name", self.row.kind)
        return quoted(name.get("de") if isinstance(name, dict) else name)


@dataclass
class _ReadRows:
    """The rows that are not deleted, as of one revision of the campaign."""

    revision: int
    rows: list[Row]
    unreadable: list[Fault]
    sheet_builder: SheetBuilder | None = None


class EntryReader:
    """It keeps what it has read, so it serves one request.

    A row that cannot be read is only a fault: it must not lock the group out of the rest.
    """

    def __init__(
        self, system: System, entry_table: EntryTable, fights: Callable[[int], Journal]
    ) -> None:
        self._system = system
        self._kinds = kinds_of(system)
        self._entry_table = entry_table
        self._open = fights
        self._journals: dict[int, Journal | None] = {}
        self._records: dict[tuple[str, str], Entry | InputError] = {}
        self._read_rows = _ReadRows(-1, [], [])

    def rows(self) -> list[Row]:
        return self._up_to_date().rows

    def deleted_rows(self) -> list[Row]:
        return self._selected(deleted=True)[0]

    def record(self, row: Row) -> Any:
        record = self._read(row)
        if isinstance(record, InputError):
            raise record
        return record

    def current(self, row: Row) -> Any:
        record, sheets = self.record(row), self._sheets_in_fight(row)
        return read(type(record), self._system.after_fight(record, *sheets)) if sheets else record

    def running_fight(self, row: Row) -> Journal | None:
        journal = self._journal(row)
        goes_on = journal and not journal.checkpoint.snapshot.over and self._sheets_in_fight(row)
        return journal if goes_on and not self._entry_table.is_deleted_fight(row.fight) else None

    def may_arrive(self, row: Row) -> bool:
        """Whether their arrival in a running fight is undone, so that redo can bring them back."""
        journal = self._journal(row)
        return bool(
            journal and not journal.checkpoint.snapshot.over and not self._sheets_in_fight(row)
        )

    def definitions(self, rows: Iterable[Row]) -> dict[str, Any]:
        found: dict[str, list[Entry]] = {}
        for row in rows:
            if row.kind != CHARACTERS:
                found.setdefault(row.kind, []).append(self.record(row))
        kinds = self._kinds
        return {key: own[-1] if kinds[key].single else tuple(own) for key, own in found.items()}

    def sheet_builder(self) -> SheetBuilder:
        known = self._up_to_date()
        known.sheet_builder = known.sheet_builder or self._sheet_builder_of(known.rows)
        return known.sheet_builder

    def faults(self) -> list[Fault]:
        """A fight can leave a character with what the catalogue no longer has."""
        known = self._up_to_date()
        lost = (row for row in known.rows if row.fight and not self._journal(row))
        faults = [Fault(row, InputError("error.last_fight_lost")) for row in lost]
        return [*known.unreadable, *faults, *self._unfit(known.rows, self.sheet_builder())]

    def check(self, changed: list[Row]) -> None:
        """Refuses what the change would break, but not for what is broken already."""
        ids = {row.id for row in changed}
        others = [row for row in self.rows() if row.id not in ids]
        new = [row for row in changed if not row.deleted]
        if all(row.kind == CHARACTERS for row in changed):
            sheet_builder = self.sheet_builder()  # Nothing depends on a character.
        else:
            sheet_builder = self._sheet_builder_of(others + new)
            self._check_catalogue(sheet_builder)
            for fault in self._unfit(others, sheet_builder):
                if not self._unfit([fault.row], self.sheet_builder()):
                    raise fault.error
        if faults := self._unfit(new, sheet_builder):
            raise faults[0].error

    def _check_catalogue(self, sheet_builder: SheetBuilder) -> None:
        sheets = [lone_sheet(sheet_builder, each) for each in sheet_builder.templates]
        shared = {"system": self._system.name, "title": "-", "map": None, "fighters": sheets[:1]}
        sheet_builder.first_snapshot(shared)

    def _unfit(self, rows: list[Row], sheet_builder: SheetBuilder) -> list[Fault]:
        faults = []
        for row in (each for each in rows if each.kind == CHARACTERS):
            try:
                lone_sheet(sheet_builder, sheet_builder.fitted(self.current(row)))
            except InputError as error:
                faults.append(Fault(row, error))
        return faults

    def _sheet_builder_of(self, rows: Iterable[Row]) -> SheetBuilder:
        keys = {"system": self._system.name, "fighters": (), **self.definitions(rows)}
        return self._system.sheet_builder(self._system.file_model.model_construct(**keys))

    def _up_to_date(self) -> _ReadRows:
        if (revision := self._entry_table.revision()) != self._read_rows.revision:
            self._read_rows = _ReadRows(revision, *self._selected(deleted=False))
        return self._read_rows

    def _selected(self, deleted: bool) -> tuple[list[Row], list[Fault]]:
        rows, unreadable = [], []
        for row in self._entry_table.rows(self._system.name, deleted):
            if row.kind not in self._kinds:
                continue
            if isinstance(record := self._read(row), InputError):
                unreadable.append(Fault(row, record, readable=False))
            else:
                rows.append(row)
        return rows, unreadable

    def _read(self, row: Row) -> Entry | InputError:
        key = row.kind, json.dumps(row.data)
        if key not in self._records:
            try:
                self._records[key] = read(self._kinds[row.kind].model, row.data)
            except InputError as error:
                self._records[key] = error
        return self._records[key]

    def _journal(self, row: Row) -> Journal | None:
        if row.fight and row.fight not in self._journals:
            try:
                self._journals[row.fight] = self._open(row.fight)
            except KampfrundeError:
                self._journals[row.fight] = None
        return self._journals.get(row.fight or 0)

    def _sheets_in_fight(self, row: Row) -> tuple[Sheet, Sheet] | None:
        """The first and the latest. A latecomer has none while their arrival is undone."""
        journal = self._journal(row)
        if not journal or not (latest := _sheet_in(journal.checkpoint.snapshot, row.fighter)):
            return None
        first = _sheet_in(journal.encounter.start, latest.id) or _on_arrival(journal, latest.id)
        return (first, latest) if first else None


def _sheet_in(snapshot: Snapshot, fighter: str | None) -> Sheet | None:
    return next((each for each in snapshot.fighters if each.id == fighter), None)


def _on_arrival(journal: Journal, fighter: str) -> Sheet | None:
    """From the entry with which `Party.bring_in` added them."""
    encounter = journal.encounter
    for step in journal.checkpoint.step.backwards():
        for override in step.overrides:
            entry = override.choice.details.get("who")
            if isinstance(entry, dict) and any(it.fighter == fighter for it in override.events):
                return lone_sheet(
                    encounter.sheet_builder, read(encounter.system.fighter_model, entry)
                )
    return None


def lone_sheet(sheet_builder: SheetBuilder, entry: Any, language: Language = "de") -> Sheet:
    """A fighter of the library, outside any fight."""
    alone = entry.model_copy(update={"side": Label.plain(OPPONENTS), "count": 1})
    return Roster(sheet_builder, None, language).sheets([alone])[0]
