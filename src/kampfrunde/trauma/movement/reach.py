"""T13 and T14: whether an attack can reach its target, and what the position does to a shot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.live.combatant import NEVER
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight

OUT_OF_REACH: Final = -1000
COVER_PENALTY: Final = -20
LONG_RANGE_PENALTY: Final = -20


def between(board: Board, weapon: Weapon, origin: int, target: int) -> int:
    """The modifier for an attack from one cell on another, or OUT_OF_REACH."""
    if board.grid.distance(origin, target) > weapon.reach or not board.in_sight(origin, target):
        return OUT_OF_REACH
    return if_in_sight(board, weapon, origin, target)


def if_in_sight(board: Board, weapon: Weapon, origin: int, target: int) -> int:
    """The modifier for an attack on a cell that is within reach and in sight."""
    if not weapon.missile:
        return 0
    is_far = board.grid.distance(origin, target) * 2 > weapon.reach
    return (COVER_PENALTY if board.cover[target] else 0) + (LONG_RANGE_PENALTY if is_far else 0)


def best_moment(fight: TraumaFight, attacker: Fighter, weapon: Weapon, target: Fighter) -> int:
    """The best modifier at any moment of this phase's third, so a rider can strike in passing."""
    board = fight.board
    if board is None:
        return 0
    own, other = _trail(fight, attacker), _trail(fight, target)
    best = OUT_OF_REACH
    at = other_at = 0
    while True:
        best = max(best, between(board, weapon, own[at][1], other[other_at][1]))
        own_next = own[at + 1][0] if at + 1 < len(own) else NEVER
        other_next = other[other_at + 1][0] if other_at + 1 < len(other) else NEVER
        if best == 0 or min(own_next, other_next) == NEVER:
            return best
        if own_next <= other_next:
            at += 1
        if other_next <= own_next:
            other_at += 1


def is_within(fight: TraumaFight, attacker: Fighter, weapon: Weapon, target: Fighter) -> bool:
    return best_moment(fight, attacker, weapon, target) != OUT_OF_REACH


def _trail(fight: TraumaFight, fighter: Fighter) -> list[tuple[int, int]]:
    move = fighter.move
    if move is not None and move.trail and fight.thirds_moved == fight.phase:
        return move.trail
    return [(0, fighter.cell)]
