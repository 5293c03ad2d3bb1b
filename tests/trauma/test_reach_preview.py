"""The outlook of an attack, held against what then happens."""

import random

import pytest

from kampfrunde.core.battlemap.reach_preview import InView
from kampfrunde.core.model.questions import Decision
from kampfrunde.trauma.movement.reach_preview import outlooks, plans
from support.fights import at_table
from support.trauma import THIRDS, WAIT, at, attack, battle_map, blue, fight, move, red, trauma

GRADES = {0: "EE", 1: "Ee", 2: "E", 3: "F"}


def ahead(snapshot, seen=None, known=None):
    everyone = [sheet.id for sheet in snapshot.fighters]
    knowledge = InView(seen or everyone, everyone if known is None else known)
    return outlooks(snapshot, knowledge, "ada", ["bo"])["bo"]


def declared(grid, seed):
    """Ada attacks Bo, in a crowd where all move at random. No two speeds tie, so no lot falls."""
    chance = random.Random(seed)
    cells = chance.sample([(x, y) for x in range(11, 17) for y in range(3, 8)], 14)
    places = [at(*cell, chance.choice(["E", "W", "NE", "SW"]), 3) for cell in cells]
    game = at_table(
        trauma(
            red(weapons=[chance.choice(["Blade", "Pike", "Sling"])], **places[0]),
            *(blue(name, **places[number]) for number, name in enumerate(["Bo", "Cy", "Di"], 1)),
            map=battle_map(grid, obstacles=cells[4:7], cover=cells[1:2] + cells[7:]),
            rules={"movement": "thirds" if seed % 5 else "end"},
        )
    )
    speeds = chance.sample(range(1, 6), 4)
    while isinstance(question := game.question, Decision):
        if question.purpose == "move":
            game.answer("move", speed=speeds.pop())
        elif question.fighter == "ada":
            game.answer("attack", target="bo")
        else:
            game.answer("wait")
    return game


def played(game, phase):
    """The modifier of Ada's attack in this phase, or None if the target is out of reach."""
    update = game.answer(GRADES[phase])
    if phase == 0:
        update = game.answer("early")
        game.undo()
    game.undo()
    strikes = [event for event in update.events if event.kind == "strike"]
    return strikes[0].position_modifier if strikes else None


@pytest.mark.parametrize("grid", ["hex", "square"])
def test_with_all_plans_known_the_outlook_is_what_happens(grid):
    seen, changing = set(), 0
    for seed in range(25):
        game = declared(grid, seed)
        foreseen = ahead(game.state)
        assert foreseen.assumed == []
        assert foreseen.phases == {phase: played(game, phase) for phase in GRADES}
        seen |= set(foreseen.phases.values())
        changing += len(set(foreseen.phases.values())) > 1
    assert seen >= {None, 0, -20}
    assert changing >= 5


def charge(*others):
    """Ada stands; Bo comes at 3 m a round, and has declared 6."""
    scene = fight(
        red(**at(2, 5)), blue(**at(7, 5, "W", 3)), *others, map=battle_map(), rules=THIRDS
    )
    return scene.play(move(0), attack("bo"), move(6), WAIT)


def test_an_unknown_plan_is_taken_to_keep_speed_and_heading():
    snapshot = charge().state
    assert ahead(snapshot).phases == {0: None, 1: None, 2: 0, 3: 0}
    guessed = ahead(snapshot, known=["ada"])
    assert guessed.phases == {0: None, 1: None, 2: None, 3: None}
    assert guessed.assumed == ["bo"]


def test_an_unseen_figure_is_in_nobodys_way():
    snapshot = charge(blue("Cy", **at(5, 5))).state
    assert ahead(snapshot).phases[3] is None
    assert ahead(snapshot, seen=["ada", "bo"]).phases[3] == 0


def test_a_plan_has_its_steps_in_thirds_and_its_target():
    found = plans(charge().state, InView(["ada", "bo"], ["ada", "bo"]))
    assert found["bo"].steps == [(6, 5, 1), (5, 5, 1), (4, 5, 2), (3, 5, 2), (2, 5, 3), (1, 5, 3)]
    assert (found["ada"].steps, found["ada"].target) == ([], "bo")


def test_in_mid_round_only_what_is_still_to_come_is_shown():
    snapshot = charge().play("E").state
    assert list(ahead(snapshot).phases) == [2, 3]
    assert plans(snapshot, InView(["ada", "bo"], ["bo"]))["bo"].steps == [(2, 5, 3), (1, 5, 3)]


def test_the_suggested_target_is_one_that_the_chosen_path_passes():
    scene = fight(
        red(**at(5, 5, "E", 3)),
        blue(**at(2, 5)),
        blue("Cy", **at(10, 6)),
        map=battle_map(),
        rules=THIRDS,
    )
    asked = scene.play(move(6)).question
    assert (asked.by_tactics.details["target"], asked.suggestion.details["target"]) == ("bo", "cy")


def test_an_opening_attack_comes_before_any_movement():
    scene = fight(
        red(weapons=["Sling"], **at(2, 5)),
        blue(**at(7, 5, "E", 9)),
        map=battle_map(),
        rules=THIRDS,
        ambush={"side": "Red", "opener": "Ada", "spotting": False},
    )
    outlook = ahead(scene.state)
    assert (scene.asked, outlook.phases, outlook.assumed) == (("ada", "opening"), {0: 0}, [])
