"""S3: the shortest way between the figures on a map, to a cell or into reach of a target."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.geometry.walking_costs import (
    DANGER_COST,
    DIAGONAL_COST,
    STRAIGHT_COST,
    UNREACHABLE,
    least_cost,
    step_cost,
)
from kampfrunde.core.live.combatant import Combatant

_MOST_CELLS_SEARCHED: Final = 40_000


@final
@mypyc_attr(acyclic=True)
class Goal:
    """Any cell within so many metres of `cell`, and in its sight."""

    def __init__(self, cell: int, metres: int) -> None:
        self.cell: Final = cell
        self.metres: Final = metres


@final
class Way:
    """A heading for each step. `goal` is a place in the list of goals."""

    def __init__(self, headings: list[int], goal: int, free: bool) -> None:
        self.headings: Final = headings
        self.free: Final = free  # of figures
        self.goal: Final = goal


@final
class Figures:
    """Who stands where. Whoever moves one of them calls `move`."""

    def __init__(self, board: Board, combatants: list[Combatant]) -> None:
        self.board: Final = board
        self._all: Final = [each for each in combatants if each.stands_on_map()]
        self._large: Final = [each for each in self._all if each.size > 1]
        self._hidden: Final = [each for each in self._all if each.hidden]
        self._by_cell: Final = {each.cell: each for each in self._all}

    def move(self, figure: Combatant, cell: int) -> None:
        if self._by_cell.get(figure.cell) is figure:
            del self._by_cell[figure.cell]
        figure.cell = cell
        self._by_cell[cell] = figure

    def bars(self, walker: Combatant, cell: int) -> bool:
        """An enemy of whom the side knows. An ally can be passed."""
        other = self._by_cell.get(cell)
        return other is not None and other.side != walker.side and not other.hidden

    def has_room(self, walker: Combatant, cell: int) -> bool:
        """S4: nobody ends a move inside another of whom the side knows."""
        other = self._by_cell.get(cell)
        if other is not None and other is not walker and not _is_unknown_to(walker, other):
            return False
        for other in self._all if walker.size > 1 else self._large:
            inside = self.board.grid.overlap(cell, walker.size, other.cell, other.size)
            if inside and other is not walker and not _is_unknown_to(walker, other):
                return False
        return True

    def hidden_in_the_way(self, walker: Combatant, cell: int) -> Combatant | None:
        """One who stands on the cell itself, or else one whose body would meet the walker's."""
        other = self._by_cell.get(cell)
        if other is not None and _is_unknown_to(walker, other):
            return other
        for other in self._hidden:
            inside = self.board.grid.overlap(cell, walker.size, other.cell, other.size)
            if inside and _is_unknown_to(walker, other):
                return other
        return None

    def way_for(self, walker: Combatant, goals: list[Goal]) -> Way | None:
        """A free one; or else the one that there would be without any figures, to queue on."""
        return _search(self, walker, goals, True) or _search(self, walker, goals, False)

    def short_way_for(self, walker: Combatant, goal: Goal, steps: int) -> Way | None:
        """A free one that is no longer than so many diagonal steps, which is quick to rule out."""
        return _search(self, walker, [goal], True, steps * DIAGONAL_COST)


def _is_unknown_to(walker: Combatant, other: Combatant) -> bool:
    return other.hidden and other.side != walker.side


def _search(
    figures: Figures, walker: Combatant, goals: list[Goal], free: bool, most_cost: int = UNREACHABLE
) -> Way | None:
    """A*, with the cells to come kept by their estimated cost."""
    board, start = figures.board, walker.cell
    grid = board.grid
    # For each cell reached: its cost, times the number of directions, plus the step into it.
    directions = grid.directions
    reached = {start: 0}
    estimate = _least_left(board, start, goals)
    frontier = {estimate: [start]}
    while frontier and estimate <= most_cost and len(reached) < _MOST_CELLS_SEARCHED:
        cells = frontier.get(estimate)
        if not cells:
            frontier.pop(estimate, None)
            estimate += 1
            continue
        cell = cells.pop()
        cost = reached[cell] // directions
        left = _least_left(board, cell, goals)
        if cost + left < estimate:
            continue  # A shorter way to it has been followed already.
        goal = _goal_reached(board, cell, goals) if left == 0 else NOWHERE
        if goal != NOWHERE and (not free or figures.has_room(walker, cell)):
            return Way(_headings(board, reached, start, cell), goal, free)
        for heading in range(directions):
            beside = board.step(cell, heading)
            if beside == NOWHERE:
                continue
            further = cost + step_cost(grid, heading) + (DANGER_COST if board.danger[beside] else 0)
            known = reached.get(beside)
            if known is not None and known // directions <= further:
                continue
            if not (free and figures.bars(walker, beside)):
                reached[beside] = further * directions + heading
                frontier.setdefault(further + _least_left(board, beside, goals), []).append(beside)
    return None


def _least_left(board: Board, cell: int, goals: list[Goal]) -> int:
    """A distance in metres is rounded down, and so may cost one more."""
    least = UNREACHABLE
    for goal in goals:
        least = min(
            least, least_cost(board.grid, cell, goal.cell) - STRAIGHT_COST * goal.metres - 1
        )
    return max(0, least)


def _goal_reached(board: Board, cell: int, goals: list[Goal]) -> int:
    for number in range(len(goals)):
        if board.reaches(cell, goals[number].cell, goals[number].metres):
            return number
    return NOWHERE


def _headings(board: Board, reached: dict[int, int], start: int, cell: int) -> list[int]:
    grid = board.grid
    headings: list[int] = []
    while cell != start:
        heading = reached[cell] % grid.directions
        headings.append(heading)
        cell = grid.neighbour(cell, grid.turned(heading, grid.directions // 2))
    headings.reverse()
    return headings
