"""A library's rows as records: each character as their last fight has them, and what is amiss."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from kampfrunde.campaign.journal import Journal
from kampfrunde.campaign.shelves import Row, Shelves
from kampfrunde.core.errors import InputError, KampfrundeError
from kampfrunde.core.kinds import CHARACTERS, OPPONENTS, kinds_of
from kampfrunde.core.names import quoted
from kampfrunde.core.reading import Entry, read
from kampfrunde.core.records import Label
from kampfrunde.core.roster import Roster
from kampfrunde.core.snapshot import Sheet
from kampfrunde.core.system import Outfitter, System


@dataclass(frozen=True)
class Fault:
    """Why an entry cannot be played. One that is not `readable` can only be deleted."""

    row: Row
    error: KampfrundeError
    readable: bool = True

    def name(self) -> str:
        name = self.row.data.get("name", self.row.kind)
        return quoted(name.get("de") if isinstance(name, dict) else name)


class Holdings:
    """It keeps what it has read, so it serves one request."""

    def __init__(self, system: System, shelves: Shelves, fights: Callable[[int], Journal]) -> None:
        self._system = system
        self._kinds = kinds_of(system)
        self._shelves = shelves
        self._open = fights
        self._journals: dict[int, Journal | None] = {}
        self._records: dict[tuple[str, str], Entry | InputError] = {}

    def rows(self, deleted: bool = False) -> list[Row]:
        """Without those that cannot be read, which must not lock the group out of the rest."""
        rows = self._stored(deleted)
        return [row for row in rows if not isinstance(self._read(row), InputError)]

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
        goes_on = journal and not journal.moment.state.over
        return journal if goes_on and not self._shelves.is_deleted_fight(row.fight) else None

    def definitions(self, rows: Iterable[Row]) -> dict[str, Any]:
        found: dict[str, list[Entry]] = {}
        for row in rows:
            if row.kind != CHARACTERS:
                found.setdefault(row.kind, []).append(self.record(row))
        kinds = self._kinds
        return {key: own[-1] if kinds[key].single else tuple(own) for key, own in found.items()}

    def outfitter(self, rows: Iterable[Row]) -> Outfitter:
        keys = {"system": self._system.name, "fighters": (), **self.definitions(rows)}
        return self._system.outfitter(self._system.file_model.model_construct(**keys))

    def faults(self) -> list[Fault]:
        """A fight can leave a character with what the catalogue no longer has."""
        read_all = ((row, self._read(row)) for row in self._stored(False))
        faults = [Fault(row, it, False) for row, it in read_all if isinstance(it, InputError)]
        rows = self.rows()
        lost = (row for row in rows if row.fight and not self._sheets_in_fight(row))
        faults += [Fault(row, InputError("error.last_fight_lost")) for row in lost]
        return [*faults, *self._unfit(rows, self.outfitter(rows))]

    def check(self, changed: list[Row]) -> None:
        """Refuses what the change would break, but not for what is broken already."""
        before, ids = self.rows(), {row.id for row in changed}
        rows = [row for row in before if row.id not in ids]
        rows += [row for row in changed if not row.deleted]
        outfitter = self.outfitter(rows)
        sheets = [_sheet(outfitter, each) for each in outfitter.templates]
        shared = {"system": self._system.name, "title": "-", "map": None, "fighters": sheets[:1]}
        outfitter.first_snapshot(shared)
        if faults := self._unfit(rows, outfitter):
            known = {each.row.id for each in self._unfit(before, self.outfitter(before))}
            for fault in faults:
                if fault.row.id not in known or fault.row.id in ids:
                    raise fault.error

    def _unfit(self, rows: list[Row], outfitter: Outfitter) -> list[Fault]:
        faults = []
        for row in (each for each in rows if each.kind == CHARACTERS):
            try:
                _sheet(outfitter, outfitter.fitted(self.current(row)))
            except InputError as error:
                faults.append(Fault(row, error))
        return faults

    def _stored(self, deleted: bool) -> list[Row]:
        rows = self._shelves.rows(self._system.name, deleted)
        return [row for row in rows if row.kind in self._kinds]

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

    def _sheets_in_fight(self, row: Row) -> list[Sheet] | None:
        """The first and the latest."""
        journal = self._journal(row)
        states = (journal.encounter.start, journal.moment.state) if journal else ()
        sheets = [each for state in states for each in state.fighters if each.id == row.fighter]
        return sheets if len(sheets) == 2 else None


def _sheet(outfitter: Outfitter, entry: Any) -> Sheet:
    alone = entry.model_copy(update={"side": Label.plain(OPPONENTS), "count": 1})
    return Roster(outfitter, None, "de").sheets([alone])[0]
