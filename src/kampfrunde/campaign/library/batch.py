"""Many entries that are saved together. Checking them is slow, and touches no campaign."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from kampfrunde.campaign.library.catalogue import ReadRow, house_entries, house_entry
from kampfrunde.campaign.library.contents import Contents
from kampfrunde.campaign.library.merge_import import laid_over
from kampfrunde.campaign.storage.entry_table import Row
from kampfrunde.core.base.errors import InputError, MissingValue, located
from kampfrunde.core.base.records import Label, Message, message
from kampfrunde.core.content.kinds import CHARACTERS, Kind, names_of
from kampfrunde.core.schema.validation import as_written, read
from kampfrunde.core.system.contract import System


class Batch:
    """Each entry replaces what has its name: with `columns`, only in those keys."""

    def __init__(
        self,
        kind: Kind,
        entries: Sequence[Any],
        columns: Collection[str] | None,
        contents: Contents,
    ) -> None:
        self.kind = kind
        self._entries, self._columns, self._contents = entries, columns, contents
        self._checked: list[ReadRow] | None = None

    def check(self) -> list[ReadRow]:
        """Any thread may call it."""
        if self._checked is None:
            rows = self._rows()
            self._contents.check(rows)
            self._checked = rows
        return self._checked

    def checked_against(self, contents: Contents) -> list[ReadRow]:
        """If what it rests on has changed since it was made, it is checked again."""
        known = self._contents
        if contents.catalogue is not known.catalogue or (
            self.kind.key == CHARACTERS and contents.characters is not known.characters
        ):
            self._contents, self._checked = contents, None
        return self.check()

    def _rows(self) -> list[ReadRow]:
        system, kind, columns = self._contents.catalogue.system, self.kind, self._columns
        own = {name: each for each in self._contents.of_kind(kind.key) for name in each.names}
        house = house_entries(system, kind.key)
        rows, seen = [], set[str]()
        for number, data in enumerate(self._entries, 1):
            with located("place.number", number=number):
                new = new_row(system, kind, data)
                if not seen.isdisjoint(new.names):
                    raise InputError("error.twice", name=name_of(kind, new.record))
                seen |= new.names
                old = next((own[name] for name in new.names if name in own), None)
                under: Any = (
                    old.record if old else next(filter(None, map(house.get, new.names)), None)
                )
                if under and columns is not None and not kind.single:
                    new = new_row(system, kind, laid_over(under, new.row.data, columns))
                rows.append(new.in_row(replace(old.row, data=new.row.data)) if old else new)
        return rows


def new_row(system: System, kind: Kind, data: object) -> ReadRow:
    record: Any = read(kind.model, data)
    if not kind.single:
        if record.name is None:
            raise MissingValue(name="name")
        if getattr(record, "template", None):
            raise InputError("error.template_of_template")
        if kind.key == CHARACTERS and record.arrives:  # S5: it holds for one fight.
            record = read(kind.model, as_written(record) | {"arrives": None})
        house: Any = house_entry(system, kind.key, names_of(record))
        if house and record.name.de == record.name.en:
            record = record.model_copy(update={"name": house.name})
    return ReadRow.of(Row(system.name, kind.key, as_written(record)), record)


def name_of(kind: Kind, record: Any) -> Label | Message:
    return message(f"kind.{kind.key}") if kind.single else record.name
