"""The exact odds of abilities against models in icepool, written from X1, X5 to X7, E8 and T1."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import d

from kampfrunde.analysis.ability_odds import ability_odds, every_ability, on_a_button
from kampfrunde.analysis.odds import OptionOdds
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.formats.encounter.reading import load_encounter
from support.ennya import GEAR, hedda, ork, refused
from support.exact import E, agrees, by_name, chance, check, distribution
from support.fights import WORDS, at_table, encounter
from support.trauma import WEAPONS, blue, red

USES = 1500
CONDITIONS = [
    {"name": "Burning", "on_tick": [{"kind": "damage", "dice": "1"}]},
    {"name": "Weak", "modifier": -2},
    {"name": "Held", "prevents": ["defending"]},
]
BURNING = {"kind": "condition", "name": "Burning"}
# By faces of the W20: the damage there that fells someone with 20 points, and RS.
PARTS = icepool.Die({(20, 0): 12, (10, 3): 6, (6, 1): 2})
ARMOUR = {"chest": "Mail", "head": "Quilt"}


def damage(dice, **keys):
    return {"kind": "damage", "dice": dice, **keys}


def ennya_spell(*effects, user=None, target=None, others=(), tables=(), **keys):
    spell = {"name": "Spell", "recharge": 50, "effects": list(effects), **keys}
    caster = hedda(abilities=["Spell"], skills={"Magic": "W10+1"}, **(user or {}))
    victim = ork(**{"life": 20, "armour": ARMOUR, "dodge": "W6+1", **(target or {})})
    defined = {"abilities": [spell], "conditions": CONDITIONS, "tables": list(tables)}
    return encounter("ennya", caster, victim, *others, **defined, **GEAR)


def trauma_spell(*effects, user=None, target=None, rules=None, tables=(), **keys):
    spell = {"name": "Spell", "effects": list(effects), **keys}
    quick = {"attributes": {"RA": 900, "SE": 50}, "skills": {"Magic": 65}}
    caster = red(abilities=["Spell"], **quick, **(user or {}))
    slow = {"attributes": {"RA": -50, "SE": 45}, "life": 9, "dodge": 30, "armour": 2}
    defined = {"abilities": [spell], "conditions": CONDITIONS, "tables": list(tables)}
    victim = blue(**slow | (target or {}))
    return encounter("trauma", caster, victim, weapons=WEAPONS, rules=rules or {}, **defined)


def odds_of(an_encounter, target=1, **keys):
    ids = [sheet.id for sheet in an_encounter.start.fighters]
    return ability_odds(an_encounter.start, ids[0], "Spell", ids[target], **keys)


def contest(sides=None, bonus=0, own_bonus=1, points=None):
    """E8 for a W10. With `points`, the other face is also the cost."""

    def works(own, other):
        if own == 1 or (points is not None and other > points):
            return False
        if own == 10 or sides is None:
            return True
        return other != sides and (other == 1 or own + own_bonus > other + bonus)

    return icepool.map(works, d(10), d(sides or 1))


def check_figures(odds, works, given_it_works):
    """The die gives the damage, and whether the target falls."""
    result = works.map(lambda worked: given_it_works if worked else (0, False))
    assert odds.works == works.probability(True)
    assert odds.damage == distribution(result.marginals[0])
    assert odds.mean_damage == result.marginals[0].mean()
    assert odds.knock_out == chance(result, lambda each: each[1])


def on_a_rolled_part(force):
    def wound(part, rolled):
        points = max(0, rolled - part[1])
        return points, points >= part[0]

    return icepool.map(wound, PARTS, force, star=False)


MAGIC = {"skill": "Magic"}
ROLLED_COST = {**MAGIC, "against": "W8", "cost": {"Mana": "roll"}}
ENNYA_CHECKS = {
    "no skill": ({}, icepool.Die([True])),
    "without against": (MAGIC, contest()),
    "a level": ({**MAGIC, "against": "W8+2"}, contest(8, 2)),
    "a skill": ({**MAGIC, "against": "dodge"}, contest(6, 1)),
    "an untrained target": ({**MAGIC, "against": "Will"}, contest(8)),
    "a rolled cost": ({**ROLLED_COST, "user": {"pools": {"Mana": 8}}}, contest(8)),
    "a shortfall": ({**ROLLED_COST, "user": {"pools": {"Mana": 3}}}, contest(8, points=3)),
    "a weak user": (
        {**MAGIC, "against": "W8", "user": {"conditions": ["Weak"]}},
        contest(8, own_bonus=-1),
    ),
    "a weak target": (
        {**MAGIC, "against": "dodge", "target": {"conditions": ["Weak"]}},
        contest(6, -1),
    ),
    "a held target": ({**MAGIC, "against": "dodge", "target": {"conditions": ["Held"]}}, contest()),
}
FIRE = damage("3W6", part="rolled", armour=True), BURNING


@pytest.mark.parametrize("case", ENNYA_CHECKS)
def test_ennya_checks_with_a_rolled_part_and_armour(case):
    keys, works = ENNYA_CHECKS[case]
    odds = odds_of(ennya_spell(*FIRE, **keys))
    check_figures(odds, works, on_a_rolled_part(3 @ d(6)))
    assert by_name(odds.conditions) == {"Burning": works.probability(True)}
    assert odds.remarks[1].key == "odds.without_ticks"


def test_ennya_damage_adds_up_and_counts_beyond_the_life_that_is_left():
    spell = ennya_spell(damage("2W12"), damage("1W8", part="head", armour=True), **MAGIC)
    both = icepool.map(lambda a, b: (a + b - 1, a + b - 1 >= 20 or b > 6), 2 @ d(12), d(8))
    check_figures(odds_of(spell), contest(), both)


def resisted(value, other=None):
    return icepool.map(
        lambda own, answer: own >= E and answer < own,
        check(value),
        0 if other is None else check(other),
    )


TRAUMA_CHECKS = {
    "no skill": ({}, icepool.Die([True])),
    "without against": (MAGIC, resisted(65)),
    "a skill": ({**MAGIC, "against": "dodge"}, resisted(65, 30)),
    "an attribute": ({**MAGIC, "against": "SE"}, resisted(65, 45)),
    "a weak user": ({**MAGIC, "against": "SE", "user": {"conditions": ["Weak"]}}, resisted(63, 45)),
    "a held target": ({**MAGIC, "against": "SE", "target": {"conditions": ["Held"]}}, resisted(65)),
}


@pytest.mark.parametrize("armour", [False, True])
@pytest.mark.parametrize("case", TRAUMA_CHECKS)
def test_trauma_checks(case, armour):
    keys, works = TRAUMA_CHECKS[case]
    odds = odds_of(trauma_spell(damage("2W6", armour=armour), BURNING, **keys))
    check_figures(odds, works, (2 @ d(6) - 2 * armour).map(lambda it: (it, it >= 9)))
    assert by_name(odds.conditions) == {"Burning": works.probability(True)}


def test_by_the_book_only_the_gm_takes_someone_out():
    spell = trauma_spell(damage("20"), rules={"resolution": "gm"})
    assert (odds_of(spell).knock_out, odds_of(spell, attended=True).knock_out) == (1, 0)


both_games = pytest.mark.parametrize("spell_in", [ennya_spell, trauma_spell])


@both_games
def test_healing_counts_what_is_rolled(spell_in):
    spell = spell_in({"kind": "heal", "dice": "2W6"}, at="self")
    odds = odds_of(spell, target=0)
    assert (odds.healing, odds.mean_healing) == (distribution(2 @ d(6)), 7)
    assert odds.damage == {0: 1}
    assert on_a_button(odds, WORDS["de"]) == "100 % · Ø +7,0"


def row(span, *effects, **keys):
    return {"range": span, "text": span, "effects": list(effects), **keys}


def roll_on(name):
    return {"kind": "table", "name": name}


@both_games
def test_tables_that_roll_on_each_other(spell_in):
    sleep = {"kind": "status", "to": "down"}
    outer = [row("5-40"), row("41-90", damage("1W4")), row("91-95", roll_on("Inner"), BURNING)]
    tables = [
        {"name": "Outer", "dice": "1W100+2", "rows": outer},
        {"name": "Inner", "dice": "2W6", "rows": [row("2-9", damage("5")), row("10+", sleep)]},
    ]
    inner = (2 @ d(6)).map(lambda it: (5, False) if it < 10 else (0, True))
    small = d(4).map(lambda it: (it, False))
    result = (d(100) + 2).map(lambda it: (0, False) if it <= 40 else small if it <= 90 else inner)
    odds = odds_of(spell_in(roll_on("Outer"), tables=tables))
    check_figures(odds, icepool.Die([True]), result)
    assert by_name(odds.conditions) == {"Burning": Fraction(12, 100)}


def test_a_row_sees_the_users_allies():
    tables = [{"name": "Pack", "dice": "1W2", "rows": [row("1-2", damage("3"), when="ally_near")]}]
    friend = hedda() | {"name": "Jorin"}
    assert odds_of(ennya_spell(roll_on("Pack"), tables=tables)).damage == {0: 1}
    assert odds_of(ennya_spell(roll_on("Pack"), tables=tables, others=[friend])).damage == {3: 1}


@both_games
@pytest.mark.parametrize(
    "effects", [[damage("1W20")] * 20, [damage("100W100")], [roll_on("Again")]]
)
def test_too_many_dice_leave_the_chance_that_it_works(spell_in, effects):
    again = [row("1"), row("2", roll_on("Again"), roll_on("Again"))]
    spell = spell_in(*effects, tables=[{"name": "Again", "dice": "1W2", "rows": again}], **MAGIC)
    odds = odds_of(spell, most_rolls=2000)
    assert odds.works in (Fraction(9, 10), Fraction(65, 100))
    assert (odds.damage, odds.mean_damage, odds.knock_out) == ({}, None, None)
    assert odds.remarks[-1].key == "odds.only_the_check"
    assert on_a_button(odds, WORDS["en"]) == f"{odds.works * 100} %"


def test_a_button_has_the_odds_of_its_ability():
    spell = ennya_spell(*FIRE, **MAGIC)
    fight = at_table(spell)
    odds = OptionOdds(fight.state, fight.question).ability("Spell", "ork")
    assert odds == odds_of(spell)
    assert on_a_button(odds, WORDS["en"]) == "90 % · Ø 8.6 · KO 15 %"
    in_full = "90 % wirkt · Ø 8,6 Schaden · 15 % kampfunfähig"
    assert on_a_button(odds, WORDS["de"], in_full=True) == in_full


@pytest.mark.parametrize("name", ["ennya-hexer", "trauma-krake"])
def test_every_ability_has_odds_throughout_a_fight(name):
    example = load_encounter(name, "en")
    fight, host, checked = example.system.restore(example.start), AutomaticHost(Rng(1, 0)), 0
    while not fight.over:
        fight.step(host)
        now = fight.snapshot()
        for user in now.fighters[:: len(now.fighters) - 1]:
            for _, odds in every_ability(now, user, now.fighters[1]):
                assert sum(odds.damage.values()) == sum(odds.healing.values()) == 1
                checked += 1
    assert checked > 20


def test_an_ability_that_the_user_lacks_is_refused():
    with refused("error.unknown"):
        ability_odds(ennya_spell().start, "ork", "Spell", "hedda")


@both_games
@pytest.mark.parametrize(("skill", "untrained"), [(None, 0), ("magic", 0), ("Lore", 1)])
def test_a_sheet_names_the_abilities_whose_skill_it_lacks(spell_in, skill, untrained):
    user = spell_in(**({"skill": skill} if skill else {})).start.fighters[0]
    assert [each.name.de for each in user.untrained_abilities()] == ["Spell"] * untrained


@pytest.mark.parametrize(
    "spell",
    [
        lambda: ennya_spell(*FIRE, **ENNYA_CHECKS["a skill"][0]),
        lambda: ennya_spell(*FIRE, **ENNYA_CHECKS["a shortfall"][0]),
        lambda: trauma_spell(damage("2W6", armour=True), BURNING, **MAGIC, against="dodge"),
    ],
    ids=["against a skill", "a shortfall", "trauma"],
)
def test_played_uses_agree_with_the_odds(spell):
    spell = spell()
    odds, counts = odds_of(spell), Counter()
    start, fight = (spell.system.restore(spell.start) for _ in range(2))
    target = fight.combatants[1]
    for number in range(USES):
        events = []
        host = AutomaticHost(Rng(1, number), events.append)
        # In TRAUMA it counts from the end of the phase.
        while not fight.attacks_made or getattr(target, "coming_effects", None):
            fight.step(host)
        counts[sum(it.damage for it in events if it.kind in ("hit", "effect_damage"))] += 1
        counts.update(works=len(target.conditions), knock_out=not target.active)
        assert fight.rewind(start)
    assert agrees(counts["works"], USES, odds.works)
    assert agrees(counts["knock_out"], USES, odds.knock_out)
    for least in odds.damage:
        above = [points for points in odds.damage if points >= least]
        count, exact = sum(map(counts.__getitem__, above)), sum(map(odds.damage.get, above))
        assert agrees(count, USES, exact), least
