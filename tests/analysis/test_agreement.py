"""Played fights against exact figures. A count may be off by four standard deviations."""

from collections import Counter
from fractions import Fraction

import pytest

from kampfrunde.analysis.odds import one_attack, study_of
from kampfrunde.analysis.results import share
from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from support.ennya import ennya, hedda, ork
from support.exact import agrees
from support.trauma import blue, red, trauma

ATTACKS = 1500


def first_attacks(an_encounter):
    """The events of each fight up to the end of its first attack."""
    start, fight = (an_encounter.system.restore(an_encounter.start) for _ in range(2))
    for number in range(ATTACKS):
        events = []
        host = AutomaticHost(Rng(1, number), events.append)
        while not fight.attacks_made:
            fight.step(host)
        yield {event.kind: event for event in reversed(events)}, events
        assert fight.rewind(start)


def exact(an_encounter):
    return one_attack(study_of(an_encounter.start, *an_encounter.start.fighters), None, None)


def check_damage(damage, odds):
    assert damage.keys() <= odds.damage.keys()
    for least in odds.damage:
        count = sum(each for points, each in damage.items() if points >= least)
        chance = sum(each for points, each in odds.damage.items() if points >= least)
        assert agrees(count, ATTACKS, chance), least


@pytest.mark.parametrize(
    ("keys", "switches"),
    [
        ({"tactics": "guarded"}, {}),
        ({"shield": "Targe"}, {"critical_clash": "defender", "defence_declared": "after_roll"}),
        ({"dodge": "W4+2"}, {"defender_critical": False}),
    ],
    ids=["parry", "shield", "dodge"],
)
def test_ennya_attacks(keys, switches):
    defender = ork("Sword", level="W6", life=20, armour={"chest": "Mail"}, **keys)
    pair = ennya(hedda("Flail", level="W10+1"), defender, first_ready="at_once", **switches)
    odds, counts, damage = exact(pair), Counter(), Counter()
    for first, events in first_attacks(pair):
        damage[first["hit"].damage if "hit" in first else 0] += 1
        counts[first["contest"].outcome] += 1
        counts["knock_out"] += "status" in first
        counts["limb"] += "disabled" in first
        for worn in (event for event in events if event.kind == "durability"):
            counts["armour" if worn.part else "defence" if worn.fighter == "ork" else "attack"] += 1
    counts["hit"] += counts["critical"]
    chances = {key: getattr(odds, key) for key in ("hit", "critical", "fumble", "knock_out")}
    chances["limb"] = sum(each for part, each in odds.disable.items() if "_" in part)
    for key, chance in (chances | odds.wear).items():
        assert agrees(counts[key], ATTACKS, chance), key
    check_damage(damage, odds)


@pytest.mark.parametrize(("special", "dodge"), [("tenth", 40), ("doubles", 95)])
def test_trauma_attacks(special, dodge):
    # Ada attacks first unless her initiative roll is 100, which costs less than the tolerance.
    weapons = [{"name": "Arbalest", "loaded": False}] if dodge > 60 else ["Blade"]
    attacker = red(weapons=["Maul"], attributes={"RA": 900, "SE": 50}, skills={"Maul": 75})
    defender = blue(weapons=weapons, attributes={"RA": -50, "SE": 50}, dodge=dodge, armour=4)
    pair = trauma(attacker, defender, rules={"special": special})
    odds, hits, damage = exact(pair), Counter(), Counter()
    for first, _ in first_attacks(pair):
        wound = first.get("damage") if first["strike"].fighter == "ada" else None
        damage[wound.damage if wound else 0] += 1
        hits.update({"hit": wound is not None, "critical": bool(wound and wound.doubled)})
    assert agrees(hits["hit"], ATTACKS, odds.hit)
    assert agrees(hits["critical"], ATTACKS, odds.critical)
    check_damage(damage, odds)


MIRRORED = {
    "ennya": lambda: ennya(
        hedda("Flail", life=12, tactics="guarded"), ork("Flail", life=12, tactics="guarded")
    ),
    "ennya, two each": lambda: ennya(
        hedda("Knife", life=8, count=2), ork("Knife", life=8, count=2)
    ),
    "trauma": lambda: trauma(red(life=8), blue(life=8)),
    "trauma, two each": lambda: trauma(red(life=6, count=2), blue(life=6, count=2)),
}


@pytest.mark.parametrize("case", MIRRORED)
def test_mirrored_sides_win_equally_often(case):
    result = simulate(Situation(MIRRORED[case]().start), 800, 3)
    one, other = (side.wins for side in result.sides.values())
    assert one + other > 600
    assert agrees(one, one + other, Fraction(1, 2))


@pytest.mark.parametrize(
    ("count", "total", "low", "high"),
    [
        (50, 100, 0.4038, 0.5962),
        (81, 263, 0.2553, 0.3662),
        (1, 29, 0.0061, 0.1718),
        (0, 20, 0, 0.1611),
        (20, 20, 0.8389, 1),
    ],
)
def test_wilson_intervals(count, total, low, high):
    found = share(count, total)
    assert (round(found.low, 4), round(found.high, 4)) == (low, high)
    assert 0 <= found.low <= found.chance == count / total <= found.high <= 1
