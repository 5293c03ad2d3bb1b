"""Standing tactics. Without a map `aggressive` is fixed exactly, so that it can be checked."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.live.combatant import NEVER
from kampfrunde.core.live.morale import ENEMIES_SIZED_UP
from kampfrunde.trauma.live.declared import WAITING, Declaration, Deed
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.movement import reach
from kampfrunde.trauma.rules.defences import Defence, bar_to_parry
from kampfrunde.trauma.tactics import balanced, spatial_index

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight

_LOADING: Final = Declaration(Deed.LOAD)
_USUAL_SKILL: Final = 60  # A penalty for cover or range raises the effort in proportion to this.


def declare(fight: TraumaFight, fighter: Fighter) -> Declaration:
    target = choose_target(fight, fighter)
    if fighter.by_weighing and target is not None:
        declaration = balanced.instead_of_attacking(fight, fighter, target)
        if declaration is not None:
            return declaration
    weapon = fighter.weapon
    if weapon.can_be_loaded():
        return _LOADING
    if weapon.ammunition == 0:
        for other in fighter.weapons:
            if other.ammunition != 0:
                return Declaration(Deed.DRAW, other.number)
    if target is None or not weapon.is_ready() or not _may_come_in_reach(fight, fighter, target):
        return WAITING
    return Declaration(Deed.ATTACK, weapon.number, target.index)


def choose_target(fight: TraumaFight, fighter: Fighter) -> Fighter | None:
    """The enemy with the fewest life points, the first on a tie; on a map, among those in reach."""
    board = fight.board
    if board is not None:
        return _target_on_map(fight, board, fighter)
    same_for_the_side = not fighter.by_weighing
    if same_for_the_side and fight.weakest_enemy_of == fighter.side:
        return fight.weakest_enemy
    sized_up = 0
    best: Fighter | None = None
    least = NEVER * 4
    for other in fight.fighters:
        if not fighter.sees_as_enemy(other):
            continue
        effort = balanced.effort(fight, fighter, other) if fighter.by_weighing else other.life
        if effort < least:
            best, least = other, effort
        sized_up += 1 if fighter.by_weighing and effort < balanced.SEEN_TO else 0
        if sized_up == ENEMIES_SIZED_UP:
            break
    if same_for_the_side:
        fight.weakest_enemy_of, fight.weakest_enemy = fighter.side, best
    return best


def _target_on_map(fight: TraumaFight, board: Board, fighter: Fighter) -> Fighter | None:
    best: Fighter | None = None
    least = NEVER
    grid, cell, weapon = board.grid, fighter.cell, fighter.weapon
    for other in spatial_index.near(fight, board, cell, weapon.reach):
        if not fighter.sees_as_enemy(other) or not grid.is_within(cell, other.cell, weapon.reach):
            continue
        situation = reach.if_in_sight(board, weapon, cell, other.cell)
        effort = balanced.effort(fight, fighter, other) if fighter.by_weighing else other.life
        effort = effort * (_USUAL_SKILL - situation) // _USUAL_SKILL
        # The line of sight comes last, since it takes longest.
        if goes_before(other, effort, best, least) and board.in_sight(cell, other.cell):
            best, least = other, effort
    return spatial_index.nearest_enemy(fight, board, fighter) if best is None else best


def goes_before(other: Fighter, amount: int, best: Fighter | None, least: int) -> bool:
    """The least amount wins, and on a tie the first in the file."""
    return amount < least or (amount == least and best is not None and other.index < best.index)


def _may_come_in_reach(fight: TraumaFight, fighter: Fighter, target: Fighter) -> bool:
    board, move = fight.board, fighter.move
    if (
        board is None
        or reach.between(board, fighter.weapon, fighter.cell, target.cell) != reach.OUT_OF_REACH
    ):
        return True
    if not fight.moves_in_thirds() or move is None:
        return False
    closing = move.speed + target.speed
    gap = board.grid.distance(fighter.cell, target.cell) - fighter.weapon.reach
    return closing > 0 and gap <= closing + target.accelerate


def strikes_early(fight: TraumaFight, fighter: Fighter) -> bool:
    """On EE: both attacks, or phase 0 with only one, provided that the target is in reach then."""
    declaration = fighter.declaration
    if declaration is None or declaration.deed is not Deed.ATTACK:
        return True
    weapon, target = fighter.weapons[declaration.weapon], fight.fighters[declaration.target]
    return fighter.attacks_left == 1 and reach.is_within(fight, fighter, weapon, target)


def choose_defence(target: Fighter, against: Weapon) -> Defence:
    parries = bar_to_parry(target, against) is None and target.weapon.skill >= target.dodge
    return Defence.PARRY if parries else Defence.DODGE
