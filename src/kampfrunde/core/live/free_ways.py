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
_WIDEST_GOAL_CHECKED: Final = 7  # metres; a wider one is hardly ever full
_LONGEST_DETOUR: Final = 5 * STRAIGHT_COST  # round allies; for a longer one, queueing is quicker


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

    def __init__(self, headings: list[int], goal: int, free: bool, cost: int) -> None:
        self.headings: Final = headings
        self.cost: Final = cost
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

    def way_for(self, walker: Combatant, goals: list[Goal], pace: int) -> Way | None:
        """One that can be walked at this pace; or else one to queue on."""
        # Finding out by a search that there is no room would take the whole map.
        is_crowded = all(_is_crowded(self, walker, each) for each in goals)
        way = None if is_crowded else _search(self, walker, goals, True)
        if way is None:
            return _search(self, walker, goals, False)
        if self._has_places_to_stand(walker, way, pace):
            return way
        return _search(self, walker, goals, True, way.cost + _LONGEST_DETOUR, pace) or way

    def _has_places_to_stand(self, walker: Combatant, way: Way, pace: int) -> bool:
        """Whether a round's pace always leads from one to the next."""
        cell, stretch = walker.cell, 0
        for heading in way.headings:
            cell = self.board.step(cell, heading)
            stretch += step_cost(self.board.grid, heading)
            if stretch // STRAIGHT_COST > pace:
                return False
            if self.has_room(walker, cell):
                stretch = 0
        return True

    def short_way_for(self, walker: Combatant, goal: Goal, steps: int) -> Way | None:
        """A free one that is no longer than so many diagonal steps, which is quick to rule out."""
        return _search(self, walker, [goal], True, steps * DIAGONAL_COST)


def _is_unknown_to(walker: Combatant, other: Combatant) -> bool:
    return other.hidden and other.side != walker.side


def _search(
    figures: Figures,
    walker: Combatant,
    goals: list[Goal],
    free: bool,
    most_cost: int = UNREACHABLE,
    pace: int = 0,
) -> Way | None:
    """A*, with the nodes to come kept by their estimated cost.

    With a `pace`, no stretch from one place to stand to the next is longer than that. A node is
    a cell, plus the number of cells times the cost of the stretch so far.
    """
    board, start = figures.board, walker.cell
    grid = board.grid
    # For each node reached: its cost, times the number of directions, plus the step into it.
    directions, size = grid.directions, grid.size
    reached = {start: 0}
    stretch_before: dict[int, int] = {}
    estimate = _least_left(board, start, goals)
    frontier = {estimate: [start]}
    while frontier and estimate <= most_cost and len(reached) < _MOST_CELLS_SEARCHED:
        nodes = frontier.get(estimate)
        if not nodes:
            frontier.pop(estimate, None)
            estimate += 1
            continue
        node = nodes.pop()
        cell, stretch, cost = node % size, node // size, reached[node] // directions
        left = _least_left(board, cell, goals)
        if cost + left < estimate:
            continue  # A shorter way to it has been followed already.
        goal = _goal_reached(board, cell, goals) if left == 0 else NOWHERE
        if goal != NOWHERE and (not free or figures.has_room(walker, cell)):
            return Way(_headings(board, reached, stretch_before, start, node), goal, free, cost)
        for heading in range(directions):
            beside = board.step(cell, heading)
            if beside == NOWHERE:
                continue
            step, onward = step_cost(grid, heading), beside
            if pace:
                if (stretch + step) // STRAIGHT_COST > pace:
                    continue
                if not figures.has_room(walker, beside):
                    onward += size * (stretch + step)
            further = cost + step + (DANGER_COST if board.danger[beside] else 0)
            known = reached.get(onward)
            if known is not None and known // directions <= further:
                continue
            if not (free and figures.bars(walker, beside)):
                reached[onward] = further * directions + heading
                if pace:
                    stretch_before[onward] = stretch
                frontier.setdefault(further + _least_left(board, beside, goals), []).append(onward)
    return None


def _is_crowded(figures: Figures, walker: Combatant, goal: Goal) -> bool:
    """Whether the walker could stand on none of its cells, as around someone who is surrounded."""
    board = figures.board
    if goal.metres > _WIDEST_GOAL_CHECKED:
        return False
    for cell in board.grid.cells_within(goal.cell, goal.metres):
        is_open = cell == walker.cell or _can_be_entered(board, cell)
        if is_open and figures.has_room(walker, cell) and board.in_sight(cell, goal.cell):
            return False
    return True


def _can_be_entered(board: Board, cell: int) -> bool:
    grid = board.grid
    for heading in range(grid.directions):
        beside = grid.neighbour(cell, grid.turned(heading, grid.directions // 2))
        if beside != NOWHERE and board.step(beside, heading) == cell:
            return True
    return False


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


def _headings(
    board: Board, reached: dict[int, int], stretch_before: dict[int, int], start: int, node: int
) -> list[int]:
    grid = board.grid
    headings: list[int] = []
    while node != start:
        heading = reached[node] % grid.directions
        headings.append(heading)
        cell = grid.neighbour(node % grid.size, grid.turned(heading, grid.directions // 2))
        node = cell + grid.size * stretch_before.get(node, 0)
    headings.reverse()
    return headings
