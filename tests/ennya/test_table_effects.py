"""E18 and E19: what each kind of effect in a table row does."""

import pytest

from kampfrunde.core.model.questions import choice
from support.ennya import (
    CHEST,
    DODGE,
    HEAD,
    LEFT_LEG,
    PARRY,
    SHIELD,
    attack,
    fighter,
    hedda,
    in_hand,
    jorin,
    miss,
    now,
    ork,
    part,
    refused,
    scene,
    table,
    verdict,
    why_not,
)
from support.scripted_host import ByTactics, Lot


def critical(*effects, damage=5, target=None):
    """Hedda's critical on the chest in round 2, up to and including the W100."""
    fight = scene(hedda("Knife", damage_bonus=1), target or ork(), critical=table(*effects))
    return fight.play(attack(), DODGE, 8, CHEST, damage - 1, 50)


def fumble(*effects, allies=(), **keys):
    """Hedda's fumble in round 2, up to and including the W100."""
    fight = scene(hedda("Knife", **keys), *allies, ork(), fumble=table(*effects))
    return fight.play(attack(), DODGE, 1, 50)


def chest(fight):
    """The orc's total, and the life and armour durability of his chest."""
    hit = part(fight["Ork"], "chest")
    return fight["Ork"].life, hit.life, hit.armour and hit.armour.ha


def test_e18_extra_damage_goes_to_the_same_part_without_a_second_bonus():
    fight = critical({"kind": "extra_damage", "dice": "1W6+1"})
    assert (fight.asked, fight.question.sides) == (("hedda", "extra_damage"), 6)
    assert chest(fight.play(3)) == (91, 41, None)


@pytest.mark.parametrize(
    ("damage", "extra", "expected"),
    [(5, 4, (94, 44, 3)), (2, 4, (97, 47, 3)), (2, 1, (100, 50, 4))],
)
def test_e18_armour_counts_and_wears_once_for_blow_and_extra_damage(damage, extra, expected):
    effect = {"kind": "extra_damage", "dice": "1W6"}
    assert chest(critical(effect, damage=damage, target=ork(armour="Mail")).play(extra)) == expected


def test_e18_armour_that_the_critical_destroys_still_counts_in_full():
    target = ork(armour={"name": "Mail", "ha": 1})
    assert chest(critical({"kind": "extra_damage", "dice": "4"}, target=target)) == (94, 44, 0)


def test_e18_extra_damage_can_knock_out():
    fight = critical({"kind": "extra_damage", "dice": "45"})
    assert (fight["Ork"].status, fight.state.winner) == ("down", "Heroes")


@pytest.mark.parametrize(("damage", "expected"), [(5, (95, 45, 3)), (2, (98, 48, 4))])
def test_e18_ignore_armour_lets_the_whole_blow_through(damage, expected):
    assert chest(critical("ignore_armour", damage=damage, target=ork(armour="Mail"))) == expected


@pytest.mark.parametrize("step", [1, -1])
def test_e18_ignore_armour_covers_the_extra_damage_in_either_order(step):
    effects = ["ignore_armour", {"kind": "extra_damage", "dice": "4"}][::step]
    assert chest(critical(*effects, damage=2, target=ork(armour="Mail")))[:2] == (94, 44)


def test_e18_lose_rounds_delays_the_target():
    fight = critical({"kind": "lose_rounds", "rounds": 3}, target=ork("Sword"))
    assert (fight["Ork"].ready_in, fight["Hedda"].ready_in) == (7, 4)


def test_e18_lost_rounds_cost_a_ready_weapon_its_attack_and_parry_but_not_the_shield():
    fight = critical({"kind": "lose_rounds", "rounds": 3}, target=ork("Flail", shield="Targe"))
    assert now(fight) == (4, "hedda", "turn")
    fight.play(attack())
    assert [why_not(fight, verb) for verb in ("parry", "shield", "dodge")] == [
        "not_ready",
        None,
        None,
    ]
    assert now(fight.play(DODGE, 2, 3)) == (5, "ork", "turn")


def test_e18_lost_rounds_delay_an_action():
    delay = table({"kind": "lose_rounds", "rounds": 3})
    fight = scene(hedda("Maul"), ork("Sword"), critical=delay)
    fight.play(choice("action", name="Spell", rounds=3), attack(), DODGE, 8, CHEST, 1, 50)
    assert now(fight) == (10, "ork", "settle")


def test_e18_drop_weapon_disarms_the_target():
    fight = critical("drop_weapon", target=ork("Sword"))
    assert (in_hand(fight["Ork"]), in_hand(fight["Hedda"])) == (None, "Knife")
    assert (now(fight), why_not(fight, "attack")) == ((3, "ork", "turn"), "no_weapon")


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ({"kind": "wear", "item": "weapon"}, (4, 3, 4)),
        ({"kind": "wear", "item": "weapon", "amount": 9}, (0, 3, 4)),
        ({"kind": "wear", "item": "shield", "amount": 2}, (5, 1, 4)),
        ({"kind": "wear", "item": "armour", "amount": 2}, (5, 3, 2)),
        ({"kind": "break", "item": "weapon"}, (0, 3, 4)),
        ({"kind": "break", "item": "shield"}, (5, 0, 4)),
        ({"kind": "break", "item": "armour"}, (5, 3, 0)),
    ],
)
def test_e18_wear_and_break_affect_the_targets_item(effect, expected):
    sheet = critical(effect, damage=2, target=ork(shield="Targe", armour="Mail"))["Ork"]
    assert (sheet.weapons[0].ha, sheet.shield.ha, part(sheet, "chest").armour.ha) == expected
    assert part(sheet, "head").armour.ha == 4


def test_e18_prone_affects_the_target():
    fight = critical({"kind": "prone", "rounds": 1}, target=ork("Cudgel"))
    assert (now(fight), why_not(fight, "flee")) == ((3, "ork", "turn"), "cannot_stand")


@pytest.mark.parametrize(("who", "outcome"), [({}, "stopped"), ({"who": "self"}, "hit")])
def test_e18_a_modifier_goes_to_the_target_unless_the_row_says_self(who, outcome):
    fight = critical({"kind": "modifier", "value": 2, "rounds": 2, **who})
    assert verdict(fight.play(attack(), DODGE, 4, 4)) == outcome


def test_e19_lose_rounds_adds_to_the_timer():
    assert now(fumble({"kind": "lose_rounds", "rounds": 3})) == (7, "hedda", "turn")


def test_e19_an_effect_can_affect_the_opponent():
    fight = fumble({"kind": "drop_weapon", "who": "opponent"})
    assert (in_hand(fight["Hedda"]), in_hand(fight["Ork"])) == ("Knife", None)


def test_e19_a_dropped_weapon_is_drawn_again_from_the_next_round():
    fight = fumble("drop_weapon")
    assert (in_hand(fight["Hedda"]), now(fight)) == (None, (3, "hedda", "turn"))
    assert (now(fight.play(ByTactics())), in_hand(fight["Hedda"])) == (
        (5, "hedda", "turn"),
        "Knife",
    )


def test_e19_a_fist_cannot_be_dropped():
    fight = fumble("drop_weapon", weapons=["Faust"])
    assert (in_hand(fight["Hedda"]), now(fight)) == ("Faust", (4, "hedda", "turn"))


@pytest.mark.parametrize(("kind", "ha"), [("wear", 3), ("break", 0)])
def test_e19_wear_and_break_come_on_top_of_the_fumbles_own_wear(kind, ha):
    assert fumble({"kind": kind, "item": "weapon"})["Hedda"].weapons[0].ha == ha


def test_e19_wear_on_armour_rolls_the_part():
    fight = fumble({"kind": "wear", "item": "armour"}, armour="Mail").play(HEAD)
    assert [each.armour.ha for each in fight["Hedda"].parts] == [4, 4, 4, 4, 4, 3]


@pytest.mark.parametrize(("defence", "expected"), [(PARRY, (0, 3)), (SHIELD, (5, 0))])
def test_e19_a_fumbled_defence_breaks_what_was_used(defence, expected):
    breaks = table({"kind": "break", "item": "weapon"})
    fight = scene(
        hedda("Knife"), ork("Sword", shield="Targe"), fumble=breaks, first_ready="at_once"
    )
    sheet = fight.play(attack(), defence, 5, 1, CHEST, 1, 50)["Ork"]
    assert (sheet.weapons[0].ha, sheet.shield.ha) == expected


def test_e19_prone_forbids_flight_and_gives_its_penalty_for_its_rounds():
    fight = fumble({"kind": "prone", "rounds": 2, "value": -2})
    assert (now(fight), why_not(fight, "flee")) == ((4, "hedda", "turn"), "cannot_stand")
    assert verdict(fight.play(attack(), DODGE, 5, 3)) == "stopped"
    assert why_not(fight, "flee") is None
    assert verdict(fight.play(attack(), DODGE, 4, 3)) == "hit"


@pytest.mark.parametrize(("rounds", "total"), [(1, 2), (2, 1)])
def test_e19_a_modifier_lasts_its_rounds_after_the_current_one(rounds, total):
    fight = fumble({"kind": "modifier", "value": -1, "rounds": rounds}).play(*miss())
    assert fight.told("contest")[-1].attack.total == total


@pytest.mark.parametrize(("dice", "sides", "lost"), [({}, 10, 5), ({"dice": "1W4"}, 4, 3)])
def test_e19_wound_self_does_the_rows_dice_or_else_the_weapons_damage(dice, sides, lost):
    fight = fumble({"kind": "wound_self", **dice}, damage_bonus=2, armour="Quilt").play(LEFT_LEG)
    assert fight.question.sides == sides
    sheet = fight.play(4)["Hedda"]
    assert (sheet.life, part(sheet, "left_leg").life) == (100 - lost, 40 - lost)


@pytest.mark.parametrize(("dice", "lost"), [({}, 6), ({"dice": "1W4"}, 4)])
def test_e19_hit_companion_strikes_an_ally_who_has_no_defence(dice, lost):
    fight = fumble({"kind": "hit_companion", **dice}, allies=[jorin()], damage_bonus=2)
    fight.play(HEAD, 4)
    assert [sheet.life for sheet in fight.state.fighters] == [100, 100 - lost, 100]


@pytest.mark.parametrize(("lot", "lives"), [(0, [96, 100]), (1, [100, 96])])
def test_e19_the_lot_picks_the_companion(lot, lives):
    fight = fumble("hit_companion", allies=[jorin(), fighter("Alrik", "Heroes")])
    fight.play(Lot(lot), HEAD, 4)
    assert [fight[name].life for name in ("Jorin", "Alrik")] == lives


def test_e19_hit_companion_does_nothing_to_someone_alone():
    assert now(fumble("hit_companion")) == (4, "hedda", "turn")


@pytest.mark.parametrize("effect", ["ignore_armour", {"kind": "extra_damage", "dice": "1W6"}])
def test_e19_an_effect_that_needs_a_hit_is_refused_in_the_fumble_table(effect):
    with refused("error.effect_needs_hit"):
        fumble(effect)
