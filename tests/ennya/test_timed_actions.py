"""E21: named actions that take time."""

import pytest

from kampfrunde.core.model.questions import choice
from support.ennya import (
    CHEST,
    DODGE,
    HEAD,
    HOLD,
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
    why_not,
)

SPELL = choice("action", name="Spell", rounds=5, target="Ork")
DONE = choice("done")


def completed(*others, **keys):
    """Hedda began a spell in round 2. It is round 7, and the GM is to settle it."""
    return scene(hedda("Knife", **keys), *others, ork(armour="Mail")).play(SPELL)


def test_e21_an_action_runs_on_the_same_clock():
    fight = scene(hedda("Knife"), ork("Cudgel")).play(SPELL, *miss("Hedda") * 2)
    assert attacks(fight) == [(3, "ork"), (6, "ork")]
    assert (now(fight), fight.question.topic) == ((7, "hedda", "settle"), "ruling")


def test_e21_a_fighter_can_only_dodge_meanwhile():
    fight = scene(hedda("Flail", shield="Targe"), ork("Cudgel")).play(SPELL, attack("Hedda"))
    assert [why_not(fight, verb) for verb in ("parry", "shield", "dodge")] == ["busy", "busy", None]


def test_e21_a_wound_does_not_interrupt_but_a_knockout_does():
    fight = scene(hedda("Knife", life=10), jorin(), ork("Cudgel"))
    assert fight.play(SPELL, *blow(CHEST, 4, "Hedda"))["Hedda"].action.done_in == 7
    fight.play(*blow(CHEST, 4, "Hedda"))
    assert (fight["Hedda"].action, now(fight)) == (None, (9, "ork", "turn"))


@pytest.mark.parametrize(
    ("order", "then"),
    [
        (choice("carry_on"), (7, "hedda", "settle")),
        (choice("draw", weapon="Faust"), (6, "hedda", "turn")),
    ],
)
def test_e21_a_called_fighter_carries_on_or_gives_the_action_up(order, then):
    assert now(completed().override("call", fighter="Hedda", round=4).play(order)) == then


def test_e21_a_note_settles_it_and_a_ready_weapon_strikes_in_that_round():
    fight = completed().play(choice("done", note="A light appears"))
    assert fight.told("noted")[0].note == "A light appears"
    assert (fight["Hedda"].action, now(fight)) == (None, (7, "hedda", "turn"))


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [((5, 4), "won"), ((4, 4), "lost"), ((1,), "lost"), ((12,), "won"), ((11, 6), "lost")],
)
def test_e21_an_opposed_roll_of_two_levels_is_judged_like_an_exchange(dice, outcome):
    fight = completed().play(choice("oppose", level="gut", against="W6"), *dice)
    assert (fight.told("opposed")[0].outcome, fight.asked) == (outcome, ("hedda", "settle"))
    assert (fight["Hedda"].weapons[0].ha, fight["Hedda"].experience) == (5, {})


def test_e21_an_opposed_roll_can_use_skills_which_learn_from_it():
    fight = completed(skills={"Magic": "W20+1"})
    assert fight.play(choice("oppose", level="Magic", against="dodge")).question.sides == 20
    assert fight.play(7, 8, DONE)["Ork"].experience == {"Ausweichen": 1}


def test_e21_an_opposed_roll_needs_two_levels():
    with refused("error.level"):
        completed().play(choice("oppose", level="W7", against="W6"))


@pytest.mark.parametrize(
    ("details", "dice", "lost"),
    [({}, (HEAD, 5), 3), ({"part": "head"}, (5,), 3), ({"part": "head", "armour": False}, (5,), 6)],
)
def test_e21_damage(details, dice, lost):
    fight = completed(damage_bonus=4).play(choice("damage", amount="1W6+1", **details), *dice)
    assert (fight["Ork"].life, part(fight["Ork"], "head").life) == (100 - lost, 30 - lost)


def test_e21_healing_wakes_a_patient():
    fight = completed(jorin(wounds={"head": 30}))
    patient = fight.play(choice("heal", target="Jorin", amount="1W6+1"), 4)["Jorin"]
    assert (patient.life, part(patient, "head").life, patient.status) == (75, 5, "fighting")


def test_e21_first_aid():
    patient = completed(jorin(wounds=100)).play(choice("first_aid", target="Jorin"))["Jorin"]
    assert (patient.status, patient.first_aid_minutes) == ("down", 24 * 60)


def test_e21_a_modifier_lasts_some_rounds():
    fight = completed().play(choice("modifier", value=3, rounds=3), *miss() * 3)
    totals = [(event.round, event.defence.total) for event in fight.told("contest")]
    assert totals == [(7, 6), (9, 6), (11, 3)]


def test_e21_a_modifier_can_be_for_damage_alone():
    fight = completed().play(choice("modifier", target="Hedda", value=3, applies="damage"))
    fight.play(attack(), DODGE, 3, 2, CHEST, 5)
    assert (fight.told("contest")[0].attack.total, fight["Ork"].life) == (3, 95)


def test_e21_one_action_can_have_several_effects():
    burn = {"amount": "4", "part": "head", "armour": False}
    fight = completed().play(choice("damage", more=True, **burn), choice("damage", **burn))
    assert (fight["Ork"].life, fight.asked) == (92, ("hedda", "turn"))


def test_e21_an_actions_damage_ends_the_targets_hold():
    fight = scene(hedda("Needle"), ork("Knife")).play(choice("action", name="Fire", rounds=3), HOLD)
    assert fight["Ork"].holding
    assert not fight.play(choice("damage", target="Ork", amount="2", part="head"))["Ork"].holding
