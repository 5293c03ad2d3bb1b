"""Walking costs on a map, around obstacles and danger."""

from typing import Final, final

from kampfrunde.core.geometry.cell_search import CellSearch
from kampfrunde.core.geometry.corner_search import CornerSearch
from kampfrunde.core.geometry.corners import corners_of
from kampfrunde.core.geometry.grid import NOWHERE, Grid
from kampfrunde.core.geometry.walking_costs import (
    DANGER_COST,
    DIAGONAL_COST,
    STRAIGHT_COST,
    UNREACHABLE,
    least_cost,
)

# On a large map, exploring all around a far goal would take too long. Beyond this cost, only
# the way from the cell that is asked for is searched.
_NEAR: Final = 50
_NEAR_ONE_OF_MANY: Final = 8  # Scattered goals would soon cover the map between them.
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
        self._goals: Final = [
            (goal, DANGER_COST if self._has_choice and danger[goal] else 0) for goal in goals
        ]
        self._is_large: Final = is_large(grid)
        self._search: CornerSearch | CellSearch | None = None
        self._has_chosen_a_search = False
        for number, (goal, cost) in enumerate(self._goals):
            self._offer(goal, cost, number)

    def cost(self, cell: int) -> int:
        """Half metres from `cell` to the goal, with a surcharge for danger; or UNREACHABLE."""
        while self._costs[cell] > self._settled and self._frontier:
            if self._is_large and self._is_far(cell):
                search = self._far_search()
                found = None if search is None else search.cost(cell)
                if found is not None:
                    return found
            self._explore()
        return self._costs[cell]

    def nearest_goal(self, cell: int) -> int:
        """Its place in the list of goals: the first of equals, also if none can be reached."""
        if not self._has_choice:
            return 0
        self.cost(cell)
        search = self._search
        if self._costs[cell] > self._settled and isinstance(search, CornerSearch):
            return search.nearest_goal(cell)
        return self._nearest[cell]

    def _is_far(self, cell: int) -> bool:
        if self._has_choice:
            return self._settled > _NEAR_ONE_OF_MANY
        return max(self._settled, least_cost(self._grid, cell, self._goals[0][0])) > _NEAR

    def _far_search(self) -> CornerSearch | CellSearch | None:
        """Both find what exploring would, so it changes no fight which of them answers."""
        if not self._has_chosen_a_search:
            grid, exits, danger = self._grid, self._exits, self._danger
            corners = corners_of(grid, exits, danger)
            if corners is not None:
                self._search = CornerSearch(grid, corners, self._goals)
            elif not self._has_choice:
                self._search = CellSearch(grid, exits, danger, self._goals[0][0])
            self._has_chosen_a_search = True
        return self._search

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
