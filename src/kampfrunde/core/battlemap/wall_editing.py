"""Measuring walls and cutting pieces out of them, in metres."""

import math
from collections.abc import Iterable
from itertools import pairwise

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.geometry.board import Line

Point = tuple[float, float]

# So close to a wall a line still lies on it, and so short a rest of wall is none.
_TOLERANCE = 0.02


def length(line: Line) -> float:
    return sum(map(math.dist, line, line[1:]))


def check_amount(lines: list[Line]) -> None:
    """Every step and every look has to take them into account."""
    segments = sum(len(line) - 1 for line in lines)
    if segments > limits.WALL_SEGMENTS:
        raise InputError("error.too_many_walls", limit=limits.WALL_SEGMENTS)
    if sum(map(length, lines)) > limits.WALL_METRES:
        raise InputError("error.walls_too_long", limit=limits.WALL_METRES)


def distance_to(point: Point, start: Point, end: Point) -> float:
    if start == end:
        return math.dist(point, start)
    along, _ = _projected(point, start, end)
    return math.dist(point, _at(start, end, min(max(along / math.dist(start, end), 0), 1)))


def without(walls: Iterable[Line], cuts: Iterable[Line]) -> tuple[Line, ...]:
    """The walls less what lies along the cuts. A wall that a cut only crosses stays whole."""
    pieces = [piece for cut in cuts for piece in pairwise(cut)]
    if not pieces:
        return tuple(walls)
    near = _Pieces(pieces)
    downs = [y for piece in pieces for _, y in piece]
    top, bottom = min(downs) - _TOLERANCE, max(downs) + _TOLERANCE
    rest: list[Line] = []
    for wall in walls:
        downs = [y for _, y in wall]
        if max(downs) < top or min(downs) > bottom:
            rest.append(wall)
            continue
        segments = list(pairwise(wall))
        kept = [part for each in segments for part in _uncut(*each, near.near(*each))]
        rest += [wall] if kept == segments else _joined(kept)
    return tuple(rest)


def within(walls: Iterable[Line], right: float, bottom: float) -> tuple[Line, ...]:
    """The parts of the walls that lie on a map. A cropped export keeps the whole dungeon's."""
    rest: list[Line] = []
    for wall in walls:
        parts = (_clipped(start, end, right, bottom) for start, end in pairwise(wall))
        rest += _joined([part for part in parts if part and part[0] != part[1]])
    return tuple(rest)


class _Pieces:
    """Finds the cuts near a wall by their columns, so that a long stroke stays quick."""

    def __init__(self, pieces: list[tuple[Point, Point]]) -> None:
        self._by_column: dict[int, list[tuple[float, float, tuple[Point, Point]]]] = {}
        for start, end in pieces:
            top, bottom = min(start[1], end[1]) - _TOLERANCE, max(start[1], end[1]) + _TOLERANCE
            for column in self._columns(start, end):
                self._by_column.setdefault(column, []).append((top, bottom, (start, end)))

    def near(self, start: Point, end: Point) -> set[tuple[Point, Point]]:
        upper, lower = min(start[1], end[1]), max(start[1], end[1])
        return {
            piece
            for column in self._columns(start, end)
            for top, bottom, piece in self._by_column.get(column, ())
            if top <= lower and upper <= bottom
        }

    @staticmethod
    def _columns(start: Point, end: Point) -> range:
        left, right = min(start[0], end[0]) - _TOLERANCE, max(start[0], end[0]) + _TOLERANCE
        first, last = (int(min(max(x, 0), limits.MAP_CELLS)) // 4 for x in (left, right))
        return range(first, last + 1)


def _uncut(start: Point, end: Point, cuts: set[tuple[Point, Point]]) -> list[tuple[Point, Point]]:
    if not cuts:
        return [(start, end)]
    whole = math.dist(start, end)
    if whole <= _TOLERANCE:
        covered = any(
            distance_to(each, *cut) <= _TOLERANCE for cut in cuts for each in (start, end)
        )
        return [] if covered else [(start, end)]
    gaps = sorted(filter(None, (_overlap(start, end, *cut) for cut in cuts)))
    if not gaps:
        return [(start, end)]
    parts, reached = [], 0.0
    for begins, ends in [*gaps, (whole, whole)]:
        if begins - reached > _TOLERANCE:
            parts.append((_at(start, end, reached / whole), _at(start, end, begins / whole)))
        reached = max(reached, ends)
    return parts


def _overlap(start: Point, end: Point, one: Point, other: Point) -> tuple[float, float] | None:
    """From where to where a cut lies along a segment, in metres from its start."""
    (begins, off), (ends, other_off) = sorted(_projected(each, start, end) for each in (one, other))
    low, high = max(begins, 0), min(ends, math.dist(start, end))
    if high - low <= _TOLERANCE:
        return None
    slope = (other_off - off) / (ends - begins)
    strays = max(abs(off + slope * (along - begins)) for along in (low, high))
    return (low, high) if strays <= _TOLERANCE else None


def _projected(point: Point, start: Point, end: Point) -> tuple[float, float]:
    """How far along a line a point lies, and how far to its side."""
    across, down, whole = end[0] - start[0], end[1] - start[1], math.dist(start, end)
    x, y = point[0] - start[0], point[1] - start[1]
    return (x * across + y * down) / whole, (x * down - y * across) / whole


def _at(start: Point, end: Point, share: float) -> Point:
    if share in (0, 1):
        return end if share else start
    x, y = (round(one + (other - one) * share, 3) for one, other in zip(start, end, strict=True))
    return x, y


def _clipped(start: Point, end: Point, right: float, bottom: float) -> tuple[Point, Point] | None:
    enters, leaves = 0.0, 1.0
    for one, other, edge in zip(start, end, (right, bottom), strict=True):
        if max(one, other) < 0 or min(one, other) > edge:
            return None
        if one != other:
            first, second = sorted((-one / (other - one), (edge - one) / (other - one)))
            enters, leaves = max(enters, first), min(leaves, second)
    return (_at(start, end, enters), _at(start, end, leaves)) if enters < leaves else None


def _joined(segments: list[tuple[Point, Point]]) -> list[Line]:
    lines: list[list[Point]] = []
    for start, end in segments:
        if lines and lines[-1][-1] == start:
            lines[-1].append(end)
        else:
            lines.append([start, end])
    return [tuple(line) for line in lines]
