"""Who is near whom on a map, so that a declaration costs no more in a crowd."""

from typing import Final, final

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.pathfinding import DistanceField
from kampfrunde.trauma.live.fighter import Fighter

_BLOCK_METRES: Final = 4


@final
class SpatialIndex:
    """The figures by square blocks of the map. Valid until one of them moves or drops out."""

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
                self.note_cells_ahead(fighter)

    def note_cells_ahead(self, fighter: Fighter) -> None:
        """Call it again once the fighter has declared a move."""
        ahead: list[int] = []
        fighter.add_cells_ahead(self._board, ahead)
        for cell in ahead:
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
            distances = self._board.distances_to_any([each.cell for each in enemies])
            self._searches[fighter.side] = enemies, distances
        enemies, distances = self._searches[fighter.side]
        return enemies[distances.nearest_goal(fighter.cell)] if enemies else None


def _span(middle: int, metres: int, extent: int) -> tuple[int, int]:
    """The first block within so many metres, and the one after the last."""
    first, last = max(0, middle - metres), min(extent - 1, middle + metres)
    return first // _BLOCK_METRES, last // _BLOCK_METRES + 1
