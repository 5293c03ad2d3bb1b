import json
import math
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kampfrunde.core.battlemap import wall_editing
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.geometry.grid import NOWHERE, grid_of
from kampfrunde.core.geometry.pathfinding import UNREACHABLE
from kampfrunde.formats.maps.uvtt import read_drawing

WIDTH, HEIGHT = 11, 9
kinds = st.sampled_from(["hex", "square"])
cells = st.integers(0, WIDTH * HEIGHT - 1)
positions = st.tuples(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1))
points = st.tuples(st.floats(-2, WIDTH + 2), st.floats(-2, HEIGHT + 2))
# Half metres, so that walls often graze corners and run through centres.
corners = st.tuples(st.integers(-2, 2 * WIDTH + 2), st.integers(-2, 2 * HEIGHT + 2)).map(
    lambda point: (point[0] / 2, point[1] / 2)
)
segments = st.tuples(points | corners, points | corners)


def board(kind="square", **keys):
    return Map(grid=kind, width=WIDTH, height=HEIGHT, **keys).new_board()


def metres_walked(grid, start):
    """By trying every way, with the count of diagonal steps as part of the state."""
    best = {(start, 0): 0}
    open_states = deque(best)
    while open_states:
        cell, odd = state = open_states.popleft()
        for heading in range(grid.directions):
            diagonal = grid.is_diagonal(heading)
            after = grid.neighbour(cell, heading), odd ^ diagonal
            metres = best[state] + 1 + (diagonal and odd)
            if after[0] != NOWHERE and metres < best.get(after, 999):
                best[after] = metres
                open_states.append(after)
    return [min(best.get((cell, odd), 999) for odd in (0, 1)) for cell in range(grid.size)]


@pytest.mark.parametrize("kind", ["hex", "square"])
def test_distance_is_the_shortest_walk(kind):
    grid = grid_of(kind, WIDTH, HEIGHT)
    for start in range(grid.size):
        assert [grid.distance(start, end) for end in range(grid.size)] == metres_walked(grid, start)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (2, {"E": (4, 2), "NE": (3, 1), "NW": (2, 1), "W": (2, 2), "SW": (2, 3), "SE": (3, 3)}),
        (3, {"E": (4, 3), "NE": (4, 2), "NW": (3, 2), "W": (2, 3), "SW": (3, 4), "SE": (4, 4)}),
    ],
)
def test_odd_rows_of_hexagons_are_shifted_to_the_right(row, expected):
    grid = grid_of("hex", WIDTH, HEIGHT)
    start = grid.cell(3, row)
    found = {name: grid.position(grid.neighbour(start, n)) for n, name in enumerate(grid.headings)}
    assert found == expected


@given(kinds, cells, st.integers(0, 5))
def test_a_step_can_be_taken_back_and_points_where_it_goes(kind, cell, heading):
    grid = grid_of(kind, WIDTH, HEIGHT)
    neighbour = grid.neighbour(cell, heading)
    if neighbour != NOWHERE:
        assert grid.neighbour(neighbour, grid.turned(heading, grid.directions // 2)) == cell
        assert grid.heading_towards(cell, neighbour) == heading


@given(kinds, cells, cells, st.sampled_from([1, -1]))
def test_a_line_is_unbroken_and_stays_within_a_cell_of_the_true_one(kind, start, end, lean):
    grid = grid_of(kind, WIDTH, HEIGHT)
    if start == end:
        return
    line = [start, *grid.line(start, end, lean), end]
    assert all(grid.distance(a, b) == 1 for a, b in zip(line, line[1:], strict=False))  # noqa: RUF007
    (x1, y1), (x2, y2) = grid.centre(start), grid.centre(end)
    length = ((x2 - x1) ** 2 + (y2 - y1) ** 2) ** 0.5
    for x, y in map(grid.centre, line):
        assert abs((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1)) / length <= 600


@given(
    kinds, st.lists(positions, max_size=15), st.lists(points, min_size=2, max_size=4), cells, cells
)
def test_sight_is_mutual_and_a_wall_blocks_steps_as_it_blocks_sight(kind, obstacles, wall, a, b):
    one, other = (board(kind, obstacles=obstacles, walls=[wall]) for _ in range(2))
    assert one.in_sight(a, b) == other.in_sight(b, a)
    for heading in range(one.grid.directions):
        neighbour = one.grid.neighbour(a, heading)
        if neighbour != NOWHERE and not one.obstacles[neighbour]:
            assert (one.step(a, heading) == neighbour) == one.in_sight(a, neighbour)


@pytest.mark.parametrize("kind", ["hex", "square"])
@pytest.mark.parametrize("closed", [True, False])
def test_a_door_in_a_wall(kind, closed):
    lines = [[(5.2, -1), (5.2, 3)], [(5.2, 5), (5.2, 12)]]
    doors = [{"bounds": [(5.2, 3), (5.2, 5)], "closed": closed}]
    rooms = board(kind, walls=lines, doors=doors)
    left, right = rooms.grid.cell(2, 4), rooms.grid.cell(8, 4)
    assert rooms.in_sight(left, right) != closed
    assert (rooms.distances_to(right).cost(left) == UNREACHABLE) == closed
    assert not rooms.in_sight(rooms.grid.cell(2, 0), rooms.grid.cell(8, 0))


def test_an_obstacle_blocks_sight_but_grazing_one_does_not():
    hexes = board("hex", obstacles=[(3, 3)])
    cell = hexes.grid.cell
    assert not hexes.in_sight(cell(1, 3), cell(6, 3))
    assert hexes.in_sight(cell(3, 2), cell(3, 4))
    assert not board("hex", obstacles=[(2, 3), (3, 3)]).in_sight(cell(3, 2), cell(3, 4))


def test_the_way_leads_around_danger():
    plain, risky = board(), board(danger=[(2, 0)])
    start, goal = plain.grid.cell(0, 0), plain.grid.cell(4, 0)
    assert plain.distances_to(goal).cost(start) == 8
    assert risky.distances_to(goal).cost(start) == 10


def exits(of):
    grid = of.grid
    return [of.step(cell, way) for cell in range(grid.size) for way in range(grid.directions)]


@given(kinds, cells, cells, cells)
def test_distance_is_a_metric_but_for_the_metre_of_an_odd_diagonal(kind, a, b, c):
    distance = grid_of(kind, WIDTH, HEIGHT).distance
    assert distance(a, b) == distance(b, a)
    assert (distance(a, b) == 0) == (a == b)
    # T14: two single diagonal steps are 1 m each, and together 3 m.
    assert distance(a, c) <= distance(a, b) + distance(b, c) + (kind == "square")


@given(kinds, st.integers(-2000, 13000), st.integers(-2000, 11000))
def test_the_nearest_cell_to_a_point(kind, x, y):
    grid = grid_of(kind, WIDTH, HEIGHT)
    away = [math.dist((x, y), grid.centre(cell)) for cell in range(grid.size)]
    assert away[grid.nearest_cell(x, y)] == pytest.approx(min(away))


@given(kinds, segments)
def test_a_wall_bars_exactly_the_steps_that_it_hides_and_both_ways(kind, wall):
    walled = board(kind, walls=[wall])
    grid = walled.grid
    for cell in range(grid.size):
        for heading in range(grid.directions):
            if (neighbour := grid.neighbour(cell, heading)) != NOWHERE:
                assert (walled.step(cell, heading) == neighbour) == walled.in_sight(cell, neighbour)


@given(kinds, st.lists(positions, max_size=15))
def test_no_step_leads_on_to_an_obstacle_and_all_others_are_free(kind, obstacles):
    grid = grid_of(kind, WIDTH, HEIGHT)
    blocked = {grid.cell(*position) for position in obstacles}
    expected = [NOWHERE if cell in blocked else cell for cell in grid.all_neighbours()]
    assert exits(board(kind, obstacles=obstacles)) == expected


@given(kinds, st.floats(0, WIDTH), st.floats(0, WIDTH), cells, cells)
def test_nothing_passes_a_wall_across_the_whole_map(kind, top, bottom, a, b):
    split = board(kind, walls=[[(top, -1), (bottom, HEIGHT + 1)]])

    def side(cell):
        x, y = split.grid.centre(cell)
        return x / 1000 - top - (bottom - top) * (y / 1000 + 1) / (HEIGHT + 2)

    if side(a) < -0.01 and side(b) > 0.01:
        assert not split.in_sight(a, b)
        assert split.distances_to(a).cost(b) == split.distances_to(b).cost(a) == UNREACHABLE


@given(kinds, segments, cells, cells)
def test_a_closed_door_is_a_wall_and_an_open_one_is_nothing(kind, line, a, b):
    for closed, same in ((True, board(kind, walls=[line])), (False, board(kind))):
        door = board(kind, doors=[{"bounds": line, "closed": closed}])
        assert exits(door) == exits(same)
        assert door.in_sight(a, b) == same.in_sight(a, b)


@given(kinds, st.lists(corners, min_size=2, max_size=4), positions)
def test_the_origin_of_a_universal_vtt_file_is_the_top_left_corner(kind, line, origin):
    def shifted(some):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in some]

    file = {
        "resolution": {"map_origin": shifted([(0, 0)])[0], "map_size": {"x": WIDTH, "y": HEIGHT}},
        "line_of_sight": [shifted(line)],
        "portals": [{"bounds": shifted(line[:2])}],
    }
    drawing = read_drawing(json.dumps(file), 1)
    assert drawing.walls == [tuple(line)]
    assert drawing.doors[0][0] == tuple(line[:2])
    assert Map(grid=kind, **drawing.map_keys(kind)).height >= HEIGHT


@given(corners, corners, st.integers(0, 4), st.integers(0, 4))
def test_a_cut_takes_its_own_length_out_of_a_wall(start, end, one, other):
    cut = tuple(
        tuple(a + (b - a) * quarters / 4 for a, b in zip(start, end, strict=True))
        for quarters in (one, other)
    )
    rest = sum(map(wall_editing.length, wall_editing.without([(start, end)], [cut])))
    assert rest == pytest.approx(math.dist(start, end) - wall_editing.length(cut), abs=0.005)


@given(st.tuples(corners, corners).filter(lambda line: line[0] != line[1]))
def test_what_is_left_of_a_wall_on_the_map_lies_on_both(line):
    for part in wall_editing.within([line], WIDTH, HEIGHT):
        assert all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in part)
        assert all(wall_editing.distance_to(point, *line) < 0.002 for point in part)
    if all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in line):
        assert wall_editing.within([line], WIDTH, HEIGHT) == (line,)


@pytest.mark.parametrize("kind", ["hex", "square"])
def test_being_within_some_metres_agrees_with_the_distance(kind):
    grid = grid_of(kind, 5, 6)
    for start in range(grid.size):
        for end in range(grid.size):
            distance = grid.distance(start, end)
            assert grid.is_within(start, end, distance)
            assert not grid.is_within(start, end, distance - 1)
