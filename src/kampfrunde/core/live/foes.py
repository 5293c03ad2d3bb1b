"""Whom a `balanced` fighter attacks, in every system, and what they remember for it."""

from typing import Final, TypeVar, cast

from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.fight import LiveFight

# Whoever has to walk also considers those who stand so near to the nearest enemy.
METRES_AT_HAND: Final = 3

_Fighter = TypeVar("_Fighter", bound=Combatant)


def choose(fight: LiveFight, fighter: Combatant, at_hand: list[_Fighter]) -> _Fighter | None:
    """Their foe, else their next one, else the enemy on whom the fewest of their side are.

    On a tie the nearest, and then the first in the file. `at_hand` is in any order, and may hold
    friends. Where distances do not count, it holds everyone.
    """
    board, known = fight.ground, foe_of(fight, fighter)
    if known is None or not (board is None or known in at_hand):
        known = _enemy(fight, fighter, fighter.next_foe)
    if known is not None and (board is None or known in at_hand):
        return cast(_Fighter, known)
    crowding = fight.crowding[fighter.side]
    best: _Fighter | None = None
    fewest = nearest = 0
    for other in at_hand:
        if not fighter.sees_as_enemy(other):
            continue
        friends = crowding.get(other.id, 0)
        if best is not None and friends > fewest:
            continue
        metres = 0 if board is None else board.grid.distance(fighter.cell, other.cell)
        if (
            best is None
            or friends < fewest
            or metres < nearest
            or (metres == nearest and other.index < best.index)
        ):
            best, fewest, nearest = other, friends, metres
    return best


def is_beside(fight: LiveFight, nearest: Combatant, other: Combatant) -> bool:
    board = fight.ground
    metres = METRES_AT_HAND + nearest.bulk_with(other)
    return other is nearest or board is None or board.reaches(nearest.cell, other.cell, metres)


def take_on(fight: LiveFight, fighter: Combatant, enemy: Combatant) -> None:
    """Whoever has decided it, since the others go by it too."""
    if fight.remembers_foes and fighter.foe != enemy.id:
        fight.set_foe(fighter, enemy.id)
        if fighter.next_foe == enemy.id:
            fighter.next_foe = None


def note_attack(fight: LiveFight, attacker: Combatant, target: Combatant) -> None:
    """The target turns to the attacker, unless their own foe is fighting them."""
    if not target.is_balanced or target.foe == attacker.id or target.side == attacker.side:
        return
    foe = foe_of(fight, target)
    if foe is not None and foe.foe == target.id:
        target.next_foe = attacker.id
    else:
        if foe is not None:
            target.next_foe = foe.id
        take_on(fight, target, attacker)


def note_ability(fight: LiveFight, user: Combatant, targets: list[Combatant]) -> None:
    """One that is used on enemies counts as an attack on each."""
    if len(targets) == 1:
        take_on(fight, user, targets[0])
    for target in targets:
        note_attack(fight, user, target)


def foe_of(fight: LiveFight, fighter: Combatant) -> Combatant | None:
    """None once they are out of the fight, or hidden."""
    return _enemy(fight, fighter, fighter.foe)


def _enemy(fight: LiveFight, fighter: Combatant, remembered: str | None) -> Combatant | None:
    other = None if remembered is None else fight.by_id.get(remembered)
    return other if other is not None and fighter.sees_as_enemy(other) else None
