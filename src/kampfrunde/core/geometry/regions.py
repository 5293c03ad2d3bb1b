"""The parts of a map between which no way leads."""

from kampfrunde.core.geometry.grid import NOWHERE, Grid


def label_regions(grid: Grid, exits: list[int], obstacles: list[bool]) -> list[int]:
    """For each cell, the first cell of its region. An obstacle is a region of its own."""
    labels = [NOWHERE] * grid.size
    directions = grid.directions
    for first in range(grid.size):
        if labels[first] != NOWHERE:
            continue
        labels[first] = first
        if obstacles[first]:
            continue
        waiting = [first]
        while waiting:
            cell = waiting.pop()
            for heading in range(directions):
                neighbour = exits[cell * directions + heading]
                if neighbour != NOWHERE and labels[neighbour] == NOWHERE:
                    labels[neighbour] = first
                    waiting.append(neighbour)
    return labels
