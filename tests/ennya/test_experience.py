"""E20: experience."""

import pytest

from kampfrunde.core.model.questions import choice
from support.ennya import CHEST, DODGE, PARRY, SHIELD, attack, hedda, miss, ork, refused, scene


def offers(fight):
    told = fight.told("experience")
    return [(event.skill.de, event.sides) for event in told if event.outcome == "offered"]


@pytest.mark.parametrize(
    ("script", "attacker", "defender"),
    [
        ((PARRY, 1), {"Knife": 1}, {}),
        ((PARRY, 8, CHEST, 1), {"Knife": 1}, {}),
        ((PARRY, 7, 2, CHEST, 1), {}, {}),
        ((PARRY, 5, 8), {}, {"Sword": 1}),
        ((PARRY, 5, 1, CHEST, 1), {}, {"Sword": 1}),
        ((SHIELD, 5, 8), {}, {"Sword": 1}),
        ((DODGE, 5, 8), {}, {"Ausweichen": 1}),
        ((DODGE, 5, 1, CHEST, 1), {}, {"Ausweichen": 1}),
        ((DODGE, 5, 7), {}, {}),
        ((DODGE, 3, 2, 20, 10), {}, {}),
    ],
)
def test_e20_a_natural_1_or_top_face_earns_the_rolled_skill_a_point(script, attacker, defender):
    fight = scene(hedda("Knife"), ork("Sword", shield="Targe"), first_ready="at_once")
    fight.play(attack(), *script)
    assert (fight["Hedda"].experience, fight["Ork"].experience) == (attacker, defender)


def test_e20_a_total_that_reaches_the_top_earns_nothing():
    fight = scene(hedda("Knife", level="W8+1"), ork()).play(attack(), DODGE, 7, 2, CHEST, 1)
    assert fight["Hedda"].experience == {}


def test_e20_the_parrying_skill_learns_although_the_blow_disarms():
    fight = scene(hedda("Knife"), ork("Sword", parts={"right_arm": 1}), first_ready="at_once")
    assert fight.play(attack(), PARRY, 5, 1, 13, 1)["Ork"].experience == {"Sword": 1}


def test_e20_the_general_level_earns_nothing():
    fight = scene(hedda("Needle"), ork({"name": "Sword", "ha": 0}, shield="Targe"))
    assert fight.play(attack(), SHIELD, 5, 8)["Ork"].experience == {}


@pytest.mark.parametrize(
    ("level", "points", "offered"), [("W12", 38, []), ("W12", 39, [("Knife", 20)]), ("W30", 39, [])]
)
def test_e20_the_rise_is_offered_after_the_fight(level, points, offered):
    learner = hedda("Knife", skills={"Knife": level}, experience={"Knife": points})
    fight = scene(learner, ork("Cudgel")).play(attack(), DODGE, 1)
    assert offers(fight) == []
    assert offers(fight.play(choice("yield"))) == offered
    assert fight["Hedda"].skills["Knife"] == level


@pytest.mark.parametrize(
    ("sides", "risen"), [(4, 6), (6, 8), (8, 10), (10, 12), (12, 20), (20, 30)]
)
def test_e20_40_points_raise_a_skill_by_one_die(sides, risen):
    learner = hedda("Knife", skills={"Knife": f"W{sides}+1"}, experience={"Knife": 43})
    sheet = scene(learner, ork()).override("rise", fighter="Hedda", skill="Knife")["Hedda"]
    assert (sheet.skills, sheet.experience) == ({"Knife": f"W{risen}+1"}, {"Knife": 3})


def test_e20_untrained_skills_and_dodging_rise_from_the_general_level():
    fight = scene(hedda("Knife", experience={"Knife": 40, "Ausweichen": 40}), ork("Cudgel"))
    for skill in ("Knife", "dodge"):
        fight.override("rise", fighter="Hedda", skill=skill)
    fight.play(*miss(), *miss("Hedda"))
    first, second = fight.told("contest")
    assert (first.attack.sides, second.defence.sides, fight["Hedda"].level) == (10, 10, "W8")


@pytest.mark.parametrize(
    ("level", "points", "error"), [("W8", 39, "too_little_experience"), ("W30", 40, "top_level")]
)
def test_e20_no_rise_below_40_points_or_above_w30(level, points, error):
    fight = scene(hedda("Knife", level=level, experience={"Knife": points}), ork())
    with refused(f"error.{error}"):
        fight.override("rise", fighter="Hedda", skill="Knife")


@pytest.mark.parametrize("key", ["dodge", "skills.Ausweichen", "skills.dodge"])
def test_e20_the_gm_can_set_the_dodge_skill_by_any_of_its_names(key):
    fight = scene(hedda("Knife"), ork()).override("set", fighter="Ork", key=key, value="W20")
    assert fight.play(attack(), DODGE, 2).question.sides == 20
