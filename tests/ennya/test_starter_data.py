"""What the starter data must hold, and that only published values are marked as such."""

from statistics import mean

import pytest

from kampfrunde.core.dice import parse_dice
from kampfrunde.ennya.outfitter import starter
from support import at_table, encounter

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
