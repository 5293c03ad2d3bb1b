"""The keys of an Ennya encounter file."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from kampfrunde.core.base import limits
from kampfrunde.core.model.file_model import Arena, EncounterFile, FighterEntry
from kampfrunde.core.schema.field_types import ONE_OR_MANY, Count, Flag, Name, Number, Positive
from kampfrunde.core.schema.validation import Entry, value_at
from kampfrunde.ennya.model.equipment import Anatomy, Armour, Shield, Weapon
from kampfrunde.ennya.model.result_tables import ResultTable
from kampfrunde.ennya.model.sheets import Level, Switches

ALL_PARTS = "all"
TOTAL = "total"


class GearEntry(Entry):
    SHORTHAND = "name"

    name: Name
    ha: Count | None = None


class WeaponEntry(GearEntry):
    ammunition: Count | None = None


def _by_part(armour: Any) -> Any:
    one_suit = isinstance(armour, str) or value_at(armour, "name") is not None
    return {ALL_PARTS: armour} if one_suit else armour


def _wounds_by_part(wounds: Any) -> Any:
    return wounds if isinstance(wounds, dict) else {TOTAL: wounds}


class EnnyaFighterEntry(FighterEntry):
    NOT_COPIED = (
        *FighterEntry.NOT_COPIED,
        "wounds",
        "bandaged",
        "minutes_to_live",
        "first_aid_minutes",
    )

    level: Level = "W8"
    skills: dict[Name, Level] = {}
    dodge: Level | None = None
    experience: dict[Name, Count] = {}
    toughness_bonus: Number = 0
    damage_bonus: Number = 0
    anatomy: Name = "Mensch"
    parts: dict[Name, Positive] = {}
    wounds: Annotated[dict[Name, Count], BeforeValidator(_wounds_by_part)] = {}
    bandaged: Annotated[tuple[Name, ...], ONE_OR_MANY] = ()
    minutes_to_live: Positive | None = None
    first_aid_minutes: Count = 0
    left_handed: Flag = False
    unaware: Flag = False
    weapons: Annotated[tuple[WeaponEntry, ...], Field(max_length=limits.WEAPONS), ONE_OR_MANY] = ()
    shield: GearEntry | None = None
    armour: Annotated[dict[Name, GearEntry], BeforeValidator(_by_part)] = {}


class Definitions(Entry):
    opponents: tuple[EnnyaFighterEntry, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armours: tuple[Armour, ...] = ()
    shields: tuple[Shield, ...] = ()
    anatomies: tuple[Anatomy, ...] = ()
    critical_table: ResultTable | None = None
    fumble_table: ResultTable | None = None


class StarterData(Definitions):
    arenas: tuple[Arena, ...]


class EnnyaFile(EncounterFile, Definitions):
    rules: Switches = Switches()
    fighters: Annotated[tuple[EnnyaFighterEntry, ...], Field(min_length=1)]
