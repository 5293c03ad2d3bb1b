"""The keys of an Ennya encounter file."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from kampfrunde.core.base import limits
from kampfrunde.core.model.file_model import Arena, EncounterFile, FighterEntry
from kampfrunde.core.schema.field_tags import ByPartOf, PickedFrom, Prominent, Tag
from kampfrunde.core.schema.field_types import ONE_OR_MANY, Count, Name, Positive
from kampfrunde.core.schema.validation import Entry, value_at
from kampfrunde.ennya.model.effects import ALL_PARTS, EnnyaAbility, EnnyaCondition, EnnyaTable
from kampfrunde.ennya.model.equipment import Anatomy, Armour, Shield, Weapon
from kampfrunde.ennya.model.result_tables import ResultTable
from kampfrunde.ennya.model.sheets import Switches, Traits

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


_Weapons = Annotated[tuple[WeaponEntry, ...], Field(max_length=limits.WEAPONS), ONE_OR_MANY]
_Armour = Annotated[dict[Name, GearEntry], BeforeValidator(_by_part), ByPartOf("anatomy")]
_Wounds = Annotated[dict[Name, Count], BeforeValidator(_wounds_by_part)]


class EnnyaFighterEntry(Traits, FighterEntry):
    anatomy: Annotated[Name, PickedFrom("anatomies")] = "Mensch"
    parts: Annotated[dict[Name, Positive], ByPartOf("anatomy")] = {}
    wounds: Annotated[_Wounds, Tag.NOT_EDITED, Tag.NOT_COPIED] = {}
    bandaged: Annotated[tuple[Name, ...], ONE_OR_MANY, Tag.NOT_EDITED, Tag.NOT_COPIED] = ()
    minutes_to_live: Annotated[Positive | None, Tag.NOT_EDITED, Tag.NOT_COPIED] = None
    first_aid_minutes: Annotated[Count, Tag.NOT_EDITED, Tag.NOT_COPIED] = 0
    weapons: Annotated[_Weapons, PickedFrom("weapons"), Prominent(4)] = ()
    shield: Annotated[GearEntry | None, PickedFrom("shields"), Prominent(7)] = None
    armour: Annotated[_Armour, PickedFrom("armours"), Prominent(6)] = {}


class Definitions(Entry):
    opponents: tuple[EnnyaFighterEntry, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armours: tuple[Armour, ...] = ()
    shields: tuple[Shield, ...] = ()
    anatomies: tuple[Anatomy, ...] = ()
    conditions: tuple[EnnyaCondition, ...] = ()
    abilities: tuple[EnnyaAbility, ...] = ()
    tables: tuple[EnnyaTable, ...] = ()
    critical_table: ResultTable | None = None
    fumble_table: ResultTable | None = None


class StarterData(Definitions):
    arenas: tuple[Arena, ...]


class EnnyaFile(EncounterFile, Definitions):
    rules: Switches = Switches()
    fighters: Annotated[tuple[EnnyaFighterEntry, ...], Field(min_length=1)]
