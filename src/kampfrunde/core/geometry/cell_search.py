"""The cost of one way across a large map with too many corners for `corner_search.py`."""

from typing import Final, final

from kampfrunde.core.geometry.grid import NOWHERE, Grid
from kampfrunde.core.geometry.walking_costs import DANGER_COST, UNREACHABLE, least_cost, step_cost

_SHARE_WORTH_TRYING: Final = 8  # an eighth of the map's cells


@final
class CellSearch:
    """A* from single cells to one goal. Each search leaves better estimates for the next."""

    def __init__(self, grid: Grid, exits: list[int], danger: list[bool], goal: int) -> None:
        self._grid: Final = grid
        self._exits: Final = exits
        self._danger: Final = danger
        self._goal: Final = goal
        self._exact: Final = {goal: 0}
        self._at_least: Final[dict[int, int]] = {}
        self._tries_left = grid.size // _SHARE_WORTH_TRYING

    def cost(self, start: int) -> int | None:
        """None once searching has stopped paying, as it does in a maze."""
        known = self._exact.get(start)
        if known is not None or self._tries_left <= 0:
            return known
        spent, came_from = {start: 0}, {start: NOWHERE}
        total = self._estimate(start)
        # By the estimated total. The last one in goes first, so open ground is crossed straight.
        waiting = {total: [start]}
        tried: set[int] = set()
        while waiting and self._tries_left > 0:
            if total not in waiting:
                total = min(waiting)
            cell = waiting[total].pop()
            if not waiting[total]:
                del waiting[total]
            if cell in self._exact:
                for each in tried:
                    self._at_least[each] = total - spent[each]
                while cell != NOWHERE:
                    self._exact[cell] = total - spent[cell]
                    cell = came_from[cell]
                return total
            if cell not in tried:
                tried.add(cell)
                self._tries_left -= 1
                self._offer_neighbours(cell, spent, came_from, waiting)
        if waiting:
            return None
        self._exact.update(dict.fromkeys(tried, UNREACHABLE))
        return UNREACHABLE

    def _offer_neighbours(
        self,
        cell: int,
        spent: dict[int, int],
        came_from: dict[int, int],
        waiting: dict[int, list[int]],
    ) -> None:
        """Costs count outwards from the goal, so it is the step into `cell` that must be open."""
        grid, directions = self._grid, self._grid.directions
        so_far = spent[cell] + (DANGER_COST if self._danger[cell] else 0)
        joining: list[int] = []
        for heading in range(directions):
            neighbour = grid.neighbour(cell, heading)
            back = (heading + directions // 2) % directions
            if neighbour == NOWHERE or self._exits[neighbour * directions + back] != cell:
                continue
            cost = so_far + step_cost(grid, heading)
            if cost < spent.get(neighbour, UNREACHABLE):
                spent[neighbour], came_from[neighbour] = cost, cell
                if neighbour in self._exact:
                    joining.append(neighbour)
                else:
                    waiting.setdefault(cost + self._estimate(neighbour), []).append(neighbour)
        for neighbour in joining:  # A way that is known goes first, and ends the search.
            if self._exact[neighbour] < UNREACHABLE:
                waiting.setdefault(spent[neighbour] + self._exact[neighbour], []).append(neighbour)

    def _estimate(self, cell: int) -> int:
        return self._at_least.get(cell) or least_cost(self._grid, cell, self._goal)
