"""E16 and E17: disabled parts, unconsciousness, the death clock and care."""

import pytest

from kampfrunde.core.model.questions import choice
from support.ennya import (
    CHEST,
    DODGE,
    HEAD,
    LEFT_LEG,
    RIGHT_ARM,
    attack,
    blow,
    hedda,
    miss,
    now,
    ork,
    part,
    refused,
    scene,
    troll,
    verdict,
    why_not,
    wound,
)

DAY = 24 * 60


def test_e16_wounds_give_no_penalty():
    wounds = {"total": 99, "right_arm": 29, "head": 29, "left_leg": 39}
    fight = scene(hedda("Needle", wounds=wounds), ork()).play(attack(), DODGE, 3, 2)
    assert (verdict(fight), fight.told("contest")[0].attack.total) == ("hit", 3)


def test_e16_the_gm_may_impose_a_penalty():
    fight = scene(hedda("Needle"), ork()).override("modifier", fighter="Hedda", value=-1)
    assert verdict(fight.play(attack(), DODGE, 3, 2)) == "stopped"


@pytest.mark.parametrize(
    ("location", "keys"),
    [
        (HEAD, {"parts": {"head": 5}}),
        (CHEST, {"parts": {"chest": 5}}),
        (LEFT_LEG, {"wounds": {"total": 95}}),
    ],
)
def test_e16_head_chest_or_total_at_0_means_unconsciousness(location, keys):
    fight = scene(hedda("Needle"), ork(**keys)).play(*blow(location, 4))
    assert fight["Ork"].status == "fighting"
    assert fight.play(*blow(location, 1))["Ork"].status == "down"


@pytest.mark.parametrize(
    ("weapon", "left_handed", "arm", "parry", "shield"),
    [
        ("Sword", False, "right_arm", "no_weapon", None),
        ("Sword", False, "left_arm", None, "shield_arm"),
        ("Sword", True, "left_arm", "no_weapon", None),
        ("Sword", True, "right_arm", None, "shield_arm"),
        ("Maul", False, "right_arm", "no_weapon", None),
        ("Maul", False, "left_arm", "no_weapon", "shield_arm"),
    ],
)
def test_e16_what_a_disabled_arm_holds_cannot_be_used(weapon, left_handed, arm, parry, shield):
    defender = ork(weapon, shield="Targe", left_handed=left_handed)
    fight = wound(scene(hedda("Needle"), defender, first_ready="at_once"), "Ork", 30, arm)
    fight.play(attack())
    assert (why_not(fight, "parry"), why_not(fight, "shield"), why_not(fight, "dodge")) == (
        parry,
        shield,
        None,
    )


def test_e16_changing_hands_counts_as_drawing():
    fight = scene(hedda("Maul"), ork("Sword", parts={"right_arm": 5}, shield="Targe"))
    fight.play(choice("hold"), *blow(RIGHT_ARM, 5))
    assert (now(fight), why_not(fight, "attack")) == ((7, "ork", "turn"), "no_weapon")
    fight.play(choice("draw", weapon="Sword"))
    assert (now(fight), why_not(fight, "attack")) == ((11, "ork", "turn"), None)


def test_e16_a_hand_that_has_taken_the_weapon_cannot_use_the_shield():
    fight = scene(hedda("Knife"), ork("Sword", shield="Targe", wounds={"right_arm": 30}))
    assert why_not(fight.play(choice("draw", weapon="Sword"), attack()), "shield") == "shield_hand"


def test_e16_a_two_handed_weapon_cannot_change_hands():
    fight = scene(hedda("Maul", wounds={"left_arm": 30}), ork())
    with refused("reason.no_limb"):
        fight.play(choice("draw", weapon="Maul"))


@pytest.mark.parametrize("leg", ["left_leg", "right_leg"])
def test_e16_someone_who_cannot_stand_fights_on_but_cannot_flee(leg):
    fight = wound(scene(hedda("Cudgel"), ork("Sword")), "Hedda", 40, leg)
    assert (why_not(fight, "flee"), why_not(fight, "yield")) == ("cannot_stand", None)
    assert verdict(fight.play(attack(), DODGE, 3, 2, CHEST, 1)) == "hit"
    assert verdict(fight.play(attack("Hedda"), DODGE, 3, 3)) == "stopped"


def test_e16_a_part_at_0_needs_a_bandage_and_stays_unusable():
    fight = scene(hedda("Needle", wounds={"left_leg": 40, "head": 5}), ork())
    fight.override("bandage", fighter="Hedda")
    assert [each.key for each in fight["Hedda"].parts if each.bandaged] == ["left_leg"]
    assert (part(fight["Hedda"], "left_leg").life, why_not(fight, "flee")) == (0, "cannot_stand")
    with refused("error.nothing_to_bandage"):
        fight.override("bandage", fighter="Hedda")


def test_e16_a_healed_part_is_usable_again():
    fight = scene(hedda("Needle", wounds={"left_leg": 40}), ork())
    assert why_not(fight.override("heal", fighter="Hedda", amount=1), "flee") is None


def dying(**keys):
    """The orc's head is at 0 and his total at 70; the troll keeps the fight going."""
    return wound(scene(hedda("Needle"), ork(**keys), troll()), "Ork", 30, "head")


def status_after(fight, minutes):
    return fight.override("time", minutes=minutes)["Ork"].status


@pytest.mark.parametrize(("bonus", "minutes"), [(0, 60), (1, 70), (3, 90), (-2, 60)])
def test_e17_death_comes_after_an_hour_and_10_minutes_per_point_of_toughness(bonus, minutes):
    fight = dying(toughness_bonus=bonus)
    assert status_after(fight, minutes - 1) == "down"
    assert status_after(fight, 1) == "dead"
    assert fight["Troll"].status == "fighting"


def test_e17_the_clock_runs_on_after_the_fight():
    fight = scene(hedda("Needle"), ork(life=5)).play(*blow(LEFT_LEG, 5))
    assert (fight.state.over, status_after(fight, 60)) == (True, "dead")


def test_e17_combat_rounds_do_not_run_the_clock():
    fight = dying().play(choice("hold", until=500), *miss("Troll"))
    assert fight["Ork"].minutes_to_live == 60


def test_e17_a_disabled_limb_is_no_danger():
    fight = wound(scene(hedda("Needle"), ork()), "Ork", 40, "left_leg")
    assert status_after(fight, DAY) == "fighting"


def test_e17_only_a_pool_at_0_starts_the_clock():
    fight = scene(hedda("Needle"), ork(), troll())
    fight.override("set", fighter="Ork", key="status", value="down")
    assert status_after(wound(fight, "Ork", 1, "head"), DAY) == "down"
    assert status_after(wound(fight, "Ork", 29, "head"), 60) == "dead"


def test_e17_first_aid_pauses_the_clock_for_24_hours_and_restores_nothing():
    fight = dying().override("time", minutes=20).override("first_aid", fighter="Ork")
    assert (fight["Ork"].life, part(fight["Ork"], "head").life) == (70, 0)
    assert status_after(fight, DAY + 39) == "down"
    assert status_after(fight, 1) == "dead"


def test_e17_first_aid_can_be_repeated():
    fight = dying()
    for _ in range(3):
        fight.override("first_aid", fighter="Ork").override("time", minutes=DAY)
    assert (fight["Ork"].status, fight["Ork"].minutes_to_live) == ("down", 60)


def test_e17_a_new_wound_undoes_first_aid_without_winding_the_clock_back():
    fight = dying().override("time", minutes=20).override("first_aid", fighter="Ork")
    assert status_after(wound(fight, "Ork", 1, "left_leg"), 39) == "down"
    assert status_after(fight, 1) == "dead"


def test_e17_first_aid_is_only_for_the_dying():
    with refused("error.not_dying"):
        dying().override("first_aid", fighter="Troll")


def test_e17_a_healer_ends_the_danger_even_if_the_patient_sleeps_on():
    fight = dying().override("heal", fighter="Ork", amount=0)
    assert status_after(fight, 10 * DAY) == "down"


def test_e17_a_new_wound_puts_a_healed_patient_in_danger_again():
    fight = dying().override("heal", fighter="Ork", amount=0)
    assert status_after(wound(fight, "Ork", 1, "left_leg"), 60) == "dead"


def test_e17_a_patient_wakes_when_every_vital_part_is_above_0():
    fight = wound(dying(), "Ork", 50, "chest")
    assert fight.override("heal", fighter="Ork", amount=5, part="head")["Ork"].status == "down"
    patient = fight.override("heal", fighter="Ork", amount=1, part="chest")["Ork"]
    assert (patient.status, patient.life, patient.minutes_to_live) == ("fighting", 26, None)


def test_e17_a_patient_does_not_wake_while_the_total_is_0():
    fight = scene(hedda("Needle"), ork(wounds={"total": 100, "head": 30}), troll())
    fight.override("set", fighter="Ork", key="parts.head.life", value=5)
    assert fight["Ork"].status == "down"
    assert fight.override("set", fighter="Ork", key="life", value=1)["Ork"].status == "fighting"


def test_e17_healing_without_a_part_reaches_all_of_them_up_to_their_maximum():
    patient = wound(dying(), "Ork", 4, "left_leg").override("heal", fighter="Ork", amount=10)["Ork"]
    assert (patient.life, [each.life for each in patient.parts]) == (76, [40, 40, 50, 30, 30, 10])
    assert dying().override("heal", fighter="Ork", amount=500)["Ork"].life == 100


def test_e17_the_gm_may_declare_a_death():
    fight = scene(hedda("Needle"), ork()).override("dead", fighter="Ork")
    assert (fight["Ork"].status, fight.state.winner) == ("dead", "Heroes")
    with refused("error.dead"):
        fight.override("heal", fighter="Ork", amount=5)


def test_e17_the_dead_are_not_shown_as_dying():
    fight = dying().override("set", fighter="Ork", key="status", value="dead")
    phrases = fight.encounter.system.summary(fight.state, fight["Ork"])
    assert "summary.dying" not in [phrase.key for phrase in phrases]
