"""The cost of ways across a large map, searched from corner to corner rather than cell by cell."""

from heapq import heapify, heappop, heappush
from typing import Final, final

from kampfrunde.core.geometry.corners import Corners
from kampfrunde.core.geometry.grid import Grid
from kampfrunde.core.geometry.walking_costs import UNREACHABLE, least_cost


@final
class CornerSearch:
    """A* from the goals to single cells. Each search goes on from what the earlier ones found.

    A way's rank is `cost * number of goals + its goal's number`, so the first of equals wins.
    """

    def __init__(self, grid: Grid, corners: Corners, goals: list[tuple[int, int]]) -> None:
        """Each goal is a cell and the cost with which ways begin there."""
        self._grid: Final = grid
        self._corners: Final = corners
        self._goal_count: Final = len(goals)
        self._ranks: Final[dict[int, int]] = {}  # of the best way so far to goals and corners
        self._followed: Final[set[int]] = set()
        self._answers: Final[dict[int, int]] = {}
        for number, (cell, cost) in enumerate(goals):
            self._ranks.setdefault(cell, cost * len(goals) + number)

    def cost(self, cell: int) -> int:
        return self._rank(cell) // self._goal_count

    def nearest_goal(self, cell: int) -> int:
        return self._rank(cell) % self._goal_count

    def _rank(self, cell: int) -> int:
        rank = self._answers.get(cell)
        if rank is None:
            rank = self._answers[cell] = self._search(cell)
        return rank

    def _search(self, end: int) -> int:
        grid, ranks, scale = self._grid, self._ranks, self._goal_count
        best = UNREACHABLE * scale
        waiting = [
            (rank + least_cost(grid, it, end) * scale, -rank, it) for it, rank in ranks.items()
        ]
        heapify(waiting)
        while waiting and waiting[0][0] < best:
            at_least, minus_rank, cell = heappop(waiting)  # Of equals, the one nearest to `end`.
            rank = -minus_rank
            if rank > ranks[cell]:
                continue
            best = min(best, rank + self._corners.ways.cost(cell, end) * scale)
            if best == at_least or cell in self._followed:
                continue
            self._followed.add(cell)
            for corner, cost in self._corners.reached_from(cell):
                further = rank + cost * scale
                if corner not in ranks or further < ranks[corner]:
                    ranks[corner] = further
                    estimate = further + least_cost(grid, corner, end) * scale
                    heappush(waiting, (estimate, -further, corner))
        return best
