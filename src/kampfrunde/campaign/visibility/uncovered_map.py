"""A map as the players have it: without what lies under its fog."""

import math
import secrets
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import groupby, pairwise
from operator import or_

from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap import fog, wall_editing
from kampfrunde.core.battlemap.model import TERRAINS, Door, Map
from kampfrunde.core.battlemap.wall_editing import Point
from kampfrunde.core.geometry.board import Line
from kampfrunde.core.geometry.grid import MILLIMETRES

Segment = tuple[Point, Point]
Cell = tuple[int, int]

_HAIR = 0.002  # metres; so close to a cell's edge, a wall is in the cells on both sides
_SHORTEST = 0.02  # metres; less is only the tip of a wall that leads into the fog


@lru_cache(maxsize=8)
def uncovered(battle_map: Map) -> Map:
    """Sorted and cut into segments, so that not even the way it was drawn tells of the rest."""
    if not battle_map.fog:
        return battle_map
    rows, picture = fog.fog_rows(battle_map), battle_map.picture
    terrain = {
        key: tuple(sorted(each for each in getattr(battle_map, key) if not fog.is_set(rows, each)))
        for key in TERRAINS
    }
    seen = _SeenLines(battle_map).parts
    doors = {(part, door.closed) for door in battle_map.doors for part in seen([door.bounds])}
    return Map.model_construct(
        grid=battle_map.grid,
        width=battle_map.width,
        height=battle_map.height,
        walls=seen(battle_map.walls),
        windows=seen(battle_map.windows),
        doors=tuple(Door.model_construct(bounds=at, closed=closed) for at, closed in sorted(doors)),
        picture=picture and updated(picture, {"id": _alias(picture.id)}),
        fog=fog.as_blocks(rows),
    ).model_copy(update=terrain)


@cache
def _alias(picture_id: str) -> str:
    """The true id is a hash of all pixels."""
    return secrets.token_hex(8)


class _SeenLines:
    """Lines are seen in uncovered cells, and where they are the first to bar a step out of one.

    Otherwise a room whose walls do not follow the edges of its cells would show none.
    """

    def __init__(self, battle_map: Map) -> None:
        self._grid = grid = battle_map.cells()
        self._rows = fog.fog_rows(battle_map)
        self._pitch = pitch = grid.row_pitch() / MILLIMETRES
        self._top = grid.centre(0)[1] / MILLIMETRES
        slanted = [(across, down) for across in (-0.5, 0.5) for down in (-pitch, pitch)]
        self._steps = [(1, 0), (-1, 0), *(slanted if grid.hexagons else [(0, 1), (0, -1)])]
        clear = [bits ^ (1 << grid.width) - 1 for bits in self._rows]
        # By row, also just off the map: the columns with a clear cell in it or in the next.
        self._near_clear = {
            row: reduce(or_, clear[min(max(row - 1, 0), grid.height - 1) : max(row + 2, 1)])
            for row in range(-1, int((grid.height + 1) / pitch) + 3)
        }
        self._pieces = {
            each: self._cut_by_cells(each) for each in self._segments(battle_map.lines())
        }
        first: dict[tuple[Cell, Point], tuple[float, Segment]] = {}
        for segment, pieces in self._pieces.items():
            for cell in (each[2] for each in pieces or () if self._is_covered(each[2])):
                for step, depth in self._barred_steps(segment, cell):
                    first[cell, step] = max(
                        first.get((cell, step), (-1, segment)), (depth, segment)
                    )
        self._bounding = {(segment, cell) for (cell, _), (_, segment) in first.items()}

    def parts(self, lines: Iterable[Line]) -> tuple[Segment, ...]:
        found = set()
        for segment in self._segments(lines):
            for low, high in self._seen_shares(segment):
                one, other = sorted(_at(segment, share) for share in (low, high))
                if math.dist(one, other) >= _SHORTEST:
                    found.add((one, other))
        return tuple(sorted(found))

    def _segments(self, lines: Iterable[Line]) -> Iterator[Segment]:
        right, bottom = self._grid.width + 1, self._grid.height + 1
        for line in lines:
            is_inside = all(0 <= x <= right and 0 <= y <= bottom for x, y in line)
            for part in [line] if is_inside else wall_editing.within([line], right, bottom):
                yield from pairwise(point for point, _ in groupby(part))

    def _seen_shares(self, segment: Segment) -> list[tuple[float, float]]:
        pieces = self._pieces[segment]
        if pieces is None:
            return [(0, 1)]
        joined: list[tuple[float, float]] = []
        gap = _SHORTEST / math.dist(*segment)
        for low, high, cell in pieces:
            if not self._is_covered(cell) or (segment, cell) in self._bounding:
                if joined and low <= joined[-1][1] + gap:
                    low, end = joined.pop()
                    high = max(high, end)
                joined.append((low, high))
        return joined

    def _cut_by_cells(self, segment: Segment) -> list[tuple[float, float, Cell]] | None:
        """From which share to which it lies in each cell that matters. None if far from fog."""
        (x1, y1), (x2, y2) = segment
        rows = range(int(min(y1, y2) / self._pitch) - 1, int(max(y1, y2) / self._pitch) + 2)
        span, inner = self._span(min(x1, x2), max(x1, x2)), slice(max(rows[0], 0), rows[-1] + 1)
        if not any(bits & span for bits in self._rows[inner] or self._rows[-1:]):
            return None
        pieces = []
        for row in (each for each in rows if self._near_clear[each] & span):
            y = self._centre((0, row))[1]
            shares = ((y + side - y1) / (y2 - y1) for side in (-1, 1)) if y1 != y2 else (0, 1)
            left, right = sorted(x1 + (x2 - x1) * min(max(each, 0), 1) for each in shares)
            for first, last in fog.runs(self._near_clear[row] & self._span(left, right)):
                for column in range(max(first, int(left)) - 1, min(last + 2, int(right)) + 1):
                    low, high = self._shares_in(segment, (column, row))
                    if low < high:
                        pieces.append((low, high, (column, row)))
        return sorted(pieces)

    def _span(self, left: float, right: float) -> int:
        """The bits of the columns between two points and a little beyond."""
        last = self._grid.width - 1
        return (2 << min(int(right) + 2, last)) - (1 << min(max(int(left) - 2, 0), last))

    def _shares_in(self, segment: Segment, cell: Cell) -> tuple[float, float]:
        """A cell ends half way to each neighbour."""
        (x1, y1), (x2, y2) = segment
        x, y = self._centre(cell)
        low, high = 0.0, 1.0
        for across, down in self._steps:
            room = (across**2 + down**2) / 2 - (x1 - x) * across - (y1 - y) * down
            outwards = (x2 - x1) * across + (y2 - y1) * down
            if room >= -_HAIR and room - outwards >= -_HAIR:
                continue
            if max(room, room - outwards) <= 0:
                return 1, 0
            if outwards > 0:
                high = min(high, room / outwards)
            else:
                low = max(low, room / outwards)
        return low, high

    def _barred_steps(self, segment: Segment, cell: Cell) -> Iterator[tuple[Point, float]]:
        """The steps to clear neighbours that it crosses, and how far from this cell's centre."""
        (x1, y1), (x2, y2) = segment
        x, y = self._centre(cell)
        for across, down in self._steps:
            row = round((y + down - self._top) / self._pitch)
            beside = round(x + across - self._centre((0, row))[0]), row
            if (turn := across * (y2 - y1) - down * (x2 - x1)) and not self._is_covered(beside):
                depth = ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / turn
                share = ((x1 - x) * down - (y1 - y) * across) / turn
                if 0 <= share <= 1 and -_HAIR <= depth <= 1:
                    yield (across, down), depth

    def _centre(self, cell: Cell) -> Point:
        column, row = cell
        shift = (row & 1) / 2 if self._grid.hexagons else 0
        return column + 0.5 + shift, self._top + row * self._pitch

    def _is_covered(self, cell: Cell) -> bool:
        """Just off the map it is as in the nearest cell."""
        column = min(max(cell[0], 0), self._grid.width - 1)
        return fog.is_set(self._rows, (column, min(max(cell[1], 0), self._grid.height - 1)))


def _at(segment: Segment, share: float) -> Point:
    """To the millimetre, and never as -0.0."""
    (x1, y1), (x2, y2) = segment
    return abs(round(x1 + (x2 - x1) * share, 3)), abs(round(y1 + (y2 - y1) * share, 3))
