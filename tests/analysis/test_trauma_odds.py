"""TRAUMA's exact odds against a model in icepool, written from T1 to T4, T9, T17 and T18."""

from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d

from kampfrunde.analysis.odds import every_attack, one_attack, study_of
from support.ennya import refused
from support.exact import EE, FF, GOOD, E, F, check
from support.trauma import at, battle_map, blue, red, trauma

FORCE = {"Blade": d(20), "Maul": 2 @ d(6) + 3, "Sling": d(20)}
DELAY = {"Blade": 10, "Maul": 30, "Claws": 0, "Arbalest": 20}

both_switches = pytest.mark.parametrize("special", ["tenth", "doubles"])


def model(value, defence, verb, special, weapon, armour, life):
    rolled = check(value, special)
    warding = icepool.Die([FF]) if defence is None else check(defence, special)
    through = icepool.map(
        lambda own, other: own if own >= E and other < own else F, rolled, warding
    )

    def wound(grade):
        force = FORCE[weapon] * (2 if grade == EE else 1)
        return 0 if grade == F else force.map(lambda each: max(0, each - armour))

    damage = through.map(wound)
    return {
        "defence": verb,
        "hit": through.probability(">=", E),
        "critical": through.probability(EE),
        "fumble": rolled.probability(FF),
        "damage": {each: damage.probability(each) for each in damage},
        "mean_damage": damage.mean(),
        "knock_out": damage.probability(">=", life),
    }


def study(*fighters, special="tenth", **keys):
    start = trauma(*fighters, rules={"special": special}, **keys).start
    return study_of(start, *start.fighters[:2])


def compare(odds, expected):
    assert {key: getattr(odds, key) for key in expected} == expected
    assert sum(odds.damage.values()) == 1


@both_switches
@pytest.mark.parametrize("skill", [-5, 9, 35, 60, 99, 130])
def test_every_defence(special, skill):
    cases = [("Blade", 0, 0, 0, 75), ("Maul", 7, 10, 9, 115), ("Maul", 2, 9, 10, 15)]
    for weapon, armour, own_wounds, wounds, parry in cases:
        attacker = red(weapons=[weapon], skills={weapon: skill}, wounds=own_wounds)
        defender = blue(skills={"Blade": parry}, armour=armour, wounds=wounds)
        value, penalty = skill - 20 * (own_wounds >= 10), 20 * (wounds >= 10)
        defences = {"parry": parry - penalty, "dodge": 40 - penalty, "none": None}
        every = every_attack(study(attacker, defender, special=special))
        assert [odds.defence for odds in every] == list(defences)
        for odds, (verb, defence) in zip(every, defences.items(), strict=True):
            compare(odds, model(value, defence, verb, special, weapon, armour, 20 - wounds))


@both_switches
@pytest.mark.parametrize(
    ("distance", "covered", "value"),
    [(5, False, 60), (6, False, 40), (5, True, 40), (10, True, 20)],
)
def test_cover_and_range(special, distance, covered, value):
    terrain = battle_map(cover=[[distance, 3]] if covered else [])
    shooter = red(weapons=["Sling"], **at(0, 3))
    pair = study(shooter, blue(**at(distance, 3)), special=special, map=terrain)
    compare(one_attack(pair, None, None), model(value, 40, "dodge", special, "Sling", 0, 20))
    with refused("reason.parry_missile"):
        one_attack(pair, "parry", None)


def test_a_target_out_of_reach_is_taken_to_be_reached():
    pair = study(red(**at(0, 3)), blue(**at(9, 3)), map=battle_map(cover=[[9, 3]]))
    compare(one_attack(pair, None, None), model(60, 60, "parry", "tenth", "Blade", 0, 20))
    assert [remark.key for remark in pair.remarks] == ["odds.once_in_reach"]


def test_the_surprised_do_not_defend():
    (odds,) = every_attack(study(red(), blue(surprised=True)))
    compare(odds, model(60, None, "none", "tenth", "Blade", 0, 20))


def phases(value, weapon, special):
    """The phases earned, as a string of digits."""
    earned = {EE: "0" if weapon == "Arbalest" else "13", GOOD: "1", E: "2", F: "3", FF: ""}
    return check(value - DELAY[weapon], special).map(earned)


def by_phase(die):
    acting = {phase: die.map(lambda each, phase=phase: phase in each) for phase in "0123"}
    chances = {phase: each.probability(True) for phase, each in acting.items()}
    return chances | {"none": die.probability("")}


def order(own, other):
    first, other_first = own[:1] or "9", other[:1] or "9"
    if first == other_first:
        return "together" if own else "neither"
    return "before" if first < other_first else "after"


@both_switches
@pytest.mark.parametrize(("weapon", "other_weapon"), [("Blade", "Maul"), ("Arbalest", "Claws")])
def test_phases_and_who_strikes_first(special, weapon, other_weapon):
    for reaction, wounds in product((5, 65, 140), (0, 10)):
        attacker = red(weapons=[weapon], attributes={"RA": reaction, "SE": 50}, wounds=wounds)
        found = study(attacker, blue(weapons=[other_weapon]), special=special).further_chances()
        own = phases(reaction - 2 * wounds, weapon, special)
        other = phases(60, other_weapon, special)
        strikes = icepool.map(order, own, other)
        assert found == {
            "phases": by_phase(own),
            "defender_phases": by_phase(other),
            "strikes": {
                key: strikes.probability(key) for key in ("before", "together", "after", "neither")
            },
        }
        assert sum(found["strikes"].values()) == 1


@both_switches
@pytest.mark.parametrize(("sight", "search"), [(50, 45), (90, 30), (20, 80)])
def test_spotting_an_ambush(special, sight, search):
    def searching(value):
        return {"skills": {"Suchen/Verstecken": value}}

    def seen(value, bar):
        return check(value, special) >= min(EE, bar + 1)

    def spotters(bar):
        choices = seen(sight, bar), check(search, special) >= bar
        return icepool.tupleize(seen(50, bar), max(choices, key=lambda die: die.probability(True)))

    lookout = blue("Di", lookout=True, attributes={"RA": 60, "SE": sight}, **searching(search))
    fighters = red(**searching(70)), blue(**searching(99)), red("Cy", **searching(40)), lookout
    found = study(*fighters, special=special, ambush={"side": "Red"}).further_chances()
    both = icepool.lowest(check(70, special), check(40, special)).map(spotters)
    assert found["spots_ambush"] == {
        "Bo": both.marginals[0].probability(True),
        "Di": both.marginals[1].probability(True),
    }
    count = both.map(lambda one, other: one + other, star=True)
    assert found["ambush"] == {
        key: count.probability(number) for number, key in enumerate(("unnoticed", "some", "all"))
    }


def test_nobody_spots_an_assassination():
    ambush = {"side": "Red", "opener": "Ada", "spotting": False}
    assert "ambush" not in study(red(), blue(), ambush=ambush).further_chances()


def test_the_command_gives_fractions(answer, fight_file):
    found = answer("odds", fight_file("trauma"), "Hedda", "Imp", "--defence", "none")
    # 2W6 on 63 rolls of 100, and twice that on 7.
    assert (found["hit"], found["mean_damage"]) == ("7/10", "539/100")
    assert found["phases"]["2"] == "1/4"
    assert sum(map(Fraction, found["ambush"].values())) == 1
