"""What the starter data must hold, and that only published values are marked as such."""

from statistics import mean

import pytest

from kampfrunde.core.dice.notation import parse_dice
from kampfrunde.ennya.setup.sheet_builder import starter
from kampfrunde.formats.encounter.reading import load_encounter
from support.fights import WORDS, at_table, encounter

DATA = starter()
WEAPONS = {weapon.name.de: weapon for weapon in DATA.weapons}
TABLES = {"critical": DATA.critical_table, "fumble": DATA.fumble_table}
DEFINITIONS = [*DATA.weapons, *DATA.armours, *DATA.shields, *DATA.anatomies]


def names(definitions):
    return {each.name.de for each in definitions}


def mean_damage(weapon):
    dice = parse_dice(weapon.damage)
    return (dice.minimum + dice.maximum) / 2


def test_the_published_values():
    foil, dagger, sword = (WEAPONS[name] for name in ("Florett", "Dolch", "Langschwert"))
    assert (foil.ak, dagger.pk, sword.ak, sword.pk) == (1, "A", 4, "B")


def test_nothing_else_is_marked_as_published():
    assert {each.name.de: set(each.published) for each in DEFINITIONS if each.published} == {
        "Florett": {"ak"},
        "Dolch": {"pk"},
        "Langschwert": {"ak", "pk"},
        "Nieten": {"name"},
        "Kette": {"name"},
        "Platte": {"name"},
    }


def test_everything_else_is_marked_as_house():
    assert {each.source for each in (*DEFINITIONS, *DATA.opponents, *TABLES.values())} == {"house"}


def test_the_required_contents():
    required = {"Faust", "Fuß", "Wanderstab", "Pfanne", "Axt", "Bihänder", "Bogen", "Armbrust"}
    assert required <= names(DATA.weapons)
    assert {"Leder", "Nieten", "Kette", "Platte"} <= names(DATA.armours)
    assert "Rundschild" in names(DATA.shields)
    assert len(DATA.weapons) >= 18
    assert len(DATA.armours) >= 5
    assert len(DATA.shields) >= 2
    assert len(DATA.opponents) >= 9


def test_a_slow_weapon_makes_up_for_it_in_damage():
    assert mean_damage(WEAPONS["Langschwert"]) > mean_damage(WEAPONS["Florett"])
    bands = [
        mean(mean_damage(weapon) for weapon in DATA.weapons if low <= weapon.ak <= high)
        for low, high in ((1, 2), (3, 4), (5, 1000))
    ]
    assert bands[0] < bands[1] < bands[2]


@pytest.mark.parametrize("name", ["Bogen", "Armbrust"])
def test_e10_arrows_and_bolts_are_counted(name):
    assert WEAPONS[name].missile
    assert WEAPONS[name].ammunition > 0


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_e19_each_table_has_15_rows_or_more_covering_the_w100_in_both_languages(table):
    assert len(table.rows) >= 15
    faces = [face for row in table.rows for face in range(row.range[0], row.range[1] + 1)]
    assert sorted(faces) == list(range(1, 101))
    assert all(row.text.de and row.text.en and row.text.de != row.text.en for row in table.rows)


@pytest.mark.parametrize("name", sorted(names(DATA.opponents)))
def test_every_ready_made_opponent_can_fight_to_the_end(name):
    hero = {"name": "Hedda", "side": "Heroes", "life": 30, "weapons": ["Langschwert"]}
    fighters = (
        each | {"tactics": "aggressive"} for each in (hero, {"template": name, "side": "Foes"})
    )
    fight = at_table(encounter("ennya", *fighters))
    fight.play()
    assert fight.winner in ("Heroes", "Foes")


@pytest.mark.parametrize("name", ["Faust", "Fuß", "Dolch"])
@pytest.mark.parametrize("bonus", [0, 1, 2])
def test_a_usual_damage_bonus_does_not_lift_a_light_weapon_above_the_long_sword(name, bonus):
    def per_round(weapon):
        return (mean_damage(weapon) + bonus) / weapon.ak

    assert per_round(WEAPONS[name]) < per_round(WEAPONS["Langschwert"])


def test_figures_name_a_ready_made_opponent_and_a_missing_w100_as_house():
    hero = {"name": "Hedda", "side": "Heroes", "life": 30}
    wolves = {"template": "Wolf", "count": 2, "side": "Pack"}
    fight = encounter("ennya", hero, wolves, rules={"table_results": "ignore"})
    said = [WORDS["en"].message(each) for each in fight.system.house_rules(fight.start)]
    assert "Ready-made opponents with house values: Wolf." in said
    assert "House rule: no W100 is rolled after a critical or a fumble." in said


@pytest.mark.parametrize("name", ["ennya-duell", "ennya-orks", "ennya-woelfe"])
def test_an_example_is_in_both_languages_and_what_it_defines_is_house(name):
    german, english = (load_encounter(name, language) for language in ("de", "en"))
    defined = [*english.file.weapons, *english.file.armours, *english.file.shields]
    assert all(each.source == "house" and each.name.de != each.name.en for each in defined)
    assert english.start.title.de != english.start.title.en
    proper_names = {sheet.name for sheet in english.start.fighters}
    assert set(german.start.sides()) & set(english.start.sides()) <= proper_names


def test_only_spells_reach_as_far_as_one_sees():
    others = [it for it in DATA.abilities if not it.cost and it.at == "enemy" and not it.swing]
    assert {it.name.en: it.range for it in others} == dict.fromkeys(
        ("Off-hand dagger", "Pincer grip", "Venomous sting"), 1
    )
