"""The cells at which a shortest way may have to turn, such as those at the end of a wall.

A corner is a cell through which two steps are cheaper than the direct way between their ends. Any
other two steps can be replaced by that, so some shortest way is direct from corner to corner.
"""

from collections.abc import Sequence
from typing import Final, final

from kampfrunde.core.geometry.direct_ways import DirectWays
from kampfrunde.core.geometry.grid import NOWHERE, Grid
from kampfrunde.core.geometry.walking_costs import DANGER_COST, UNREACHABLE, step_cost

# If more of a map's steps are barred or lead into danger, it is not worth looking for corners.
_SHARE_OF_TERRAIN: Final = 32


@final
class Corners:
    def __init__(self, ways: DirectWays, cells: list[int]) -> None:
        self.ways: Final = ways
        self.cells: Final = set(cells)
        self._ways_between: Final[dict[int, list[tuple[int, int]]]] = {}

    def reached_from(self, start: int) -> list[tuple[int, int]]:
        """The corners to which the direct way is open, each with its cost."""
        reached = self._ways_between.get(start)
        if reached is None:
            reached = []
            for corner in self.cells:
                cost = self.ways.cost(start, corner)
                if cost < UNREACHABLE:
                    reached.append((corner, cost))
            if start in self.cells:
                self._ways_between[start] = reached
        return reached


# The last map's `exits` and corners, since finding them reads the whole map.
_last_found: Final[list[tuple[list[int], Corners | None]]] = []


def corners_of(grid: Grid, exits: list[int], danger: list[bool]) -> Corners | None:
    """None if they have more pairs than the map has cells, as in a maze or a dense wood."""
    for its_exits, known in _last_found[:]:
        if its_exits is exits:
            return known
    found = _find_corners(grid, exits, danger)
    _last_found[:] = [(exits, found)]
    return found


def _find_corners(grid: Grid, exits: list[int], danger: list[bool]) -> Corners | None:
    directions, most = grid.directions, len(exits) // _SHARE_OF_TERRAIN
    closed = _places_of(NOWHERE, exits, most + 2 * directions * (grid.width + grid.height))
    dangerous = _places_of(True, danger, most // directions)
    if closed is None or dangerous is None:
        return None
    barred = [it for it in closed if grid.neighbour(it // directions, it % directions) != NOWHERE]
    ways = DirectWays(grid, exits, barred, dangerous)
    # By cell, a bit for each barred heading and one for danger.
    terrain = dict.fromkeys(dangerous, 1 << directions)
    for step in barred:
        terrain[step // directions] = terrain.get(step // directions, 0) | 1 << step % directions
    beside_terrain = {grid.neighbour(cell, it) for cell in terrain for it in range(directions)}
    beside_terrain.discard(NOWHERE)
    by_surroundings: dict[tuple[int, ...], bool] = {}
    cells: list[int] = []
    for cell in beside_terrain:
        around = [cell] + [grid.neighbour(cell, heading) for heading in range(directions)]
        surroundings = tuple([NOWHERE if it == NOWHERE else terrain.get(it, 0) for it in around])
        if surroundings not in by_surroundings:
            by_surroundings[surroundings] = _is_corner(grid, exits, danger, ways, cell)
        if by_surroundings[surroundings]:
            cells.append(cell)
            if len(cells) * len(cells) // 2 > grid.size:
                return None
    return Corners(ways, cells)


def _is_corner(
    grid: Grid, exits: list[int], danger: list[bool], ways: DirectWays, cell: int
) -> bool:
    directions = grid.directions
    for arrival in range(directions):
        before = grid.neighbour(cell, grid.turned(arrival, directions // 2))
        if before == NOWHERE or exits[before * directions + arrival] == NOWHERE:
            continue
        so_far = step_cost(grid, arrival) + (DANGER_COST if danger[cell] else 0)
        for departure in range(directions):
            after = exits[cell * directions + departure]
            if after != NOWHERE:
                cost = so_far + step_cost(grid, departure) + (DANGER_COST if danger[after] else 0)
                if cost < ways.cost(before, after):
                    return True
    return False


def _places_of(wanted: object, values: Sequence[object], most: int) -> list[int] | None:
    """None if there are more. `index` is much quicker than a loop over a large map."""
    places: list[int] = []
    try:
        while len(places) <= most:
            places.append(values.index(wanted, places[-1] + 1 if places else 0))
    except ValueError:
        return places
    return None
