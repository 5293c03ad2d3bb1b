"""A refused line names the fighter whom it was meant for."""

import pytest

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.typed_lines.interpreter import Lines
from kampfrunde.wording import phrases
from support.ennya import ennya, hedda, ork
from support.fights import WORDS, at_table


def typed(*lines, orcs=2):
    game = at_table(ennya(hedda("Sword", {"name": "Sword", "ha": 1}), ork(count=orcs)))
    for line in lines:
        Lines(game, WORDS["en"], lambda _: None).act(phrases.split(line))
    return game


def refusal(*lines):
    with pytest.raises(IllegalAnswer) as refused:
        typed(*lines)
    return WORDS["en"].error(refused.value)


@pytest.mark.parametrize(
    "line", ["Ork 7", "ork 7 5 3", "attack Ork 7 head", "damage Ork 7 1W4", "set Ork 7 life 3"]
)
def test_a_number_that_nobody_has_is_named(line):
    assert refusal(line) == "there is no Ork 7 in this fight, only Ork 1, Ork 2"


def test_it_is_named_at_a_roll_too():
    assert refusal("Ork 1", "dodge", "Ork 7 5").startswith("there is no Ork 7")


def test_a_fighter_who_cannot_be_chosen_is_named():
    assert refusal("dead Ork 2", "Ork 2") == "Ork 2 is not a choice for this question"


def test_the_number_after_a_lone_fighter_is_still_an_amount():
    assert typed("damage Ork 7", orcs=1).fighter("Ork").life == 93


@pytest.mark.parametrize("dice", ["1W4+10", "1d4 + 10"])
def test_damage_takes_dice(dice):
    assert 86 <= typed(f"damage Ork 2 {dice}").fighter("Ork 2").life <= 89


def test_a_number_after_a_weapon_is_the_amount_of_its_repair():
    game = typed("repair Hedda Sword 2", "repair Hedda Sword (2) 1")
    assert [each.ha for each in game.fighter("Hedda").weapons[:2]] == [5, 4]
