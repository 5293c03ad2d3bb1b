"""What TRAUMA's starter data must hold, and how it is marked. Its numbers are free to change."""

import pytest

from kampfrunde.formats.encounter.reading import load_encounter
from kampfrunde.trauma.setup.house_rules_used import house_rules
from kampfrunde.trauma.setup.sheet_builder import starter
from support.fights import WORDS, at_table, encounter

DATA = starter()
WEAPONS = {weapon.name.de: weapon for weapon in DATA.weapons}


def test_the_weapons_run_from_fist_to_firearm():
    melee = {"Faust", "Dolch", "Schwert", "Keule", "Speer", "Zweihandaxt"}
    assert len(WEAPONS) >= 14
    assert [name for name in melee if WEAPONS[name].range] == []
    assert all(WEAPONS[name].range for name in ("Bogen", "Armbrust", "Pistole"))


def test_t11_bow_and_crossbow_need_loading():
    assert min(WEAPONS["Bogen"].load, WEAPONS["Armbrust"].load) >= 1


def test_t9_natural_weapons_have_no_delay_and_heavy_ones_the_most():
    assert WEAPONS["Faust"].natural
    assert {weapon.delay for weapon in DATA.weapons if weapon.natural} == {0}
    assert WEAPONS["Dolch"].delay < WEAPONS["Schwert"].delay < WEAPONS["Zweihandaxt"].delay


def test_every_entry_is_marked_as_a_house_stand_in():
    assert {each.source for each in (*DATA.weapons, *DATA.mounts, *DATA.opponents)} == {"house"}


def test_the_only_published_value_is_the_delay_of_natural_weapons():
    for weapon in DATA.weapons:
        assert tuple(weapon.published) == (("delay",) if weapon.natural else ())
    assert not any(mount.published for mount in DATA.mounts)


def test_there_is_a_horse_and_a_choice_of_opponents():
    assert "Reitpferd" in [mount.name.de for mount in DATA.mounts]
    assert len(DATA.opponents) >= 7


def test_everyone_has_a_fist():
    bare = {"attributes": {"RA": 50, "SE": 50}, "life": 10}
    game = at_table(
        encounter("trauma", bare | {"name": "A", "side": "A"}, bare | {"name": "B", "side": "B"})
    )
    assert [weapon.name.de for weapon in game.fighter("A").weapons] == ["Faust"]


@pytest.mark.parametrize("template", [opponent.name.de for opponent in DATA.opponents])
def test_each_opponent_is_skilled_with_its_weapon_and_can_finish_a_fight(template):
    twins = [{"template": template, "name": side, "side": side} for side in ("A", "B")]
    game = at_table(encounter("trauma", *twins))
    sheet = game.fighter("A")
    weapon = sheet.weapons[0]
    assert (weapon.skill or weapon.name).de in sheet.skills
    game.play()
    assert game.events[-1].outcome in ("victory", "nobody_left")


@pytest.mark.parametrize(
    ("example", "words"), [("trauma-taverne", "Thug"), ("trauma-hinterhalt", "Heavy crossbow")]
)
def test_figures_name_the_examples_values_as_ours(example, words):
    start = load_encounter(example, "en").start
    assert any(words in WORDS["en"].message(each) for each in house_rules(start))


def test_searching_has_its_english_name():
    knight = load_encounter("trauma-hinterhalt", "en").start.fighters[0]
    assert [knight.skill_label(name).en for name in knight.skills] == ["Sword", "Search/Hide"]
