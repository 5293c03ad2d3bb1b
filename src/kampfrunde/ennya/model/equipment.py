"""Weapons, armour, shields and anatomies, as they are defined and as a sheet carries them."""

import re
from typing import Annotated, ClassVar, Final, Literal

from pydantic import BeforeValidator, Field, model_validator

from kampfrunde.core.base.errors import InputError, MissingValue, located
from kampfrunde.core.base.names import fold, quoted
from kampfrunde.core.model.effects import Effects
from kampfrunde.core.schema.field_tags import Prominent, Tag
from kampfrunde.core.schema.field_types import (
    WHOLE,
    Count,
    DiceText,
    Flag,
    Name,
    NameLabel,
    OneOf,
    Penalty,
    Positive,
)
from kampfrunde.core.schema.roll_tables import Range, check_ranges
from kampfrunde.core.schema.validation import Definition, Entry
from kampfrunde.ennya.model.effects import EnnyaEffect

LOCATION_DIE: Final = 20


def _parry_class(value: object) -> str:
    letter = str(value).strip().upper()
    if not re.fullmatch("[A-Z]", letter):
        raise InputError("error.parry_class", found=quoted(value))
    return letter


ParryClass = Annotated[str, BeforeValidator(_parry_class)]


class Gear(Definition):
    """Without `ha` it never wears."""

    ha: Annotated[Positive | None, Prominent(4)] = None


class Weapon(Gear):
    ak: Annotated[int, Field(ge=1, le=1000), WHOLE, Prominent(1)]
    pk: Annotated[ParryClass, Prominent(2)]
    damage: Annotated[DiceText, Prominent(3)]
    skill: NameLabel | None = None
    missile: Flag = False
    two_handed: Flag = False
    ammunition: Count | None = None
    natural: OneOf[Literal["arm", "leg", "body"]] | None = None
    reach: Annotated[Positive | None, Tag.ON_MAP] = None  # of a melee weapon; by default 1 m
    range: Annotated[Positive | None, Tag.ON_MAP] = None  # of a missile weapon; by default any
    on_hit: Effects[EnnyaEffect] = ()

    @model_validator(mode="after")
    def _check_kind(self) -> "Weapon":
        for key in ("ammunition", "range"):
            if getattr(self, key) is not None and not self.missile:
                raise InputError("error.not_missile", name=self.name, key=key, other="missile")
        if self.reach is not None and self.missile:
            raise InputError("error.either_or", one="missile", other="reach")
        return self


class Armour(Gear):
    rs: Annotated[Count, Prominent(1)]


class Shield(Gear):
    pk: Annotated[ParryClass, Prominent(1)]


class Worn(Entry):
    """The current and the original durability of a piece that someone carries."""

    DEFINED_AS: ClassVar[dict[str, str]] = {"max_ha": "ha"}

    ha: Count | None = None
    max_ha: Positive | None = None

    @model_validator(mode="after")
    def _check_durability(self) -> "Worn":
        if self.ha is not None and self.max_ha is None:
            raise InputError("error.never_wears")
        if self.max_ha is not None and self.ha is None:
            raise MissingValue(name="ha")
        if self.ha is not None and self.max_ha is not None and self.ha > self.max_ha:
            raise InputError("error.above_maximum", found=self.ha, limit=self.max_ha)
        return self


class CarriedWeapon(Worn, Weapon):
    pass


class WornArmour(Worn, Armour):
    pass


class CarriedShield(Worn, Shield):
    pass


class Zone(Entry):
    """What a body part is, whoever's it is. `aim` is the penalty for aiming at it."""

    key: Annotated[Name, Tag.FIXED]
    name: NameLabel | None = None
    range: Annotated[Range, Tag.FIXED]
    role: OneOf[Literal["vital", "arm", "leg", "other"]] = "other"
    hand: OneOf[Literal["right", "left"]] | None = None
    aim: Penalty = 0


class AnatomyPart(Zone):
    share: Annotated[int, Field(ge=1, le=100), WHOLE]


def share_of_life(life: int, share: int) -> int:
    """E11: `share` per cent, rounded up."""
    return -(-life * share // 100)


class Anatomy(Definition):
    parts: tuple[AnatomyPart, ...]

    @model_validator(mode="after")
    def _check_parts(self) -> "Anatomy":
        check_zones(self.parts)
        return self


def check_zones(zones: tuple[Zone, ...]) -> None:
    with located("place.key", name="parts"):
        check_ranges([zone.range for zone in zones], LOCATION_DIE)
        keys = [fold(zone.key) for zone in zones]
        for zone in zones:
            if keys.count(fold(zone.key)) > 1:
                raise InputError("error.twice", name=zone.key)
