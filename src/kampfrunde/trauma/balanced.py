"""The `balanced` tactics. They go by what can be seen of an enemy: wounds, armour, the weapon."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from kampfrunde.trauma import reach
from kampfrunde.trauma.fighter import Fighter
from kampfrunde.trauma.gear import Weapon
from kampfrunde.trauma.plans import Declaration, Deed

if TYPE_CHECKING:
    from kampfrunde.trauma.fight import Fight

# A fight is lost when the enemies have this many times the life points that one's side has left.
_HOPELESS_ODDS: Final = 6
_FLEEING: Final = Declaration(Deed.FLEE)


def effort(fight: Fight, fighter: Fighter, enemy: Fighter) -> int:
    """Roughly the hits that it takes to bring the enemy down, in hundredths."""
    return min(1_000_000, enemy.life * 1000 // max(1, _mean_damage(fighter.weapon, enemy)))


def _mean_damage(weapon: Weapon, enemy: Fighter) -> int:
    return weapon.damage.rough_mean(-enemy.armour)


def instead_of_attacking(fight: Fight, fighter: Fighter, target: Fighter) -> Declaration | None:
    if fighter.life * 4 <= fighter.max_life and _is_hopeless(fight, fighter):
        return _FLEEING
    current = fighter.weapon
    if current.is_ready() and _mean_damage(current, target) > 0:
        return None
    board = fight.board
    best, best_worth = current, _worth(current, target, 0)
    for weapon in fighter.weapons:
        if weapon is current:
            continue
        if board is None or _near_enough(fight, fighter, weapon, target):
            worth = _worth(weapon, target, 1)
            if worth > best_worth:
                best, best_worth = weapon, worth
    return None if best is current else Declaration(Deed.DRAW, best.number)


def _near_enough(fight: Fight, fighter: Fighter, weapon: Weapon, target: Fighter) -> bool:
    board = fight.board
    assert board is not None
    if weapon.missile:
        return reach.between(board, weapon, fighter.cell, target.cell) != reach.OUT_OF_REACH
    return board.grid.distance(fighter.cell, target.cell) <= weapon.reach + target.speed + 1


def _worth(weapon: Weapon, target: Fighter, rounds_to_draw: int) -> int:
    """The damage to expect from a weapon over the next few rounds."""
    if weapon.ammunition == 0:
        return 0
    waiting = rounds_to_draw + (0 if weapon.loaded else weapon.load - weapon.rounds_loading)
    attacks_in_tenths = max(1, (60 - 10 * waiting + 5 * weapon.load) // (weapon.load + 1))
    return attacks_in_tenths * max(0, min(99, weapon.skill)) * _mean_damage(weapon, target)


def _is_hopeless(fight: Fight, fighter: Fighter) -> bool:
    own_life = enemy_life = 0
    for other in fight.fighters:
        if other.active and other.side == fighter.side:
            own_life += other.life
        elif fighter.sees_as_enemy(other):
            enemy_life += other.life
    return enemy_life >= own_life * _HOPELESS_ODDS
