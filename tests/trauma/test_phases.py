"""T9 to T11: initiative, what happens within a phase, and loading."""

import pytest

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.model.questions import choice
from support.fights import at_table
from support.trauma import (
    EARLY,
    FLEE,
    IDLE,
    LOAD,
    MISS,
    STAND,
    TWICE,
    WAIT,
    WEAPONS,
    at,
    attack,
    battle_map,
    blue,
    checks,
    ending,
    fight,
    hit,
    outcomes,
    red,
    refusal,
    strikes,
    trauma,
    values,
    verbs,
)

LAPSE = choice("lapse")
OTHER = choice("other", text="cuts the rope")
EMPTY = {"name": "Arbalest", "loaded": False}


def target_felled_first(weapon="Blade"):
    """Ada fells Bo in phase 1; Cy's attack on Bo is due in phase 2, and Di still stands."""
    scene = fight(red(), red("Cy", weapons=[weapon]), blue(), blue("Di"))
    return scene.play(attack("Bo"), attack("Bo"), WAIT, WAIT, "Ee", "E", *hit(20))


@pytest.mark.parametrize(
    ("weapon", "value"), [("Claws", 60), ("Blade", 50), ("Arbalest", 40), ("Maul", 30)]
)
def test_t9_initiative_is_reaction_less_the_delay(weapon, value):
    scene = fight(red(weapons=[weapon]), blue()).play(attack("Bo"), WAIT, 50)
    assert values(scene, "initiative") == [value]


def test_t9_the_delay_is_that_of_the_declared_weapon():
    scene = fight(red(weapons=["Maul", "Claws"]), blue())
    assert values(scene.play(attack("Bo", weapon="Claws"), WAIT, 50), "initiative") == [60]


def test_t9_a_natural_weapon_cannot_be_given_a_delay():
    with pytest.raises(InputError) as error:
        fight(weapons=[*WEAPONS, {"name": "Tusk", "natural": True, "delay": 5, "damage": "1W6"}])
    assert error.value.message.key == "error.natural_delay"


@pytest.mark.parametrize(
    ("answers", "phases"),
    [
        ((5, TWICE), [1, 3]),
        ((5, EARLY), [0]),
        ((6,), [1]),
        ((25,), [1]),
        ((26,), [2]),
        ((50,), [2]),
        ((51,), [3]),
        ((95,), [3]),
        ((96,), []),
    ],
)
def test_t9_initiative_table(answers, phases):
    scene = fight().play(attack("Bo"), WAIT, *answers, *[MISS] * len(phases))
    assert strikes(scene) == [(phase, "ada") for phase in phases]
    assert scene.state.round == 2


def test_t9_phases_outrank_the_order_of_the_file():
    scene = fight(red(), red("Cy"), blue(), blue("Di"))
    scene.play(attack("Bo"), attack("Bo"), attack("Ada"), attack("Ada"))
    scene.play("F", "E", "Ee", "EE", EARLY, *[MISS] * 4)
    assert strikes(scene) == [(0, "di"), (1, "bo"), (2, "cy"), (3, "ada")]


def test_t9_the_choice_on_ee_comes_after_everyone_has_rolled():
    scene = fight().play(attack("Bo"), attack("Ada"), "EE")
    assert scene.asked == ("bo", "initiative")
    assert (scene.play("E").asked, verbs(scene)) == (("ada", "phases"), {"twice", "early"})


def test_t9_a_special_failure_still_allows_a_defence():
    assert fight().play(attack("Bo"), attack("Ada"), "FF", "E", "E").asked == ("ada", "ward")


def test_t9_initiative_is_rolled_anew_each_round():
    scene = fight().play(attack("Bo"), WAIT, "Ee", MISS, attack("Bo"), WAIT, "F", MISS)
    assert strikes(scene) == [(1, "ada"), (3, "ada")]


@pytest.mark.parametrize(
    ("answers", "phase"),
    [(("EE", EARLY), 0), (("EE", choice("later")), 1), (("Ee",), 1), (("E",), 2), (("F",), 3)],
)
def test_t9_a_settled_action_has_no_delay_and_happens_once(answers, phase):
    scene = fight(red(weapons=["Maul"]), blue()).play(OTHER, WAIT, *answers)
    assert (values(scene, "initiative"), scene.state.phase) == ([60], phase)
    assert scene.play(choice("done")).state.round == 2


def test_t9_a_settled_action_is_lost_on_a_special_failure():
    scene = fight().play(OTHER, WAIT, "FF")
    assert (scene.told("acted"), scene.state.round) == ([], 2)


@pytest.mark.parametrize("action", [LOAD, choice("draw", weapon="Blade"), WAIT, FLEE])
def test_t9_whole_round_actions_roll_nothing(action):
    scene = fight(red(weapons=[EMPTY, "Blade"]), blue()).play(action, attack("Ada"), "E", MISS)
    assert [check.fighter for check in checks(scene, "initiative")] == ["bo"]


def test_t9_a_played_fight_takes_the_initiative_rolls_in_any_order():
    game = at_table(trauma(red(), blue()))
    game.answer("attack", target="Bo")
    game.answer("attack", target="Ada")
    ada, bo = game.questions
    game.answer("Ee", question=bo)
    game.answer(51, question=ada)
    assert (game.question.fighter, game.question.purpose) == ("bo", "hit")
    assert game.fighter("Ada").this_round.phases == (3,)


def test_t10_an_earlier_phase_prevents_a_blow():
    scene = fight(red(), blue(), blue("Cy"))
    scene.play(attack("Bo"), attack("Ada"), WAIT, "Ee", "E", *hit(20))
    assert (strikes(scene), scene.state.round) == ([(1, "ada")], 2)


def test_t10_the_same_phase_does_not_prevent_a_blow():
    scene = fight().play(attack("Bo"), attack("Ada"), "E", "E", *hit(20))
    assert (scene["Bo"].life, scene.asked) == (20, ("bo", "hit"))
    scene.play(*hit(7))
    assert (scene["Ada"].life, scene["Bo"].life, ending(scene)) == (13, 0, ("Red", "victory"))


@pytest.mark.parametrize(("initiative", "value"), [("E", 60), ("F", 40)])
def test_t10_a_wound_hinders_only_from_the_next_phase(initiative, value):
    scene = fight().play(attack("Bo"), attack("Ada"), "E", initiative, *hit(10), MISS)
    assert values(scene, "hit") == [60, value]


def test_t10_wounds_of_one_phase_add_up_even_on_a_doomed_target():
    scene = fight(red(), red("Cy"), blue())
    scene.play(attack("Bo"), attack("Bo"), WAIT, "E", "E", *hit(20), *hit(20))
    assert (scene["Bo"].life, scene["Bo"].status) == (-20, "dead")


def test_t10_an_attack_on_a_target_that_is_down_lapses():
    scene = target_felled_first()
    assert (scene.asked, scene.question.topic) == (("cy", "target_gone"), "ruling")
    scene.play(LAPSE)
    assert (outcomes(scene, "lapsed"), strikes(scene)) == (["target_gone"], [(1, "ada")])


def test_t10_the_gm_may_allow_a_new_target():
    scene = target_felled_first().play(choice("retarget", target="Di"), *hit(6))
    assert (scene["Di"].life, scene.told("lapsed")) == (14, [])


def test_t10_the_second_attack_of_an_ee_lapses_too():
    scene = fight(red(), blue(), blue("Cy"))
    scene.play(attack("Bo"), WAIT, WAIT, "EE", TWICE, *hit(20), LAPSE)
    assert (strikes(scene), outcomes(scene, "lapsed")) == ([(1, "ada")], ["target_gone"])


def test_t10_automatic_play_allows_no_new_target():
    sure = {"attributes": {"RA": 5000, "SE": 50}, "skills": {"Blade": 5000}}
    game = at_table(trauma(red(**sure), blue(life=1, count=6)))
    game.play()
    declared = {
        (each.round, each.fighter, each.target) for each in game.events if each.kind == "declared"
    }
    struck = {
        (each.round, each.fighter, each.target) for each in game.events if each.kind == "strike"
    }
    assert struck <= declared
    assert any(each.kind == "lapsed" and each.fighter == "ada" for each in game.events)


def test_t10_an_attack_out_of_reach_lapses_unasked_if_no_enemy_is_near():
    scene = fight(red(**at(2, 2)), blue(**at(4, 2)), map=battle_map())
    scene.play(STAND, attack("Bo"), *IDLE, "E")
    assert (outcomes(scene, "lapsed"), scene.state.round) == (["out_of_reach"], 2)


def test_t10_a_new_target_must_be_within_reach():
    scene = fight(red(**at(2, 2)), blue(**at(4, 2)), blue("Cy", **at(2, 3)), map=battle_map())
    scene.play(STAND, attack("Bo"), *IDLE, *IDLE, "E")
    assert refusal(scene, choice("retarget", target="Bo")) == "reason.out_of_reach"
    assert scene.play(choice("retarget", target="Cy"), *hit(3))["Cy"].life == 17


def test_t10_a_lapsed_shot_stays_loaded():
    assert target_felled_first("Arbalest").play(LAPSE)["Cy"].weapons[0].loaded


@pytest.mark.parametrize("keys", [{"delay": "(2) -20"}, {"load": 2, "delay": 20}])
def test_t11_the_load_time_stands_in_brackets_before_the_delay(keys):
    weapons = [*WEAPONS, {"name": "Bolter", "damage": "1W6", "range": 9, **keys}]
    weapon = fight(red(weapons=["Bolter"]), blue(), weapons=weapons)["Ada"].weapons[0]
    assert (weapon.load, weapon.delay, weapon.loaded) == (2, 20, True)


def test_t11_a_shot_empties_the_weapon_and_loading_takes_its_rounds():
    scene = fight(red(weapons=["Arbalest"]), blue()).play(attack("Bo"), WAIT, "E", MISS)
    for _ in range(2):
        assert refusal(scene, attack("Bo")) == "reason.not_loaded"
        scene.play(LOAD, WAIT)
    scene.play(attack("Bo"), WAIT, "E", MISS)
    assert [event.round for event in scene.told("strike")] == [1, 4]


def test_t11_a_sheet_may_start_unloaded():
    assert refusal(fight(red(weapons=[EMPTY]), blue()), attack("Bo")) == "reason.not_loaded"


@pytest.mark.parametrize("weapon", ["Arbalest", "Blade", "Sling"])
def test_t11_only_an_empty_weapon_is_loaded(weapon):
    assert refusal(fight(red(weapons=[weapon]), blue()), LOAD) == "reason.nothing_to_load"


@pytest.mark.parametrize(("decision", "phase"), [(EARLY, 0), (choice("later"), 1)])
def test_t11_one_load_gives_one_shot_even_on_ee(decision, phase):
    scene = fight(red(weapons=["Arbalest"]), blue()).play(attack("Bo"), WAIT, "EE", decision, MISS)
    assert (strikes(scene), scene.state.round) == ([(phase, "ada")], 2)


def test_t11_a_weapon_without_a_load_time_shoots_twice_on_ee():
    scene = fight(red(weapons=["Sling"]), blue()).play(attack("Bo"), WAIT, "EE", TWICE, MISS, MISS)
    assert strikes(scene) == [(1, "ada"), (3, "ada")]


def test_t11_wounds_do_not_interrupt_loading():
    scene = fight(red(weapons=[EMPTY]), blue())
    scene.play(LOAD, attack("Ada"), "E", *hit(6), LOAD, attack("Ada"), "E", *hit(6))
    assert (scene["Ada"].life, scene["Ada"].weapons[0].loaded) == (8, True)


def test_t11_only_rounds_spent_loading_count_and_a_pause_loses_none():
    scene = fight(red(weapons=[EMPTY]), blue()).play(LOAD, WAIT, WAIT, attack("Ada"), "FF")
    assert not scene["Ada"].weapons[0].loaded
    assert scene.play(LOAD, WAIT)["Ada"].weapons[0].loaded


def test_t11_counted_ammunition_runs_out():
    scene = fight(red(weapons=[{"name": "Sling", "ammunition": 3}]), blue())
    scene.play(
        attack("Bo"), WAIT, "EE", TWICE, MISS, MISS, attack("Bo"), WAIT, "EE", choice("later"), MISS
    )
    assert (len(strikes(scene)), scene["Ada"].weapons[0].ammunition) == (3, 0)
    assert refusal(scene, attack("Bo")) == "reason.no_ammunition"
