"""The values in a fighter's dialog."""

import pytest

from kampfrunde import load
from kampfrunde.web.value_sections import value_sections
from support import WORDS


def values_of(example):
    sections = value_sections(load(example).state.fighters[0], "", "", WORDS["en"])
    return {each.path: each for _, values in sections for each in values}


def test_a_part_takes_the_mark_of_its_aim_from_the_anatomy():
    values = values_of("ennya-duell")
    assert (values["parts.head.aim"].mark, values["parts.head.life"].mark) == ("house", "")
    assert not [path for path in values if path.startswith("anatomy")]


@pytest.mark.parametrize(("example", "shown"), [("taverne", False), ("hinterhalt", True)])
def test_the_values_of_movement_need_a_map(example, shown):
    moving = {"position", "heading", "speed", "top_speed", "accelerate", "brake"}
    assert moving & values_of(f"trauma-{example}").keys() == (moving if shown else set())
