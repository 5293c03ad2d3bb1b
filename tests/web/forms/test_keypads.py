"""A phone shows a keypad only where that has every key which the field can need."""

import re

import pytest

from support.web import Script


def keypads(page, by="name"):
    tags = re.findall(r"<input [^>]*>", page.text)
    fields = [dict(re.findall(r'([\w-]+)="([^"]*)"', tag)) for tag in tags]
    return {each[by]: each.get("inputmode") for each in fields if by in each}


@pytest.mark.parametrize(
    ("editor", "digits", "all_keys"),
    [
        (
            "ennya/characters/new",
            ["life", "parts.head"],
            ["name", "damage_bonus", "toughness_bonus", "skills.0.value"],
        ),
        ("ennya/weapons/new", ["ak", "ha", "ammunition"], ["damage"]),
        (
            "trauma/characters/new",
            ["life", "armour", "top_speed"],
            ["dodge", "overview", "attributes.RA", "skills.0.value"],
        ),
        ("trauma/weapons/new", ["delay", "load", "reach", "range"], ["damage"]),
    ],
)
def test_the_editors(client, editor, digits, all_keys):
    found = keypads(client.get(f"/library/{editor}"))
    assert {found[name] for name in digits} == {"numeric"}
    assert {found[name] for name in all_keys} == {None}


def test_the_values_in_a_fight(client):
    fight = Script(client, "trauma-hinterhalt").fight
    dialogs = f"/fights/{fight['id']}/dialog"
    found = keypads(client.get(f"{dialogs}/table"), "data-path")
    assert (found["rules.round_seconds"], found["rules.untrained"]) == ("decimal", None)
    page = client.get(f"{dialogs}/fighter", params={"subject": fight["fighters"][0]["id"]})
    found = keypads(page, "data-path")
    assert [found[key] for key in ("max_life", "life", "position")] == ["numeric", None, None]


def test_a_die_in_the_log_that_may_be_corrected_to_a_grade(client):
    script = Script(client, "trauma-taverne")
    while not script.question.get("words"):
        script.answer()
    script.answer(roll=37)
    page = client.get(f"/fights/{script.fight['id']}")
    [field] = re.findall(r'<input data-as="roll" value="37"[^>]*>', page.text)
    assert "inputmode" not in field
