"""T16 and T17: the hit roll, and the defences against a hit."""

from enum import StrEnum

from kampfrunde.core.live.host import Host
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.rules.checks import check


class Defence(StrEnum):
    PARRY = "parry"
    DODGE = "dodge"
    NONE = "none"


def hit_roll(
    fight: TraumaFight, host: Host, attacker: Fighter, weapon: Weapon, situation: int
) -> int:
    return check(fight, host, attacker, "hit", weapon.skill, scope="attack", situation=situation)


def can_defend(target: Fighter) -> bool:
    return target.can_resist() and not target.defended


def bar_to_parry(target: Fighter, against: Weapon) -> str | None:
    if against.missile:
        return "parry_missile"
    return "parry_with_missile" if target.weapon.missile else None


def defence_works(
    fight: TraumaFight, host: Host, target: Fighter, defence: Defence, grade: int
) -> bool:
    """T17: it takes at least the grade of the hit roll."""
    if defence is Defence.PARRY:
        return check(fight, host, target, "parry", target.weapon.parry, scope="defence") >= grade
    if defence is Defence.DODGE:
        return check(fight, host, target, "dodge", target.dodge, scope="defence") >= grade
    return False
