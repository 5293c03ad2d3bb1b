"""T13, T14 and S4: whether an attack reaches its target, and what the position does to a shot."""

from typing import Final

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon

COVER_PENALTY: Final = -20
LONG_RANGE_PENALTY: Final = -20


def gap(board: Board, one: Fighter, other: Fighter) -> int:
    return board.grid.gap(one.cell, one.size, other.cell, other.size)


def reaches(board: Board, weapon: Weapon, origin: int, target: int, bulk: int) -> bool:
    return board.reaches(origin, target, weapon.reach + bulk)


def position_modifier(board: Board, weapon: Weapon, origin: int, target: int, bulk: int) -> int:
    """For an attack on a cell that the weapon reaches."""
    if not weapon.missile:
        return 0
    is_far = (board.grid.distance(origin, target) - bulk) * 2 > weapon.reach
    return (COVER_PENALTY if board.cover[target] else 0) + (LONG_RANGE_PENALTY if is_far else 0)


def best_moment(
    fight: TraumaFight, attacker: Fighter, weapon: Weapon, target: Fighter
) -> int | None:
    """The best modifier in this phase's third (a rider strikes in passing). None: out of reach."""
    board = fight.board
    if board is None:
        return 0
    own, other = _trail(fight, attacker), _trail(fight, target)
    best: int | None = None
    bulk = attacker.bulk_with(target)
    at = other_at = 0
    while True:
        cell, other_cell = own[at][1], other[other_at][1]
        if reaches(board, weapon, cell, other_cell, bulk):
            modifier = position_modifier(board, weapon, cell, other_cell, bulk)
            if modifier == 0:
                return 0
            best = modifier if best is None else max(best, modifier)
        own_next = own[at + 1][0] if at + 1 < len(own) else NEVER
        other_next = other[other_at + 1][0] if other_at + 1 < len(other) else NEVER
        if min(own_next, other_next) == NEVER:
            return best
        if own_next <= other_next:
            at += 1
        if other_next <= own_next:
            other_at += 1


def is_within(fight: TraumaFight, attacker: Fighter, weapon: Weapon, target: Fighter) -> bool:
    return best_moment(fight, attacker, weapon, target) is not None


def _trail(fight: TraumaFight, fighter: Fighter) -> list[tuple[int, int]]:
    move = fighter.move
    if move is not None and move.trail and fight.thirds_moved == fight.phase:
        return move.trail
    return [(0, fighter.cell)]
