"""The keys of a TRAUMA encounter file."""

from typing import Annotated

from pydantic import Field

from kampfrunde.core.base import limits
from kampfrunde.core.model.file_model import Arena, EncounterFile, FighterEntry
from kampfrunde.core.schema.field_tags import PickedFrom, Prominent, Tag
from kampfrunde.core.schema.field_types import ONE_OR_MANY, Count, Flag, Name
from kampfrunde.core.schema.validation import Entry
from kampfrunde.trauma.model.effects import TraumaAbility, TraumaCondition, TraumaTable
from kampfrunde.trauma.model.equipment import Brake, Gait, Mount, Speed, Weapon
from kampfrunde.trauma.model.hits import Hits, Injury
from kampfrunde.trauma.model.sheets import Switches, Traits


class WeaponEntry(Entry):
    SHORTHAND = "name"

    name: Name
    loaded: Flag = True
    ammunition: Count | None = None


_Weapons = Annotated[tuple[WeaponEntry, ...], Field(max_length=limits.WEAPONS), ONE_OR_MANY]


class TraumaFighterEntry(Traits, FighterEntry):
    wounds: Annotated[Count, Tag.NOT_EDITED, Tag.NOT_COPIED] = 0
    weapons: Annotated[_Weapons, PickedFrom("weapons"), Prominent(4)] = ()
    mount: Annotated[Name | None, PickedFrom("mounts")] = None
    top_speed: Speed | None = None
    accelerate: Speed | None = None
    brake: Brake | None = None
    injuries: Annotated[tuple[Injury, ...], ONE_OR_MANY, Tag.NOT_EDITED, Tag.NOT_COPIED] = ()


class AmbushEntry(Entry):
    """Without `spotting` it is an assassination: nobody gets the chance to notice."""

    side: Name
    opener: Name | None = None
    target: Name | None = None
    spotting: Flag = True


class Definitions(Entry):
    opponents: tuple[TraumaFighterEntry, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    mounts: tuple[Mount, ...] = ()
    conditions: tuple[TraumaCondition, ...] = ()
    abilities: tuple[TraumaAbility, ...] = ()
    tables: tuple[TraumaTable, ...] = ()
    hits: Hits | None = None


class StarterData(Definitions):
    hits: Hits = Hits()
    on_foot: Gait
    arenas: tuple[Arena, ...]


class TraumaFile(EncounterFile, Definitions):
    rules: Switches = Switches()
    ambush: Annotated[AmbushEntry | None, Tag.NAMES_FIGHTERS] = None
    fighters: Annotated[tuple[TraumaFighterEntry, ...], Field(min_length=1)]

    def lurking_side(self) -> str | None:
        return self.ambush.side if self.ambush else None
