"""X5 and X6 in Ennya."""

import pytest

from kampfrunde.core.model.questions import choice
from support.effects import CARRY_ON, borne, damage, ennya_scene, gives, pool, use, why_not
from support.ennya import (
    CHEST,
    HEAD,
    attack,
    fighter,
    hedda,
    jorin,
    miss,
    now,
    ork,
    part,
    refused,
    troll,
    wound,
)
from support.scripted_host import ByTactics


def caster(*others, weapon="Maul", keys=None, **ability):
    """Hedda has W12 in Magic and 10 Mana. Unless told otherwise, her Bolt does 5 at once."""
    bolt = {"name": "Bolt", "recharge": 20, "effects": [damage(5)]} | ability
    own = {"abilities": ["Bolt"], "pools": {"Mana": 10}, "skills": {"Magic": "W12"}} | (keys or {})
    return ennya_scene(hedda(weapon, **own), *(others or (ork(),)), abilities=[bolt])


def lives(fight):
    return [sheet.life for sheet in fight.state.fighters[1:]]


def test_x5_uses_and_costs_are_paid_on_beginning_whatever_comes_of_it():
    fight = caster(skill="Magic", rounds=3, uses=2, cost={"Mana": 4}).play(use("Bolt", "Ork"))
    assert (fight.asked, pool(fight["Hedda"]), fight["Hedda"].abilities[0].left) == (
        ("hedda", "ability"),
        6,
        1,
    )
    assert (fight.play(1)["Ork"].life, pool(fight["Hedda"])) == (100, 6)


@pytest.mark.parametrize(
    ("ability", "keys", "reason"),
    [
        ({"cost": {"Mana": 11}}, {}, "pool_too_low"),
        ({"uses": 1}, {"used": {"Bolt": 1}}, "no_uses_left"),
        ({"needs": "left_arm"}, {"wounds": {"left_arm": 30}}, "part_unusable"),
        ({"swing": True}, {}, "not_ready"),
        ({"uses": 1}, {"abilities": [{"name": "Bolt", "uses": 2}], "used": {"Bolt": 1}}, None),
    ],
)
def test_x5_who_cannot_begin_one_is_told_why(ability, keys, reason):
    assert why_not(caster(keys=keys, **ability), "Bolt") == reason


@pytest.mark.parametrize(("face", "remark"), [(7, None), (8, "critical"), (1, "fumble")])
@pytest.mark.parametrize("against", ["dodge", "W8"])
def test_x6_a_check_says_when_the_other_die_overrules_the_totals(against, face, remark):
    fight = caster(skill="Magic", against=against).play(use("Bolt", "Ork"), 11, face)
    (check,) = fight.told("ability_check")
    assert (check.outcome == "fails", check.defence_outcome) == (face == 8, remark)


def test_x5_a_fighter_must_have_the_pool_and_the_part():
    with refused("error.lacks_pool"):
        caster(cost={"Karma": 1})
    with refused("error.unknown"):
        caster(needs="tail")


def test_x5_dice_are_rolled_once_for_all_and_a_part_for_each():
    fight = caster(ork(), troll(), targets=2, effects=[damage("1W6", part="rolled")])
    fight.play(use("Bolt", "Ork", "Troll"), HEAD, 4, CHEST)
    assert (part(fight["Ork"], "head").life, part(fight["Troll"], "chest").life) == (26, 46)


@pytest.mark.parametrize(
    ("ability", "targets", "error"),
    [
        ({}, ("Jorin",), "not_its_target"),
        ({"at": "ally"}, ("Ork",), "not_its_target"),
        ({"at": "self"}, ("Jorin",), "not_its_target"),
        ({}, ("Ork", "Troll"), "too_many"),
    ],
)
def test_x5_targets_must_suit_it(ability, targets, error):
    with refused(f"error.{error}"):
        caster(ork(), troll(), jorin(), **ability).play(use("Bolt", *targets))


def test_x5_an_ally_may_be_oneself_or_down():
    fight = caster(
        ork(),
        jorin(life=10, wounds=10),
        at="ally",
        targets=2,
        effects=[{"kind": "heal", "dice": 3}],
    )
    fight.play(use("Bolt", "Hedda", "Jorin"))
    assert (fight["Jorin"].life, fight["Jorin"].status) == (3, "fighting")


def test_x5_recharge_counts_from_the_effect_and_gives_a_turn():
    fight = caster(weapon="Beam", rounds=3, recharge=5).play(use("Bolt", "Ork"))
    assert (now(fight), why_not(fight, "Bolt")) == ((4, "hedda", "turn"), "recharging")
    assert (now(fight.play(CARRY_ON)), why_not(fight, "Bolt")) == ((9, "hedda", "turn"), None)


def test_x5_the_gm_changes_and_refills_pools_and_uses():
    fight = (
        caster(uses=1)
        .play(use("Bolt", "Ork"))
        .override("pool", fighter="Hedda", name="Mana", amount=-3)
    )
    assert pool(fight["Hedda"]) == 7
    fight.override("refill", fighter="Hedda")
    assert (pool(fight["Hedda"]), fight["Hedda"].abilities[0].left) == (10, 1)


def test_x6_a_fighter_with_abilities_has_a_turn_in_round_1():
    fight = caster()
    assert (now(fight), fight.option("attack").forbidden.key) == (
        (1, "hedda", "turn"),
        "reason.not_ready",
    )
    assert now(fight.play(CARRY_ON)) == (6, "hedda", "turn")


def test_x6_one_without_rounds_leaves_the_timer_and_the_turn_goes_on():
    fight = caster().play(CARRY_ON, use("Bolt", "Ork"))
    assert (now(fight), lives(fight), why_not(fight, "Bolt")) == (
        (6, "hedda", "turn"),
        [95],
        "recharging",
    )
    assert now(fight.play(*miss())) == (12, "hedda", "turn")


def test_x6_a_swing_takes_the_place_of_an_attack():
    fight = caster(swing=True, recharge=0).play(CARRY_ON, use("Bolt", "Ork"))
    assert (now(fight), lives(fight)) == ((12, "hedda", "turn"), [95])


def test_x6_a_timed_one_allows_only_dodging_and_ends_with_a_turn():
    fight = caster(ork("Sword"), weapon="Knife", rounds=5, keys={"shield": "Targe"})
    fight.play(use("Bolt", "Ork"), attack("Hedda"))
    assert [each.verb for each in fight.question.options if not each.forbidden] == ["dodge", "none"]
    fight.play(choice("dodge"), 2, 3)
    assert (now(fight), lives(fight)) == ((6, "hedda", "turn"), [95])


def test_x6_a_person_cuts_in_at_any_other_time():
    fight = caster(ork("Cudgel")).play(CARRY_ON).override("call", fighter="Hedda")
    assert lives(fight.play(use("Bolt", "Ork"))) == [95]


@pytest.mark.parametrize(("face", "life"), [(1, 100), (2, 95)])
def test_x6_without_against_only_a_1_fails(face, life):
    assert lives(caster(skill="Magic").play(use("Bolt", "Ork"), face)) == [life]


def test_x6_an_untrained_user_rolls_the_general_level():
    assert caster(skill="Alchemy").play(use("Bolt", "Ork")).question.sides == 8


@pytest.mark.parametrize(
    ("dice", "life"), [((5, 4), 95), ((5, 5), 100), ((11, 6), 100), ((12,), 95)]
)
def test_x6_the_gm_rolls_a_level_once_for_all_and_without_modifiers(dice, life):
    dodgy = {"modifiers": [{"value": 9}]}
    fight = caster(ork(**dodgy), troll(), targets=2, skill="Magic", against="W6")
    assert lives(fight.play(use("Bolt", "Ork", "Troll"), *dice)) == [life, life]


def test_x6_each_target_rolls_a_skill_with_modifiers_and_no_table_or_wear_follows():
    targets = (
        ork(modifiers=[{"value": 2, "applies": "defence"}]),
        troll(dodge="W4"),
        fighter("Imp", "Orcs", unaware=True),
    )
    fight = caster(*targets, targets=3, skill="Magic", against="dodge").play(
        use("Bolt", "Ork", "Troll", "Imp"), 5, 3
    )
    assert fight.question.sides == 4
    assert lives(fight.play(1)) == [100, 95, 95]
    assert fight.told("durability") == fight.told("table_roll") == []


@pytest.mark.parametrize(
    ("mana", "dice", "left", "life"),
    [
        (10, (7, 4), 6, 95),
        (10, (1, 3), 7, 100),
        (10, (12, 6), 4, 95),
        (3, (7, 4), 0, 100),
        (4, (7, 4), 0, 95),
    ],
)
def test_x6_a_rolled_cost_takes_the_gms_face_and_a_shortfall_fails(mana, dice, left, life):
    fight = caster(
        skill="Magic", against="W6", cost={"Mana": "roll"}, keys={"pools": {"Mana": mana}}
    )
    fight.play(use("Bolt", "Ork"), *dice)
    assert (pool(fight["Hedda"]), lives(fight)) == (left, [life])


def test_x6_a_rolled_cost_needs_one_point_to_begin():
    fight = caster(skill="Magic", against="W6", cost={"Mana": "roll"}, keys={"spent": {"Mana": 10}})
    assert why_not(fight, "Bolt") == "pool_too_low"


def test_x6_a_person_is_asked_again_only_if_a_target_has_gone():
    def begun():
        return caster(ork(), troll("Knife"), fighter("Imp", "Orcs"), rounds=3).play(
            use("Bolt", "Ork")
        )

    assert lives(begun().play(choice("hold"))) == [95, 100, 100]
    fight = begun().override("remove", fighter="Ork").play(choice("hold"))
    assert fight.asked == ("hedda", "new_targets")
    assert lives(fight.play(choice("redirect", targets=["Imp"]))) == [100, 100, 95]


def test_x6_the_same_use_is_suggested_again():
    fight = caster(ork(), troll(life=20), rounds=2, recharge=0).play(use("Bolt", "Ork"))
    assert fight.question.suggestion == choice("use", ability="Bolt", targets=("ork",))


@pytest.mark.parametrize("tactics", ["aggressive", "guarded"])
def test_x6_fixed_tactics_begin_each_ability_at_enemies_in_order_and_then_attack(tactics):
    listed = [
        {"name": "Potion", "at": "self", "rounds": 1},
        {"name": "First", "recharge": 5, "effects": [damage(1)]},
        {"name": "Second", "recharge": 5, "effects": [damage(2)]},
    ]
    user = hedda("Needle", abilities=[each["name"] for each in listed], tactics=tactics)
    fight = ennya_scene(user, ork(), abilities=listed).play(ByTactics(), ByTactics(), ByTactics())
    assert [each.name.de for each in fight.told("ability_used")] == ["First", "Second"]
    assert now(fight) == (1, "ork", "defence")


def test_x6_fixed_tactics_pick_the_weakest_visible_when_it_takes_effect():
    enemies = (
        ork(),
        troll("Knife"),
        fighter("Imp", "Orcs", life=50),
        fighter("Spy", "Orcs", life=9, hidden=True),
    )
    fight = caster(*enemies, targets=2, rounds=3).play(ByTactics())
    wound(fight, "Troll", 1, "chest").play(choice("hold"))
    assert lives(fight) == [100, 94, 45, 9]


def balanced(*others, **keys):
    user = hedda(
        "Needle", tactics="balanced", pools={"Mana": 20}, skills={"Zaubern": "W12"}, **keys
    )
    return ennya_scene(user, *(others or (ork(),))).question.by_tactics


def test_x6_balanced_drinks_and_heals_only_when_it_is_needed():
    assert balanced(abilities=["Heiltrank"], wounds=10).verb == "attack"
    slow = {"abilities": ["Heiltrank"], "life": 20, "wounds": 14, "damage_bonus": -4}
    assert balanced(ork(life=20), **slow).details["ability"] == "Heiltrank"
    friends = jorin(wounds=5), fighter("Kai", "Heroes", life=10, wounds=10)
    assert balanced(ork(), *friends, abilities=["Heilzauber"]).details["targets"] == ("kai",)


def test_x6_balanced_prefers_the_spell_that_does_more_and_gives_no_condition_twice():
    spells = ["Flammenpfeil", "Feuerball"]
    weak = {"damage_bonus": -8}
    assert (
        balanced(ork(), troll(), fighter("Imp", "Orcs"), abilities=spells, **weak).details[
            "ability"
        ]
        == "Feuerball"
    )
    sleepers = ork("Maul", conditions=["Schlaf"]), troll("Maul")
    assert balanced(*sleepers, abilities=["Schlafzauber"], **weak).details["targets"] == ("troll",)


def test_x6_a_condition_given_by_an_ability_counts_from_that_round():
    fight = caster(rounds=2, effects=[gives("Benommen", rounds=3)]).play(use("Bolt", "Ork"))
    assert (borne(fight["Ork"]), fight["Ork"].conditions[0].until) == (["Benommen"], 6)


@pytest.mark.parametrize("stopped", [False, True])
def test_x5_one_that_is_under_way_or_was_stopped_cannot_be_begun_anew_for_nothing(stopped):
    fight = caster(ork("Knife"), rounds=9, uses=1).play(use("Bolt", "Ork"))
    if stopped:
        fight.override("set", fighter="Hedda", key="action", value="none")
    fight.override("call", fighter="Hedda")
    assert why_not(fight, "Bolt") == "no_uses_left"


def feeble(**ability):
    """No blow of Hedda's or the orc's gets through the other's armour."""
    keys = {"armour": "Mail", "damage_bonus": -7}
    return caster(ork(**keys), keys=keys, **ability)


def test_x3_a_last_use_that_is_under_way_is_no_draw():
    fight = feeble(rounds=3, uses=1).play(use("Bolt", "Ork"))
    assert fight["Ork"].life == 95


@pytest.mark.parametrize(("item", "asked"), [("armour", "turn"), ("shield", "harmless")])
def test_x3_an_ability_that_breaks_armour_can_still_decide_the_fight(item, asked):
    assert feeble(effects=[{"kind": "break", "item": item}]).asked[1] == asked
