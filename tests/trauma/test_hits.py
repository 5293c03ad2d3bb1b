"""T15 to T18: the GM's powers, the hit roll, defence and wounds."""

from fractions import Fraction

import pytest

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.model.questions import choice
from kampfrunde.trauma.engine.odds import TraumaStudy
from support.fights import at_table
from support.trauma import (
    DODGE,
    IDLE,
    MISS,
    PARRY,
    STAND,
    TWICE,
    UNDEFENDED,
    WAIT,
    WEAPONS,
    at,
    attack,
    battle_map,
    blue,
    ending,
    fight,
    hit,
    move,
    outcomes,
    red,
    strikes,
    trauma,
    values,
    verbs,
)

GM = {"resolution": "gm"}
ADA_ATTACKS = (attack("Bo"), WAIT, "E")
EXCHANGE = (attack("Bo"), attack("Ada"), "E", "F", MISS, "E", PARRY, "E")


def allowed(answer):
    return answer.model_copy(update={"allow": True})


def two_on_one(*initiative):
    return fight(red(), red("Cy"), blue()).play(attack("Bo"), attack("Bo"), WAIT, *initiative)


def test_t15_the_gm_sets_a_value_on_a_sheet():
    scene = fight().override("set", fighter="Ada", key="attributes.RA", value=80)
    scene.override("set", fighter="Ada", key="skills.Blade", value=33).play(*ADA_ATTACKS, MISS)
    assert (values(scene, "initiative"), values(scene, "hit")) == ([70], [33])


def test_t15_setting_life_fells_a_fighter_or_brings_one_back():
    scene = fight(red(), blue(), blue("Cy")).override("set", fighter="Bo", key="life", value=0)
    assert scene["Bo"].status == "down"
    scene.override("set", fighter="Bo", key="life", value=5)
    assert scene.play(WAIT).asked == ("bo", "declaration")


def test_t15_the_gm_changes_a_switch_during_the_fight():
    scene = fight().override("set", key="rules.resolution", value="gm")
    assert scene.play(*ADA_ATTACKS, "E").asked == ("ada", "outcome")


def test_t15_the_gm_opens_a_door():
    door = battle_map(doors=[{"bounds": [[3, 2], [3, 3]]}])
    scene = fight(red(**at(2, 2)), blue(**at(3, 2)), map=door)
    scene.override("set", key="map.doors.1.closed", value=False)
    assert scene.play(STAND, attack("Bo"), *IDLE, "E").asked == ("ada", "hit")


def test_t15_a_modifier_lasts_its_rounds_including_the_current_one():
    scene = fight().override("modifier", fighter="Ada", value=-15, rounds=2)
    assert values(scene.play(*(*ADA_ATTACKS, MISS) * 3), "hit") == [45, 45, 60]


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        ("all", (55, 65, 65, 3)),
        ("initiative", (55, 60, 60, 3)),
        ("attack", (50, 65, 60, 3)),
        ("defence", (50, 60, 65, 3)),
        ("damage", (50, 60, 60, 8)),
    ],
)
def test_t15_a_modifier_applies_to_its_scope(scope, expected):
    scene = fight().override("modifier", fighter="Ada", value=5, applies=scope)
    scene.play(attack("Bo"), attack("Ada"), "E", "F", *hit(3), "E", PARRY, "E")
    rolled = [values(scene, purpose)[0] for purpose in ("initiative", "hit", "parry")]
    assert (*rolled, 20 - scene["Bo"].life) == expected


def test_t15_the_gm_allows_an_attack_with_an_empty_weapon():
    scene = fight(red(weapons=[{"name": "Arbalest", "loaded": False}]), blue())
    scene.play(allowed(attack("Bo")), WAIT, "E", MISS)
    assert strikes(scene) == [(2, "ada")]
    assert [event.reason.key for event in scene.told("allowed")] == ["reason.not_loaded"]


def test_t15_the_gm_allows_a_move_beyond_the_limits():
    scene = fight(red(**at(2, 2)), blue(**at(20, 9)), map=battle_map())
    assert scene.play(allowed(move(8)), WAIT, *IDLE)["Ada"].position == (10, 2)
    assert [event.reason.key for event in scene.told("allowed")] == ["reason.speed"]


def test_t15_the_gm_allows_a_parry_against_a_missile():
    scene = fight(red(weapons=["Sling"]), blue()).play(*ADA_ATTACKS, "E", allowed(PARRY), 60)
    assert outcomes(scene, "no_hit") == ["warded_off"]


def test_t16_the_hit_roll_is_against_the_skill_of_the_weapon():
    weapons = [*WEAPONS, {"name": "Heirloom", "skill": "Maul", "damage": "1W6"}]
    ada = red(weapons=["Heirloom"], skills={"Blade": 90, "Maul": 45})
    assert fight(ada, blue(), weapons=weapons).play(*ADA_ATTACKS, 45).asked == ("bo", "ward")
    missed = fight(ada, blue(), weapons=weapons).play(*ADA_ATTACKS, 46)
    assert outcomes(missed, "no_hit") == ["missed"]


@pytest.mark.parametrize("rules", [{}, GM])
@pytest.mark.parametrize("grade", ["F", "FF"])
def test_t16_nothing_follows_a_failed_hit_roll(rules, grade):
    scene = fight(rules=rules).play(*ADA_ATTACKS, grade)
    assert (scene.state.round, scene["Ada"].life, scene["Bo"].life) == (2, 20, 20)


@pytest.mark.parametrize(
    ("rules", "asked"),
    [({}, ("bo", "ward")), ({"resolution": "house"}, ("bo", "ward")), (GM, ("ada", "outcome"))],
)
def test_t16_switch_resolution(rules, asked):
    assert fight(rules=rules).play(*ADA_ATTACKS, "E").asked == asked


@pytest.mark.parametrize(
    ("verb", "status"),
    [("warded", "fighting"), ("wound", "fighting"), ("down", "down"), ("dead", "dead")],
)
def test_t16_the_gm_gives_the_outcome_and_no_other_die_is_rolled(verb, status):
    scene = fight(rules=GM).play(*ADA_ATTACKS, "EE")
    assert (scene.question.topic, verbs(scene)) == ("ruling", {"warded", "wound", "down", "dead"})
    scene.play(choice(verb))
    assert (scene["Bo"].status, scene["Bo"].life) == (status, 20)
    assert [each.purpose for each in scene.told("check")] == ["initiative", "hit"]


def test_t16_a_ruled_wound_has_a_note_and_a_modifier_from_the_end_of_the_phase():
    scene = fight(rules=GM).play(attack("Bo"), attack("Ada"), "E", "E", "E")
    scene.play(choice("wound", modifier=-15, note="cut arm"), MISS)
    scene.play(WAIT, attack("Ada"), "E", MISS)
    assert [(each.value, each.note.en) for each in scene["Bo"].modifiers] == [(-15, "cut arm")]
    assert (values(scene, "hit"), values(scene, "initiative")) == ([60, 60, 45], [50, 50, 35])


def test_t16_a_ruled_outcome_does_not_prevent_a_blow_in_the_same_phase():
    scene = fight(rules=GM).play(attack("Bo"), attack("Ada"), "E", "E")
    assert ending(scene.play("E", choice("dead"), "E", choice("down"))) == (None, "nobody_left")


def test_t16_ruled_damage_meets_neither_armour_nor_doubling_nor_the_house_penalty():
    scene = fight(red(), blue(armour=5), rules=GM)
    scene.play(attack("Bo"), attack("Ada"), "E", "F", "EE", choice("wound", damage=15), MISS)
    assert (scene["Bo"].life, values(scene, "hit")) == (5, [60, 60])


def test_t16_automatic_play_uses_the_house_rules():
    played = [at_table(trauma(red(), blue(), rules=rules)) for rules in (GM, {})]
    for game in played:
        game.play()
    assert played[0].events == played[1].events
    assert any(event.kind == "damage" for event in played[0].events)


def test_t17_a_parry_uses_the_weapon_in_hand_and_a_dodge_its_own_value():
    bo = blue(weapons=["Maul", "Blade"], skills={"Maul": 35, "Blade": 80}, dodge=45)
    scene = fight(red(), bo).play(*ADA_ATTACKS, "E", PARRY, 35, *ADA_ATTACKS, "E", DODGE, 45)
    assert (values(scene, "parry"), values(scene, "dodge")) == ([35], [45])
    assert outcomes(scene, "no_hit") == ["warded_off"] * 2


@pytest.mark.parametrize("defence", [PARRY, DODGE])
@pytest.mark.parametrize(
    ("hit_grade", "enough"), [("E", {"E", "Ee", "EE"}), ("Ee", {"Ee", "EE"}), ("EE", {"EE"})]
)
def test_t17_a_defence_needs_at_least_the_grade_of_the_hit(defence, hit_grade, enough):
    for grade in ("EE", "Ee", "E", "F", "FF"):
        scene = fight().play(*ADA_ATTACKS, hit_grade, defence, grade)
        assert scene.asked == ("ada", "declaration" if grade in enough else "damage")


@pytest.mark.parametrize(
    ("attacking", "defending", "reason"),
    [("Sling", "Blade", "reason.parry_missile"), ("Blade", "Sling", "reason.parry_with_missile")],
)
def test_t17_a_parry_needs_melee_weapons_on_both_sides(attacking, defending, reason):
    scene = fight(red(weapons=[attacking]), blue(weapons=[defending])).play(*ADA_ATTACKS, "E")
    with pytest.raises(IllegalAnswer) as refusal:
        scene.play(PARRY)
    assert refusal.value.message.key == reason
    assert outcomes(scene.play(DODGE, "E"), "no_hit") == ["warded_off"]


def test_t17_a_natural_weapon_can_parry():
    scene = fight(red(), blue(weapons=["Claws"])).play(*ADA_ATTACKS, "E", PARRY, 60)
    assert outcomes(scene, "no_hit") == ["warded_off"]


@pytest.mark.parametrize("defence", [(PARRY, "E"), (DODGE, "F", 1)])
def test_t17_one_defence_per_phase_whether_or_not_it_works(defence):
    assert two_on_one("E", "E").play("E", *defence, "E").asked == ("cy", "damage")


@pytest.mark.parametrize("first_attack", [(MISS,), ("E", UNDEFENDED, 1)])
def test_t17_a_miss_or_an_undefended_hit_leaves_the_defence_unspent(first_attack):
    assert two_on_one("E", "E").play(*first_attack, "E").asked == ("bo", "ward")


def test_t17_each_phase_brings_a_new_defence():
    scene = fight().play(attack("Bo"), WAIT, "EE", TWICE, "E", PARRY, "E", "E", PARRY, "E")
    assert outcomes(scene, "no_hit") == ["warded_off"] * 2


def test_t17_attacks_of_one_phase_go_by_the_file_and_not_by_the_roll():
    assert strikes(two_on_one(50, 26).play(MISS, MISS)) == [(2, "ada"), (2, "cy")]


def test_t17_the_surprised_do_not_defend():
    assert fight(red(), blue(surprised=True)).play(attack("Bo"), "E", "E").asked == (
        "ada",
        "damage",
    )


@pytest.mark.parametrize(
    ("grade", "faces", "armour", "lost"),
    [
        ("E", 7, 0, 10),
        ("Ee", 7, 4, 6),
        ("EE", 7, 4, 16),
        ("E", 2, 5, 0),
        ("E", 2, 9, 0),
        ("EE", 2, 9, 1),
    ],
)
def test_t18_damage_is_doubled_with_its_bonus_on_ee_before_armour(grade, faces, armour, lost):
    scene = fight(red(weapons=["Maul"]), blue(armour=armour))
    assert scene.play(*ADA_ATTACKS, *hit(faces, grade))["Bo"].life == 20 - lost


@pytest.mark.parametrize(
    ("life", "wounds", "penalty"), [(20, 9, 0), (20, 10, 20), (15, 7, 0), (15, 8, 20), (20, 19, 20)]
)
def test_t18_at_half_of_the_life_points_all_checks_suffer(life, wounds, penalty):
    scene = fight(red(life=life, wounds=wounds), blue()).play(*EXCHANGE)
    scene.play(WAIT, attack("Ada"), "E", "E", DODGE, "E")
    rolled = [values(scene, purpose)[0] for purpose in ("initiative", "hit", "parry", "dodge")]
    assert rolled == [value - penalty for value in (50, 60, 60, 40)]


def test_t18_the_penalty_holds_for_hiding_and_spotting_too():
    scene = fight(red(wounds=10), blue(wounds=10), ambush={"side": "Blue"}).play("E", "E")
    assert (values(scene, "hide"), values(scene, "sight")) == ([0], [30])


@pytest.mark.parametrize(
    ("damage", "status"), [(7, "fighting"), (8, "down"), (15, "down"), (16, "dead"), (20, "dead")]
)
def test_t18_down_at_0_and_dead_at_minus_the_full_amount(damage, status):
    assert fight(red(), blue(life=8)).play(*ADA_ATTACKS, *hit(damage))["Bo"].status == status


def test_t16_the_odds_in_play_use_no_house_rule_where_the_gm_resolves_hits():
    snapshot = fight(red(wounds=15), blue(wounds=19), rules={"resolution": "gm"}).state
    assert TraumaStudy(snapshot, "ada", "bo").hit_and_knock_out("parry", None) == (
        Fraction(3, 5),
        0,
    )
