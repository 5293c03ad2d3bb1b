"""What campaigns store and `play --json` prints must not depend on how the rules count."""

import pytest

from kampfrunde.trauma.live.fight import TraumaFight
from support.trauma import IDLE, WAIT, at, attack, battle_map, blue, fight, hit, move, red


def in_second_third():
    """Ada runs 7 m, three diagonals among them, and is about to roll her hit in phase 2."""
    runner, rules = red(weapons=["Sling"], **at(2, 8, "NE", 5)), {"movement": "thirds"}
    scene = fight(runner, blue(**at(9, 4)), map=battle_map(), rules=rules)
    return scene.play(move(7, "NE NE NE E"), attack("Bo"), *IDLE, "E")


def test_a_move_is_stored_in_compass_points_cells_and_metres():
    scene = in_second_third()
    path = ("NE", "NE", "NE", "E", "E", "E")
    assert scene["Ada"].this_round.move.model_dump() == {
        "speed": 7,
        "path": path,
        "heading": "E",
        "steps_taken": 3,
        "trail": (
            {"position": (3, 7), "metre": 0},
            {"position": (4, 6), "metre": 3},
            {"position": (5, 5), "metre": 4},
        ),
    }
    (declared,) = scene.told("move_declared")
    assert (declared.path, declared.to) == (path, (8, 5))


def test_a_stored_move_gives_back_the_same_moments():
    restored = TraumaFight(in_second_third().state).fighter("ada").move
    assert [time for time, _ in restored.trail] == [0, 3_000_000 * 3 // 7, 3_000_000 * 4 // 7]


def test_a_trail_is_forgotten_where_the_map_was_cut_from_under_it():
    scene = in_second_third().override("map", height=7).play("F")
    assert (scene.state.round, scene["Ada"].position) == (2, (8, 5))


@pytest.mark.parametrize(("amount", "line"), [(2, "7/20; all checks at -20."), (6, "11/20.")])
def test_healing_tells_the_penalty_that_is_left(amount, line):
    scene = fight().play(attack("Bo"), WAIT, "E", *hit(15))
    assert f"Bo: life {line}" in scene.override("heal", fighter="Bo", amount=amount).log()


@pytest.mark.parametrize(
    ("damage", "rolls", "line"), [("4", (), "(4) × 2"), ("1W6+1", (3,), "1W6: (3 + 1) × 2")]
)
def test_damage_keeps_dice_and_bonus_apart(damage, rolls, line):
    weapons = [{"name": "Blade", "damage": damage}]
    ada, bo = red(skills={"Blade": 60}), blue(skills={}, surprised=True)
    scene = fight(ada, bo, weapons=weapons).play(attack("Bo"), "E", "EE", *rolls)
    (told,) = scene.told("damage")
    assert (told.faces, told.bonus) == (sum(rolls), 4 - sum(rolls))
    assert f"{line} = 8 damage to Bo." in scene.log()


def test_a_declared_move_says_when_it_runs_into_something():
    scene = fight(red(**at(2, 2)), blue(**at(9, 2)), map=battle_map(obstacles=[[4, 2]]))
    line = "Ada (secretly): move to 3,2 at speed 3, and into an obstacle, heading E."
    assert line in scene.play(move(3)).log()
