"""A group's definitions at one moment. It never changes, so any thread may read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from kampfrunde.campaign.storage.entry_table import Row
from kampfrunde.core.base.names import fold
from kampfrunde.core.content.kinds import ABILITIES, OPPONENTS, kinds_of, names_of, parts_of
from kampfrunde.core.content.used_definitions import Definitions, texts_in
from kampfrunde.core.schema.validation import Entry
from kampfrunde.core.system.contract import System
from kampfrunde.core.system.sheet_builder import SheetBuilder


@dataclass(frozen=True)
class ReadRow:
    """`names` are folded, and so is what it `introduces`: a weapon's skill, an anatomy's parts."""

    row: Row
    record: Any
    names: set[str]
    introduces: frozenset[str]

    @staticmethod
    def of(row: Row, record: Any) -> "ReadRow":
        skill = None if row.kind == ABILITIES else vars(record).get("skill")
        spellings = frozenset(map(fold, skill.spellings() if skill else ()))
        return ReadRow(row, record, names_of(record), spellings | parts_of(record))

    def in_row(self, row: Row) -> "ReadRow":
        """`row` has the same data."""
        return ReadRow(row, self.record, self.names, self.introduces)

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset(texts_in(self.row.data))


class Catalogue:
    def __init__(self, system: System, entries: list[ReadRow]) -> None:
        self.system = system
        self.entries = entries

    @cached_property
    def definitions(self) -> Definitions:
        found: dict[str, list[Entry]] = {}
        for each in self.entries:
            found.setdefault(each.row.kind, []).append(each.record)
        kinds = kinds_of(self.system)
        return {key: own[-1] if kinds[key].single else tuple(own) for key, own in found.items()}

    @cached_property
    def sheet_builder(self) -> SheetBuilder:
        keys = {"system": self.system.name, "fighters": (), **self.definitions}
        return self.system.sheet_builder(self.system.file_model.model_construct(**keys))

    def has(self, kind: str, name: str) -> bool:
        own = (each.names for each in self.entries if each.row.kind == kind)
        return fold(name) in house_entries(self.system, kind) or any(fold(name) in it for it in own)

    def needed_by(self, users: Iterable[ReadRow], opponents: bool = False) -> "Catalogue":
        """Without what these do not mention, since building on thousands of weapons is slow.

        With `opponents`, all of those stay too.
        """
        kept = [each for each in self.entries if opponents and each.row.kind == OPPONENTS]
        wanted = {""}.union(*(each.mentions for each in (*users, *kept)))  # Singles have no name.
        wanted.update(*(house_entries(self.system, kind) for kind in kinds_of(self.system)))
        while True:
            wanted = self._with_all_named(wanted)
            needed = self._defining(wanted)
            # A weapon that is kept only for its skill may still name a condition.
            mentioned = wanted.union(*(each.mentions for each in needed))
            if mentioned == wanted:
                return Catalogue(self.system, needed)
            wanted = mentioned

    def users_of(self, used: list[ReadRow]) -> list[ReadRow]:
        """The entries that mention one of these, directly or through others."""
        users, others = [], self.entries
        while names := set[str]().union(*(it.names | it.introduces for it in used)):
            used = [it for it in others if not names.isdisjoint(it.mentions)]
            others = [it for it in others if names.isdisjoint(it.mentions)]
            users += used
        return users

    def _defining(self, wanted: set[str]) -> list[ReadRow]:
        named = (it for it in self.entries if not wanted.isdisjoint(it.names))
        unknown, needed = wanted.union(*(each.introduces for each in named)), []
        for each in self.entries:
            # One weapon is enough to make its skill known, and one anatomy its parts.
            if not (wanted.isdisjoint(each.names) and unknown.isdisjoint(each.introduces)):
                needed.append(each)
                unknown -= each.introduces
        return needed

    def _with_all_named(self, wanted: set[str]) -> set[str]:
        """An entry may name more, as an ability does a condition."""
        unread = self.entries
        while found := [it for it in unread if not wanted.isdisjoint(it.names)]:
            unread = [it for it in unread if wanted.isdisjoint(it.names)]
            wanted = wanted.union(*(each.mentions for each in found))
        return wanted


@cache
def house_entries(system: System, kind: str) -> dict[str, Entry]:
    """By their folded names."""
    return {name: each for each in kinds_of(system)[kind].house for name in names_of(each)}


def house_entry(system: System, kind: str, names: set[str]) -> Entry | None:
    known = house_entries(system, kind)
    return next((known[name] for name in sorted(names) if name in known), None)
