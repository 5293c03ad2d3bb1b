"""E18 and E19: when the W100 tables are rolled, who rules on them, and their conditions."""

import pytest

from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.model.questions import choice
from support.ennya import (
    CHEST,
    DODGE,
    GEAR,
    HEAD,
    PARRY,
    SHIELD,
    attack,
    ennya,
    hedda,
    jorin,
    now,
    ork,
    scene,
    table,
    troll,
)
from support.fights import Scene, encounter

EXTRA = {"kind": "extra_damage", "dice": "10"}
DELAY = {"kind": "lose_rounds", "rounds": 10}
CRITICAL = (attack(), DODGE, 8, CHEST, 4)
FUMBLE = (attack(), DODGE, 1)
APPLY, DROP = choice("apply"), choice("drop")


def test_e18_the_attacker_rolls_a_w100_after_the_normal_damage():
    fight = scene(hedda("Needle"), ork(), critical=table(EXTRA)).play(*CRITICAL)
    assert (fight.asked, fight.question.sides) == (("hedda", "critical"), 100)
    assert fight["Ork"].life == 96


@pytest.mark.parametrize(("face", "life"), [(1, 96), (50, 96), (51, 86), (100, 86), ("00", 86)])
def test_e18_the_w100_picks_the_row(face, life):
    rows = [
        {"range": [1, 50], "text": "Nothing"},
        {"range": [51, 100], "text": "Deep", "effects": [EXTRA]},
    ]
    assert scene(hedda("Needle"), ork(), critical=rows).play(*CRITICAL, face)["Ork"].life == life


@pytest.mark.parametrize("dice", [(7, 2, CHEST, 1), (7, 8), (8, 8)])
def test_e18_only_a_critical_hit_rolls_on_the_table(dice):
    fight = scene(hedda("Needle"), ork(), critical=table(EXTRA), critical_clash="defender")
    assert now(fight.play(attack(), DODGE, *dice)) == (2, "hedda", "turn")


def test_e18_the_table_is_rolled_before_the_fight_ends():
    fight = scene(hedda("Needle"), ork(life=4), critical=table(EXTRA)).play(*CRITICAL)
    assert fight.asked == ("hedda", "critical")
    assert fight.play(50).state.winner == "Heroes"


@pytest.mark.parametrize(("when", "preselected"), [("melee", "apply"), ("missile", "drop")])
@pytest.mark.parametrize(("ruling", "life"), [(APPLY, 86), (DROP, 96)])
def test_e18_ask_preselects_what_fits_and_leaves_it_to_the_gm(when, preselected, ruling, life):
    fight = scene(hedda("Needle"), ork(), critical=table(EXTRA, when=[when]), table_results="ask")
    question = fight.play(*CRITICAL, 50).question
    assert (question.topic, question.suggestion.verb) == ("ruling", preselected)
    assert fight.play(ruling)["Ork"].life == life


def test_e18_ask_is_the_default():
    fight = Scene(encounter("ennya", hedda("Needle"), ork(), critical_table=table(EXTRA), **GEAR))
    assert fight.play(*CRITICAL, 50).asked == ("hedda", "result")


@pytest.mark.parametrize(("when", "life"), [("melee", 86), ("missile", 96)])
def test_e18_apply_goes_by_the_condition_without_asking(when, life):
    fight = scene(hedda("Needle"), ork(), critical=table(EXTRA, when=[when])).play(*CRITICAL, 50)
    assert (fight["Ork"].life, now(fight)) == (life, (2, "hedda", "turn"))


def test_e18_ignore_does_not_roll():
    fight = scene(hedda("Needle"), ork(), critical=table(EXTRA), table_results="ignore")
    assert now(fight.play(*CRITICAL)) == (2, "hedda", "turn")


@pytest.mark.parametrize(
    ("when", "fighters", "holds"),
    [
        (["melee"], [hedda("Knife"), ork()], True),
        (["melee"], [hedda("Sling"), ork()], False),
        (["missile"], [hedda("Sling"), ork()], True),
        (["missile"], [hedda("Knife"), ork()], False),
        (["armoured"], [hedda("Knife"), ork(armour={"chest": "Mail"})], True),
        (["armoured"], [hedda("Knife"), ork(armour={"name": "Mail", "ha": 1})], True),
        (["armoured"], [hedda("Knife"), ork(armour={"name": "Mail", "ha": 0})], False),
        (["armoured"], [hedda("Knife"), ork(armour={"head": "Mail"})], False),
        (["armoured"], [hedda("Knife", armour="Mail"), ork()], False),
        (["ally_near"], [hedda("Knife"), jorin(), ork()], True),
        (["ally_near"], [hedda("Knife"), jorin(wounds=100), ork()], False),
        (["ally_near"], [hedda("Knife"), ork(), troll()], False),
        (["held"], [hedda("Knife"), ork()], True),
        (["held"], [hedda("Knife"), ork("Fuß")], False),
        (["shield"], [hedda("Knife"), ork(shield="Targe")], True),
        (["shield"], [hedda("Knife"), ork(shield={"name": "Targe", "ha": 0})], False),
        (["shield"], [hedda("Knife", shield="Targe"), ork()], False),
        (["melee", "shield"], [hedda("Knife"), ork(shield="Targe")], True),
        (["melee", "shield"], [hedda("Knife"), ork()], False),
    ],
)
def test_e18_conditions(when, fighters, holds):
    fight = scene(*fighters, critical=table(EXTRA, when=when)).play(*CRITICAL)
    before = fight["Ork"].life
    assert before - fight.play(50)["Ork"].life == (10 if holds else 0)


def test_e19_a_fumbled_attack_rolls_a_w100():
    fight = scene(hedda("Needle"), ork(), fumble=table(DELAY)).play(*FUMBLE)
    assert (fight.asked, fight.question.sides) == (("hedda", "fumble"), 100)
    assert now(fight.play(50)) == (12, "hedda", "turn")


def fumbled_defence(defence, **keys):
    defender = ork("Sword", shield="Targe", **keys)
    fight = scene(hedda("Knife"), defender, fumble=table(DELAY), first_ready="at_once")
    return fight.play(attack(), defence, 5, 1, HEAD, 5)


@pytest.mark.parametrize(
    ("defence", "purpose"), [(PARRY, "fumble"), (SHIELD, "fumble"), (DODGE, "turn")]
)
def test_e19_a_fumbled_parry_or_shield_parry_rolls_but_a_dodge_does_not(defence, purpose):
    assert fumbled_defence(defence).asked == ("ork", purpose)


def test_e19_a_fumbled_parry_rolls_even_if_the_blow_knocks_the_defender_out():
    fight = fumbled_defence(PARRY, parts={"head": 5})
    assert (fight["Ork"].status, fight.asked) == ("down", ("ork", "fumble"))
    assert (fight.play(50).state.winner, fight.told("lost_rounds")) == ("Heroes", [])


def test_e19_a_parry_fumbled_against_a_critical_rolls_after_the_critical():
    switches = {"critical_clash": "defender", "first_ready": "at_once"}
    fight = scene(hedda("Knife"), ork("Sword"), fumble=table(), **switches)
    assert fight.play(attack(), PARRY, 8, 1, CHEST, 1).asked == ("hedda", "critical")
    assert fight.play(50).asked == ("ork", "fumble")


@pytest.mark.parametrize("switch", ["ask", "apply"])
def test_e19_a_result_that_does_not_fit_has_no_effect_and_the_gm_is_asked(switch):
    bowstring = table({"kind": "break", "item": "weapon"}, when=["missile"])
    fight = scene(hedda("Sword"), ork(), fumble=bowstring, table_results=switch).play(*FUMBLE, 50)
    assert (fight.asked, fight.question.suggestion.verb) == (("hedda", "unfit_fumble"), "mishap")
    fight.play(choice("mishap"))
    assert (fight["Hedda"].weapons[0].ha, now(fight)) == (4, (8, "hedda", "turn"))


def test_e19_the_gms_mishap_can_cost_rounds_and_life():
    fight = scene(hedda("Sword"), ork(), fumble=table(DELAY, when=["missile"]))
    fight.play(*FUMBLE, 50, choice("mishap", note="Slips", rounds=2, damage="1W4"), HEAD, 3)
    assert fight.told("mishap")[0].note == "Slips"
    assert (fight["Hedda"].life, now(fight)) == (97, (10, "hedda", "turn"))


@pytest.mark.parametrize(("ruling", "ready_in"), [(APPLY, 12), (DROP, 2)])
def test_e19_ask_lets_the_gm_confirm_or_drop_a_fitting_result(ruling, ready_in):
    fight = scene(hedda("Needle"), ork(), fumble=table(DELAY), table_results="ask")
    assert fight.play(*FUMBLE, 50).question.suggestion == APPLY
    assert fight.play(ruling)["Hedda"].ready_in == ready_in


def test_e19_ignore_does_not_roll_but_the_weapon_still_wears():
    fight = scene(hedda("Needle"), ork(), fumble=table(DELAY), table_results="ignore")
    assert (now(fight.play(*FUMBLE)), fight["Hedda"].weapons[0].ha) == ((2, "hedda", "turn"), 4)


@pytest.mark.parametrize(
    ("when", "fighters", "holds"),
    [
        ("melee", [hedda("Knife"), ork()], True),
        ("melee", [hedda("Sling"), ork()], False),
        ("missile", [hedda("Sling"), ork()], True),
        ("missile", [hedda({"name": "Sling", "ammunition": 1}), ork()], True),
        ("armoured", [hedda("Knife", armour={"head": "Mail"}), ork()], True),
        ("armoured", [hedda("Knife"), ork(armour="Mail")], False),
        ("ally_near", [hedda("Knife"), jorin(), ork()], True),
        ("ally_near", [hedda("Knife"), ork(), troll()], False),
        ("held", [hedda("Knife"), ork()], True),
        ("held", [hedda({"name": "Sling", "ammunition": 1}), ork()], True),
        ("held", [hedda({"name": "Knife", "ha": 1}), ork()], False),
        ("held", [hedda("Faust"), ork()], False),
        ("shield", [hedda("Knife", shield="Targe"), ork()], True),
        ("shield", [hedda("Knife"), ork(shield="Targe")], False),
    ],
)
def test_e19_conditions(when, fighters, holds):
    fight = scene(*fighters, fumble=table(DELAY, when=[when])).play(*FUMBLE, 50)
    assert bool(fight.told("lost_rounds")) == holds
    assert (fight.asked == ("hedda", "unfit_fumble")) != holds


def test_e19_automatic_play_treats_ask_as_apply():
    def played(switch):
        tables = {
            "critical": table(EXTRA),
            "fumble": table({"kind": "wound_self"}, when=["missile"]),
        }
        fighters = hedda("Knife", life=300), ork("Faust", life=300)
        fight, events = ennya(*fighters, table_results=switch, **tables), []
        fight.system.restore(fight.start).play_out(AutomaticHost(Rng(1), events.append))
        return events

    events = played("ask")
    assert events == played("apply")
    assert {"worsened", "result_dropped"} <= {event.kind for event in events}
