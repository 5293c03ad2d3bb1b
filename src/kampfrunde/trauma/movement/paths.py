"""T12: the speeds and paths that are open to a figure."""

from typing import Final, final

from kampfrunde.core.base.records import Message, message
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE, Grid
from kampfrunde.trauma.live.declared import Move
from kampfrunde.trauma.live.fighter import Fighter

ANY_BENDS: Final = 1000
# What a move costs in the search, besides 1 for each bend. Each outweighs those after it.
_DANGER: Final = 10_000_000
_FIGURE_IN_THE_WAY: Final = 100_000
_PER_METRE: Final = 100


def slowest(fighter: Fighter) -> int:
    return max(0, fighter.speed - fighter.brake)


def fastest(fighter: Fighter) -> int:
    return max(slowest(fighter), min(fighter.top_speed, fighter.speed + fighter.accelerate))


def bends_allowed(speed: int) -> int:
    """In steps of the grid's directions, counted from the old heading."""
    return ANY_BENDS if speed <= 3 else 2 if speed <= 6 else 1


def metres(grid: Grid, path: list[int], steps: int) -> int:
    """The length of the first steps of a path."""
    total = diagonals = 0
    for index in range(steps):
        total += grid.step_metres(path[index], diagonals)
        diagonals += 1 if grid.is_diagonal(path[index]) else 0
    return total


def run_on(grid: Grid, path: list[int], heading: int, speed: int) -> None:
    """Lengthen a path straight ahead. A last metre, too short for a diagonal, is lost."""
    length = metres(grid, path, len(path))
    diagonals = len([step for step in path if grid.is_diagonal(step)])
    while length + grid.step_metres(heading, diagonals) <= speed:
        length += grid.step_metres(heading, diagonals)
        diagonals += 1 if grid.is_diagonal(heading) else 0
        path.append(heading)


def straight_on(grid: Grid, heading: int, speed: int) -> Move:
    path: list[int] = []
    run_on(grid, path, heading, speed)
    return Move(speed, path, heading)


def cells_along(board: Board, cell: int, path: list[int]) -> list[int]:
    """The cells that a path enters before terrain stops it, if no figure is in the way."""
    cells: list[int] = []
    for heading in path:
        cell = board.step(cell, heading)
        if cell == NOWHERE:
            break
        cells.append(cell)
    return cells


def objection(grid: Grid, fighter: Fighter, move: Move) -> Message | None:
    """Why the rules do not allow a move, if they do not."""
    low, high = slowest(fighter), fastest(fighter)
    if not low <= move.speed <= high:
        return message("reason.speed", speed=move.speed, now=fighter.speed, low=low, high=high)
    bends, heading = 0, fighter.heading
    for step in [*move.path, move.facing]:
        bends += grid.bend(heading, step)
        heading = step
    if bends > bends_allowed(move.speed):
        return message(
            "reason.bends", speed=move.speed, found=bends, limit=bends_allowed(move.speed)
        )
    return None


@final
class MoveSearch:
    """The best move to every cell that a figure can reach, at one speed or at any.

    Best is the least danger, then the fewest figures in the way, low speed and few bends.
    """

    def __init__(self, board: Board, fighter: Fighter, taken: set[int], speeds: range) -> None:
        self.moves: Final[dict[int, Move]] = {}
        self._costs: Final[dict[int, int]] = {}
        self._board: Final = board
        self._taken: Final = taken
        self._path: Final[list[int]] = []
        for speed in speeds:
            cell, heading, cost = fighter.cell, fighter.heading, speed * _PER_METRE
            self._extend(cell, heading, speed, length=0, diagonals=0, bends=0, cost=cost)

    def _extend(
        self,
        cell: int,
        heading: int,
        speed: int,
        length: int,
        diagonals: int,
        bends: int,
        cost: int,
    ) -> None:
        board, grid = self._board, self._board.grid
        if length + grid.step_metres(heading, diagonals) > speed and (
            cell not in self._costs or cost + bends < self._costs[cell]
        ):
            self._costs[cell] = cost + bends
            self.moves[cell] = Move(speed, list(self._path), heading)
        if length == speed:
            return
        bends_left = bends_allowed(speed) - bends
        for turned in range(grid.directions):
            bend = grid.bend(heading, turned)
            if bend > bends_left:
                continue
            following = board.step(cell, turned)
            longer = length + grid.step_metres(turned, diagonals)
            if following == NOWHERE or longer > speed:
                continue
            step_cost = _DANGER if board.danger[following] else 0
            step_cost += _FIGURE_IN_THE_WAY if following in self._taken else 0
            self._path.append(turned)
            more_diagonals = diagonals + (1 if grid.is_diagonal(turned) else 0)
            self._extend(
                following, turned, speed, longer, more_diagonals, bends + bend, cost + step_cost
            )
            self._path.pop()
