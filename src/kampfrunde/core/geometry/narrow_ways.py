"""The squares on a wall that a narrow way needs, such as a corridor or a doorway 1 m wide."""

from kampfrunde.core.geometry.grid import NOWHERE, Grid


def needed_for_a_way(grid: Grid, on_walls: set[int], barred: set[int]) -> set[int]:
    """Those of the cells `on_walls` that the free cells beside them cannot stand in for.

    `barred` has places in the list of exits, with each cell counted to one side of its wall.
    """
    known: dict[int, set[int]] = {}

    def steps_from(cell: int) -> set[int]:
        if cell not in known:
            first = cell * grid.directions
            headings = [each for each in range(grid.directions) if first + each not in barred]
            known[cell] = {grid.neighbour(cell, heading) for heading in headings} - {NOWHERE}
        return known[cell]

    needed: set[int] = set()
    for cell in on_walls:
        around = steps_from(cell)
        waiting = sorted(around - on_walls)[:1]
        reached = set(waiting)
        while waiting:
            further = (steps_from(waiting.pop()) & around) - reached
            reached |= further
            waiting.extend(further - on_walls)
        if reached != around:
            needed.add(cell)
    return needed
