"""`balanced` and `ruthless`. They go by what can be seen of an enemy: wounds, armour, weapon."""

from typing import Final

from kampfrunde.core.live.morale import gives_up
from kampfrunde.trauma.live.declared import Declaration, Deed
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.movement import reach

_FLEEING: Final = Declaration(Deed.FLEE)
ATTACKED_ENOUGH: Final = 1_000_000  # Added to the effort, so that such enemies rank last.
# An enemy is attacked enough once the declared attacks should take so many tenths of their life.
_TENTHS_THAT_SUFFICE: Final = 6
_SLOW: Final = 25  # RA less the weapon's delay
_ROUNDS_AHEAD: Final = 6


def effort(fight: TraumaFight, fighter: Fighter, enemy: Fighter) -> int:
    """Ranks a target, the lowest first: roughly the hits that it can still take, in hundredths."""
    expected = fight.expected_damage.get(_damage_key(fight, fighter, enemy), 0)
    # Slow weapons mostly strike together in phase 3, where only one blow can be warded off.
    slow = fighter.reaction - fighter.weapon.delay < _SLOW
    if expected >= enemy.life * _TENTHS_THAT_SUFFICE * (2 if slow else 1):
        return ATTACKED_ENOUGH + min(ATTACKED_ENOUGH, expected)
    hits = enemy.life * 1000 // max(1, _mean_damage(fighter.weapon, enemy))
    return min(ATTACKED_ENOUGH - 1, hits)


def note_attack(fight: TraumaFight, fighter: Fighter) -> None:
    """A side knows its own declarations, and so does not waste blows on one enemy."""
    declaration = fighter.declaration
    if declaration is not None and declaration.deed is Deed.ATTACK:
        weapon, enemy = fighter.weapons[declaration.weapon], fight.fighters[declaration.target]
        key = _damage_key(fight, fighter, enemy)
        expected = _mean_damage(weapon, enemy) * max(0, min(99, weapon.skill)) // 100
        fight.expected_damage[key] = fight.expected_damage.get(key, 0) + expected


def _damage_key(fight: TraumaFight, fighter: Fighter, enemy: Fighter) -> int:
    return fighter.side * len(fight.fighters) + enemy.index


def can_hurt(fighter: Fighter, enemy: Fighter) -> bool:
    return _mean_damage(fighter.weapon, enemy) > 0


def _mean_damage(weapon: Weapon, enemy: Fighter) -> int:
    return weapon.damage.rough_mean(-enemy.armour)


def instead_of_attacking(
    fight: TraumaFight, fighter: Fighter, target: Fighter
) -> Declaration | None:
    if gives_up(fight, fighter) and not fighter.cannot_move:
        return _FLEEING
    current = fighter.weapon
    if current.is_ready() and can_hurt(fighter, target):
        return None
    best, best_worth = current, _worth(current, target, rounds_to_draw=0)
    for weapon in fighter.weapons:
        if weapon is not current and _near_enough(fight, fighter, weapon, target):
            worth = _worth(weapon, target, rounds_to_draw=1)
            if worth > best_worth:
                best, best_worth = weapon, worth
    return None if best is current else Declaration(Deed.DRAW, best.number)


def _near_enough(fight: TraumaFight, fighter: Fighter, weapon: Weapon, target: Fighter) -> bool:
    board = fight.board
    if board is None:
        return True
    if weapon.missile:
        return reach.reaches(board, weapon, fighter.cell, target.cell, fighter.bulk_with(target))
    return reach.gap(board, fighter, target) <= weapon.reach + target.speed + 1


def _worth(weapon: Weapon, target: Fighter, rounds_to_draw: int) -> int:
    """The damage to expect from a weapon over the next few rounds."""
    if weapon.ammunition == 0:
        return 0
    waiting = rounds_to_draw + (0 if weapon.loaded else weapon.load - weapon.rounds_loading)
    # The first shot needs no loading, which is worth about half a load.
    tenths_of_rounds = 10 * (_ROUNDS_AHEAD - waiting) + 5 * weapon.load
    attacks_in_tenths = max(1, tenths_of_rounds // (weapon.load + 1))
    return attacks_in_tenths * max(0, min(99, weapon.skill)) * _mean_damage(weapon, target)
