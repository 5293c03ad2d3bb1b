"""E6, E7 and E10: which defences are open against an attack."""

from enum import StrEnum

from kampfrunde.core.live.combatant import Status
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Skill, Weapon


class Defence(StrEnum):
    PARRY = "parry"
    SHIELD = "shield"
    DODGE = "dodge"
    NONE = "none"


class Reason(StrEnum):
    """Why a defence is not open."""

    NO_WEAPON = "no_weapon"
    NOT_READY = "not_ready"
    BUSY = "busy"
    PARRY_MISSILE = "parry_missile"
    PARRY_WITH_MISSILE = "parry_with_missile"
    CLASS_TOO_LOW = "class_too_low"
    NO_SHIELD = "no_shield"
    SHIELD_ARM = "shield_arm"
    SHIELD_HAND = "shield_hand"


def can_defend(defender: Fighter) -> bool:
    return (
        defender.status is not Status.DOWN and not defender.unaware and not defender.cannot_defend
    )


def why_no_parry(defender: Fighter, against: Weapon, round_number: int) -> Reason | None:
    if not defender.armed:
        return Reason.NO_WEAPON
    if against.missile:
        return Reason.PARRY_MISSILE
    if defender.weapon.missile:
        return Reason.PARRY_WITH_MISSILE
    if defender.weapon.pk < against.pk:
        return Reason.CLASS_TOO_LOW
    if defender.action is not None:
        return Reason.BUSY
    return Reason.NOT_READY if defender.ready_in > round_number else None


def why_no_shield(defender: Fighter, against: Weapon) -> Reason | None:
    shield = defender.shield
    if shield is None or shield.ha == 0:
        return Reason.NO_SHIELD
    if not defender.shield_arm_works():
        return Reason.SHIELD_ARM
    if not defender.shield_hand_is_free():
        return Reason.SHIELD_HAND
    if shield.pk < against.pk:
        return Reason.CLASS_TOO_LOW
    return Reason.BUSY if defender.action is not None else None


def defence_skill(defender: Fighter, defence: Defence) -> Skill:
    if defence is Defence.DODGE:
        return defender.dodge
    return defender.weapon.skill if defender.armed else defender.general
