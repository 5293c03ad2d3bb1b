"""The part of a system's contract that prepares a fight."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from kampfrunde.core.base.names import Directory
from kampfrunde.core.base.records import Data, Label
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.schema.validation import Definition
from kampfrunde.core.system.effect_catalogue import EffectCatalogue


@dataclass(frozen=True)
class Ambush:
    """`side` lies in wait. If nobody notices, the fighter whom the file calls `opener` strikes."""

    side: str
    opener: str | None = None
    spotting: bool = True


class SheetBuilder(ABC):
    """Makes sheets from one encounter file's definitions and the starter data."""

    templates: Directory[Any]
    weapons: Directory[Any]
    effects: EffectCatalogue | None = None  # in a system that has conditions, abilities and tables
    has_ambush = has_opener = False  # what the encounter builder may offer
    rules_on_a_map: Mapping[str, str] = MappingProxyType({})  # and the switches that it sets there

    @abstractmethod
    def sheet(self, entry: Any, shared: dict[str, Any]) -> Sheet:
        """`shared` holds the keys of `Sheet` that are already settled: who and where."""

    @abstractmethod
    def weapon(self, name: str) -> Definition:
        """A new weapon, as a sheet carries it."""

    def check_definitions(self) -> None:
        """Refuse what the file defines, used or not, if its effects cannot apply."""
        if self.effects:
            self.effects.check()

    def completed(self, snapshot: Snapshot) -> Snapshot:
        return self.effects.completed(snapshot) if self.effects else snapshot

    def gear(self) -> dict[str, Directory[Any]]:
        """What fighters can carry or ride, by its key in an encounter file; weapons first."""
        return {"weapons": self.weapons}

    def inherited(self, own: dict[str, Any], template: Any) -> dict[str, Any]:
        """An entry's `own` keys replace its template's. This gives those merged instead."""
        return {}

    def vocabulary(self) -> dict[str, Sequence[Label]]:
        """What a form offers for `skills`, `levels`, `attributes`, `grades` and `whole_body`."""
        return {}

    def with_ambush(self, file: Data, ambush: Ambush) -> Data:
        return file

    def fitted(self, entry: Any) -> Any:
        """A character's entry, with any wear that the catalogue no longer allows put right."""
        return entry

    @abstractmethod
    def first_snapshot(self, shared: dict[str, Any]) -> Snapshot:
        """`shared` holds the system, the title, the map and the fighters' sheets."""
