"""The `balanced` tactics. They go by what can be seen of an enemy: wounds, armour, the weapon."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from kampfrunde.core.live.morale import is_lost
from kampfrunde.trauma.live.declared import Declaration, Deed
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.movement import reach

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight

_FLEEING: Final = Declaration(Deed.FLEE)
SEEN_TO: Final = 1_000_000
# An enemy is seen to once the declared attacks should take this many tenths of their life.
_TENTHS_THAT_SUFFICE: Final = 6
_SLOW: Final = 25  # RA less the weapon's delay
_ROUNDS_AHEAD: Final = 6


def effort(fight: TraumaFight, fighter: Fighter, enemy: Fighter) -> int:
    """Roughly the hits that the enemy still takes, in hundredths; SEEN_TO and more if none."""
    expected = fight.claims.get(_claim_key(fight, fighter, enemy), 0)
    hits = min(SEEN_TO - 1, enemy.life * 1000 // max(1, _mean_damage(fighter.weapon, enemy)))
    # Slow weapons mostly strike together in phase 3, where only one blow can be warded off.
    slow = fighter.reaction - fighter.weapon.delay < _SLOW
    if expected >= enemy.life * _TENTHS_THAT_SUFFICE * (2 if slow else 1):
        return SEEN_TO + min(SEEN_TO, expected)
    return hits


def note_claim(fight: TraumaFight, fighter: Fighter) -> None:
    """A side knows its own declarations, and so does not waste blows on one enemy."""
    declaration = fighter.declaration
    if declaration is not None and declaration.deed is Deed.ATTACK:
        weapon, enemy = fighter.weapons[declaration.weapon], fight.fighters[declaration.target]
        key = _claim_key(fight, fighter, enemy)
        expected = _mean_damage(weapon, enemy) * max(0, min(99, weapon.skill)) // 100
        fight.claims[key] = fight.claims.get(key, 0) + expected


def _claim_key(fight: TraumaFight, fighter: Fighter, enemy: Fighter) -> int:
    return fighter.side * len(fight.fighters) + enemy.index


def _mean_damage(weapon: Weapon, enemy: Fighter) -> int:
    return weapon.damage.rough_mean(-enemy.armour)


def instead_of_attacking(
    fight: TraumaFight, fighter: Fighter, target: Fighter
) -> Declaration | None:
    if is_lost(fight, fighter):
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


def _near_enough(fight: TraumaFight, fighter: Fighter, weapon: Weapon, target: Fighter) -> bool:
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
    # The first shot needs no loading, which is worth about half a load.
    tenths_of_rounds = 10 * (_ROUNDS_AHEAD - waiting) + 5 * weapon.load
    attacks_in_tenths = max(1, tenths_of_rounds // (weapon.load + 1))
    return attacks_in_tenths * max(0, min(99, weapon.skill)) * _mean_damage(weapon, target)
