"""A corridor 1 m wide is passable on hexagons, and its walls stay tight."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kampfrunde.core.battlemap.model import Map
from kampfrunde.formats.maps.uvtt import cells_within

SIZE = 12


def hexagons(*walls):
    return Map(grid="hex", width=SIZE, height=SIZE + 2, walls=walls).new_board()


@pytest.mark.parametrize("degrees", [0, 1, 15, 30, 45, 60, 77, 89, 90, 120, 135, 150])
@pytest.mark.parametrize("offset", [0, 0.1, 0.25, 0.5, 0.866])
def test_a_straight_corridor_in_any_direction(degrees, offset):
    """Offset 0 lays one wall through the centre of a cell."""
    along = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def point(ahead, aside):
        return 5.5 + ahead * along[0] - aside * along[1], 5.773 + ahead * along[1] + aside * along[
            0
        ]

    board = hexagons(*([point(-20, offset + side), point(20, offset + side)] for side in (0, 1)))
    inside, outside = {}, set()
    for cell, region in enumerate(board.regions()):
        x, y = board.grid.centre(cell)
        x, y = x / 1000 - 5.5, y / 1000 - 5.773
        ahead, aside = x * along[0] + y * along[1], y * along[0] - x * along[1] - offset
        if abs(aside - 0.5) > 0.502:
            outside.add(region)
        elif abs(ahead) < 5:
            inside.setdefault(region, []).append(ahead)
    assert any(min(way) < -3 and max(way) > 3 for key, way in inside.items() if key not in outside)


@pytest.mark.parametrize("x", [5, 5.25, 5.5])
@pytest.mark.parametrize("y", [5, 5.5, 5.773])
@pytest.mark.parametrize("across", [-3, 4])
@pytest.mark.parametrize("down", [-3, 4])
def test_a_corridor_round_a_corner(x, y, across, down):
    east, south = across > 0, down > 0
    outer, inner = (x + (not east), y + (not south)), (x + east, y + south)
    arms = [[(at[0], y + down), at, (x + across, at[1])] for at in (outer, inner)]
    board = hexagons([*arms[0], *reversed(arms[1]), arms[0][0]])
    within = [
        (*board.grid.centre(cell), region)
        for cell, region in enumerate(board.regions())
        if region != 0
    ]
    assert len({region for _, _, region in within}) == 1
    assert max(abs(each[0] / 1000 - x - 0.5) for each in within) > 2
    assert max(abs(each[1] / 1000 - y - 0.5) for each in within) > 2


@given(st.lists(st.integers(0, SIZE * (SIZE + 2) - 1), min_size=3, max_size=5))
def test_neither_a_way_nor_a_look_leaves_a_room_whose_corners_are_centres(corners):
    grid = hexagons().grid
    ring = [grid.centre(cell) for cell in (*corners, corners[0])]
    board = hexagons([(x / 1000, y / 1000) for x, y in ring])

    def is_inside(cell):
        x, y = grid.centre(cell)
        x, y = x - 1e-4, y - 1e-9
        crossed = (
            (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
            for (x1, y1), (x2, y2) in zip(ring, ring[1:], strict=False)  # noqa: RUF007
        )
        return sum(crossed) % 2

    inside = list(map(is_inside, range(grid.size)))
    for one in corners:
        for other in range(grid.size):
            if inside[one] != inside[other]:
                assert not board.in_sight(one, other)
                assert board.regions()[one] != board.regions()[other]


def test_no_way_leads_round_a_wall_that_ends_in_a_centre_at_the_edge_of_the_picture():
    size = cells_within(7, 10, "hex")
    board = Map(grid="hex", **size, walls=[[(0, 3.175), (7, 3.175)]]).new_board()
    assert board.regions()[0] != board.regions()[-1]
