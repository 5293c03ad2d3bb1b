"""A library's rows as records. Each is read once, and again only when it has changed."""

from typing import NamedTuple

from kampfrunde.campaign.library.catalogue import Catalogue, ReadRow
from kampfrunde.campaign.library.contents import Contents, Fault
from kampfrunde.campaign.storage.entry_table import EntryTable, Row
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.content.kinds import CHARACTERS, kinds_of
from kampfrunde.core.schema.validation import read
from kampfrunde.core.system.contract import System


class _Selection(NamedTuple):
    revision: int
    entries: list[ReadRow]
    unreadable: list[Fault]


class EntryReader:
    """A row that cannot be read is only a fault: it must not lock the group out of the rest."""

    def __init__(self, system: System, entry_table: EntryTable) -> None:
        self._system = system
        self._kinds = kinds_of(system)
        self._catalogue_kinds = self._kinds.keys() - {CHARACTERS}
        self._entry_table = entry_table
        self._known: dict[int | None, ReadRow] = {}
        self._catalogue = _Selection(-1, [], []), Catalogue(system, [])
        self._characters = _Selection(-1, [], [])

    def catalogue(self) -> Catalogue:
        """The same object for as long as it is unchanged."""
        known, catalogue = self._catalogue
        if (selection := self._up_to_date(known, self._catalogue_kinds)) is not known:
            if [it.row for it in selection.entries] != [it.row for it in known.entries]:
                catalogue = Catalogue(self._system, selection.entries)
            self._catalogue = selection, catalogue
        return catalogue

    def contents(self) -> Contents:
        self._characters = characters = self._up_to_date(self._characters, {CHARACTERS})
        return Contents(self.catalogue(), characters.entries)

    def deleted(self) -> list[ReadRow]:
        rows = self._entry_table.rows(self._system.name, deleted=True)
        return self._readable([row for row in rows if row.kind in self._kinds])[0]

    def faults(self) -> list[Fault]:
        contents = self.contents()
        # Only a migration leaves these, where the fight that held their state was damaged.
        lost = (it.row for it in contents.characters if it.row.fight and not it.row.tracking)
        faults = [Fault(row, InputError("error.last_fight_lost")) for row in lost]
        return [
            *self._catalogue[0].unreadable,
            *self._characters.unreadable,
            *faults,
            *contents.unfit(),
        ]

    def read(self, row: Row) -> ReadRow:
        known = self._known.get(row.id)
        if known and known.row is row:
            return known
        if known and (known.row.kind, known.row.data) == (row.kind, row.data):
            known = known.in_row(row)
        else:
            known = ReadRow.of(row, read(self._kinds[row.kind].model, row.data))
        if row.id:
            self._known[row.id] = known
        return known

    def remember(self, row_id: int, entry: ReadRow) -> None:
        """What was read in order to check it need not be read again."""
        self._known[row_id] = entry

    def _up_to_date(self, known: _Selection, kinds: set[str]) -> _Selection:
        revision = self._entry_table.revision_of(self._system.name, kinds)
        if revision == known.revision:
            return known
        rows = [row for row in self._entry_table.rows(self._system.name) if row.kind in kinds]
        return _Selection(revision, *self._readable(rows))

    def _readable(self, rows: list[Row]) -> tuple[list[ReadRow], list[Fault]]:
        entries, unreadable = [], []
        for row in rows:
            try:
                entries.append(self.read(row))
            except InputError as error:
                unreadable.append(Fault(row, error, readable=False))
        return entries, unreadable
