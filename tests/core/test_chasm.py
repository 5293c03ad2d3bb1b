"""S2: a chasm stops walking but not sight."""

import pytest

from kampfrunde.core.battlemap.meeting import sides_cut_off
from kampfrunde.core.battlemap.model import Map, board_of
from kampfrunde.core.battlemap.placement import Placed, Placer
from kampfrunde.core.geometry.grid import NOWHERE

GRIDS = pytest.mark.parametrize("grid", ["square", "hex"])


def gorge(grid, bridge=None):
    chasm = [(5, row) for row in range(5) if row != bridge]
    return Map(grid=grid, width=11, height=5, chasm=chasm)


@GRIDS
def test_s2_a_chasm_stops_a_step_but_not_sight(grid):
    board = board_of(gorge(grid))
    west, east = board.grid.cell(4, 2), board.grid.cell(6, 2)
    assert board.step(west, board.grid.headings.index("E")) == NOWHERE
    assert board.in_sight(west, east)


@GRIDS
def test_a_chasm_cuts_sides_off_unless_it_has_a_bridge(grid):
    figures = [("a", (1, 1)), ("b", (9, 1))]
    assert sides_cut_off(gorge(grid), figures) == ["a", "b"]
    assert sides_cut_off(gorge(grid, bridge=3), figures) == []


@GRIDS
def test_nobody_is_placed_in_a_chasm_or_beyond_it(grid):
    placer = Placer(gorge(grid), [Placed("a", (1, 1))], 13)
    assert all(placer.place("b")[0] < 5 for _ in range(12))
