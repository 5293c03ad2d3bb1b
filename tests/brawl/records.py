"""What users write, what is stored, and the way from one to the other."""

from typing import Annotated, Literal

from pydantic import Field

from kampfrunde.core.base.names import Directory
from kampfrunde.core.content import catalogue
from kampfrunde.core.model.file_model import Arena, EncounterFile, FighterEntry
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.schema.field_tags import Tag
from kampfrunde.core.schema.field_types import Count, Flag, OneOf, Positive
from kampfrunde.core.schema.validation import Entry, read
from kampfrunde.core.system.sheet_builder import SheetBuilder

TacticsWord = Literal["balanced"]


class Switches(Entry):
    ties_hit: Flag = True


class BrawlEntry(FighterEntry):
    guard: Annotated[Positive, Tag.LASTING] = 4
    wounds: Count = 0


class Definitions(Entry):
    opponents: tuple[BrawlEntry, ...] = ()


class StarterData(Definitions):
    arenas: tuple[Arena, ...]


class BrawlFile(EncounterFile, Definitions):
    rules: Switches = Switches()
    fighters: Annotated[tuple[BrawlEntry, ...], Field(min_length=1)]


class BrawlSheet(Sheet):
    tactics: OneOf[TacticsWord] = "balanced"
    guard: Positive


class BrawlSnapshot(Snapshot):
    rules: Switches
    fighters: tuple[BrawlSheet, ...]
    turn: Annotated[int, Tag.FIXED] = 0  # an index into `fighters`


def starter():
    return read(StarterData, catalogue.starter_data("brawl"))


class BrawlSheetBuilder(SheetBuilder):
    def __init__(self, file):
        self._rules = file.rules
        self.templates = catalogue.template_directory(starter().opponents, file.opponents)
        self.weapons = Directory("what.weapon")  # Brawlers have none.

    def weapon(self, name):
        return self.weapons.find(name)

    def sheet(self, entry, shared):
        life = shared["max_life"] - entry.wounds
        return read(BrawlSheet, shared | {"life": life, "guard": entry.guard})

    def first_snapshot(self, shared):
        return read(BrawlSnapshot, shared | {"rules": self._rules})
