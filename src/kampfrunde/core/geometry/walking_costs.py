"""What a step costs on a way across a map."""

from typing import Final

from kampfrunde.core.geometry.grid import Grid

UNREACHABLE: Final = 1 << 28
# Ways are measured in half metres, so that a diagonal step is a whole number.
STRAIGHT_COST: Final = 2
DIAGONAL_COST: Final = 3
DANGER_COST: Final = 40


def step_cost(grid: Grid, heading: int) -> int:
    return DIAGONAL_COST if grid.is_diagonal(heading) else STRAIGHT_COST


def least_cost(grid: Grid, start: int, end: int) -> int:
    """The cost on open ground, which no way undercuts."""
    if grid.hexagons:
        return STRAIGHT_COST * grid.distance(start, end)
    width = grid.width
    across, down = abs(start % width - end % width), abs(start // width - end // width)
    return STRAIGHT_COST * abs(across - down) + DIAGONAL_COST * min(across, down)
