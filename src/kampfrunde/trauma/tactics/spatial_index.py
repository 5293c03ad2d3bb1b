"""Who is near whom on a map, so that a declaration costs no more in a crowd."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.pathfinding import DistanceField
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.movement import paths

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight

# Among fewer it is quicker to look at each of them.
_FEWEST_IN_A_CROWD: Final = 24
_FEWEST_SHARING_A_SEARCH: Final = 8
_BLOCK_METRES: Final = 4


def near(fight: TraumaFight, board: Board, cell: int, metres: int) -> list[Fighter]:
    """At least all who stand or will pass so near. They come in any order, and may repeat."""
    if len(fight.fighters) < _FEWEST_IN_A_CROWD:
        return fight.fighters
    return _crowd_of(fight, board).near(cell, metres)


def nearest_enemy(fight: TraumaFight, board: Board, fighter: Fighter) -> Fighter | None:
    """By the way there, and the first of equals."""
    if len(fight.fighters) >= _FEWEST_IN_A_CROWD:
        crowd = _crowd_of(fight, board)
        if crowd.side_sizes[fighter.side] >= _FEWEST_SHARING_A_SEARCH:
            return crowd.nearest_enemy(fighter)
    return search_alone(fight, board, fighter)


def search_alone(fight: TraumaFight, board: Board, fighter: Fighter) -> Fighter | None:
    """The map is explored only as far as the nearest enemy, and other fights can reuse that."""
    way = board.distances_to(fighter.cell)
    while True:
        nearest: Fighter | None = None
        least = 0
        for other in fight.fighters:
            if fighter.sees_as_enemy(other):
                cost = way.cost_so_far(other.cell)
                if nearest is None or cost < least:
                    nearest, least = other, cost
        if nearest is None or not way.explore_towards(least):
            return nearest


def _crowd_of(fight: TraumaFight, board: Board) -> Crowd:
    crowd = fight.crowd
    if crowd is None:
        crowd = fight.crowd = Crowd(board, fight.fighters, len(fight.sides))
    return crowd


@final
class Crowd:
    """The figures by square blocks of the map. It holds until one of them moves or drops out."""

    def __init__(self, board: Board, fighters: list[Fighter], sides: int) -> None:
        self._board: Final = board
        self._fighters: Final = fighters
        self._blocks_in_a_row: Final = board.grid.width // _BLOCK_METRES + 1
        self._blocks: Final[dict[int, list[Fighter]]] = {}
        self._searches: Final[dict[int, tuple[list[Fighter], DistanceField]]] = {}
        self.side_sizes: Final = [0] * sides
        for fighter in fighters:
            if fighter.stands_on_map():
                self.side_sizes[fighter.side] += 1
                self._enter(fighter, fighter.cell)
                self.note_lane(fighter)

    def note_lane(self, fighter: Fighter) -> None:
        """Again once the fighter has declared a move."""
        lane: list[int] = []
        paths.add_lane(self._board, fighter, lane)
        for cell in lane:
            self._enter(fighter, cell)

    def _enter(self, fighter: Fighter, cell: int) -> None:
        column, row = self._board.grid.position(cell)
        key = row // _BLOCK_METRES * self._blocks_in_a_row + column // _BLOCK_METRES
        block = self._blocks.get(key)
        if block is None:
            self._blocks[key] = [fighter]
        elif block[-1] is not fighter:
            block.append(fighter)

    def near(self, cell: int, metres: int) -> list[Fighter]:
        grid = self._board.grid
        column, row = grid.position(cell)
        left, right = _span(column, metres, grid.width)
        top, bottom = _span(row, metres, grid.height)
        if (right - left) * (bottom - top) > len(self._fighters):
            return self._fighters
        found: list[Fighter] = []
        for down in range(top, bottom):
            for across in range(left, right):
                block = self._blocks.get(down * self._blocks_in_a_row + across)
                if block is not None:
                    found.extend(block)
        return found

    def nearest_enemy(self, fighter: Fighter) -> Fighter | None:
        """One search, outwards from all its enemies at once, serves a whole side."""
        if fighter.side not in self._searches:
            enemies = [each for each in self._fighters if fighter.sees_as_enemy(each)]
            way = self._board.distances_to_any([each.cell for each in enemies])
            self._searches[fighter.side] = enemies, way
        enemies, way = self._searches[fighter.side]
        return enemies[way.nearest_goal(fighter.cell)] if enemies else None


def _span(middle: int, metres: int, extent: int) -> tuple[int, int]:
    """The first block within so many metres, and the one after the last."""
    first, last = max(0, middle - metres), min(extent - 1, middle + metres)
    return first // _BLOCK_METRES, last // _BLOCK_METRES + 1
