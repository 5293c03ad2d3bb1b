"""T14: cells, collisions, terrain and reach."""

import pytest

from kampfrunde.core.model.questions import choice
from support.fights import at_table
from support.scripted_host import Lot
from support.trauma import (
    IDLE,
    STAND,
    WAIT,
    YIELD,
    at,
    attack,
    battle_map,
    blue,
    fight,
    hit,
    move,
    outcomes,
    red,
    trauma,
    values,
)

# Both run from north to south between the columns 4 and 5.
WALL = {"walls": [[[5, 0], [5, 12]]]}
DOORWAY = [[5, 2], [5, 3]]
CLOSED_DOOR = {"doors": [{"bounds": DOORWAY}]}
OPEN_DOOR = {"doors": [{"bounds": DOORWAY, "closed": False}]}

both_grids = pytest.mark.parametrize("grid", ["square", "hex"])
both_movements = pytest.mark.parametrize("movement", ["end", "thirds"])


def walker(grid="square", movement="end", **terrain):
    """Ada runs 6 m east from 2,2."""
    scene = fight(
        red(**at(2, 2, speed=6)),
        blue(**at(20, 9)),
        map=battle_map(grid, **terrain),
        rules={"movement": movement},
    )
    return scene.play(move(6), WAIT, *IDLE)


def meeting(*places, grid="square", movement="end", lots=()):
    """Everyone keeps their speed and heading for a round. Gives their cells and speeds."""
    fighters = [(blue if n else red)(f"Figure {n}", **each) for n, each in enumerate(places)]
    scene = fight(*fighters, map=battle_map(grid), rules={"movement": movement})
    scene.play(*[move(), WAIT] * len(places), *lots)
    return [(sheet.position, sheet.speed) for sheet in scene.state.fighters]


def hit_value(weapon, target, grid="square", origin=(2, 2), others=(), **terrain):
    """What Ada, with a skill of 60, rolls against; None if the attack lapses."""
    scene = fight(
        red(weapons=[weapon], **at(*origin)),
        blue(**at(*target)),
        *others,
        map=battle_map(grid, **terrain),
    )
    scene.play(STAND, attack("Bo"), *IDLE * (1 + len(others)), "E")
    if outcomes(scene, "lapsed") == ["out_of_reach"]:
        return None
    (value,) = values(scene.play("F"), "hit")
    return value


def test_t14_without_a_map_all_are_in_reach_and_nobody_declares_movement():
    scene = fight(red(speed=9), blue()).play(attack("Bo"), WAIT, "E", *hit(4))
    assert (scene["Bo"].life, scene.told("move_declared"), scene.told("moved")) == (16, [], [])


@pytest.mark.parametrize(("speed", "steps"), [(1, 1), (3, 2), (4, 3), (6, 4), (9, 6)])
def test_t14_every_second_diagonal_step_costs_two_metres(speed, steps):
    assert meeting(at(0, 0, "SE", speed), at(20, 0))[0] == ((steps, steps), speed)


@pytest.mark.parametrize(("speed", "steps"), [(2, 1), (5, 3)])
def test_t14_a_metre_too_short_for_a_diagonal_is_lost_but_the_speed_stays(speed, steps):
    assert meeting(at(0, 0, "SE", speed), at(20, 0))[0] == ((steps, steps), speed)


def test_t14_diagonals_are_counted_across_straight_steps_and_anew_each_round():
    scene = fight(red(**at(0, 0, "SE", speed=3)), blue(**at(20, 0)), map=battle_map())
    ada = scene.play(move(path="SE E SE"), WAIT, *IDLE)["Ada"]
    assert (ada.position, ada.speed) == ((3, 2), 4)
    assert scene.play(*(move(1), WAIT, *IDLE) * 2)["Ada"].position == (5, 4)


@pytest.mark.parametrize(
    ("heading", "end"),
    [("E", (9, 6)), ("NE", (7, 3)), ("NW", (4, 3)), ("W", (3, 6)), ("SW", (4, 9)), ("SE", (7, 9))],
)
def test_t14_every_step_on_hexagons_is_one_metre(heading, end):
    assert meeting(at(6, 6, heading, 3), at(20, 0), grid="hex")[0] == (end, 3)


@both_grids
@both_movements
@pytest.mark.parametrize("terrain", [{"obstacles": [[5, 2]]}, WALL, CLOSED_DOOR])
def test_t14_a_figure_stops_before_an_obstacle_at_speed_0(grid, movement, terrain):
    scene = walker(grid, movement, **terrain)
    assert (scene["Ada"].position, scene["Ada"].speed, scene["Ada"].life) == ((4, 2), 0, 20)
    assert scene.told("moved")[-1].stopped_by == "obstacle"


@pytest.mark.parametrize("terrain", [OPEN_DOOR, {"cover": [[5, 2]]}])
def test_t14_open_doors_and_cover_stop_nobody(terrain):
    assert walker(**terrain)["Ada"].position == (8, 2)


def test_t14_the_edge_of_the_map_is_an_obstacle():
    assert meeting(at(2, 2, "W", 5), at(20, 0))[0] == ((0, 2), 0)


@both_grids
@both_movements
def test_t14_a_figure_stops_before_an_occupied_cell(grid, movement):
    ends = meeting(at(2, 2, "E", 6), at(6, 2), grid=grid, movement=movement)
    assert ends == [((5, 2), 0), ((6, 2), 0)]


@both_grids
@both_movements
def test_t14_a_cell_being_left_counts_as_free(grid, movement):
    ends = meeting(at(2, 2, "E", 4), at(3, 2, "E", 4), grid=grid, movement=movement)
    assert ends == [((6, 2), 4), ((7, 2), 4)]


def test_t14_a_cell_left_a_moment_later_is_not_free():
    # The first metre of 4 is taken at 1/4, the first of 3 only at 1/3.
    assert meeting(at(2, 2, "E", 4), at(3, 2, "E", 3)) == [((2, 2), 0), ((6, 2), 3)]


def test_t14_paths_may_cross_at_different_times():
    assert meeting(at(2, 4, "E", 6), at(3, 0, "S", 6)) == [((8, 4), 6), ((3, 6), 6)]


@both_grids
def test_t14_two_figures_cannot_swap(grid):
    assert meeting(at(2, 2, "E", 3), at(5, 2, "W", 3), grid=grid) == [((3, 2), 0), ((4, 2), 0)]


def test_t14_a_stop_passes_back_along_a_file():
    ends = meeting(at(2, 2, "E", 3), at(3, 2, "E", 3), at(4, 2, "E", 3), at(6, 2))
    assert ends[:3] == [((3, 2), 0), ((4, 2), 0), ((5, 2), 0)]


@both_movements
def test_t14_the_faster_gets_a_contested_cell(movement):
    # Both want 4,4 at the time 1/2.
    ends = meeting(at(4, 3, "S", 2), at(2, 4, "E", 4), movement=movement)
    assert ends == [((4, 3), 0), ((6, 4), 4)]


@pytest.mark.parametrize(
    ("drawn", "ends"), [(0, [((4, 5), 2), ((3, 4), 0)]), (1, [((4, 3), 0), ((5, 4), 2)])]
)
def test_t14_a_lot_decides_between_equally_fast_figures(drawn, ends):
    assert meeting(at(4, 3, "S", 2), at(3, 4, "E", 2), lots=[Lot(drawn)]) == ends


def test_t14_the_fallen_block_no_cell_but_those_who_yield_do():
    scene = fight(
        red(**at(2, 2, speed=6)),
        blue(**at(3, 2)),
        blue("Cy", **at(6, 2)),
        blue("Di", **at(20, 9)),
        map=battle_map(),
    )
    scene.play(move(6), attack("Bo"), *IDLE, STAND, YIELD, *IDLE, "E", *hit(20))
    assert scene["Ada"].position == (5, 2)


@both_movements
def test_t14_a_dangerous_spot_stops_the_game_for_a_ruling(movement):
    scene = walker(movement=movement, danger=[[5, 2]])
    assert (scene.asked, scene.question.topic) == (("ada", "danger"), "ruling")
    assert scene["Ada"].position == (5, 2)


@both_movements
@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        (choice("pass"), ((8, 2), 6, 20, "fighting")),
        (choice("stop"), ((5, 2), 0, 20, "fighting")),
        (choice("wound", damage=7), ((5, 2), 0, 13, "fighting")),
        (choice("down"), ((5, 2), 0, 20, "down")),
        (choice("dead"), ((5, 2), 0, 20, "dead")),
    ],
)
def test_t14_rulings_on_a_dangerous_spot(movement, ruling, expected):
    ada = walker(movement=movement, danger=[[5, 2]]).play(ruling)["Ada"]
    assert (ada.position, ada.speed, ada.life, ada.status) == expected


def test_t14_each_dangerous_spot_that_is_entered_gets_its_ruling():
    scene = walker(danger=[[2, 2], [4, 2], [5, 2]]).play(choice("pass"), choice("pass"))
    assert [event.position for event in scene.told("danger")] == [(4, 2), (5, 2)]


def test_t14_in_automatic_play_danger_does_no_harm():
    ada = red(surprised=True, **at(2, 2, speed=6))
    bo = blue(surprised=True, **at(20, 9))
    game = at_table(trauma(ada, bo, map=battle_map(danger=[[5, 2]])))
    game.play()
    first_round = [each for each in game.events if each.round == 1 and each.fighter == "ada"]
    assert [each.kind for each in first_round] == ["danger", "moved"]
    assert first_round[-1].to == (8, 2)


@pytest.mark.parametrize(
    ("weapon", "grid", "target", "value"),
    [
        ("Blade", "square", (3, 2), 60),
        ("Blade", "square", (3, 3), 60),
        ("Blade", "square", (1, 2), 60),
        ("Blade", "square", (4, 2), None),
        ("Blade", "hex", (1, 3), 60),
        ("Blade", "hex", (3, 3), None),
        ("Pike", "square", (3, 2), 60),
        ("Pike", "square", (4, 3), 60),
        ("Pike", "square", (4, 4), None),
        ("Pike", "hex", (3, 4), 60),
        ("Pike", "hex", (5, 2), None),
    ],
)
def test_t14_melee_reach(weapon, grid, target, value):
    assert hit_value(weapon, target, grid) == value


@both_grids
@pytest.mark.parametrize(("metres", "value"), [(1, 60), (5, 60), (6, 40), (10, 40), (11, None)])
def test_t14_a_shot_beyond_half_the_range_is_harder(grid, metres, value):
    assert hit_value("Sling", (2 + metres, 2), grid) == value


@pytest.mark.parametrize(
    ("weapon", "target", "cover", "value"),
    [
        ("Sling", (6, 2), (6, 2), 40),
        ("Sling", (9, 2), (9, 2), 20),
        ("Sling", (6, 2), (2, 2), 60),
        ("Sling", (6, 2), (4, 2), 60),
        ("Blade", (3, 2), (3, 2), 60),
    ],
)
def test_t14_cover_protects_its_cell_from_missiles_and_adds_to_range(weapon, target, cover, value):
    assert hit_value(weapon, target, cover=[list(cover)]) == value


@both_grids
@pytest.mark.parametrize(
    ("terrain", "value"),
    [
        ({"obstacles": [[4, 2]]}, None),
        ({"obstacles": [[4, 3], [7, 2]]}, 60),
        (WALL, None),
        (CLOSED_DOOR, None),
        (OPEN_DOOR, 60),
    ],
)
def test_t14_obstacles_walls_and_closed_doors_block_shots(grid, terrain, value):
    assert hit_value("Sling", (6, 2), grid, **terrain) == value


def test_t14_they_block_melee_too():
    assert hit_value("Blade", (5, 2), origin=(4, 2), **WALL) is None
    assert hit_value("Pike", (4, 2), obstacles=[[3, 2]]) is None


def test_t14_figures_block_no_attack():
    assert hit_value("Sling", (6, 2), others=[red("Cy", **at(4, 2))]) == 60
