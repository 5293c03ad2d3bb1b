"""A map in play: what blocks a step or a line of sight, and the way to a cell."""

from functools import lru_cache
from threading import get_ident
from typing import Final, final

from kampfrunde.core.grid import MILLIMETRES, NOWHERE, Grid, grid_of
from kampfrunde.core.maps import Map

UNREACHABLE: Final = 1 << 28
# Ways are measured in half metres, so that a diagonal step is a whole number.
_STRAIGHT_COST: Final = 2
_DIAGONAL_COST: Final = 3
_DANGER_COST: Final = 40
_REMEMBERED_WAY_CELLS: Final = 4_000_000
_REMEMBERED_SIGHT_LINES: Final = 200_000

Segment = tuple[int, int, int, int]


@final
class Board:
    def __init__(self, record: Map) -> None:
        grid = grid_of(record.grid, record.width, record.height)
        self.grid: Final = grid
        self.cover: Final = _marked(grid, record.cover)
        self.obstacles: Final = _marked(grid, record.obstacles)
        self.danger: Final = _marked(grid, record.danger)
        self._walls: Final = _closed_segments(record)
        self._exits: Final = _list_exits(grid, self.obstacles, self._walls)
        self._ways: Final[dict[int, Way]] = {}
        self._sight: Final[dict[int, bool]] = {}

    def step(self, cell: int, heading: int) -> int:
        """The next cell, or NOWHERE if an obstacle, a wall or the map's edge is in the way."""
        return self._exits[cell * self.grid.directions + heading]

    def in_sight(self, start: int, end: int) -> bool:
        """Whether no obstacle, wall or closed door lies between two cells; the same both ways."""
        start, end = min(start, end), max(start, end)
        key = start * self.grid.size + end
        known = self._sight.get(key)
        if known is None:
            if len(self._sight) >= _REMEMBERED_SIGHT_LINES:
                self._sight.clear()
            known = self._sight[key] = start == end or self._trace(start, end)
        return known

    def _trace(self, start: int, end: int) -> bool:
        line = _between(self.grid, start, end)
        if any(_cross(line, wall) for wall in self._walls):
            return False
        for lean in (1, -1):
            if not any(self.obstacles[cell] for cell in self.grid.line(start, end, lean)):
                return True
        return False

    def way_to(self, goal: int) -> "Way":
        way = self._ways.get(goal)
        if way is None:
            if len(self._ways) * self.grid.size >= _REMEMBERED_WAY_CELLS:
                self._ways.clear()
            way = self._ways[goal] = Way(self, goal)
        return way


@final
class Way:
    """Walking costs to one goal, around obstacles and danger, explored only as far as asked."""

    def __init__(self, board: Board, goal: int) -> None:
        self._board: Final = board
        self._costs: Final = [UNREACHABLE] * board.grid.size
        self._costs[goal] = 0
        self._frontier: Final[dict[int, list[int]]] = {0: [goal]}
        self._settled = 0

    def cost(self, cell: int) -> int:
        """Half metres from `cell` to the goal, with a surcharge for danger; or UNREACHABLE."""
        while self._costs[cell] > self._settled and self._frontier:
            self._explore()
        return self._costs[cell]

    def _explore(self) -> None:
        board, costs = self._board, self._costs
        for cell in self._frontier.pop(self._settled, []):
            if costs[cell] != self._settled:
                continue
            for heading in range(board.grid.directions):
                neighbour = board.step(cell, heading)
                if neighbour == NOWHERE:
                    continue
                cost = self._settled + (_DANGER_COST if board.danger[neighbour] else 0)
                cost += _DIAGONAL_COST if board.grid.is_diagonal(heading) else _STRAIGHT_COST
                if cost < costs[neighbour]:
                    costs[neighbour] = cost
                    self._frontier.setdefault(cost, []).append(neighbour)
        self._settled += 1


def board_of(record: Map) -> Board:
    """Every copy of a fight shares one board, with the ways it has found; but no two threads do."""
    return _shared_board(record, get_ident())


@lru_cache(maxsize=8)
def _shared_board(record: Map, thread: int) -> Board:
    return Board(record)


def _marked(grid: Grid, positions: tuple[tuple[int, int], ...]) -> list[bool]:
    marks = [False] * grid.size
    for column, row in positions:
        marks[grid.cell(column, row)] = True
    return marks


def _closed_segments(record: Map) -> list[Segment]:
    segments: list[Segment] = []
    for line in [*record.walls, *(door.bounds for door in record.doors if door.closed)]:
        points = [(round(x * MILLIMETRES), round(y * MILLIMETRES)) for x, y in line]
        for index in range(1, len(points)):
            start, end = points[index - 1], points[index]
            segments.append((start[0], start[1], end[0], end[1]))
    return segments


def _list_exits(grid: Grid, obstacles: list[bool], walls: list[Segment]) -> list[int]:
    exits: list[int] = []
    for cell in range(grid.size):
        for heading in range(grid.directions):
            neighbour = grid.neighbour(cell, heading)
            exits.append(NOWHERE if neighbour == NOWHERE or obstacles[neighbour] else neighbour)
    for wall in walls:
        for cell in _cells_near(grid, wall):
            for heading in range(grid.directions):
                neighbour = exits[cell * grid.directions + heading]
                if neighbour != NOWHERE and _cross(_between(grid, cell, neighbour), wall):
                    exits[cell * grid.directions + heading] = NOWHERE
    return exits


def _cells_near(grid: Grid, wall: Segment) -> list[int]:
    """Every cell from which one step could touch the wall, and a few more."""
    x1, y1, x2, y2 = wall
    if y1 > y2:
        x1, y1, x2, y2 = x2, y2, x1, y1
    pitch = grid.row_pitch()
    cells: list[int] = []
    for row in range(max(0, y1 // pitch - 2), min(grid.height, y2 // pitch + 3)):
        left, right = x1, x2
        if y2 > y1:
            top, bottom = max(y1, (row - 2) * pitch), min(y2, (row + 3) * pitch)
            left = x1 + (x2 - x1) * (top - y1) // (y2 - y1)
            right = x1 + (x2 - x1) * (bottom - y1) // (y2 - y1)
        first = max(0, min(left, right) // MILLIMETRES - 2)
        last = min(grid.width - 1, max(left, right) // MILLIMETRES + 2)
        cells.extend([grid.cell(column, row) for column in range(first, last + 1)])
    return cells


def _between(grid: Grid, start: int, end: int) -> Segment:
    start_x, start_y = grid.centre(start)
    end_x, end_y = grid.centre(end)
    return start_x, start_y, end_x, end_y


def _cross(one: Segment, other: Segment) -> bool:
    """Whether two segments meet. Touching counts, so that nothing slips through a corner."""
    return (
        max(one[0], one[2]) >= min(other[0], other[2])
        and max(other[0], other[2]) >= min(one[0], one[2])
        and max(one[1], one[3]) >= min(other[1], other[3])
        and max(other[1], other[3]) >= min(one[1], one[3])
        and _side(one, other[0], other[1]) * _side(one, other[2], other[3]) <= 0
        and _side(other, one[0], one[1]) * _side(other, one[2], one[3]) <= 0
    )


def _side(segment: Segment, x: int, y: int) -> int:
    x1, y1, x2, y2 = segment
    turn = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
    return 0 if turn == 0 else 1 if turn > 0 else -1
