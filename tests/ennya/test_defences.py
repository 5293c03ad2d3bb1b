"""E5 to E7, E10: levels, which defences are open, and missiles."""

import pytest

from kampfrunde.core.model.questions import Choice, choice
from support.ennya import (
    CHEST,
    DODGE,
    HEAD,
    NO_DEFENCE,
    PARRY,
    SHIELD,
    attack,
    attacks,
    blow,
    hedda,
    jorin,
    miss,
    now,
    ork,
    part,
    refused,
    scene,
    troll,
    verdict,
    why_not,
)

LEVELS = {
    "schlecht": 4,
    "ungeschickt": 6,
    "durchschnittlich": 8,
    "talentiert": 10,
    "gut": 12,
    "erfahren": 20,
    "meisterlich": 30,
}
BROKEN_SWORD = {"name": "Sword", "ha": 0}


def attacked(attacker, defender, **switches):
    """The question after Hedda's attack in round 1, when both weapons are ready."""
    fight = scene(attacker, defender, first_ready="at_once", **switches)
    if fight.asked == ("ork", "turn"):
        fight.play(choice("hold"))
    return fight.play(attack())


@pytest.mark.parametrize(("name", "sides"), LEVELS.items())
def test_e5_a_level_is_a_die(name, sides):
    for level in (name, f"W{sides}"):
        fight = scene(hedda("Needle", skills={"Needle": level}), ork()).play(attack(), DODGE)
        assert (fight.question.count, fight.question.sides) == (1, sides)


@pytest.mark.parametrize("level", ["W7", "W100", "2W6", "great"])
def test_e5_there_are_no_other_levels(level):
    with refused("error.level"):
        scene(hedda(level=level), ork())


def test_e5_anything_untrained_uses_the_general_level():
    fight = scene(hedda("Needle", level="W12", skills={"Sword": "W20"}), ork(level="W6"))
    assert fight.play(attack(), DODGE).question.sides == 12
    assert fight.play(2).question.sides == 6


@pytest.mark.parametrize(
    ("skill", "dodge", "outcome"),
    [
        ("W8+2", "W8", "hit"),
        ("W8+1", "W8", "stopped"),
        ("W8+2", "W8+1", "stopped"),
        ("W8", "W8-2", "hit"),
    ],
)
def test_e5_bonuses_count_in_the_comparison(skill, dodge, outcome):
    fight = scene(hedda("Needle", skills={"Needle": skill}), ork(dodge=dodge))
    assert verdict(fight.play(attack(), DODGE, 4, 5)) == outcome


@pytest.mark.parametrize(("name", "value"), [("Hedda", 2), ("Ork", -2)])
def test_e5_modifiers_count_in_the_comparison(name, value):
    fight = scene(hedda("Needle"), ork()).override("modifier", fighter=name, value=value)
    assert verdict(fight.play(attack(), DODGE, 4, 5)) == "hit"


@pytest.mark.parametrize("as_modifier", [False, True])
@pytest.mark.parametrize(
    ("bonus", "dice", "outcome"),
    [(1, (7, 2), "hit"), (5, (1,), "fumble"), (-1, (2, 2), "stopped"), (-5, (8,), "critical")],
)
def test_e5_only_the_face_makes_a_critical_or_a_fumble(as_modifier, bonus, dice, outcome):
    fight = scene(hedda("Needle", level="W8" if as_modifier else f"W8{bonus:+d}"), ork())
    if as_modifier:
        fight.override("modifier", fighter="Hedda", value=bonus)
    assert verdict(fight.play(attack(), DODGE, *dice)) == outcome


def test_e5_a_bonus_does_not_give_the_defender_a_top_face():
    fight = scene(hedda("Needle", level="W20"), ork(dodge="W8+1"))
    assert verdict(fight.play(attack(), DODGE, 9, 7)) == "hit"


@pytest.mark.parametrize(
    ("defence", "sides", "ready_in"), [(PARRY, 12, 5), (SHIELD, 12, 1), (DODGE, 6, 1)]
)
def test_e6_each_defence_has_its_die_and_only_a_parry_spends_the_timer(defence, sides, ready_in):
    defender = ork("Sword", skills={"Sword": "W12"}, dodge="W6", shield="Targe")
    fight = attacked(hedda("Knife", skills={"Knife": "W20"}), defender)
    assert fight.play(defence).question.sides == 20
    assert (fight.play(2).question.fighter, fight.question.sides) == ("ork", sides)
    assert fight.play(3)["Ork"].ready_in == ready_in


def test_e6_a_weapon_that_is_not_ready_leaves_shield_and_dodge():
    fight = scene(hedda("Needle"), ork("Sword", shield="Targe")).play(attack())
    assert [why_not(fight, verb) for verb in ("parry", "shield", "dodge")] == [
        "not_ready",
        None,
        None,
    ]
    with refused("reason.not_ready"):
        fight.play(PARRY)


def test_e6_a_shield_parry_needs_a_shield():
    assert why_not(attacked(hedda("Knife"), ork("Sword")), "shield") == "no_shield"


@pytest.mark.parametrize("defence", [DODGE, SHIELD])
def test_e6_dodges_and_shield_parries_are_not_limited_in_number(defence):
    fight = scene(hedda("Needle", count=3), ork(shield="Targe"))
    fight.play(*(attack(), defence, 2, 3) * 3)
    contests = [(event.round, event.outcome) for event in fight.told("contest")]
    assert contests == [(1, "stopped")] * 3


def test_e6_a_weapon_parries_once_for_each_time_that_it_is_ready():
    fight = scene(hedda("Needle"), jorin("Knife"), ork("Sword"), first_ready="at_once")
    assert why_not(fight.play(attack(), PARRY, 2, 3, attack()), "parry") == "not_ready"


def test_e6_a_shield_without_a_usable_weapon_uses_the_general_level():
    defender = ork(BROKEN_SWORD, level="W6", skills={"Sword": "W20"}, shield="Targe")
    fight = scene(hedda("Needle"), defender).play(attack())
    assert why_not(fight, "parry") == "no_weapon"
    assert fight.play(SHIELD, 2).question.sides == 6


def test_e6_a_two_handed_weapon_leaves_no_hand_for_the_shield():
    assert why_not(attacked(hedda("Knife"), ork("Maul", shield="Targe")), "shield") == "shield_hand"


@pytest.mark.parametrize("switches", [{}, {"defence_declared": "before_roll"}])
def test_e6_the_defender_chooses_before_any_die_is_rolled(switches):
    fight = attacked(hedda("Knife"), ork("Sword"), **switches)
    assert (fight.asked, fight.question.topic) == (("ork", "defence"), "defence")
    assert fight.play(DODGE).asked == ("hedda", "attack")


def test_e6_after_roll_the_defender_sees_the_attack_roll():
    fight = attacked(hedda("Knife"), ork("Sword"), defence_declared="after_roll")
    assert fight.asked == ("hedda", "attack")
    assert fight.play(5).question.prompt.values["attack"].face == 5
    assert verdict(fight.play(PARRY, 5)) == "stopped"


def test_e6_after_roll_a_fumble_needs_no_choice():
    fight = attacked(hedda("Knife"), ork("Sword"), defence_declared="after_roll")
    assert now(fight.play(1)) == (1, "ork", "turn")


def test_e6_the_defender_may_choose_not_to_defend():
    fight = scene(hedda("Needle"), ork()).play(attack(), NO_DEFENCE, 2)
    assert (verdict(fight), fight.asked) == ("hit", ("hedda", "location"))


def test_e6_an_unconscious_target_has_no_defence():
    fight = scene(hedda("Needle"), ork(wounds={"head": 30}), troll()).play(attack(), 2)
    assert (verdict(fight), fight.asked) == ("hit", ("hedda", "location"))


def test_e6_an_unaware_target_has_no_defence_against_the_first_attack():
    fight = scene(hedda("Needle", count=2), ork(unaware=True)).play(attack(), 2, CHEST, 1)
    assert verdict(fight) == "hit"
    assert fight.play(attack()).asked == ("ork", "defence")


def test_e6_the_unaware_join_in_the_round_after_the_first_action():
    fight = scene(hedda("Cudgel"), ork(), troll("Needle", unaware=True))
    assert now(fight) == (3, "hedda", "turn")
    assert now(fight.play(*miss())) == (4, "troll", "turn")


def test_e7_a_long_sword_parries_a_dagger():
    fight = attacked(hedda("Dolch"), ork("Langschwert")).play(PARRY, 2, 3)
    assert verdict(fight) == "stopped"


def test_e7_a_dagger_does_not_parry_a_long_sword():
    fight = attacked(hedda("Langschwert"), ork("Dolch"))
    with refused("reason.class_too_low"):
        fight.play(PARRY)


@pytest.mark.parametrize(
    ("parrying", "stops"),
    [("Knife", {"Knife"}), ("Sword", {"Knife", "Sword"}), ("Maul", {"Knife", "Sword", "Maul"})],
)
def test_e7_a_weapon_parries_its_own_class_and_lower_ones(parrying, stops):
    for weapon in ("Knife", "Sword", "Maul"):
        expected = None if weapon in stops else "class_too_low"
        assert why_not(attacked(hedda(weapon), ork(parrying)), "parry") == expected


@pytest.mark.parametrize(("shield", "stops"), [("Lid", {"Knife"}), ("Targe", {"Knife", "Sword"})])
def test_e7_a_shield_goes_by_its_own_class(shield, stops):
    for weapon in ("Knife", "Sword", "Maul"):
        for held in ("Needle", "Beam"):
            expected = None if weapon in stops else "class_too_low"
            assert why_not(attacked(hedda(weapon), ork(held, shield=shield)), "shield") == expected


def test_e7_the_gm_may_allow_a_parry_of_a_higher_class():
    fight = attacked(hedda("Sword"), ork("Knife")).play(Choice(verb="parry", allow=True), 2, 3)
    assert (verdict(fight), len(fight.told("allowed"))) == ("stopped", 1)


def test_e10_a_missile_can_be_dodged_or_met_with_a_shield_but_not_parried():
    fight = attacked(hedda("Sling"), ork("Sword", shield="Targe"))
    reasons = [why_not(fight, verb) for verb in ("parry", "shield", "dodge")]
    assert reasons == ["parry_missile", None, None]


def test_e10_a_missile_weapon_cannot_parry():
    assert why_not(attacked(hedda("Needle"), ork("Sling")), "parry") == "parry_with_missile"


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [((1,), "fumble"), ((2, 3), "stopped"), ((3, 2, CHEST, 1), "hit"), ((8, CHEST, 1), "critical")],
)
def test_e10_a_shot_is_judged_like_a_blow_and_always_costs_a_missile(dice, outcome):
    fight = scene(hedda("Sling"), ork()).play(attack(), DODGE, *dice)
    assert (verdict(fight), fight["Hedda"].weapons[0].ammunition) == (outcome, 1)


def test_e10_a_shot_can_be_aimed():
    fight = scene(hedda("Sling"), ork()).play(attack(aim="head"), DODGE, 7, 2, 4)
    assert part(fight["Ork"], "head").life == 26


def test_e10_ak_is_the_time_between_shots():
    fight = scene(hedda("Sling"), ork()).play(*miss(), *blow(HEAD, 1))
    assert attacks(fight) == [(2, "hedda"), (4, "hedda")]


def test_e10_without_missiles_the_weapon_is_of_no_use():
    fight = scene(hedda({"name": "Sling", "ammunition": 1}), ork()).play(*miss())
    assert (now(fight), why_not(fight, "attack")) == ((3, "hedda", "turn"), "no_weapon")
    with refused("reason.no_ammunition"):
        fight.play(choice("draw", weapon="Sling"))
