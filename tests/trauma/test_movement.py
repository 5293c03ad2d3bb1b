"""T12 and T13: speed and heading, and when figures move."""

import pytest

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.model.questions import choice
from support.trauma import (
    EARLY,
    IDLE,
    MISS,
    STAND,
    THIRDS,
    TWICE,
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
    refusal,
    stops,
    strikes,
    values,
)


def runner(speed=0, grid="square", rules=None, **keys):
    """Ada at 4,6, heading east, with Bo out of the way."""
    ada = red(**at(4, 6, speed=speed), **keys)
    return fight(ada, blue(**at(0, 0)), map=battle_map(grid), rules=rules or {})


def after(scene, declared):
    ada = scene.play(declared, WAIT, *IDLE)["Ada"]
    return ada.position, ada.heading, ada.speed


def ride_past(column, rules=THIRDS, row=3, others=(), **keys):
    """Ada rides from 0,2 and passes 3,2, 6,2 and 9,2 as the thirds end."""
    return fight(
        red(mount="Pony", **at(0, 2, speed=9), **keys),
        blue(**at(column, row)),
        *others,
        map=battle_map(),
        rules=rules,
    )


@pytest.mark.parametrize(
    ("keys", "speed", "low", "high"),
    [
        ({}, 0, 0, 3),
        ({}, 5, 1, 8),
        ({}, 8, 4, 9),
        ({"mount": "Reitpferd"}, 0, 0, 4),
        ({"mount": "Reitpferd"}, 10, 6, 14),
        ({"mount": "Reitpferd"}, 16, 12, 18),
        ({"mount": "Pony"}, 9, 7, 12),
        ({"top_speed": 6, "accelerate": 1, "brake": 2}, 4, 2, 5),
    ],
)
def test_t12_limits_on_the_new_speed(keys, speed, low, high):
    for new in (low, high):
        assert after(runner(speed, **keys), move(new)) == ((4 + new, 6), "E", new)
    for new in {low - 1, high + 1} - {-1}:
        assert refusal(runner(speed, **keys), move(new)) == "reason.speed"


def test_t12_speed_carries_over_and_builds_up_round_by_round():
    scene = runner()
    assert [after(scene, move(speed))[0][0] for speed in (3, 6, None, 2)] == [7, 13, 19, 21]


@pytest.mark.parametrize(
    ("grid", "speed", "path", "end", "heading"),
    [
        ("square", 3, "W N E", (4, 5), "E"),
        ("square", 4, "N N N N", (4, 2), "N"),
        ("square", 6, "E E NE E E E", (10, 5), "E"),
        ("square", 7, "E E E E E E SE", (11, 7), "SE"),
        ("hex", 3, "W NE SE", (4, 6), "SE"),
        ("hex", 4, "NW NW NW NW", (2, 2), "NW"),
        ("hex", 6, "E SE SE SW SW SW", (4, 11), "SW"),
        ("hex", 7, "E E E NE NE NE NE", (9, 2), "NE"),
    ],
)
def test_t12_bends_that_a_speed_allows(grid, speed, path, end, heading):
    assert after(runner(speed, grid), move(speed, path)) == (end, heading, speed)


@pytest.mark.parametrize(
    ("grid", "speed", "path"),
    [
        ("square", 4, "NW"),
        ("square", 6, "NE E NE"),
        ("square", 7, "N"),
        ("square", 7, "NE E"),
        ("hex", 4, "W"),
        ("hex", 6, "NE E SE"),
        ("hex", 7, "E NE E"),
    ],
)
def test_t12_bends_that_a_speed_forbids(grid, speed, path):
    assert refusal(runner(speed, grid), move(speed, path)) == "reason.bends"


def test_t12_the_new_speed_decides_how_far_a_path_may_bend():
    assert after(runner(7), move(3, "W")) == ((1, 6), "W", 3)
    assert refusal(runner(3), move(4, "W")) == "reason.bends"


def test_t12_the_path_is_as_long_as_the_speed():
    assert after(runner(3), move(5, "E S")) == ((5, 10), "S", 5)
    assert after(runner(3), move(path="E S")) == ((5, 7), "S", 2)
    assert refusal(runner(3), move(2, "E E E")) == "error.path_too_long"


def test_t12_a_move_may_name_its_cell():
    assert after(runner(4), move(to="10,6")) == ((10, 6), "E", 6)
    assert refusal(runner(4), move(to="12,6")) == "reason.cannot_reach"


def test_t12_a_figure_at_rest_turns_freely():
    assert after(runner(), move(0, heading="W")) == ((4, 6), "W", 0)


def test_t12_a_turn_at_the_end_counts_as_a_bend():
    assert after(runner(7), move(7, "E", heading="NE")) == ((11, 6), "NE", 7)
    assert refusal(runner(7), move(7, "E", heading="N")) == "reason.bends"


def test_t12_hexagons_have_no_north():
    with pytest.raises(IllegalAnswer):
        runner(grid="hex").play(move(1, "N"))


@pytest.mark.parametrize("rules", [{}, {"movement": "end"}])
def test_t13_at_the_end_a_figure_that_leaves_can_still_be_hit(rules):
    scene = fight(red(**at(2, 2)), blue(**at(3, 2)), map=battle_map(), rules=rules)
    scene.play(STAND, attack("Bo"), move(3), WAIT, "F")
    assert (scene.asked, scene["Bo"].position) == (("ada", "hit"), (3, 2))
    assert stops(scene.play(MISS), "bo") == [(6, 2)]


def test_t13_at_the_end_a_figure_that_arrives_cannot_strike_yet():
    scene = fight(red(**at(2, 2)), blue(**at(6, 2)), map=battle_map())
    scene.play(move(3), attack("Bo"), *IDLE, "F")
    assert (outcomes(scene, "lapsed"), scene["Ada"].position) == (["out_of_reach"], (5, 2))


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize(
    ("speed", "metres"),
    [(1, [0, 0, 1]), (2, [0, 1, 2]), (4, [1, 2, 4]), (5, [1, 3, 5]), (9, [3, 6, 9])],
)
def test_t13_in_thirds_a_figure_has_gone_k_thirds_rounded_down(grid, speed, metres):
    gone = []
    for initiative in ("Ee", "E", "F"):
        scene = runner(speed, grid, THIRDS)
        scene.play(move(speed), choice("other", text="waves"), *IDLE, initiative)
        gone.append(scene["Ada"].position[0] - 4)
    assert gone == metres


def test_t13_thirds_count_metres_and_not_diagonal_steps():
    scene = runner(6, rules=THIRDS).play(move(6, "NE"), WAIT, *IDLE)
    assert stops(scene, "ada") == [(5, 5), (7, 3), (8, 2)]


@pytest.mark.parametrize(
    ("column", "phases"), [(1, [1]), (2, [1, 2]), (4, [1, 2]), (5, [2, 3]), (8, [3]), (11, [])]
)
def test_t13_an_attack_needs_reach_at_some_moment_of_its_third(column, phases):
    possible = []
    for initiative in ("Ee", "E", "F"):
        scene = ride_past(column).play(move(9), attack("Bo"), *IDLE, initiative)
        possible += [phase for phase, _ in strikes(scene)]
    assert possible == phases


def test_t13_a_rider_strikes_in_passing_and_can_be_struck():
    scene = fight(
        red(mount="Pony", **at(0, 2, speed=12)), blue(**at(6, 3)), map=battle_map(), rules=THIRDS
    )
    scene.play(move(12), attack("Bo"), STAND, attack("Ada"), "E", "E", *hit(5), *hit(3))
    assert stops(scene, "ada") == [(4, 2), (8, 2), (12, 2)]
    assert (scene["Bo"].life, scene["Ada"].life) == (15, 17)


def test_t13_two_figures_must_be_near_at_the_same_moment():
    scene = fight(
        red(**at(0, 2, speed=9)), blue(**at(3, 2, speed=9)), map=battle_map(), rules=THIRDS
    )
    scene.play(move(9), attack("Bo"), move(9), WAIT, "Ee")
    assert outcomes(scene, "lapsed") == ["out_of_reach"]


def test_t13_a_shot_uses_the_best_moment():
    scene = fight(
        red(weapons=["Sling"], **at(4, 0)),
        blue(**at(3, 2, speed=6)),
        map=battle_map(cover=[[3, 2], [5, 2], [6, 2], [7, 2], [8, 2], [9, 2]]),
        rules=THIRDS,
    )
    scene.play(STAND, attack("Bo"), move(6), WAIT, "EE", TWICE, MISS, MISS)
    assert values(scene, "hit") == [60, 40]


@pytest.mark.parametrize(("column", "struck"), [(1, [(0, "ada")]), (2, [])])
def test_t13_in_phase_0_the_starting_positions_count(column, struck):
    scene = ride_past(column).play(move(9), attack("Bo"), *IDLE, "EE", EARLY)
    assert strikes(scene) == struck


def test_t13_a_single_attack_that_lapses_in_phase_1_may_come_in_phase_3():
    scene = ride_past(27, row=2, weapons=["Arbalest"])
    scene.play(move(9), attack("Bo"), *IDLE, "EE", choice("later"), MISS)
    assert (outcomes(scene, "lapsed"), strikes(scene)) == (["out_of_reach"], [(3, "ada")])


def test_t13_a_rider_who_is_down_stops_with_the_phase_and_falls():
    scene = ride_past(5, others=[red("Cy", **at(20, 9))])
    ada = scene.play(move(9), WAIT, STAND, attack("Ada"), *IDLE, "E", *hit(20))["Ada"]
    assert (ada.status, ada.position, ada.speed, ada.mount) == ("down", (6, 2), 0, None)
    assert [event.fighter for event in scene.told("fell")] == ["ada"]


def test_t13_at_the_end_a_fighter_who_is_down_does_not_move():
    scene = ride_past(1, rules={}, others=[red("Cy", **at(20, 9))])
    ada = scene.play(move(9), WAIT, STAND, attack("Ada"), *IDLE, "F", *hit(20))["Ada"]
    assert (ada.position, ada.speed, scene.state.round) == ((0, 2), 0, 2)


def test_t13_a_rider_who_is_wounded_or_yields_stays_mounted():
    scene = ride_past(1).play(move(9), WAIT, STAND, attack("Ada"), "Ee", *hit(19))
    ada = scene.play(move(9), YIELD, *IDLE)["Ada"]
    assert (ada.status, ada.position, ada.mount.name.en) == ("yielded", (9, 2), "Pony")


@pytest.mark.parametrize(
    ("usual", "now", "expected"),
    [("end", "thirds", [5, 6, 7, 10]), ("thirds", "end", [7, 8, 9, 10])],
)
def test_t13_the_gm_changes_the_movement_for_one_round(usual, now, expected):
    scene = runner(rules={"movement": usual}).override("movement", mode=now)
    scene.play(move(3), WAIT, *IDLE, move(3), WAIT, *IDLE)
    assert [column for column, _ in stops(scene, "ada")] == expected


def test_t13_changed_to_thirds_in_mid_round_the_figures_catch_up():
    scene = ride_past(1, rules={}, others=[red("Cy", **at(1, 4))])
    scene.play(move(9), attack("Bo"), *IDLE, STAND, attack("Bo"), "E", "Ee")
    scene.override("movement", mode="thirds").play(MISS)
    assert stops(scene, "ada") == [(6, 2), (9, 2)]
    assert outcomes(scene, "lapsed") == ["out_of_reach"]


def test_t13_changed_to_the_end_in_mid_round_the_rest_of_the_path_waits():
    scene = ride_past(1).play(move(9), attack("Bo"), *IDLE, "Ee")
    scene.override("movement", mode="end").play(MISS)
    assert stops(scene, "ada") == [(3, 2), (9, 2)]
