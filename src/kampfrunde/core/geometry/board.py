"""A map in play: what blocks a step or a line of sight, and the distances to a cell."""

from functools import lru_cache
from typing import Final, final

from kampfrunde.core.base import limits
from kampfrunde.core.geometry.grid import MILLIMETRES, NOWHERE, Grid, grid_of
from kampfrunde.core.geometry.narrow_ways import needed_for_a_way
from kampfrunde.core.geometry.pathfinding import DistanceField, is_large
from kampfrunde.core.geometry.regions import label_regions

_REMEMBERED_DISTANCES: Final = 4_000_000
_REMEMBERED_SEARCHES: Final = 4
_REMEMBERED_SIGHT_LINES: Final = 200_000

Segment = tuple[int, int, int, int]  # in millimetres
Line = tuple[tuple[float, float], ...]  # in metres
Cells = tuple[tuple[int, int], ...]


@final
class Board:
    def __init__(
        self,
        grid: Grid,
        cover: Cells,
        obstacles: Cells,
        danger: Cells,
        walls: list[Line],
        windows: tuple[Line, ...] = (),
        doors: tuple[tuple[Line, bool], ...] = (),
        chasm: Cells = (),
    ) -> None:
        """Each door comes with whether it is closed."""
        self.grid: Final = grid
        self.cover: Final = _marked(grid, cover)
        self.obstacles: Final = _marked(grid, obstacles)
        self.chasm: Final = _marked(grid, chasm)
        self.impassable: Final = _marked(grid, obstacles + chasm)
        self.danger: Final = _marked(grid, danger)
        solid = _built(grid, walls + [line for line, closed in doors if closed])
        glazed = _built(grid, list(windows))
        self._walls: Final = [segment for wall in solid for segment in wall.segments]
        self._windows: Final = [segment for wall in glazed for segment in wall.segments]
        self._on_walls: Final = _centres(solid + glazed)
        self._exits: Final = _list_exits(grid, obstacles + chasm)
        for step in _barred(grid, solid + glazed, self._on_walls):
            self._exits[step] = NOWHERE
        self._walled_up: Final[set[int]] = set()
        if self._on_walls and not grid.hexagons:
            bounds = tuple([line for line, _ in doors])
            self._wall_up(self._on_walls - _narrow_ways(grid, tuple(walls) + windows, bounds))
        self._regions: list[int] = []
        self._distances: Final[dict[int, DistanceField]] = {}
        self._shared_searches: list[tuple[list[int], DistanceField]] = []
        self._sight: Final[dict[int, bool]] = {}

    def _wall_up(self, cells: set[int]) -> None:
        grid = self.grid
        self._walled_up.update(cells)
        for cell in cells:
            for heading in range(grid.directions):
                self._exits[cell * grid.directions + heading] = NOWHERE
            _bar_entry(grid, self._exits, cell)

    def step(self, cell: int, heading: int) -> int:
        """The next cell, or NOWHERE before an obstacle, a chasm, a wall or the map's edge."""
        return self._exits[cell * self.grid.directions + heading]

    def is_shut_in(self, cell: int) -> bool:
        """Whether no step leads away, as from a cell that a wall runs through."""
        return all(self.step(cell, heading) == NOWHERE for heading in range(self.grid.directions))

    def is_on_wall(self, cell: int) -> bool:
        """Whether a wall, a window or a closed door meets the centre of the cell."""
        return cell in self._on_walls

    def is_in_wall(self, cell: int) -> bool:
        """Whether it also leaves no step, as it does on squares outside narrow ways."""
        return self.is_on_wall(cell) and self.is_shut_in(cell)

    def is_walled_off(self, cell: int, x: int, y: int) -> bool:
        """Whether a wall, a window or a closed door lies between a cell and a point."""
        centre_x, centre_y = self.grid.centre(cell)
        line = centre_x, centre_y, x, y
        walls = self._walls + self._windows
        if cell in self._walled_up:
            return True
        return any(_cross(line, wall) and _stops(line, wall) for wall in walls)

    def regions(self) -> list[int]:
        """For each cell, a number that it shares with all to which a way leads."""
        if not self._regions:
            self._regions = label_regions(self.grid, self._exits, self.impassable)
        return self._regions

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

    def reaches(self, start: int, end: int, metres: int) -> bool:
        """T14 and S2: what stops a look also stops a blow and a shot."""
        return self.grid.is_within(start, end, metres) and self.in_sight(start, end)

    def _trace(self, start: int, end: int) -> bool:
        if start in self._walled_up or end in self._walled_up:
            return False
        along_wall = start in self._on_walls or end in self._on_walls  # as for a step
        line = _between(self.grid, start, end)
        left, right = min(line[0], line[2]), max(line[0], line[2])
        for wall in self._walls:
            if (wall[0] < left and wall[2] < left) or (wall[0] > right and wall[2] > right):
                continue
            if _cross(line, wall) and (_parts(line, wall) if along_wall else _stops(line, wall)):
                return False
        for lean in (1, -1):
            if not any(self.obstacles[cell] for cell in self.grid.line(start, end, lean)):
                return True
        return False

    def distances_to(self, goal: int) -> DistanceField:
        field = self._distances.get(goal)
        if field is None:
            if len(self._distances) * self.grid.size >= _REMEMBERED_DISTANCES:
                self._distances.clear()
            field = DistanceField(self.grid, self._exits, self.danger, [goal])
            self._distances[goal] = field
        return field

    def distances_to_any(self, goals: list[int]) -> DistanceField:
        """On a large map it is kept, since each question of a round would search again."""
        if not is_large(self.grid):
            return DistanceField(self.grid, self._exits, self.danger, goals)
        for earlier, field in self._shared_searches:
            if earlier == goals:
                return field
        field = DistanceField(self.grid, self._exits, self.danger, goals)
        self._shared_searches = [(goals, field), *self._shared_searches][:_REMEMBERED_SEARCHES]
        return field


def runs_through(grid: Grid, line: Line, cell: int) -> bool:
    """Whether a wall meets the centre of a cell."""
    points = [(round(x * MILLIMETRES), round(y * MILLIMETRES)) for x, y in line]
    centre = _between(grid, cell, cell)
    for index in range(1, len(points)):
        start, end = points[index - 1], points[index]
        if _cross(centre, (start[0], start[1], end[0], end[1])):
            return True
    return False


def _marked(grid: Grid, positions: Cells) -> list[bool]:
    marks = [False] * grid.size
    for column, row in positions:
        marks[grid.cell(column, row)] = True
    return marks


@final
class _Wall:
    """A wall, window or closed door, and the steps that it bars, as places in the list of exits."""

    def __init__(self, grid: Grid, line: Line) -> None:
        points = [(round(x * MILLIMETRES), round(y * MILLIMETRES)) for x, y in line]
        self.segments: Final[list[Segment]] = []
        self.barred: Final[list[int]] = []
        self.grazed: Final[list[tuple[int, int]]] = []  # steps, both ways, that it only touches
        self.centres: Final[list[int]] = []  # the cells whose centre it meets
        for index in range(1, len(points)):
            start, end = points[index - 1], points[index]
            segment = start[0], start[1], end[0], end[1]
            self.segments.append(segment)
            self._bar_steps(grid, segment)

    def _bar_steps(self, grid: Grid, segment: Segment) -> None:
        half_turn = grid.directions // 2
        for cell in _cells_near(grid, segment):
            if _cross(_between(grid, cell, cell), segment):
                self.centres.append(cell)
            for heading in range(half_turn):
                neighbour = grid.neighbour(cell, heading)
                if neighbour == NOWHERE:
                    continue
                step = _between(grid, cell, neighbour)
                if _cross(step, segment) and _stops(step, segment):
                    there = cell * grid.directions + heading
                    back = neighbour * grid.directions + heading + half_turn
                    if _parts(step, segment):
                        self.barred.extend((there, back))
                    else:
                        self.grazed.append((there, back))


@lru_cache(maxsize=limits.WALL_SEGMENTS)
def _wall_of(hexagons: bool, width: int, height: int, line: Line) -> _Wall:
    """Each stroke of the GM makes a new board, on which nearly all walls are the old ones."""
    return _Wall(grid_of("hex" if hexagons else "square", width, height), line)


def _built(grid: Grid, lines: list[Line]) -> list[_Wall]:
    return [_wall_of(grid.hexagons, grid.width, grid.height, line) for line in lines]


def _centres(walls: list[_Wall]) -> set[int]:
    return {cell for wall in walls for cell in wall.centres}


def _barred(grid: Grid, walls: list[_Wall], on_walls: set[int]) -> list[int]:
    """A step along a wall passes the ends of others that join it from behind."""
    barred: list[int] = []
    for wall in walls:
        barred.extend(wall.barred)
        for there, back in wall.grazed:
            if there // grid.directions not in on_walls and back // grid.directions not in on_walls:
                barred.extend((there, back))
    return barred


@lru_cache(maxsize=8)
def _narrow_ways(grid: Grid, walls: tuple[Line, ...], doors: tuple[Line, ...]) -> set[int]:
    """With all doors open and with all closed, so that moving one shuts nobody in."""
    needed: set[int] = set()
    for lines in {walls, walls + doors}:
        built = _built(grid, list(lines))
        on_walls = _centres(built)
        needed |= needed_for_a_way(grid, on_walls, set(_barred(grid, built, on_walls)))
    return needed


def _list_exits(grid: Grid, impassable: Cells) -> list[int]:
    exits = grid.all_neighbours()
    for column, row in impassable:
        _bar_entry(grid, exits, grid.cell(column, row))
    return exits


def _bar_entry(grid: Grid, exits: list[int], cell: int) -> None:
    for heading in range(grid.directions):
        neighbour = grid.neighbour(cell, heading)
        if neighbour != NOWHERE:
            back = grid.turned(heading, grid.directions // 2)
            exits[neighbour * grid.directions + back] = NOWHERE


def _cells_near(grid: Grid, wall: Segment) -> list[int]:
    """Every cell from which one step could touch the wall, and a few more."""
    x1, y1, x2, y2 = wall
    if y1 > y2:
        x1, y1, x2, y2 = x2, y2, x1, y1
    pitch = grid.row_pitch()
    cells: list[int] = []
    for row in range(max(0, y1 // pitch - 2), min(grid.height, y2 // pitch + 2)):
        first_x, y = grid.centre(row * grid.width)
        top, bottom = max(y1, y - pitch), min(y2, y + pitch)
        if top > bottom:
            continue
        left, right = x1, x2
        if y2 > y1:
            left = x1 + (x2 - x1) * (top - y1) // (y2 - y1)
            right = x1 + (x2 - x1) * (bottom - y1) // (y2 - y1)
        first = max(0, (min(left, right) - first_x - 1) // MILLIMETRES)
        last = min(grid.width - 1, (max(left, right) - first_x + 1) // MILLIMETRES + 1)
        cells.extend([grid.cell(column, row) for column in range(first, last + 1)])
    return cells


def _between(grid: Grid, start: int, end: int) -> Segment:
    start_x, start_y = grid.centre(start)
    end_x, end_y = grid.centre(end)
    return start_x, start_y, end_x, end_y


def _stops(line: Segment, wall: Segment) -> bool:
    """Whether a wall stops a step or a look that meets it."""
    if _side(wall, line[0], line[1]) != 0 and _side(wall, line[2], line[3]) != 0:
        return True
    return _parts(line, wall)


def _parts(line: Segment, wall: Segment) -> bool:
    """Whether they cross if a centre on a wall lies just west of it, or else just north.

    Of a corridor 1 m wide, one wall's cells then belong to it, which is enough for a way.
    """
    return _side_if_shifted(wall, line[0], line[1], -1) != _side_if_shifted(
        wall, line[2], line[3], -1
    ) and _side_if_shifted(line, wall[0], wall[1], 1) != _side_if_shifted(line, wall[2], wall[3], 1)


def _side_if_shifted(segment: Segment, x: int, y: int, east: int) -> int:
    """For the point moved a hair east (1) or west (-1), and far less still south or north."""
    side = _side(segment, x, y)
    if side != 0:
        return side
    x1, y1, x2, y2 = segment
    if y1 != y2:
        return east if y1 > y2 else -east
    return east if x2 > x1 else -east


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
