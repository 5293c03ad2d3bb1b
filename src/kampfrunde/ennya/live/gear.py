"""Live weapons, shields, body parts and skills."""

from __future__ import annotations

from enum import StrEnum
from typing import Final, final

from kampfrunde.core.base import limits
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label, updated
from kampfrunde.core.dice.notation import parse_dice
from kampfrunde.core.live.definitions import live_effects
from kampfrunde.ennya.model.equipment import CarriedShield, CarriedWeapon, Worn
from kampfrunde.ennya.model.levels import parse_level
from kampfrunde.ennya.model.sheets import PartSheet

UNLIMITED: Final = -1  # durability or ammunition that is not counted


class Role(StrEnum):
    VITAL = "vital"
    ARM = "arm"
    LEG = "leg"
    OTHER = "other"


_ROLES: Final = {role.value: role for role in Role}  # Calling an enum is slow, in a crowd.


@final
class Skill:
    def __init__(self, name: Label, level: str, experience: int) -> None:
        sides, bonus = parse_level(level)
        self.name: Final = name
        self.sides = sides
        self.bonus: Final = bonus
        self.experience = experience

    def is_called(self, folded: str) -> bool:
        return folded in (fold(self.name.de), fold(self.name.en))


class Piece:
    """A weapon, a shield or a piece of armour: anything that can wear out."""

    def __init__(self, name: Label, durability: Worn) -> None:
        self.name: Final = name
        self.ha = _count(durability.ha)
        self.max_ha: Final = _count(durability.max_ha)

    def can_wear(self) -> bool:
        return self.ha != UNLIMITED and self.ha != 0


@final
class Weapon(Piece):
    def __init__(self, record: CarriedWeapon, number: int, skill: Skill) -> None:
        super().__init__(record.name, record)
        self._record = record
        self.number: Final = number
        self.skill: Final = skill
        self.ak: Final = record.ak
        self.pk: Final = ord(record.pk)
        self.damage: Final = parse_dice(record.damage)
        self.on_hit: Final = live_effects(record.on_hit)
        self.missile: Final = record.missile
        self.reach: Final = (
            (record.range or 2 * limits.MAP_CELLS) if record.missile else record.reach or 1
        )
        self.two_handed: Final = record.two_handed
        self.held: Final = record.natural is None
        self.needs_arm: Final = record.natural is None or record.natural == "arm"
        self.needs_leg: Final = record.natural == "leg"
        self.ammunition = _count(record.ammunition) if record.missile else UNLIMITED

    def record(self) -> CarriedWeapon:
        values = {"ha": _uncounted(self.ha)}
        if self.missile:
            values["ammunition"] = _uncounted(self.ammunition)
        self._record = updated(self._record, values)
        return self._record


@final
class Shield(Piece):
    def __init__(self, record: CarriedShield) -> None:
        super().__init__(record.name, record)
        self._record = record
        self.pk: Final = ord(record.pk)

    def record(self) -> CarriedShield:
        self._record = updated(self._record, {"ha": _uncounted(self.ha)})
        return self._record


@final
class Part:
    def __init__(self, record: PartSheet, number: int) -> None:
        self._record = record
        self.number: Final = number
        self.key: Final = record.key
        self.name: Final = record.name
        self.role: Final = _ROLES[record.role]
        self.hand: Final = record.hand
        self.aim_penalty: Final = record.aim
        self.faces: Final = record.range[1] - record.range[0] + 1
        self.max_life: Final = record.max_life
        self.life = record.life
        self.bandaged = record.bandaged
        armour = record.armour
        self.armour: Final = None if armour is None else Piece(armour.name, armour)
        self._rs: Final = 0 if armour is None else armour.rs

    def is_called(self, folded: str) -> bool:
        return folded in (fold(self.key), fold(self.name.de), fold(self.name.en))

    def rs(self) -> int:
        """E15: destroyed armour protects no longer."""
        armour = self.armour
        return 0 if armour is None or armour.ha == 0 else self._rs

    def rewind(self, start: Part) -> None:
        self.life = start.life
        self.bandaged = start.bandaged
        if self.armour is not None and start.armour is not None:
            self.armour.ha = start.armour.ha

    def record(self) -> PartSheet:
        """Each snapshot asks every part of everyone, and few have changed."""
        record, armour = self._record, self._record.armour
        if armour is not None and self.armour is not None and self.armour.ha != _count(armour.ha):
            worn = updated(armour, {"ha": _uncounted(self.armour.ha)})
            record = updated(record, {"armour": worn})
        if self.life != record.life or self.bandaged != record.bandaged:
            record = updated(record, {"life": self.life, "bandaged": self.bandaged})
        self._record = record
        return record


def _count(value: int | None) -> int:
    return UNLIMITED if value is None else value


def _uncounted(value: int) -> int | None:
    return None if value == UNLIMITED else value
