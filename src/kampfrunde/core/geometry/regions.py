"""The parts of a map between which no way leads."""

from kampfrunde.core.geometry.grid import NOWHERE, Grid


def label_regions(grid: Grid, exits: list[int], impassable: list[bool]) -> list[int]:
    """For each cell, the first cell of its region. An impassable cell is a region of its own.

    It joins whole runs of cells in a row, since a large map has two million steps.
    """
    directions, width = grid.directions, grid.width
    eastwards = exits[::directions]
    ends: dict[int, int] = {}  # by the first cell of each run
    runs: list[int] = []
    while len(runs) < grid.size:
        first = len(runs)
        ends[first] = first + 1 if impassable[first] else eastwards.index(NOWHERE, first) + 1
        runs.extend([first] * (ends[first] - first))
    joined = {first: first for first in ends}
    for first, end in ends.items():
        if impassable[first] or end > grid.size - width:
            continue
        for heading in range(directions // 2 + 1, directions):
            below = exits[first * directions + heading : end * directions : directions]
            for other in {runs[cell] for cell in below if cell != NOWHERE}:
                one, other = _first_joined(joined, first), _first_joined(joined, other)
                joined[max(one, other)] = min(one, other)
    labels: list[int] = []
    for first, end in ends.items():
        labels.extend([_first_joined(joined, first)] * (end - first))
    return labels


def _first_joined(joined: dict[int, int], run: int) -> int:
    while joined[run] != run:
        joined[run] = joined[joined[run]]
        run = joined[run]
    return run
