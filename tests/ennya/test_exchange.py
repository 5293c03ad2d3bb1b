"""E8 and E9: who wins, the reference hit chances, and aimed blows."""

from fractions import Fraction

import pytest

from support.ennya import (
    CHEST,
    DODGE,
    LEFT_LEG,
    NO_DEFENCE,
    PARRY,
    attack,
    ennya,
    hedda,
    now,
    ork,
    part,
    refused,
    scene,
    verdict,
)
from support.scripted_host import ScriptedHost

CLASH = {"critical_clash": "defender"}
ORDINARY_TOP = {"defender_critical": False}


def duel(skill="W8", defence="W8", **switches):
    return scene(
        hedda("Knife", level=skill), ork("Sword", level=defence), first_ready="at_once", **switches
    )


@pytest.mark.parametrize("defence", [DODGE, PARRY])
@pytest.mark.parametrize(("face", "outcome"), [(4, "hit"), (5, "stopped"), (6, "stopped")])
def test_e8_a_defence_that_equals_or_beats_the_attack_stops_it(defence, face, outcome):
    assert verdict(duel().play(attack(), defence, 5, face)) == outcome


def test_e8_a_stopped_attack_does_no_damage():
    fight = duel().play(attack(), DODGE, 5, 5)
    assert (fight["Ork"].life, now(fight)) == (100, (1, "ork", "turn"))


def test_e8_against_a_fumble_the_defender_neither_rolls_nor_spends():
    fight = duel("W8+20").play(attack(), PARRY, 1)
    assert (verdict(fight), now(fight)) == ("fumble", (1, "ork", "turn"))
    assert (fight["Ork"].ready_in, fight["Ork"].weapons[0].ha) == (1, 5)


def test_e8_a_fumble_misses_even_an_undefended_target():
    fight = duel().play(attack(), NO_DEFENCE, 1)
    assert (verdict(fight), fight["Ork"].life) == ("fumble", 100)


@pytest.mark.parametrize("switches", [{}, {"critical_clash": "attacker"}, ORDINARY_TOP])
def test_e8_a_critical_hits_without_a_defence_roll_and_spends_the_parry(switches):
    fight = duel("W4", "W30+9", **switches).play(attack(), PARRY, 4)
    assert (verdict(fight), fight.asked) == ("critical", ("hedda", "location"))
    assert fight.play(CHEST, 1)["Ork"].ready_in == 5


def test_e8_without_a_defence_any_total_hits():
    assert verdict(duel("W8-9").play(attack(), NO_DEFENCE, 2)) == "hit"


@pytest.mark.parametrize("switches", [{}, {"defender_critical": True}, CLASH])
def test_e8_the_defenders_top_face_stops_a_higher_total(switches):
    assert verdict(duel("W30", "W4", **switches).play(attack(), DODGE, 29, 4)) == "stopped"


def test_e8_the_defenders_1_fails_whatever_the_total():
    assert verdict(duel("W8", "W8+9").play(attack(), DODGE, 2, 1)) == "hit"


@pytest.mark.parametrize(("face", "outcome"), [(12, "stopped"), (11, "critical"), (1, "critical")])
def test_e8_critical_clash_defender_stops_a_critical_with_the_top_face_only(face, outcome):
    assert verdict(duel("W4", "W12", **CLASH).play(attack(), DODGE, 4, face)) == outcome


def test_e8_critical_clash_defender_needs_a_declared_defence():
    fight = duel(**CLASH).play(attack(), NO_DEFENCE, 8)
    assert (verdict(fight), fight.asked) == ("critical", ("hedda", "location"))


@pytest.mark.parametrize(("face", "outcome"), [(5, "hit"), (4, "stopped")])
def test_e8_without_defender_critical_the_top_face_is_a_number(face, outcome):
    assert verdict(duel("W8", "W4", **ORDINARY_TOP).play(attack(), DODGE, face, 4)) == outcome


def test_e8_the_two_switches_together_are_refused():
    with refused("error.critical_switches"):
        duel(**CLASH, **ORDINARY_TOP)


def hit_chance(fight, script):
    """Follow every face of every die up to the hit location, or to the next turn."""
    question = ScriptedHost(fight.system.restore(fight.start), script).run()
    if question.purpose not in ("attack", "defence"):
        return Fraction(question.purpose == "location")
    faces = range(1, question.sides + 1)
    return sum(hit_chance(fight, [*script, face]) for face in faces) / question.sides


@pytest.mark.parametrize(
    ("skill", "dodge", "chances"),
    [
        ("W4", "W12", ["5/16", "7/24", "5/16"]),
        ("W8", "W8", ["29/64", "7/16", "29/64"]),
        ("W12", "W4", ["31/48", "5/8", "19/24"]),
        ("W30", "W4", ["17/24", "7/10", "11/12"]),
    ],
)
def test_e8_reference_hit_chances(skill, dodge, chances):
    for switches, chance in zip([{}, CLASH, ORDINARY_TOP], chances, strict=True):
        fight = ennya(hedda("Needle", level=skill), ork(dodge=dodge), **switches)
        assert hit_chance(fight, [attack(), DODGE]) == Fraction(chance)


def test_e9_the_aim_is_announced_before_the_attack():
    fight = duel().play(attack(aim="head"))
    assert (fight.told("attack")[0].aim.de, fight.asked) == ("Kopf", ("ork", "defence"))


@pytest.mark.parametrize(
    ("key", "penalty"),
    [
        ("right_leg", 2),
        ("left_leg", 2),
        ("chest", 1),
        ("right_arm", 3),
        ("left_arm", 3),
        ("head", 4),
    ],
)
def test_e9_the_total_less_the_parts_penalty_must_still_be_higher(key, penalty):
    assert duel().play(attack(aim=key), DODGE, 2 + penalty, 2).asked == ("hedda", "location")
    aimed_at = part(duel().play(attack(aim=key), DODGE, 3 + penalty, 2, 6)["Ork"], key)
    assert aimed_at.life == aimed_at.max_life - 6


@pytest.mark.parametrize("switches", [{}, {"failed_aim": "random_part"}])
def test_e9_a_failed_aim_hits_a_rolled_part(switches):
    target = duel(**switches).play(attack(aim="head"), DODGE, 3, 2, LEFT_LEG, 6)["Ork"]
    assert (part(target, "head").life, part(target, "left_leg").life) == (30, 34)


@pytest.mark.parametrize("switch", ["random_part", "miss"])
@pytest.mark.parametrize("script", [(DODGE, 4), (NO_DEFENCE, 2)])
def test_e9_a_critical_or_undefended_blow_hits_the_chosen_part(switch, script):
    fight = duel("W4", failed_aim=switch).play(attack(aim="head"), *script, 6)
    assert part(fight["Ork"], "head").life == 24


def test_e9_a_critical_keeps_its_aim_against_a_higher_defence_roll():
    fight = duel("W4", "W12", **CLASH).play(attack(aim="head"), DODGE, 4, 11, 6)
    assert part(fight["Ork"], "head").life == 24


@pytest.mark.parametrize(("face", "purpose"), [(5, "location"), (6, "damage")])
def test_e9_a_fumbled_defence_still_has_a_total(face, purpose):
    assert duel().play(attack(aim="head"), DODGE, face, 1).asked == ("hedda", purpose)


@pytest.mark.parametrize(("defence", "purpose"), [("W8", "damage"), ("W8+1", "location")])
def test_e9_bonuses_count_towards_the_aim(defence, purpose):
    fight = duel("W8+3", defence).play(attack(aim="head"), DODGE, 5, 3)
    assert fight.asked == ("hedda", purpose)


def test_e9_aiming_never_costs_a_hit():
    fight = ennya(hedda("Needle"), ork())
    for face in range(2, 8):
        for answer in range(1, 9):
            script = [attack(aim="head"), DODGE, face, answer]
            question = ScriptedHost(fight.system.restore(fight.start), script).run()
            assert (question.purpose in ("location", "damage")) == (face > answer)


def test_e9_failed_aim_miss_makes_a_failed_aim_miss():
    fight = duel(failed_aim="miss").play(attack(aim="head"), DODGE, 6, 2)
    assert (fight["Ork"].life, now(fight)) == (100, (1, "ork", "turn"))
    assert fight["Hedda"].ready_in == 3


def test_e9_failed_aim_miss_leaves_other_blows_alone():
    aimed = duel(failed_aim="miss").play(attack(aim="head"), DODGE, 7, 2)
    unaimed = duel(failed_aim="miss").play(attack(), DODGE, 3, 2)
    assert (aimed.asked, unaimed.asked) == (("hedda", "damage"), ("hedda", "location"))
