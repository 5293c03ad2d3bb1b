"""Abilities, conditions and tables in `odds`, `simulate`, `balance` and `check`."""

from pathlib import Path

import pytest

from kampfrunde.cli.analysing import changed
from kampfrunde.formats.encounter.reading import load_encounter

FOLDER = Path(__file__).parents[1] / "fixtures" / "encounters"
WORM, HARBOUR = (str(FOLDER / f"{name}.toml") for name in ("ennya-lindwurm", "trauma-tabellen"))
FEW = "--fights", "20", "--seed", "1", "--jobs", "1", "--lang", "en"


def after(file, *changes):
    return changed(load_encounter(file, "de"), changes).start


def by_name(chances):
    return {each["name"]["de"]: each["chance"] for each in chances}


def test_odds_list_the_attackers_abilities_each_with_its_target(answer, printed):
    listed = answer("odds", WORM, "Mirja", "Lindwurm")["abilities"]
    assert [(it["ability"], it["target"], it["works"]) for it in listed] == [
        ("Funkenregen", "Lindwurm", "23/36"),
        ("Wundsegen", "Mirja", "11/12"),
    ]
    assert answer("odds", WORM, "Mirja", "Hedda")["abilities"][1]["target"] == "Hedda"
    assert "Funkenregen on Lindwurm" in printed("odds", WORM, "Mirja", "Lindwurm", "--lang", "en")


def test_the_odds_of_one_ability(answer):
    found = answer("odds", WORM, "Mirja", "Lindwurm", "--ability", "funkenregen", "--lang", "en")
    assert found["mean_damage"] == "115/36"
    assert by_name(found["conditions"]) == {"In Flammen": "23/36"}
    assert "Not counted is what follows later from: In Flammen." in found["remarks"]


@pytest.mark.parametrize(("lang", "text"), [("en", "6.50 healing"), ("de", "6,50 Heilung")])
def test_an_ability_on_oneself_in_every_form(printed, tmp_path, lang, text):
    page, csv = tmp_path / "odds.html", tmp_path / "odds.csv"
    flags = "--ability", "Heiltrank", "--report", str(page), "--csv", str(csv), "--lang", lang
    assert text in printed("odds", WORM, "Hedda", "Hedda", *flags)
    assert text in page.read_text(encoding="utf-8")
    assert text[:3] in csv.read_text(encoding="utf-8")


def test_the_odds_of_a_mode(answer, printed):
    arguments = "odds", HARBOUR, "Marit", "Schauermann 1", "--mode", "stoss", "--lang", "en"
    found = answer(*arguments)
    assert (found["mode"], list(found["parts"])) == ("Stoß", ["Bein", "Rumpf", "Arm", "Kopf"])
    assert by_name(found["wounds"])["Tiefe Wunde"] == by_name(found["conditions"])["Blutung"]
    out = printed(*arguments)
    assert all(each in out for each in ("Entersäbel, Stoß", "Hieb", "Tiefe Wunde", "Rumpf"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("odds", WORM, "Mirja", "Hedda", "--ability", "Funkenregn"), "Funkenregen"),
        (("odds", WORM, "Mirja", "Hedda", "--ability", "Wundsegen", "--aim", "head"), "--aim"),
        (("odds", WORM, "Mirja", "Hedda", "--mode", "Hieb"), "has no modes"),
        (("odds", HARBOUR, "Marit", "Schauermann 1", "--mode", "Hib"), "Hieb"),
        (("simulate", WORM, "--set", "Funkenregen.rounds=0"), "recharge"),
        (("simulate", WORM, "--set", "Funkenregen.cost.Mana=2"), "Mana"),
        (("simulate", WORM, "--set", "hits.life=false"), "hits"),
        (("simulate", HARBOUR, "--set", "hits.add.ee=1"), "ee"),
        (("simulate", HARBOUR, "--set", "Marit.armour.Rumf=1"), "Rumpf"),
        (("simulate", HARBOUR, "--set", "Kopfwunden.rows.2.from=15"), "14"),
    ],
)
def test_refusals_name_their_cause(command, arguments, cause):
    status, out, err = command(*arguments, "--lang", "en")
    assert (status, out) == (2, "")
    assert cause in err.rpartition(arguments[-1] + '":')[2]


def test_a_simulation_names_the_house_effects_that_it_rests_on(answer):
    rules = " ".join(answer("simulate", WORM, "--set", "Glutodem.source=own", *FEW)["house_rules"])
    assert all(each in rules for each in ("X1 to X7", "Funkenregen", "Wurmgift", "In Flammen"))
    assert "Glutodem" not in rules
    assert "X1" not in " ".join(answer("simulate", "ennya-duell", *FEW)["house_rules"])


def test_odds_name_only_the_house_effects_of_their_pair(printed):
    out = printed("odds", WORM, "Hedda", "Goblin 1", "--lang", "en")
    assert "Heiltrank" in out
    assert "Wurmgift" not in out


@pytest.mark.parametrize(
    ("change", "named", "unnamed"),
    [
        ("hits.defence=house", ("X8", "T17", "Kopfwunden"), ("T18",)),
        ("hits.defence=none", ("X8",), ("T17", "T18")),
        ("rules.resolution=house", ("T17", "T18"), ("X8", "Kopfwunden")),
    ],
)
def test_hits_by_tables_do_not_claim_t18(printed, change, named, unnamed):
    for run in (("simulate", HARBOUR), ("balance", "vary", HARBOUR, "Marit.life", "18")):
        out = printed(*run, "--set", change, *FEW)
        assert all(each in out for each in named)
        assert not any(each in out for each in unnamed)


def spell(start):
    return start.fighters[1].abilities[0].definition


@pytest.mark.parametrize(
    ("change", "value_of", "expected"),
    [
        ("Funkenregen.dice=3W6", lambda it: spell(it).effects[0].dice, "3W6"),
        ("Funkenregen.effects.2.rounds=9", lambda it: spell(it).effects[1].rounds, 9),
        ("Funkenregen.rounds=2", lambda it: spell(it).rounds, 2),
        ("Funkenregen.cost=3", lambda it: spell(it).cost, {"Magiepunkte": 3}),
        ("Funkenregen.cost.magiepunkte=5", lambda it: spell(it).cost, {"Magiepunkte": 5}),
        ("Wurmgift.every=2", lambda it: it.conditions["wurmgift"].every, 2),
        ("Wurmgift.dice=1W4", lambda it: it.conditions["wurmgift"].on_tick[0].dice, "1W4"),
        ("conditions.Wurmgift.rounds=8", lambda it: it.conditions["wurmgift"].rounds, 8),
        ("Mirja.pools.Magiepunkte=6", lambda it: it.fighters[1].pools[0].left, 6),
        ("Hedda.abilities.Heiltrank.uses=5", lambda it: it.fighters[0].abilities[0].left, 5),
        ("Glutodem.uses=3", lambda it: it.fighters[2].abilities[1].left, 3),
        ("Lindwurm.abilities=none", lambda it: it.fighters[2].abilities, ()),
    ],
)
def test_a_change_reaches_abilities_conditions_and_pools(change, value_of, expected):
    assert value_of(after(WORM)) != expected
    assert value_of(after(WORM, change)) == expected


def test_a_change_reaches_a_starter_ability_and_a_templates_pool():
    start = after("trauma-krake", "Fireball.dice=5W6", "Warlock.pools.Mana=7")
    warlock = start.fighters[-1]
    fireball = next(it.definition for it in warlock.abilities if it.name.en == "Fireball")
    assert (fireball.effects[0].dice, warlock.pools[0].full) == ("5W6", 7)


def test_a_change_reaches_the_rules_for_hits_and_tells_grades_apart():
    hits = after(HARBOUR, "hits.multiply.Ee=3", "hits.add.EE=4", "hits.dead_at=-50").hits
    assert (hits.multiply, hits.add, hits.dead_at) == ({"EE": 2, "Ee": 3}, {"Ee": 2, "EE": 4}, -50)


def test_a_change_reaches_a_table():
    tables = after(HARBOUR, "Prellungen.dice=2W6", "Kopfwunden.rows.2.from=8").tables
    assert tables["prellungen"].dice == "2W6"
    assert [row.range for row in tables["kopfwunden"].rows[:2]] == [(1, 7), (8, 14)]


@pytest.mark.parametrize(
    ("change", "usual", "others"),
    [
        ("armour.Kopf=4", 0, {("Kopf", None): 4, ("Rumpf", None): 3, ("Rumpf", "Stich"): 1}),
        ("armour.Rumpf=4", 0, {("Rumpf", None): 4, ("Rumpf", "Stich"): 1}),
        ("armour.Rumpf.Stich=2", 0, {("Rumpf", None): 3, ("Rumpf", "Stich"): 2}),
        ("armour.all=2", 2, {("Rumpf", None): 3, ("Rumpf", "Stich"): 1}),
        ("armour={ all = 1, Arm = 2 }", 1, {("Arm", None): 2}),
        ("armour=2", 2, {}),
        ("armour=none", 0, {}),
    ],
)
def test_a_change_reaches_armour_by_zone(change, usual, others):
    marit = after(HARBOUR, f"Marit.{change}").fighters[0]
    assert marit.armour == usual
    assert {(it.zone, it.type): it.armour for it in marit.protection} == others


def test_a_stronger_ability_lowers_the_partys_chance(answer):
    series = answer("balance", "vary", WORM, "Schwanzhieb.dice", "0", "20W6", *FEW)
    weak, strong = (each["result"]["sides"]["Gefährten"]["wins"] for each in series["trials"])
    assert weak > strong


def test_check_lists_the_definitions(printed):
    assert "  Heiltrank: Works after 4 rounds on oneself" in printed("check", WORM, "--lang", "en")
    out = printed("check", HARBOUR, "--lang", "en")
    assert "  Blutung: Lasts" in out
    assert "  Trefferzonen: 4 rows, rolled with 1W20." in out


def test_check_and_odds_say_who_is_untrained(command, answer, tmp_path):
    file = tmp_path / "fight.toml"
    text = Path(WORM).read_text(encoding="utf-8").replace("{ Zaubern =", "{ Kochen =")
    file.write_text(text, encoding="utf-8")
    status, _, err = command("check", str(file), "--lang", "en")
    said = "Mirja lacks the skill Zaubern, and so uses {} untrained.".format
    assert (status, err.splitlines()) == (0, [said("Funkenregen"), said("Wundsegen")])
    found = answer("odds", str(file), "Mirja", "Hedda", "--ability", "Wundsegen", "--lang", "en")
    assert said("Wundsegen") in found["remarks"]
