"""The values in a fighter's dialog."""

from pathlib import Path

import pytest

from kampfrunde import load
from kampfrunde.core.schema.validation import as_written
from kampfrunde.ennya.setup.sheet_builder import starter
from kampfrunde.web.gm.value_editor import value_sections
from support.fights import WORDS, at_table, encounter


def values_of(fight, language="en"):
    sections = value_sections(fight.state.fighters[0], "", "", WORDS[language])
    return {each.path: each for _, values in sections for each in values}


def test_a_part_takes_the_mark_of_its_aim_from_the_anatomy():
    values = values_of(load("ennya-duell"))
    assert (values["parts.head.aim"].mark, values["parts.head.life"].mark) == ("house", "")
    assert values["parts.head.max_life"].mark == "house"
    assert not [path for path in values if path.startswith("anatomy")]


def test_an_aim_that_the_gm_sets_is_no_longer_ours():
    fight = load("ennya-duell")
    fight.override("set", fighter="Isaura", key="parts.head.aim", value=-1)
    fight.override("set", fighter="Isaura", key="parts.chest.life", value=1)
    values = values_of(fight)
    assert (values["parts.head.aim"].mark, values["parts.chest.aim"].mark) == ("", "house")


def test_an_aim_from_the_groups_book_is_not_marked_as_ours():
    human = as_written(starter().anatomies[0]) | {"own": ["parts.head.aim"]}
    fighters = [{"template": "Ork", "name": name, "side": name} for name in "AB"]
    values = values_of(at_table(encounter("ennya", *fighters, anatomies=[human])))
    assert (values["parts.head.aim"].mark, values["parts.chest.aim"].mark) == ("", "house")


@pytest.mark.parametrize(("example", "shown"), [("taverne", False), ("hinterhalt", True)])
def test_the_values_of_movement_need_a_map(example, shown):
    moving = {"position", "heading", "speed", "top_speed", "accelerate", "brake"}
    assert moving & values_of(load(f"trauma-{example}")).keys() == (moving if shown else set())


def test_what_is_published_of_a_weapon_is_not_published_under_another_name():
    fight = load("ennya-duell")
    assert values_of(fight)["weapons.Foil.ak"].mark == "published"
    fight.override("set", fighter="Isaura", key="weapons.Foil.name", value="Starblade")
    assert values_of(fight)["weapons.Starblade.ak"].mark == "house"


def test_values_that_are_words_are_picked_and_logged_in_the_users_language():
    hand = values_of(load("ennya-duell"), "de")["parts.rechter Arm.hand"]
    assert (hand.text, hand.choices["right"], "" in hand.choices) == ("right", "Rechts", True)
    fight = load("trauma-hinterhalt", lang="de", seed=1)
    assert values_of(fight, "de")["heading"].choices["NE"] == "NO"
    told = fight.override("set", fighter="Ritter", key="heading", value="NE").events[0]
    assert fight.describe(told).endswith("→ NO")


@pytest.mark.parametrize(
    ("name", "fighter", "group"),
    [("ennya-lindwurm", "mirja", "pools"), ("trauma-tabellen", "marit", "protection")],
)
def test_every_value_of_effects_can_be_set(name, fighter, group):
    fight = load(Path(__file__).parents[2] / "fixtures" / "encounters" / f"{name}.toml", seed=1)
    for condition in ("Blutung", "Blutung", "Benommen"):
        fight.override("condition", name=condition, fighters=fighter)
    sections = value_sections(fight.fighter(fighter), "", "", WORDS["en"])
    groups = ("conditions", "abilities", "weapons", group)
    values = [each for _, values in sections for each in values if each.path.startswith(groups)]
    assert {"conditions", group} <= {each.path.partition(".")[0] for each in values}
    for value in values:
        fight.override("set", fighter=fighter, key=value.path, value=value.text or None)
    after = value_sections(fight.fighter(fighter), "", "", WORDS["en"])
    texts = [[it.text for _, values in each for it in values] for each in (sections, after)]
    assert texts[0] == texts[1]
