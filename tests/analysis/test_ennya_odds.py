"""Ennya's exact odds against a model in icepool, written from E8 to E16."""

from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest
from icepool import d

import kampfrunde
from kampfrunde.analysis.odds import every_attack, one_attack, study_of
from support.ennya import GEAR, ennya, hedda, ork, refused
from support.exact import chance
from support.fights import at_table, encounter

DICE = (4, 6, 8, 10, 12, 20, 30)
CLASH, ORDINARY_TOP = {"critical_clash": "defender"}, {"defender_critical": False}
# E11: faces of the W20, the penalty for aiming, and per cent of the life points.
BODY = {
    "right_leg": (3, 2, 40),
    "left_leg": (3, 2, 40),
    "chest": (6, 1, 50),
    "right_arm": (3, 3, 30),
    "left_arm": (3, 3, 30),
    "head": (2, 4, 30),
}
LOCATION = icepool.Die({part: faces for part, (faces, _, _) in BODY.items()})
LIFE, ARMOUR, RS = 21, {"chest": "Mail", "head": "Quilt"}, {"chest": 3, "head": 1}
FORCE = {"1W10": d(10), "3W6-4": 3 @ d(6) - 4, "2W4+1W8-1W6": 2 @ d(4) + d(8) - d(6), "3": d(1) + 2}


def exchange(attack, defence, penalty, switches):
    """The verdict, whether the aim holds, and whether a blocking piece would wear."""

    def judge(own, other):
        lead = own + attack[1] - other - defence[1] if defence else 0
        if own == 1:
            return "fumble", False, False
        if own == attack[0]:
            clash = switches.get("critical_clash") == "defender"
            stopped = clash and defence and other == defence[0]
            return "miss" if stopped else "critical", not stopped, True
        if defence is None:
            return "hit", True, False
        if other == defence[0] and switches.get("defender_critical", True):
            return "miss", False, False
        if other != 1 and lead <= 0:
            return "miss", False, False
        held = penalty is None or lead - penalty > 0
        return "hit" if held or switches.get("failed_aim") != "miss" else "miss", held, other == 1

    return icepool.map(judge, d(attack[0]), d(defence[0] if defence else 1))


@cache
def wound(part, damage, bonus):
    """The part and the damage after its armour. Without a part, it is rolled."""
    if part is None:
        return LOCATION.map(lambda rolled: wound(rolled, damage, bonus))
    return FORCE[damage].map(lambda force: (part, max(0, force + bonus - RS.get(part, 0))))


def model(attack, defence, verb, aim, switches, damage="1W10", bonus=0, life=LIFE):
    """`attack` and `defence` are (sides, bonus). `life` is what is left of the total."""
    contest = exchange(attack, defence, aim and BODY[aim][1], switches)

    def land(verdict, held, _):
        if verdict in ("fumble", "miss"):
            return "", 0
        return wound(aim if held else None, damage, bonus)

    def empties(part, points):
        return part != "" and points * 100 >= LIFE * BODY[part][2]

    blow = contest.map(land, star=True)
    points = blow.marginals[1]
    fumble = chance(contest, lambda each: each[0] == "fumble")
    return {
        "defence": verb,
        "aim": aim,
        "hit": chance(blow, lambda each: each[0]),
        "critical": chance(contest, lambda each: each[0] == "critical"),
        "fumble": fumble,
        "damage": {each: points.probability(each) for each in points},
        "mean_damage": points.mean(),
        "knock_out": chance(
            blow, lambda each: each[1] >= life or (each[0] in ("head", "chest") and empties(*each))
        ),
        "parts": {part: chance(blow, lambda each, part=part: each[0] == part) for part in BODY},
        "disable": {
            part: chance(blow, lambda each, part=part: each[0] == part and empties(*each))
            for part in BODY
        },
        "wear": {
            "armour": chance(blow, lambda each: each[0] in RS and each[1] > 0),
            "attack": fumble,
            "defence": chance(contest, lambda each: each[2] and verb in ("parry", "shield")),
        },
    }


def level(sides, bonus=0):
    return f"W{sides}{bonus:+d}" if bonus else f"W{sides}"


def study(an_encounter):
    return study_of(an_encounter.start, *an_encounter.start.fighters)


def check(odds, expected):
    assert dict(odds) == expected | {"conditions": (), "wounds": (), "mode": None}
    assert sum(odds.damage.values()) == 1
    assert sum(odds.parts.values()) == odds.hit


@pytest.mark.parametrize("switches", [{}, CLASH, ORDINARY_TOP], ids=str)
@pytest.mark.parametrize("own", DICE)
def test_every_pair_of_dice(own, switches):
    for other, failed_aim in product(DICE, ("random_part", "miss")):
        rules, aim = switches | {"failed_aim": failed_aim}, "head" if failed_aim == "miss" else None
        defender = ork("Sword", level=level(other), life=LIFE, armour=ARMOUR)
        pair = study(ennya(hedda("Sword", level=level(own)), defender, **rules))
        check(one_attack(pair, "parry", aim), model((own, 0), (other, 0), "parry", aim, rules))


@pytest.mark.parametrize("failed_aim", ["random_part", "miss"])
@pytest.mark.parametrize(
    ("switches", "attack", "parry", "dodge", "damage", "bonus", "life"),
    [
        ({}, (12, 2), (8, 1), (6, -1), "3W6-4", 0, LIFE),
        ({"defence_declared": "after_roll"}, (6, -3), (10, 0), (4, 5), "3", 0, 3),
        (CLASH, (8, -1), (4, 3), (12, 0), "2W4+1W8-1W6", 2, 9),
        (ORDINARY_TOP, (10, 4), (6, 0), (20, -2), "1W10", -2, 5),
    ],
)
def test_every_defence_against_every_aim(
    switches, failed_aim, attack, parry, dodge, damage, bonus, life
):
    rules = switches | {"failed_aim": failed_aim}
    tool = {"name": "Tool", "ak": 2, "pk": "B", "damage": damage, "ha": 3}
    attacker = hedda("Tool", skills={"Tool": level(*attack)}, damage_bonus=bonus)
    skills = {"skills": {"Sword": level(*parry)}, "dodge": level(*dodge)}
    defender = ork("Sword", life=LIFE, wounds=LIFE - life, armour=ARMOUR, shield="Targe", **skills)
    gear = GEAR | {"weapons": [*GEAR["weapons"], tool]}
    every = every_attack(study(encounter("ennya", attacker, defender, rules=rules, **gear)))
    rolls = {"parry": parry, "shield": parry, "dodge": dodge, "none": None}
    assert {(odds.defence, odds.aim) for odds in every} == set(product(rolls, (None, *BODY)))
    for odds in every:
        verb = odds.defence
        check(odds, model(attack, rolls[verb], verb, odds.aim, rules, damage, bonus, life))


@pytest.mark.parametrize(
    ("own", "other", "figures"),
    [
        ("W4", "W12", ["5/16", "7/24", "5/16"]),
        ("W8", "W8", ["29/64", "7/16", "29/64"]),
        ("W12", "W4", ["31/48", "5/8", "19/24"]),
        ("W30", "W4", ["17/24", "7/10", "11/12"]),
    ],
)
def test_the_reference_figures(answer, fight_file, own, other, figures):
    path = fight_file(W12=own, W6=other)
    changes = [
        (),
        ("--set", "rules.critical_clash=defender"),
        ("--set", "rules.defender_critical=no"),
    ]
    found = [answer("odds", path, "Hedda", "Imp", "--defence", "dodge", *each) for each in changes]
    assert [each["hit"] for each in found] == figures


def test_json_and_python_give_the_same_fractions(answer, fight_file):
    path = fight_file()
    found = answer("odds", path, "Hedda", "Wicht 2", "--defence", "none", "--aim", "Kopf")
    # Any face but the 1 hits, for 1W10 less 1.
    assert (found["hit"], found["mean_damage"], found["aim"]) == ("11/12", "33/8", "head")
    assert list(found["forbidden"]) == ["parry", "shield"]
    odds = kampfrunde.odds(path, "Hedda", "Imp 2", defence="none", aim="head")
    assert odds.model_dump(mode="json") in found["compared"]
    assert odds.mean_damage == Fraction(33, 8)


def test_what_has_no_durability_does_not_wear():
    odds = one_attack(study(ennya(hedda("Faust"), ork("Faust"))), "parry", None)
    assert odds.wear == {"armour": 0, "attack": 0, "defence": 0}


@pytest.mark.parametrize(
    ("keys", "usual"),
    [
        ({}, "dodge"),
        ({"tactics": "guarded"}, "parry"),
        ({"tactics": "guarded", "shield": "Targe"}, "shield"),
        ({"shield": "Lid"}, "dodge"),
        ({"shield": "Targe", "unaware": True}, "none"),
    ],
)
def test_the_tactics_choose_the_default_defence(keys, usual):
    pair = study(ennya(hedda("Sword"), ork("Sword", **keys)))
    assert one_attack(pair, None, None).defence == usual


@pytest.mark.parametrize(
    ("weapon", "defender", "verb", "reason"),
    [
        ("Sword", ork("Knife"), "parry", "class_too_low"),
        ("Sling", ork("Sword"), "parry", "parry_missile"),
        ("Sword", ork("Sword"), "shield", "no_shield"),
        ("Sword", ork("Sword", unaware=True), "dodge", "defenceless"),
    ],
)
def test_a_forbidden_defence_is_refused_and_not_compared(weapon, defender, verb, reason):
    pair = study(ennya(hedda(weapon), defender))
    with refused(f"reason.{reason}"):
        one_attack(pair, verb, None)
    assert verb not in {odds.defence for odds in every_attack(pair)}


def test_odds_follow_a_live_fight_and_leave_it_alone():
    fight = at_table(ennya(hedda("Knife"), ork(life=LIFE, armour=ARMOUR)))
    fight.override("set", fighter="Ork", key="life", value=4)
    fight.override("modifier", fighter="Hedda", value=2, applies="attack")
    before = fight.state
    odds = kampfrunde.odds(fight, "Hedda", "Ork", aim="chest")
    check(odds, model((8, 2), (8, 0), "dodge", "chest", {}, life=4))
    assert fight.state == before
