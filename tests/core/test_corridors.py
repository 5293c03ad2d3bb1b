"""A corridor 1 m wide is passable on either grid, and its walls stay tight."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.formats.maps.uvtt import cells_within

SIZE = 12


KINDS = ["hex", "square"]


def walled(kind, *walls, **more):
    return Map(grid=kind, width=SIZE, height=SIZE + 2, walls=walls, **more).new_board()


@pytest.mark.parametrize("degrees", [0, 1, 15, 30, 45, 60, 77, 89, 90, 120, 135, 150])
@pytest.mark.parametrize("offset", [0, 0.1, 0.25, 0.5, 0.866])
@pytest.mark.parametrize(("kind", "middle"), [("hex", 5.773), ("square", 5.5)])
def test_a_straight_corridor_in_any_direction(kind, middle, degrees, offset):
    """Offset 0 lays one wall through the centre of a cell."""
    along = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def point(ahead, aside):
        across, down = ahead * along[0] - aside * along[1], ahead * along[1] + aside * along[0]
        return 5.5 + across, middle + down

    board = walled(
        kind, *([point(-20, offset + side), point(20, offset + side)] for side in (0, 1))
    )
    inside, outside = {}, set()
    for cell, region in enumerate(board.regions()):
        x, y = board.grid.centre(cell)
        x, y = x / 1000 - 5.5, y / 1000 - middle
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
@pytest.mark.parametrize("kind", KINDS)
def test_a_corridor_round_a_corner(kind, x, y, across, down):
    east, south = across > 0, down > 0
    outer, inner = (x + (not east), y + (not south)), (x + east, y + south)
    arms = [[(at[0], y + down), at, (x + across, at[1])] for at in (outer, inner)]
    board = walled(kind, [*arms[0], *reversed(arms[1]), arms[0][0]])
    within = [
        (*board.grid.centre(cell), region)
        for cell, region in enumerate(board.regions())
        if region != 0 and not board.is_in_wall(cell)
    ]
    assert len({region for _, _, region in within}) == 1
    assert max(abs(each[0] / 1000 - x - 0.5) for each in within) > 2
    assert max(abs(each[1] / 1000 - y - 0.5) for each in within) > 2


@given(
    st.sampled_from(KINDS), st.lists(st.integers(0, SIZE * (SIZE + 2) - 1), min_size=3, max_size=5)
)
def test_neither_a_way_nor_a_look_leaves_a_room_whose_corners_are_centres(kind, corners):
    grid = walled(kind).grid
    ring = [grid.centre(cell) for cell in (*corners, corners[0])]
    board = walled(kind, [(x / 1000, y / 1000) for x, y in ring])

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


# Two rooms, and between them a corridor whose walls run through the centres of columns 4 and 5.
WEST = [(0, 3.5), (4.5, 3.5), (4.5, 9.5), (0, 9.5)]
EAST = [(SIZE, 3.5), (5.5, 3.5), (5.5, 9.5), (SIZE, 9.5)]


def test_only_the_squares_that_the_corridor_needs_can_be_entered():
    board = walled("square", WEST, EAST)
    on_walls = filter(board.is_on_wall, range(board.grid.size))
    entered = {board.grid.position(cell) for cell in on_walls if not board.is_in_wall(cell)}
    assert (
        {(5, row) for row in range(4, 10)}
        <= entered
        <= {(5, row) for row in range(3, 10)} | {(4, 3)}
    )
    assert board.regions()[0] == board.regions()[-1] != board.regions()[board.grid.cell(8, 6)]


def test_a_look_goes_along_the_corridor_and_not_through_its_walls():
    board = walled("square", WEST, EAST, [(5.5, 6.5), (SIZE, 6.5)])
    seen = [at for at in ((5, 0), (5, 9), (5, 12), (2, 5), (8, 5)) if sees(board, (5, 5), at)]
    assert seen == [(5, 0), (5, 9), (5, 12)]


def sees(board, one, other):
    return board.in_sight(board.grid.cell(*one), board.grid.cell(*other))


@pytest.mark.parametrize("closed", [True, False])
def test_a_door_whose_posts_are_centres_of_squares(closed):
    door = {"bounds": [(5.5, 4.5), (5.5, 5.5)], "closed": closed}
    board = walled("square", [(5.5, 0), (5.5, 4.5)], [(5.5, 5.5), (5.5, 20)], doors=[door])
    assert (board.regions()[0] != board.regions()[-1]) == closed
    assert not board.is_in_wall(board.grid.cell(5, 5))


def test_nobody_slips_along_a_wall_past_an_obstacle():
    board = walled("square", [(1.5, 0), (1.5, 20)], obstacles=[(0, 5)])
    assert board.regions()[0] != board.regions()[board.grid.cell(0, 9)]


halves = st.tuples(*[st.integers(0, 2 * SIZE).map(lambda half: half / 2)] * 2)
lines = st.lists(st.lists(halves, min_size=2, max_size=4), max_size=5)
cells = st.lists(st.tuples(*[st.integers(0, SIZE - 1)] * 2), max_size=30)


@given(st.sampled_from(KINDS), lines, cells)
def test_a_region_is_what_steps_lead_to(kind, walls, obstacles):
    board = walled(kind, *walls, obstacles=obstacles)
    expected = {}
    for first in range(board.grid.size):
        waiting = [first]
        while waiting:
            cell = waiting.pop()
            if cell != NOWHERE and cell not in expected:
                expected[cell] = first
                if not board.obstacles[cell]:
                    waiting += [board.step(cell, way) for way in range(board.grid.directions)]
    assert board.regions() == [expected[cell] for cell in range(board.grid.size)]
