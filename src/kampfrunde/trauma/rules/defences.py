"""T17: which defences are open against a hit."""

from enum import StrEnum

from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon


class Defence(StrEnum):
    PARRY = "parry"
    DODGE = "dodge"
    NONE = "none"


def can_defend(target: Fighter) -> bool:
    return target.active and not target.surprised and not target.defended


def bar_to_parry(target: Fighter, against: Weapon) -> str | None:
    if against.missile:
        return "parry_missile"
    return "parry_with_missile" if target.weapon.missile else None


def defence_skill(target: Fighter, defence: Defence) -> int:
    return target.weapon.skill if defence is Defence.PARRY else target.dodge
