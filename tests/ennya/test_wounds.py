"""E11 to E15: hit location, damage, wear and repair."""

import pytest

from kampfrunde.core.model.questions import choice
from support.ennya import (
    CHEST,
    DODGE,
    GEAR,
    HEAD,
    LEFT_ARM,
    LEFT_LEG,
    NO_DEFENCE,
    PARRY,
    SHIELD,
    attack,
    blow,
    hedda,
    now,
    ork,
    part,
    refused,
    scene,
    verdict,
    why_not,
)
from support.fights import Scene, encounter

BY_FACE = (
    ["right_leg"] * 3
    + ["left_leg"] * 3
    + ["chest"] * 6
    + ["right_arm"] * 3
    + ["left_arm"] * 3
    + ["head"] * 2
)


def hurt_parts(sheet):
    return [each.key for each in sheet.parts if each.life < each.max_life]


def test_e11_the_attacker_rolls_a_w20_before_the_damage():
    fight = scene(hedda("Needle"), ork()).play(attack(), NO_DEFENCE, 2)
    assert (fight.asked, fight.question.sides) == (("hedda", "location"), 20)
    assert fight.play(CHEST).asked == ("hedda", "damage")


@pytest.mark.parametrize(("face", "key"), list(enumerate(BY_FACE, 1)))
def test_e11_each_face_picks_its_part(face, key):
    assert hurt_parts(scene(hedda("Needle"), ork()).play(*blow(face, 1))["Ork"]) == [key]


@pytest.mark.parametrize(
    ("life", "leg", "chest", "arm_and_head"),
    [(100, 40, 50, 30), (21, 9, 11, 7), (10, 4, 5, 3), (1, 1, 1, 1)],
)
def test_e11_parts_have_a_role_and_a_share_rounded_up(life, leg, chest, arm_and_head):
    parts = scene(hedda(), ork(life=life))["Ork"].parts
    assert {each.key: (each.role, each.life) for each in parts} == {
        "right_leg": ("leg", leg),
        "left_leg": ("leg", leg),
        "chest": ("vital", chest),
        "right_arm": ("arm", arm_and_head),
        "left_arm": ("arm", arm_and_head),
        "head": ("vital", arm_and_head),
    }


def test_e11_a_four_legged_beast_ships_too():
    roles = [each.role for each in scene(hedda(), ork(anatomy="Vierbeiner"))["Ork"].parts]
    assert (roles.count("leg"), roles.count("arm"), "vital" in roles) == (4, 0, True)


def test_e11_anatomies_are_data_and_other_parts_disable_nothing():
    parts = [
        {"key": "tail", "range": [1, 15], "role": "other", "share": 5},
        {"key": "skull", "range": [16, 20], "role": "vital", "share": 5},
    ]
    anatomies = [{"name": "Snake", "parts": parts}]
    fight = Scene(
        encounter("ennya", hedda("Needle"), ork(anatomy="Snake"), anatomies=anatomies, **GEAR)
    )
    fight.play(*blow(15, 5))
    assert (part(fight["Ork"], "tail").life, fight["Ork"].status) == (0, "fighting")
    assert fight.play(*blow(16, 5))["Ork"].status == "down"


def test_e12_dice_and_bonus_less_armour_come_off_the_total_and_the_part():
    fight = scene(hedda("Flail", damage_bonus=2), ork(armour="Mail"))
    fight.play(attack(), NO_DEFENCE, 2, CHEST)
    assert (fight.question.count, fight.question.sides) == (2, 6)
    target = fight.play([3, 4])["Ork"]  # 7 + 1 + 2 - RS 3
    assert (target.life, part(target, "chest").life, hurt_parts(target)) == (93, 43, ["chest"])


@pytest.mark.parametrize(("location", "life"), [(CHEST, 97), (HEAD, 95), (LEFT_LEG, 94)])
def test_e12_only_the_armour_at_that_part_counts(location, life):
    fight = scene(hedda("Needle"), ork(armour={"chest": "Mail", "head": "Quilt"}))
    assert fight.play(*blow(location, 6))["Ork"].life == life


@pytest.mark.parametrize(("bonus", "armour"), [(0, "Mail"), (-5, {})])
def test_e12_a_weak_blow_heals_nothing(bonus, armour):
    fight = scene(hedda("Needle", damage_bonus=bonus), ork(armour=armour, wounds={"chest": 10}))
    target = fight.play(*blow(CHEST, 1))["Ork"]
    assert (target.life, part(target, "chest").life) == (90, 40)


def test_e12_the_total_loses_everything_even_if_the_part_had_less():
    fight = scene(hedda("Needle"), ork(parts={"left_arm": 2})).play(*blow(LEFT_ARM, 9))
    assert (fight["Ork"].life, part(fight["Ork"], "left_arm").life) == (91, 0)
    assert fight.play(*blow(LEFT_ARM, 4))["Ork"].life == 87


def test_e12_the_total_does_not_drop_below_0():
    assert scene(hedda("Needle"), ork(life=4)).play(*blow(LEFT_LEG, 10))["Ork"].life == 0


def test_e12_a_critical_does_normal_damage():
    assert scene(hedda("Needle"), ork()).play(attack(), DODGE, 8, CHEST, 6)["Ork"].life == 94


@pytest.mark.parametrize(("details", "lost", "ha"), [({}, 2, 3), ({"armour": False}, 5, 4)])
def test_e12_the_gm_deals_damage_with_or_without_armour(details, lost, ha):
    fight = scene(hedda("Needle"), ork(armour="Mail", damage_bonus=4))
    target = fight.override("damage", fighter="Ork", amount=5, part="head", **details)["Ork"]
    head = part(target, "head")
    assert (target.life, head.life, head.armour.ha) == (100 - lost, 30 - lost, ha)


def test_e12_the_gm_cannot_damage_a_part_that_the_fighter_lacks():
    fight = scene(hedda("Needle"), ork(anatomy="Vierbeiner"))
    with refused("error.no_such_part"):
        fight.override("damage", fighter="Ork", amount=5, part="left_arm")


@pytest.mark.parametrize(
    ("damage", "life", "ha"), [(2, 100, 4), (3, 100, 4), (4, 99, 3), (10, 93, 3)]
)
def test_e13_armour_loses_1_ha_only_when_damage_gets_through(damage, life, ha):
    target = scene(hedda("Needle"), ork(armour="Mail")).play(*blow(CHEST, damage))["Ork"]
    assert (target.life, part(target, "chest").armour.ha) == (life, ha)


def test_e13_armour_protects_in_full_against_the_blow_that_destroys_it():
    fight = scene(hedda("Needle"), ork(armour={"name": "Mail", "ha": 1})).play(*blow(CHEST, 5))
    assert (fight["Ork"].life, part(fight["Ork"], "chest").armour.ha) == (98, 0)


def test_e13_each_part_of_a_suit_has_its_own_ha():
    fight = scene(hedda("Needle"), ork(armour="Mail"))
    fight.play(*blow(CHEST, 5), *blow(CHEST, 5), *blow(HEAD, 5))
    assert [each.armour.ha for each in fight["Ork"].parts] == [4, 4, 2, 4, 4, 3]


def duel(**switches):
    return scene(hedda("Knife"), ork("Sword", shield="Targe"), first_ready="at_once", **switches)


def durabilities(fight):
    """The attacker's weapon (5 when new), the defender's weapon (5) and the shield (3)."""
    return fight["Hedda"].weapons[0].ha, fight["Ork"].weapons[0].ha, fight["Ork"].shield.ha


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        pytest.param((PARRY, 1), (4, 5, 3), id="fumbled attack"),
        pytest.param((SHIELD, 1), (4, 5, 3), id="fumbled attack on a shield"),
        pytest.param((PARRY, 5, 1, CHEST, 1), (5, 4, 3), id="fumbled parry"),
        pytest.param((PARRY, 8, CHEST, 1), (5, 4, 3), id="parry against a critical"),
        pytest.param((SHIELD, 5, 1, CHEST, 1), (5, 5, 2), id="fumbled shield parry"),
        pytest.param((SHIELD, 8, CHEST, 1), (5, 5, 2), id="shield against a critical"),
        pytest.param((DODGE, 5, 1, CHEST, 1), (5, 5, 3), id="fumbled dodge"),
        pytest.param((DODGE, 8, CHEST, 1), (5, 5, 3), id="dodge against a critical"),
        pytest.param((PARRY, 5, 8), (5, 5, 3), id="parry with the top face"),
        pytest.param((PARRY, 5, 4, CHEST, 1), (5, 5, 3), id="failed parry"),
        pytest.param((SHIELD, 5, 5), (5, 5, 3), id="ordinary shield parry"),
    ],
)
def test_e14_what_wears(script, expected):
    assert durabilities(duel().play(attack(), *script)) == expected


@pytest.mark.parametrize(("defence", "expected"), [(PARRY, (5, 4, 3)), (SHIELD, (5, 5, 2))])
@pytest.mark.parametrize("dice", [(8,), (4, CHEST, 1), (1, CHEST, 1)])
def test_e14_meeting_a_critical_costs_exactly_1_whatever_is_rolled(defence, expected, dice):
    fight = duel(critical_clash="defender").play(attack(), defence, 8, *dice)
    assert durabilities(fight) == expected


@pytest.mark.parametrize(("defence", "ha"), [(PARRY, 4), (DODGE, 5)])
def test_e14_someone_who_has_seen_the_critical_can_spare_the_weapon(defence, ha):
    fight = duel(defence_declared="after_roll").play(attack(), 8, defence, CHEST, 1)
    assert fight["Ork"].weapons[0].ha == ha


def test_e15_a_weapon_at_0_is_destroyed_for_good():
    fight = scene(hedda({"name": "Sword", "ha": 1}), ork()).play(attack(), DODGE, 1)
    assert (now(fight), why_not(fight, "attack")) == ((5, "hedda", "turn"), "no_weapon")
    with refused("reason.destroyed"):
        fight.play(choice("draw", weapon="Sword"))
    with refused("error.destroyed_for_good"):
        fight.override("repair", fighter="Hedda", item="Sword", amount=1)


def test_e15_armour_at_0_is_destroyed_for_good():
    fight = scene(hedda("Needle"), ork(armour={"name": "Mail", "ha": 1})).play(*blow(CHEST, 5))
    assert fight.play(*blow(CHEST, 5))["Ork"].life == 93
    with refused("error.destroyed_for_good"):
        fight.override("repair", fighter="Ork", item="chest", amount=1)


def test_e15_a_shield_at_0_is_destroyed_for_good():
    fight = scene(hedda("Needle"), ork(shield={"name": "Targe", "ha": 1}))
    assert why_not(fight.play(attack(), SHIELD, 8, CHEST, 1, attack()), "shield") == "no_shield"
    with refused("error.destroyed_for_good"):
        fight.override("repair", fighter="Ork", item="Targe", amount=1)


@pytest.mark.parametrize(("amount", "expected"), [(1, (2, 2, 2)), (50, (5, 3, 4))])
def test_e15_repair_restores_what_the_gm_decides_up_to_the_original(amount, expected):
    sword, shield, mail = ({"name": name, "ha": 1} for name in ("Sword", "Targe", "Mail"))
    fight = scene(hedda(sword, shield=shield, armour=mail), ork())
    for item in ("Sword", "Targe", "chest"):
        fight.override("repair", fighter="Hedda", item=item, amount=amount)
    sheet = fight["Hedda"]
    assert (sheet.weapons[0].ha, sheet.shield.ha, part(sheet, "chest").armour.ha) == expected
    assert part(sheet, "head").armour.ha == 1


def test_e15_repairing_a_suit_passes_over_its_destroyed_parts():
    armour = {"all": {"name": "Mail", "ha": 1}, "head": {"name": "Mail", "ha": 0}}
    fight = scene(hedda(armour=armour), ork())
    fight.override("repair", fighter="Hedda", item="Mail", amount=2)
    assert [each.armour.ha for each in fight["Hedda"].parts] == [3, 3, 3, 3, 3, 0]


def test_e15_everyone_has_fists_and_feet_of_pk_a_without_ha():
    start = encounter("ennya", hedda(weapons=[]), ork("Dolch")).start
    for sheet in start.fighters:
        natural = [(weapon.name.de, weapon.pk, weapon.ha) for weapon in sheet.weapons[-2:]]
        assert natural == [("Faust", "A", None), ("Fuß", "A", None)]


@pytest.mark.parametrize("weapon", ["Faust", "Fuß", "Wanderstab", "Pfanne"])
def test_e15_fists_feet_a_staff_and_a_pan_can_be_weapons(weapon):
    fight = scene(hedda(weapon), ork()).play(attack(), DODGE, 3, 2)
    assert (fight.told("attack")[0].weapon.de, verdict(fight)) == (weapon, "hit")


def test_e15_a_fist_does_not_wear():
    fight = scene(hedda("Faust"), ork()).play(attack(), DODGE, 1)
    assert (fight["Hedda"].weapons[0].ha, now(fight)) == (None, (4, "hedda", "turn"))
