"""Walking costs on a map, around obstacles and danger."""

from typing import Final, final

from kampfrunde.core.geometry.grid import NOWHERE, Grid
from kampfrunde.core.geometry.walking_costs import (
    DANGER_COST,
    DIAGONAL_COST,
    STRAIGHT_COST,
    UNREACHABLE,
    least_cost,
)
from kampfrunde.core.geometry.way_search import WaySearch

# On a large map, exploring all around a far goal would take too long. Beyond this cost, only
# the way from the cell that is asked for is searched.
_NEAR: Final = 50
_MOST_CELLS_OF_A_SMALL_MAP: Final = 10_000


def is_large(grid: Grid) -> bool:
    return grid.size > _MOST_CELLS_OF_A_SMALL_MAP


@final
class DistanceField:
    """The costs to the nearest of some goals, explored only as far as asked."""

    def __init__(self, grid: Grid, exits: list[int], danger: list[bool], goals: list[int]) -> None:
        """`exits` has the cell that a step leads to at `cell * directions + heading`."""
        self._grid: Final = grid
        self._exits: Final = exits
        self._danger: Final = danger
        self._costs: Final = [UNREACHABLE] * grid.size
        self._has_choice: Final = len(goals) > 1
        self._nearest: Final = [0] * (grid.size if self._has_choice else 0)
        self._frontier: Final[dict[int, list[int]]] = {}
        self._settled = 0
        self._far: Final = (
            WaySearch(grid, exits, danger, goals[0]) if len(goals) == 1 and is_large(grid) else None
        )
        for number, goal in enumerate(goals):
            self._offer(goal, DANGER_COST if self._has_choice and danger[goal] else 0, number)

    def cost(self, cell: int) -> int:
        """Half metres from `cell` to the goal, with a surcharge for danger; or UNREACHABLE."""
        while self._costs[cell] > self._settled and self._frontier:
            far = self._far
            if (
                far is not None
                and max(self._settled, least_cost(self._grid, cell, far.goal)) > _NEAR
            ):
                found = far.cost(cell)
                if found is not None:
                    return found
            self._explore()
        return self._costs[cell]

    def nearest_goal(self, cell: int) -> int:
        """Its place in the list of goals: the first of equals, also if none can be reached."""
        if not self._has_choice:
            return 0
        self.cost(cell)
        return self._nearest[cell]

    def cost_so_far(self, cell: int) -> int:
        """Without exploring, so it may be too high."""
        return self._costs[cell]

    def explore_towards(self, cost: int) -> bool:
        """A few metres further. False once every cell of this cost or less is known."""
        if cost <= self._settled or not self._frontier:
            return False
        for _ in range(3 * STRAIGHT_COST):
            self._explore()
        return True

    def _explore(self) -> None:
        grid, costs = self._grid, self._costs
        for cell in self._frontier.pop(self._settled, []):
            if costs[cell] != self._settled:
                continue
            goal = self._nearest[cell] if self._has_choice else 0
            for heading in range(grid.directions):
                neighbour = self._exits[cell * grid.directions + heading]
                if neighbour == NOWHERE:
                    continue
                cost = self._settled + (DANGER_COST if self._danger[neighbour] else 0)
                cost += DIAGONAL_COST if grid.is_diagonal(heading) else STRAIGHT_COST
                if cost <= costs[neighbour]:
                    self._offer(neighbour, cost, goal)
        self._settled += 1

    def _offer(self, cell: int, cost: int, goal: int) -> None:
        is_shorter = cost < self._costs[cell]
        if is_shorter:
            self._costs[cell] = cost
            self._frontier.setdefault(cost, []).append(cell)
        if self._has_choice and (is_shorter or goal < self._nearest[cell]):
            self._nearest[cell] = goal
