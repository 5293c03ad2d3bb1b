"""Whom tactics attack, and how they find the figures nearby."""

from typing import Final, cast

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.pathfinding import DistanceField, is_large
from kampfrunde.core.geometry.walking_costs import least_cost
from kampfrunde.core.live import foes
from kampfrunde.core.live.morale import ENEMIES_SIZED_UP
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.spatial_index import SpatialIndex
from kampfrunde.trauma.movement import reach
from kampfrunde.trauma.tactics import balanced

# Among fewer fighters, looking at each of them is quicker than the spatial index.
_FEWEST_IN_A_CROWD: Final = 24
_FEWEST_SHARING_A_SEARCH: Final = 8
_METRES_WORTH_A_SEARCH: Final = 4
_USUAL_SKILL: Final = 60  # A penalty for cover or range raises the effort in proportion to this.
_WORSE_THAN_ANY: Final = 1 << 30


def choose_target(fight: TraumaFight, fighter: Fighter) -> Fighter | None:
    if fighter.is_balanced:
        foe = foes.choose(fight, fighter, _at_hand(fight, fighter))
        if foe is None or balanced.can_hurt(fighter, foe):
            return foe
    return _easiest_enemy(fight, fighter)


def _at_hand(fight: TraumaFight, fighter: Fighter) -> list[Fighter]:
    """On a map the enemies in reach, or else the nearest and those beside them."""
    board = fight.board
    if board is None:
        return fight.fighters
    foe = cast("Fighter | None", foes.foe_of(fight, fighter))
    if foe is not None and _can_strike(board, fighter, foe):
        return [foe]  # It saves a line of sight to each of the others.
    around = near(fight, board, fighter.cell, fighter.weapon.reach)
    in_reach = [each for each in around if _can_strike(board, fighter, each)]
    nearest = None if in_reach else nearest_enemy(fight, board, fighter)
    if nearest is None:
        return in_reach
    around = near(fight, board, nearest.cell, foes.METRES_AT_HAND)
    others = [
        it for it in around if fighter.sees_as_enemy(it) and foes.is_beside(fight, nearest, it)
    ]
    return [nearest, *others]


def _can_strike(board: Board, fighter: Fighter, other: Fighter) -> bool:
    metres = fighter.weapon.reach + fighter.bulk_with(other)
    return fighter.sees_as_enemy(other) and board.reaches(fighter.cell, other.cell, metres)


def _easiest_enemy(fight: TraumaFight, fighter: Fighter) -> Fighter | None:
    """The enemy with the fewest life points, the first on a tie; on a map, among those in reach."""
    board = fight.board
    if board is not None:
        return _target_on_map(fight, board, fighter)
    same_for_the_side = not fighter.is_clever
    if same_for_the_side and fight.weakest_enemy_of == fighter.side:
        return fight.weakest_enemy
    sized_up = 0
    best: Fighter | None = None
    least = _WORSE_THAN_ANY
    for other in fight.fighters:
        if not fighter.sees_as_enemy(other):
            continue
        effort = balanced.effort(fight, fighter, other) if fighter.is_clever else other.life
        if effort < least:
            best, least = other, effort
        if fighter.is_clever and effort < balanced.ATTACKED_ENOUGH:
            sized_up += 1
        if sized_up == ENEMIES_SIZED_UP:
            break
    if same_for_the_side:
        fight.weakest_enemy_of, fight.weakest_enemy = fighter.side, best
    return best


def _target_on_map(fight: TraumaFight, board: Board, fighter: Fighter) -> Fighter | None:
    best: Fighter | None = None
    least = _WORSE_THAN_ANY
    grid, cell, weapon = board.grid, fighter.cell, fighter.weapon
    for other in near(fight, board, cell, weapon.reach):
        if not fighter.sees_as_enemy(other):
            continue
        bulk = fighter.bulk_with(other)
        if not grid.is_within(cell, other.cell, weapon.reach + bulk):
            continue
        situation = reach.position_modifier(board, weapon, cell, other.cell, bulk)
        effort = balanced.effort(fight, fighter, other) if fighter.is_clever else other.life
        effort = effort * (_USUAL_SKILL - situation) // _USUAL_SKILL
        # The line of sight comes last, since it takes longest.
        if goes_before(other, effort, best, least) and board.in_sight(cell, other.cell):
            best, least = other, effort
    return nearest_enemy(fight, board, fighter) if best is None else best


def goes_before(other: Fighter, amount: int, best: Fighter | None, least: int) -> bool:
    """The least amount wins, and on a tie the first in the file."""
    return amount < least or (amount == least and best is not None and other.index < best.index)


def near(fight: TraumaFight, board: Board, cell: int, metres: int) -> list[Fighter]:
    """All who stand or will pass within `metres`, and maybe more. In any order, with repeats."""
    if len(fight.fighters) < _FEWEST_IN_A_CROWD:
        return fight.fighters
    return _index_of(fight, board).near(cell, metres + fight.most_bulk)


def nearest_enemy(fight: TraumaFight, board: Board, fighter: Fighter) -> Fighter | None:
    """By the length of the path, and the first in the file on a tie."""
    if len(fight.fighters) >= _FEWEST_IN_A_CROWD:
        index = _index_of(fight, board)
        side_size = index.side_sizes[fighter.side]
        if side_size >= _FEWEST_SHARING_A_SEARCH and not _is_far_off(
            fight, board, fighter, side_size
        ):
            return index.nearest_enemy(fighter)
    return search_alone(fight, board, fighter)


def _is_far_off(fight: TraumaFight, board: Board, fighter: Fighter, side_size: int) -> bool:
    """A shared search grows with the square of the distance, and single ones with the side."""
    if not is_large(board.grid):
        return False
    metres = side_size * _METRES_WORTH_A_SEARCH
    for other in fight.fighters:
        if fighter.sees_as_enemy(other) and board.grid.is_within(fighter.cell, other.cell, metres):
            return False
    return True


def search_alone(fight: TraumaFight, board: Board, fighter: Fighter) -> Fighter | None:
    """The map is explored only as far as the nearest enemy, and other fights can reuse that."""
    distances = board.distances_to(fighter.cell)
    if is_large(board.grid):
        return _search_one_by_one(fight, board, fighter, distances)
    while True:
        nearest: Fighter | None = None
        least = 0
        for other in fight.fighters:
            if fighter.sees_as_enemy(other):
                cost = distances.cost_so_far(other.cell)
                if nearest is None or cost < least:
                    nearest, least = other, cost
        if nearest is None or not distances.explore_towards(least):
            return nearest


def _search_one_by_one(
    fight: TraumaFight, board: Board, fighter: Fighter, distances: DistanceField
) -> Fighter | None:
    """By their distance on open ground, until no enemy is left who could be nearer."""
    bounds = [
        (least_cost(board.grid, fighter.cell, other.cell), other.index)
        for other in fight.fighters
        if fighter.sees_as_enemy(other)
    ]
    if len(bounds) == 1:
        return fight.fighters[bounds[0][1]]
    nearest: Fighter | None = None
    least = _WORSE_THAN_ANY
    for bound, index in sorted(bounds):
        if bound > least:
            break
        other = fight.fighters[index]
        cost = distances.cost(other.cell)
        if goes_before(other, cost, nearest, least):
            nearest, least = other, cost
    return nearest


def _index_of(fight: TraumaFight, board: Board) -> SpatialIndex:
    index = fight.spatial_index
    if index is None:
        index = fight.spatial_index = SpatialIndex(board, fight.fighters, len(fight.sides))
    return index
