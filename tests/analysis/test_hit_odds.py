"""The odds of attacks with effects against models in icepool, written from X2, X4 and X8."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import icepool
import pytest
from icepool import d

from kampfrunde.analysis.odds import OptionOdds, one_attack, study_of
from kampfrunde.api import journal_of
from kampfrunde.campaign.visibility.fighters import GM, ViewerKnowledge
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.web.views.decision_buttons import decision_view
from support.ennya import GEAR, hedda, ork, refused
from support.exact import EE, FF, GOOD, E, agrees, by_name, chance, check, distribution
from support.fights import WORDS, at_table, encounter
from support.trauma import blue, red

ATTACKS = 2000
CONDITIONS = [
    {"name": "Bleeding", "on_tick": [{"kind": "damage", "dice": "1"}]},
    {"name": "Dazed", "modifier": -20},
    {"name": "Weak", "modifier": -2, "applies": "damage"},
    {"name": "Held", "prevents": ["defending"]},
    {"name": "Asleep", "prevents": ["acting"]},
]
BLEEDING = {"kind": "condition", "name": "Bleeding"}
EXTRA = {"kind": "damage", "dice": "1W4"}


def table(name, dice, *rows):
    rows = [{"range": span, "text": text, "effects": effects} for span, text, *effects in rows]
    return {"name": name, "rows": rows} | ({"dice": dice} if dice else {})


TABLES = [
    table("Zones", "2W6", ("2-5", "Limb"), ("6-9", "Body"), ("10-11", "Head"), ("12", "Limb")),
    table("Skull", None, ("1-4", "Bump"), ("5+", "Senseless", {"kind": "status", "to": "down"})),
    table("Stabs", "1W100-5", ("1-59", "Prick"), ("60+", "Deep", BLEEDING, EXTRA)),
]
HITS = {
    "zones": "Zones",
    "add": {"Ee": 2, "EE": 1},
    "multiply": {"EE": 3},
    "wounds": [{"zone": "Head", "table": "Skull"}, {"type": "Point", "table": "Stabs"}],
}
MODES = [
    {"name": "Cut"},
    {"name": "Thrust", "damage": "1W6", "type": "Point", "pierce": 2, "delay": 40},
]
SABRE = {"name": "Sabre", "damage": "1W8+1", "type": "Edge", "parry": 15, "modes": MODES}
ARMOUR = {"all": 1, "Body": {"all": 5, "Point": 3}, "Head": 0}


def duel(hits=None, attacker=None, defender=None, weapon=None, resolution="tables"):
    armed = {"weapons": ["Sabre"], "skills": {"Sabre": 60}, "life": 12}
    return encounter(
        "trauma",
        red(**armed | {"skills": {"Sabre": 70}} | (attacker or {})),
        blue(**armed | {"armour": ARMOUR} | (defender or {})),
        weapons=[SABRE | (weapon or {})],
        rules={"resolution": resolution},
        hits=HITS | (hits or {}),
        tables=TABLES,
        conditions=CONDITIONS,
    )


def odds_of(an_encounter, defence=None, mode=None, aim=None):
    start = an_encounter.start
    return one_attack(study_of(start, *start.fighters[:2], mode), defence, aim)


class Hit(NamedTuple):
    zone: str = ""
    damage: int = 0
    wound: str = ""
    felled: bool = False


def hit_by_tables(grade, thrusts, life, bonus):
    def settle(zone_roll, force):
        zone = "Body" if 6 <= zone_roll <= 9 else "Head" if zone_roll in (10, 11) else "Limb"
        armour = {"Limb": 1, "Body": 3 if thrusts else 5, "Head": 0}[zone]
        force = (force + bonus + {GOOD: 2, EE: 1}.get(grade, 0)) * (3 if grade == EE else 1)
        damage = max(0, force - max(0, armour - 2 * thrusts))

        def hit(wound, extra=0):
            felled = wound == "Senseless" or damage * life + extra >= 12
            return Hit(zone, damage + extra, wound, felled)

        if damage and zone == "Head":
            return hit("Senseless" if damage >= 5 else "Bump")
        if damage and thrusts:
            deep = d(4).map(lambda extra: hit("Deep", extra))
            return (d(100) - 5 + damage >= 60).if_else(deep, icepool.Die([hit("Prick")]))
        return hit("")

    return icepool.map(settle, 2 @ d(6), d(6) if thrusts else d(8) + 1)


def check_against_model(odds, value=70, warding=75, thrusts=False, life=True, bonus=0):
    answer = icepool.Die([FF]) if warding is None else check(warding)
    through = icepool.map(lambda own, it: own if E <= own > it else FF, check(value), answer)
    hits = through.map(lambda it: hit_by_tables(it, thrusts, life, bonus) if it else Hit())
    zones, damage, wounds, felled = (hits.marginals[number] for number in range(4))
    assert odds.hit == through.probability(">=", E)
    assert odds.parts == {zone: zones.probability(zone) for zone in ("Limb", "Body", "Head")}
    assert (odds.damage, odds.mean_damage) == (distribution(damage), damage.mean())
    assert odds.knock_out == felled.probability(True)
    assert by_name(odds.wounds) == {key: it for key, it in distribution(wounds).items() if key}
    assert by_name(odds.conditions).get("Bleeding", 0) == wounds.probability("Deep")


@pytest.mark.parametrize("life", [True, False])
@pytest.mark.parametrize("mode", [None, "thrust"])
@pytest.mark.parametrize(("defence", "warding"), [(None, 75), ("dodge", 40), ("none", None)])
def test_hits_by_tables(defence, warding, mode, life):
    odds = odds_of(duel({"life": life}), defence, mode)
    check_against_model(odds, warding=warding, thrusts=bool(mode), life=life)
    assert odds.mode == ("Thrust" if mode else "Cut")


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"hits": {"defence": "none"}}, {"warding": None}),
        ({"hits": {"defence": "gm"}}, {}),
        ({"defender": {"conditions": ["Held"]}}, {"warding": None}),
        ({"defender": {"conditions": ["Dazed"]}}, {"warding": 55}),
        ({"attacker": {"conditions": ["Dazed", "Weak"]}}, {"value": 50, "bonus": -2}),
        ({"attacker": {"wounds": 9}}, {}),
    ],
    ids=["no defence", "the gm's defence", "held", "dazed", "dazed and weak", "no T18 penalty"],
)
def test_what_changes_a_hit_by_tables(keys, expected):
    check_against_model(odds_of(duel(**keys)), **expected)


def test_a_defence_that_the_tables_do_not_allow_is_refused():
    with refused("reason.no_defences"):
        odds_of(duel({"defence": "none"}), "parry")


def test_a_mode_has_its_own_delay():
    start = duel().start
    studies = [study_of(start, *start.fighters, mode) for mode in ("Cut", "Thrust")]
    never = [study.further_chances()["phases"]["none"] for study in studies]
    assert never == [check(60).probability(FF), check(20).probability(FF)]


def test_the_remarks_say_what_is_left_out():
    start = duel(attacker={"conditions": ["Asleep"]}).start
    remarks = study_of(start, *start.fighters).remarks
    assert [each.key for each in remarks] == ["odds.cannot_act", "odds.without_ticks"]


def button(an_encounter, **keys):
    fight = at_table(an_encounter)
    question = fight.question.model_copy(update={"fighter": fight.state.fighters[0].id})
    return OptionOdds(fight.state, question).attack(fight.state.fighters[1].id, **keys)


@pytest.mark.parametrize("mode", ["Cut", "Thrust"])
def test_a_button_has_the_odds_of_its_mode(mode):
    odds = odds_of(duel(), mode=mode)
    assert button(duel(), manner=mode) == (odds.hit, odds.knock_out)


def test_the_screen_labels_each_mode_with_its_own_odds():
    pair = duel()
    fight = at_table(pair)
    knowledge = ViewerKnowledge(journal_of(fight).checkpoint, GM)
    view = decision_view(knowledge, fight.question, WORDS["en"], every_odds=True)
    labels = {row.label: row.buttons[0].odds for row in view.rows}
    for mode in ("Cut", "Thrust"):
        assert labels[mode].endswith(f"KO {round(odds_of(pair, mode=mode).knock_out * 100)} %")
    assert labels["Cut"] != labels["Thrust"]


def test_a_button_shows_only_the_hit_roll_where_the_gm_rules_on_the_defence():
    assert button(duel({"defence": "gm"})) == (Fraction(7, 10), 0)


def test_a_weapons_effects_under_the_house_rules():
    pair = duel(defender={"armour": 4}, weapon={"on_hit": [EXTRA, BLEEDING]}, resolution="house")
    force = check(70).map(lambda it: (d(8) + 1) * (2 if it == EE else 1) if it >= E else 0)
    damage = force.map(lambda it: it - 4 + d(4) if it > 4 else 0)
    odds = odds_of(pair, "none")
    assert (odds.damage, odds.knock_out) == (distribution(damage), damage.probability(">=", 12))
    assert by_name(odds.conditions) == {"Bleeding": damage.probability(">", 0)}
    assert button(pair)[1] == odds_of(pair).knock_out


def bite(*effects):
    fang = {"name": "Fang", "ak": 2, "pk": "A", "damage": "1W6", "on_hit": list(effects)}
    gear = GEAR | {"weapons": [*GEAR["weapons"], fang]}
    rules = {"table_results": "ignore", "first_ready": "at_once"}
    victim = ork(life=20, armour={"chest": "Mail"}, conditions=["Held"])
    return encounter("ennya", hedda("Fang"), victim, rules=rules, conditions=CONDITIONS, **gear)


def test_an_ennya_weapons_effects_follow_a_hit_that_does_damage():
    pair = bite(EXTRA | {"part": "hit"}, EXTRA | {"part": "head"}, BLEEDING)
    parts = icepool.Die({"limb": 12, "chest": 6, "head": 2})

    def hit(part, force, there, on_head):
        first = max(0, force - 3 * (part == "chest"))
        if not first:
            return 0, False, False
        head = on_head + (first + there) * (part == "head") >= 6
        return first + there + on_head, head, part == "chest"

    lands = icepool.map(hit, parts, d(6), d(4), d(4))
    result = d(8).map(lambda face: lands if face > 1 else (0, False, False))
    odds = odds_of(pair)
    assert odds.damage == distribution(result.marginals[0])
    assert odds.knock_out == odds.disable["head"] == chance(result, lambda it: it[1])
    assert odds.wear["armour"] == chance(result, lambda it: it[2])
    assert by_name(odds.conditions) == {"Bleeding": 1 - odds.damage[0]}
    assert button(pair) == (Fraction(7, 8), odds.knock_out)


@pytest.mark.parametrize(
    ("fight", "hit"),
    [
        (lambda effects: bite(*effects), Fraction(7, 8)),
        (lambda effects: duel({"defence": "none"}, weapon={"on_hit": effects}), Fraction(7, 10)),
    ],
    ids=["ennya", "trauma"],
)
def test_too_many_dice_leave_a_button_the_chance_to_hit(fight, hit, monkeypatch):
    monkeypatch.setattr("kampfrunde.core.base.limits.EXACT_ROLLS", 1000)
    pair = fight([EXTRA] * 20)
    assert button(pair) == (hit, 0)
    with refused("error.too_many_outcomes"):
        odds_of(pair)


def played(pair):
    """The events of the first fighter's first attack, and the target when it has taken effect."""
    start, fight = (pair.system.restore(pair.start) for _ in range(2))
    target = fight.combatants[1]
    for number in range(ATTACKS):
        events = []
        host = AutomaticHost(Rng(1, number), events.append)
        while not fight.attacks_made or getattr(target, "coming_damage", 0):
            fight.step(host)
        yield events, target
        assert fight.rewind(start)


QUICK = {"attributes": {"RA": 900, "SE": 50}}
SLOW = {"attributes": {"RA": -50, "SE": 50}}


@pytest.mark.parametrize(
    "pair",
    [
        lambda: duel(attacker=QUICK, defender=SLOW),
        lambda: duel(attacker=QUICK, defender=SLOW, weapon={"modes": MODES[::-1]}),
        lambda: bite(EXTRA | {"part": "rolled"}, BLEEDING),
    ],
    ids=["cut", "thrust", "ennya"],
)
def test_played_attacks_agree_with_the_odds(pair):
    pair = pair()
    odds, counts = odds_of(pair), Counter()
    for events, target in played(pair):
        hurts = [it for it in events if hasattr(it, "damage") and it.fighter == target.id]
        counts[sum(it.damage for it in hurts)] += 1
        named = [getattr(it, key, None) for it in hurts for key in ("zone", "wound")]
        counts.update(it.de for it in named if it)
        counts.update(it.condition.key for it in target.conditions)
        counts["knock_out"] += not target.active
    chances = by_name(odds.wounds + odds.conditions) | {"knock_out": odds.knock_out}
    for key, exact in (chances | (odds.parts if odds.wounds else {})).items():
        assert agrees(counts[key], ATTACKS, exact), key
    for least in odds.damage:
        above = [points for points in odds.damage if points >= least]
        count, exact = sum(map(counts.__getitem__, above)), sum(map(odds.damage.get, above))
        assert agrees(count, ATTACKS, exact), least
