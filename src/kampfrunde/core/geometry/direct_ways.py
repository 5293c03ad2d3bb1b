"""Ways with at most one bend, whose cost is looked up however long they are.

Of the shortest ways on open ground, the direct one takes its steps with an odd heading first.
"""

from bisect import bisect_left
from typing import Final, final

from kampfrunde.core.geometry.grid import NOWHERE, Grid
from kampfrunde.core.geometry.walking_costs import DANGER_COST, UNREACHABLE, step_cost

# By heading, on axes along which a step is the same in every row.
_HEX_STEPS: Final = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
_SQUARE_STEPS: Final = [(1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1)]

Legs = tuple[int, int, int, int]  # a heading and its number of steps, twice


@final
class DirectWays:
    def __init__(
        self, grid: Grid, exits: list[int], barred: list[int], dangerous: list[int]
    ) -> None:
        """`barred` has the places in `exits` that terrain closes, and `dangerous` has cells."""
        self._grid: Final = grid
        self._exits: Final = exits
        self._steps: Final = _HEX_STEPS if grid.hexagons else _SQUARE_STEPS
        self._line_length: Final = 4 * (grid.width + grid.height)
        self._dangerous: Final = set(dangerous)
        # By heading, sorted `_place`s.
        self._barriers: Final[list[list[int]]] = [[] for _ in range(grid.directions)]
        self._dangers: Final[list[list[int]]] = []
        for step in barred:
            heading = step % grid.directions
            x, y = self._point(step // grid.directions)
            self._barriers[heading].append(self._place(x, y, heading))
        points = [self._point(cell) for cell in dangerous]
        for heading in range(grid.directions):
            self._barriers[heading].sort()
            self._dangers.append(sorted([self._place(x, y, heading) for x, y in points]))

    def cost(self, start: int, end: int) -> int:
        """With a surcharge for each dangerous cell that it enters; UNREACHABLE if it is barred."""
        x, y = self._point(start)
        end_x, end_y = self._point(end)
        legs = _hex_legs if self._grid.hexagons else _square_legs
        first, first_steps, second, second_steps = legs(end_x - x, end_y - y)
        across, down = self._steps[first]
        bend_x, bend_y = x + across * first_steps, y + down * first_steps
        if self._grid.hexagons and bend_x + (bend_y >> 1) >= self._grid.width:
            return self._cost_along_the_edge(start, first, first_steps, second, second_steps)
        cost = self._cost_of_leg(x, y, first, first_steps)
        if cost == UNREACHABLE:
            return cost
        return min(UNREACHABLE, cost + self._cost_of_leg(bend_x, bend_y, second, second_steps))

    def _cost_of_leg(self, x: int, y: int, heading: int, steps: int) -> int:
        place = self._place(x, y, heading)
        barriers, dangers = self._barriers[heading], self._dangers[heading]
        following = bisect_left(barriers, place)
        if following < len(barriers) and barriers[following] < place + steps:
            return UNREACHABLE
        entered = bisect_left(dangers, place + steps + 1) - bisect_left(dangers, place + 1)
        return steps * step_cost(self._grid, heading) + entered * DANGER_COST

    def _cost_along_the_edge(
        self, cell: int, first: int, first_steps: int, second: int, second_steps: int
    ) -> int:
        """On hexagons the bend may lie off the map. The way then zigzags along its edge."""
        grid, cost = self._grid, 0
        for _ in range(first_steps + second_steps):
            heading = second
            if first_steps > 0 and grid.neighbour(cell, first) != NOWHERE:
                heading, first_steps = first, first_steps - 1
            cell = self._exits[cell * grid.directions + heading]
            if cell == NOWHERE:
                return UNREACHABLE
            cost += step_cost(grid, heading) + (DANGER_COST if cell in self._dangerous else 0)
        return cost

    def _point(self, cell: int) -> tuple[int, int]:
        column, row = self._grid.position(cell)
        return column - (row >> 1) if self._grid.hexagons else column, row

    def _place(self, x: int, y: int, heading: int) -> int:
        """A number for each cell, which a step with this heading raises by one."""
        across, down = self._steps[heading]
        return (x * down - y * across) * self._line_length + (x * across if across else y * down)


def _square_legs(across: int, down: int) -> Legs:
    diagonal = (1 if across > 0 else 3) if down < 0 else (7 if across > 0 else 5)
    wide, high = abs(across), abs(down)
    if wide > high:
        return diagonal, high, 0 if across > 0 else 4, wide - high
    return diagonal, wide, 2 if down < 0 else 6, high - wide


def _hex_legs(across: int, down: int) -> Legs:
    both = across + down
    if down <= 0:
        if across <= 0:
            return 3, -across, 2, -down
        return (1, across, 2, -both) if both <= 0 else (1, -down, 0, both)
    if across >= 0:
        return 5, down, 0, across
    return (5, both, 4, -across) if both >= 0 else (3, -both, 4, down)
