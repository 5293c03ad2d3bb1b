"""Recognising a map that comes again at another scale, and where its points then lie."""

import math
from dataclasses import dataclass

from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.battlemap.wall_editing import Point
from kampfrunde.core.geometry.grid import MILLIMETRES

_MARKS_PER_METRE = 20  # Points on the same or neighbouring marks are the same.
_POINTS_TRIED = 4


@dataclass(frozen=True)
class Scaling:
    """From the old map to the new: times `factor`, then shifted. In millimetres."""

    factor: float = 1
    across: float = 0
    down: float = 0

    def forwards(self, x: int, y: int) -> tuple[int, int]:
        return round(x * self.factor + self.across), round(y * self.factor + self.down)

    def backwards(self, x: int, y: int) -> tuple[int, int]:
        return round((x - self.across) / self.factor), round((y - self.down) / self.factor)


UNSCALED = Scaling()


def scaling_between(old: Map, new: Map) -> Scaling | None:
    """None unless both have the same picture, or mostly the same walls."""
    before, after = old.picture, new.picture
    if before and after and before.id == after.id:
        factor = after.width / before.width
        across, down = after.x - before.x * factor, after.y - before.y * factor
        return Scaling(factor, across * MILLIMETRES, down * MILLIMETRES)
    old_points, new_points = ([at for line in each.lines() for at in line] for each in (old, new))
    if not (old_points and new_points):
        return None
    marks = {_mark(point, 1) for point in old_points}
    for factor in _likely_factors(old_points, new_points):
        # Each map may have lost up to a cell at its edge.
        if abs(old.width * factor - new.width) <= 1 + factor:
            found = sum(_is_marked(marks, _mark(point, factor)) for point in set(new_points))
            if 2 * found > min(len(marks), len(set(new_points))):
                return Scaling(factor)
    return None


def _likely_factors(old: list[Point], new: list[Point]) -> list[float]:
    """From the farthest point and from the first ones, since the GM may have erased some."""
    before, after = ([math.hypot(*point) for point in each] for each in (old, new))
    pairs = [(max(before), max(after)), *zip(before[:_POINTS_TRIED], after, strict=False)]
    return [other / one for one, other in pairs if one and other]


def _mark(point: Point, factor: float) -> tuple[int, int]:
    return round(point[0] / factor * _MARKS_PER_METRE), round(point[1] / factor * _MARKS_PER_METRE)


def _is_marked(marks: set[tuple[int, int]], mark: tuple[int, int]) -> bool:
    x, y = mark
    return any((x + across, y + down) in marks for across in (0, -1, 1) for down in (0, -1, 1))
