"""Hexagons and squares of one metre. All of it is integer arithmetic, so every build agrees.

A cell is the number `row * width + column`. Hexagons stand on a point, with odd rows shifted to
the right. A heading is an index into `Grid.headings`, counter-clockwise from east.
"""

from functools import lru_cache
from typing import Final, final

NOWHERE: Final = -1
HEX_HEADINGS: Final = ["E", "NE", "NW", "W", "SW", "SE"]
SQUARE_HEADINGS: Final = ["E", "NE", "N", "NW", "W", "SW", "S", "SE"]

_SQUARE_STEPS: Final = [(1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1)]
_EVEN_ROW_STEPS: Final = [(1, 0), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1)]
_ODD_ROW_STEPS: Final = [(1, 0), (1, -1), (0, -1), (-1, 0), (0, 1), (1, 1)]

MILLIMETRES: Final = 1000
_HEX_ROW_MILLIMETRES: Final = 866
_HEX_RADIUS_MILLIMETRES: Final = 577


def bulk_of(size: int, other_size: int) -> int:
    """S4: the metres between the centres of two figures that their bodies take up."""
    return (size + other_size - 1) // 2


@final
class Grid:
    def __init__(self, hexagons: bool, width: int, height: int) -> None:
        self.hexagons: Final = hexagons
        self.width: Final = width
        self.height: Final = height
        self.size: Final = width * height
        self.headings: Final = HEX_HEADINGS if hexagons else SQUARE_HEADINGS
        self.directions: Final = len(self.headings)
        self._rows: Final = [row for row in range(height) for _ in range(width)]
        self._neighbours: Final = self._list_neighbours()

    def _list_neighbours(self) -> list[int]:
        """By slices, which share the cells' numbers: a large map has two million neighbours."""
        width, directions = self.width, self.directions
        cells = list(range(self.size))
        neighbours = [NOWHERE] * (self.size * directions)
        for row in range(self.height):
            steps = _SQUARE_STEPS
            if self.hexagons:
                steps = _ODD_ROW_STEPS if row & 1 else _EVEN_ROW_STEPS
            for heading, (across, down) in enumerate(steps):
                if 0 <= row + down < self.height:
                    first, count = row * width + max(0, -across), width - abs(across)
                    start, beside = first * directions + heading, first + down * width + across
                    end = start + count * directions
                    neighbours[start:end:directions] = cells[beside : beside + count]
        return neighbours

    def cell(self, column: int, row: int) -> int:
        if 0 <= column < self.width and 0 <= row < self.height:
            return row * self.width + column
        return NOWHERE

    def position(self, cell: int) -> tuple[int, int]:
        row = self._rows[cell]
        return cell - row * self.width, row

    def neighbour(self, cell: int, heading: int) -> int:
        return self._neighbours[cell * self.directions + heading]

    def all_neighbours(self) -> list[int]:
        """A new list, with the neighbour of a cell at `cell * directions + heading`."""
        return list(self._neighbours)

    def is_diagonal(self, heading: int) -> bool:
        return not self.hexagons and heading & 1 == 1

    def step_metres(self, heading: int, diagonals_so_far: int) -> int:
        """On squares every second diagonal step costs 2 m."""
        return 2 if self.is_diagonal(heading) and diagonals_so_far & 1 else 1

    def turned(self, heading: int, steps: int) -> int:
        """The heading after at most a full turn either way."""
        heading += steps
        if heading < 0:
            return heading + self.directions
        return heading - self.directions if heading >= self.directions else heading

    def bend(self, heading: int, other: int) -> int:
        """How many steps of the grid's directions lie between two headings."""
        steps = abs(heading - other)
        return min(steps, self.directions - steps)

    def distance(self, start: int, end: int) -> int:
        """Metres between two cells. On squares every second diagonal step costs two."""
        start_column, start_row = self.position(start)
        end_column, end_row = self.position(end)
        down = end_row - start_row
        across = end_column - start_column
        if self.hexagons:
            across -= (end_row >> 1) - (start_row >> 1)
            return (abs(across) + abs(down) + abs(across + down)) >> 1
        across, down = abs(across), abs(down)
        return max(across, down) + (min(across, down) >> 1)

    def gap(self, cell: int, size: int, other: int, other_size: int) -> int:
        """S4: the metres from one figure to another, less what their bodies take up."""
        return self.distance(cell, other) - bulk_of(size, other_size)

    def overlap(self, cell: int, size: int, other: int, other_size: int) -> bool:
        """S4: whether two figures would stand inside each other."""
        return self.is_within(cell, other, bulk_of(size, other_size))

    def cells_within(self, cell: int, metres: int) -> list[int]:
        column, row = self.position(cell)
        square = [
            self.cell(across, down)
            for down in range(max(0, row - metres), min(self.height, row + metres + 1))
            for across in range(max(0, column - metres), min(self.width, column + metres + 1))
        ]
        return [each for each in square if self.is_within(cell, each, metres)]

    def is_within(self, start: int, end: int, metres: int) -> bool:
        """In a crowd most are too many rows away, which the cells' numbers tell at once."""
        return abs(start - end) < (metres + 1) * self.width and self.distance(start, end) <= metres

    def centre(self, cell: int) -> tuple[int, int]:
        """Millimetres from the map's top left corner."""
        column, row = self.position(cell)
        half = MILLIMETRES // 2
        if self.hexagons:
            down = row * _HEX_ROW_MILLIMETRES + _HEX_RADIUS_MILLIMETRES
            return column * MILLIMETRES + half + half * (row & 1), down
        return column * MILLIMETRES + half, row * MILLIMETRES + half

    def nearest_cell(self, x: int, y: int) -> int:
        """To a point in millimetres, which may lie off the map."""
        best, least = NOWHERE, 0
        middle = y // self.row_pitch()
        for near in range(middle - 1, middle + 2):
            row = min(max(near, 0), self.height - 1)
            shift = MILLIMETRES // 2 * (row & 1) if self.hexagons else 0
            cell = self.cell(min(max((x - shift) // MILLIMETRES, 0), self.width - 1), row)
            centre_x, centre_y = self.centre(cell)
            away = (centre_x - x) * (centre_x - x) + (centre_y - y) * (centre_y - y)
            if best == NOWHERE or away < least:
                best, least = cell, away
        return best

    def row_pitch(self) -> int:
        return _HEX_ROW_MILLIMETRES if self.hexagons else MILLIMETRES

    def heading_towards(self, start: int, end: int) -> int:
        start_x, start_y = self.centre(start)
        end_x, end_y = self.centre(end)
        across, down = end_x - start_x, end_y - start_y
        steps = _ODD_ROW_STEPS if self.hexagons else _SQUARE_STEPS
        best = best_alignment = 0
        for heading, (column_step, row_step) in enumerate(steps):
            unit_x, unit_y = column_step * MILLIMETRES, row_step * self.row_pitch()
            if self.hexagons and row_step:
                unit_x -= MILLIMETRES // 2
            elif self.is_diagonal(heading):
                unit_x, unit_y = column_step * 707, row_step * 707
            if unit_x * across + unit_y * down > best_alignment:
                best, best_alignment = heading, unit_x * across + unit_y * down
        return best

    def line(self, start: int, end: int, lean: int) -> list[int]:
        """The cells between two others. Where the line grazes two, `lean` (1 or -1) picks one."""
        start_x, start_y = self.centre(start)
        end_x, end_y = self.centre(end)
        across, down = end_x - start_x, end_y - start_y
        cells: list[int] = []
        cell = start
        while True:
            cell = self._step_along(cell, end, start_x, start_y, across, down, lean)
            if cell == end:
                return cells
            cells.append(cell)

    def _step_along(
        self, cell: int, end: int, start_x: int, start_y: int, across: int, down: int, lean: int
    ) -> int:
        """Of the neighbours one step nearer to `end`, the one that strays least from the line."""
        remaining = self._steps(cell, end)
        best, least = NOWHERE, 0
        for heading in range(self.directions):
            candidate = self.neighbour(cell, heading)
            if candidate == NOWHERE or self._steps(candidate, end) >= remaining:
                continue
            x, y = self.centre(candidate)
            stray = abs(2 * ((x - start_x) * down - (y - start_y) * across) + lean)
            if best == NOWHERE or stray < least:
                best, least = candidate, stray
        return best

    def _steps(self, start: int, end: int) -> int:
        if self.hexagons:
            return self.distance(start, end)
        start_column, start_row = self.position(start)
        end_column, end_row = self.position(end)
        return max(abs(end_column - start_column), abs(end_row - start_row))


@lru_cache(maxsize=8)
def grid_of(kind: str, width: int, height: int) -> Grid:
    return Grid(kind == "hex", width, height)
