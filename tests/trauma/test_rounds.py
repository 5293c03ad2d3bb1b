"""T2 and T6 to T8: the end of a fight, the sequence of a round, and the declarations."""

import itertools

import pytest

from kampfrunde.core.base.errors import IllegalAnswer, InputError
from kampfrunde.core.model.questions import choice
from support.fights import at_table
from support.trauma import (
    CONTINUE,
    DODGE,
    FLEE,
    IDLE,
    LOAD,
    MISS,
    PARRY,
    STAND,
    WAIT,
    YIELD,
    at,
    attack,
    battle_map,
    blue,
    checks,
    ending,
    fight,
    fighter,
    hit,
    move,
    outcomes,
    red,
    strikes,
    trauma,
    values,
    verbs,
)

A_MISS = (attack("Bo"), WAIT, "E", MISS)
ESCAPES = choice("escapes")


def player(name, sight, **keys):
    return red(name, player=True, attributes={"RA": 60, "SE": sight}, **keys)


def party():
    return fight(player("Ada", 70), player("Cy", 40), blue(), player("Di", 40), blue("Ed"))


def neighbours(**rules):
    return fight(red(**at(2, 2)), blue(**at(3, 2)), map=battle_map(), rules=rules)


def declarers(scene, in_round=1):
    return [event.fighter for event in scene.told("declared") if event.round == in_round]


def asked_in_turn(scene, *answers):
    asked = []
    for answer in answers:
        asked.append(scene.asked)
        scene.play(answer)
    return asked


@pytest.mark.parametrize(
    ("rules", "seconds"),
    [({}, [0, 1.5, 3]), ({"round_seconds": 1}, [0, 1, 2]), ({"round_seconds": 2}, [0, 2, 4])],
)
def test_t2_rounds_follow_each_other_and_count_seconds(rules, seconds):
    scene = fight(rules=rules).play(*A_MISS, *A_MISS)
    assert [event.seconds for event in scene.told("round_began")] == seconds
    assert scene.state.round == 3


@pytest.mark.parametrize("seconds", [0.9, 2.1])
def test_t2_a_round_lasts_one_to_two_seconds(seconds):
    with pytest.raises(InputError):
        fight(rules={"round_seconds": seconds})


def test_t2_the_last_side_standing_wins():
    scene = fight().play(attack("Bo"), WAIT, "E", *hit(20))
    assert (ending(scene), scene.asked) == (("Red", "victory"), None)


def test_t2_it_is_a_draw_if_nobody_can_fight():
    scene = fight().play(attack("Bo"), attack("Ada"), "E", "E", *hit(20), *hit(20))
    assert ending(scene) == (None, "nobody_left")


def test_t2_three_sides_fight_until_one_is_left():
    scene = fight(red(), blue(), fighter("Cy", "Green"))
    scene.play(attack("Bo"), WAIT, WAIT, "E", *hit(20))
    assert (scene.state.over, scene.state.round) == (False, 2)
    assert ending(scene.play(WAIT, attack("Ada"), "E", *hit(20))) == ("Green", "victory")


def test_t2_yielding_comes_before_any_roll():
    scene = fight().play(attack("Bo"), YIELD)
    assert (scene["Bo"].status, ending(scene)) == ("yielded", ("Red", "victory"))
    assert scene.told("check") == []


def test_t2_an_attack_on_someone_who_has_yielded_lapses():
    scene = fight(red(), blue(), blue("Cy")).play(attack("Bo"), YIELD, WAIT, "Ee", choice("lapse"))
    assert (outcomes(scene, "lapsed"), scene.state.round) == (["target_gone"], 2)


def test_t2_it_is_a_draw_if_all_yield():
    assert ending(fight().play(YIELD, YIELD)) == (None, "nobody_left")


def test_t2_a_fugitive_leaves_after_the_attacks_if_the_gm_agrees():
    scene = fight().play(attack("Bo"), FLEE, "F", *hit(5))
    assert (scene["Bo"].life, scene.asked) == (15, ("bo", "flight"))
    scene.play(ESCAPES)
    assert (scene["Bo"].status, ending(scene)) == ("fled", ("Red", "victory"))


def test_t2_a_fugitive_who_is_caught_stays_in_the_fight():
    scene = fight().play(WAIT, FLEE, choice("caught"))
    assert (scene["Bo"].status, scene.state.round) == ("fighting", 2)


def test_t2_it_is_a_draw_if_all_flee():
    assert ending(fight().play(FLEE, FLEE, ESCAPES, ESCAPES)) == (None, "nobody_left")


def test_t2_after_a_round_of_waiting_the_gm_may_call_a_draw():
    assert ending(fight().play(WAIT, WAIT, choice("end"))) == (None, "lull")
    assert fight().play(WAIT, WAIT, CONTINUE).asked == ("ada", "declaration")


def test_t2_a_round_with_movement_is_no_lull():
    assert neighbours().play(*IDLE, move(1), WAIT).asked == ("ada", "move")


def test_t2_a_fight_in_which_nobody_can_be_hurt_is_a_draw():
    scene = fight(red(armour=999), blue(armour=999))
    assert ending(scene.play(choice("end"))) == (None, "harmless")


def test_t6_declarations_then_initiative_then_attacks_then_movement():
    scene = neighbours().play(move(1, "N"), attack("Bo"), STAND, attack("Ada"))
    scene.play("E", "F", MISS, MISS)
    sequence = ("move_declared", "declared", "attack_order", "strike", "moved")
    kinds = [event.kind for event in scene.events if event.kind in sequence]
    assert tuple(kind for kind, _ in itertools.groupby(kinds)) == sequence


@pytest.mark.parametrize("rules", [{}, {"declarations": "merged"}])
def test_t6_merged_each_fighter_declares_both_at_once(rules):
    assert asked_in_turn(neighbours(**rules), STAND, WAIT, STAND, WAIT) == [
        ("ada", "move"),
        ("ada", "declaration"),
        ("bo", "move"),
        ("bo", "declaration"),
    ]


def test_t6_separate_declarations_without_a_map_have_no_movement():
    assert fight(rules={"declarations": "separate"}).asked == ("ada", "declaration")


def test_t7_kept_separate_all_movement_is_declared_first():
    scene = fight(
        player("Ada", 50, **at(2, 2)),
        blue(**at(3, 2)),
        map=battle_map(),
        rules={"declarations": "separate"},
    )
    assert asked_in_turn(scene, STAND, STAND, WAIT, WAIT) == [
        ("bo", "move"),
        ("ada", "move"),
        ("bo", "declaration"),
        ("ada", "declaration"),
    ]


def test_t7_the_gm_first_then_the_players_by_rising_sight_and_file_order():
    assert declarers(party().play(*[WAIT] * 5)) == ["bo", "ed", "cy", "di", "ada"]


def test_t7_an_overview_on_the_sheet_replaces_sight():
    scene = fight(player("Ada", 40), player("Cy", 70, overview=39), blue())
    assert declarers(scene.play(WAIT, WAIT, WAIT)) == ["bo", "cy", "ada"]


def test_t7_the_gm_changes_an_overview_in_the_middle_of_the_declarations():
    scene = party().play(WAIT, WAIT, WAIT).override("set", fighter="Ada", key="overview", value=10)
    scene.play(WAIT, WAIT, CONTINUE, *[WAIT] * 5)
    assert declarers(scene) == ["bo", "ed", "cy", "ada", "di"]
    assert declarers(scene, in_round=2) == ["bo", "ed", "ada", "cy", "di"]


def test_t7_the_gm_calls_on_someone_out_of_order_for_one_round():
    scene = party().play(WAIT, WAIT).override("call", fighter="Ada")
    scene.play(WAIT, WAIT, WAIT, CONTINUE, *[WAIT] * 5)
    assert declarers(scene) == ["bo", "ed", "ada", "cy", "di"]
    assert declarers(scene, in_round=2) == ["bo", "ed", "cy", "di", "ada"]


def test_t7_a_call_works_on_separate_movement_declarations():
    assert neighbours(declarations="separate").override("call", fighter="Bo").asked == (
        "bo",
        "move",
    )


def test_t7_a_call_keeps_the_move_of_someone_who_has_not_named_an_action_yet():
    game = at_table(trauma(red(**at(2, 2)), blue(**at(9, 2)), map=battle_map()))
    game.answer("move", speed=3)
    game.override("call", fighter="Bo")
    asked = []
    for answer in (STAND, WAIT, WAIT):
        asked.append((game.question.fighter, game.question.purpose))
        game.answer(answer)
    assert asked == [("bo", "move"), ("bo", "declaration"), ("ada", "declaration")]
    assert game.fighter("Ada").position == (5, 2)


def test_t7_the_gm_takes_over_from_the_tactics_and_declares_anew():
    fighters = red(player=True, **at(2, 2)), blue(**at(9, 2))
    game = at_table(trauma(*fighters, map=battle_map()), opponents="tactics")
    assert game.fighter("Bo").this_round.move.speed == 3
    game.seat("Bo", actions="person")
    game.override("call", fighter="Bo")
    for answer in (move(1, "N"), WAIT, *IDLE):
        game.answer(answer)
    assert (game.state.round, game.fighter("Bo").position) == (2, (9, 1))


def test_t7_a_new_combat_declaration_keeps_a_move_that_was_declared_separately():
    scene = fight(
        red(**at(2, 2)), blue(**at(9, 2)), map=battle_map(), rules={"declarations": "separate"}
    )
    scene.play(move(2), STAND, FLEE).override("call", fighter="Ada")
    assert scene.asked == ("ada", "declaration")
    assert (scene.play(WAIT, WAIT)["Ada"].position, scene["Ada"].status) == ((4, 2), "fighting")


@pytest.mark.parametrize(
    ("ada", "script"), [(red(surprised=True), ()), (red(), (attack("Bo"), WAIT))]
)
def test_t7_nobody_is_called_who_has_nothing_to_declare(ada, script):
    scene = fight(ada, blue()).play(*script)
    with pytest.raises(IllegalAnswer) as refusal:
        scene.override("call", fighter="Ada")
    assert refusal.value.message.key == "error.nothing_to_declare"


def test_t7_a_secret_declaration_becomes_known_only_by_being_carried_out():
    scene = fight(player("Ada", 50, **at(2, 2)), blue(**at(3, 2)), map=battle_map())
    scene.play(move(1), attack("Ada"), move(1, "N"), WAIT, "E", MISS)
    told = [(each.kind, each.audience) for each in scene.events if each.fighter == "bo"]
    assert told == [
        ("move_declared", "gm"),
        ("declared", "gm"),
        ("check", "gm"),
        ("strike", "all"),
        ("check", "gm"),
        ("no_hit", "all"),
        ("moved", "gm"),
    ]
    open_to_all = [e.kind for e in scene.events if (e.fighter, e.audience) == ("ada", "all")]
    assert open_to_all == ["move_declared", "declared"]


def test_t7_a_secret_attack_that_lapses_stays_secret():
    scene = fight(player("Ada", 50, **at(2, 2)), blue(**at(9, 2)), map=battle_map())
    scene.play(STAND, attack("Ada"), *IDLE, "E")
    assert {each.audience for each in scene.events if each.fighter == "bo"} == {"gm"}
    assert outcomes(scene, "lapsed") == ["out_of_reach"]


def test_t8_the_actions_on_offer():
    assert verbs(fight()) == {"attack", "draw", "load", "wait", "flee", "yield", "other"}


def test_t8_an_attack_names_weapon_manner_and_target():
    scene = fight(red(), blue(), blue("Cy"))
    scene.play(attack("Cy", weapon="Blade", manner="at the head", modifier=-15), WAIT, WAIT)
    (strike,) = scene.play("E", MISS).told("strike")
    assert (strike.weapon.en, strike.manner, strike.target) == ("Blade", "at the head", "cy")
    assert (values(scene, "initiative"), values(scene, "hit")) == ([50], [45])


def test_t8_another_weapon_takes_a_round_to_draw():
    scene = fight(red(weapons=["Blade", "Maul"]), blue())
    with pytest.raises(IllegalAnswer) as refusal:
        scene.play(attack("Bo", weapon="Maul"))
    assert refusal.value.message.key == "reason.not_drawn"
    scene.play(choice("draw", weapon="Maul"), WAIT, *A_MISS)
    assert [(each.round, each.weapon.en) for each in scene.told("strike")] == [(2, "Maul")]


def test_t8_while_drawing_the_old_weapon_parries():
    scene = fight(red(weapons=["Blade", "Maul"], skills={"Blade": 55, "Maul": 75}), blue())
    scene.play(choice("draw", weapon="Maul"), attack("Ada"), "F", "E", PARRY, "E")
    assert values(scene, "parry") == [55]


def test_t8_a_natural_weapon_needs_no_drawing():
    scene = fight(red(weapons=["Blade", "Claws"]), blue())
    scene.play(attack("Bo", weapon="Claws"), WAIT, "E", MISS)
    assert (strikes(scene), scene["Ada"].in_hand) == ([(2, "ada")], 1)


@pytest.mark.parametrize(
    ("action", "initiative"),
    [
        (choice("draw", weapon="Blade"), ()),
        (LOAD, ()),
        (WAIT, ()),
        (FLEE, ()),
        (choice("other", text="bars the door"), ("F",)),
    ],
)
def test_t8_no_action_prevents_a_defence(action, initiative):
    scene = fight(red(weapons=[{"name": "Arbalest", "loaded": False}, "Blade"]), blue())
    scene.play(action, attack("Ada"), *initiative, "Ee", "E", DODGE, "E")
    assert outcomes(scene, "no_hit") == ["warded_off"]


def test_t8_the_gm_settles_any_other_action():
    scene = fight().play(choice("other", text="topples the shelf", target="Bo"), WAIT, "E")
    assert scene.asked == ("ada", "settle")
    scene.play(choice("wound", damage=4))
    assert (scene["Bo"].life, checks(scene, "hit")) == (16, [])


def test_t8_a_settled_action_may_just_be_noted():
    scene = fight().play(choice("other", text="shouts"), WAIT, "E", choice("done", note="echo"))
    assert [event.manner for event in scene.told("acted")] == ["shouts"]
    assert "GM: echo" in scene.log()
