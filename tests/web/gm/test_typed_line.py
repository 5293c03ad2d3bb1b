"""Dice, names and rulings in the line under the question."""

import pytest

from kampfrunde import load
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.model.questions import Field, Option, choice
from kampfrunde.typed_lines.interpreter import Lines
from kampfrunde.wording import phrases
from kampfrunde.wording.labels import choice_label
from support.fights import WORDS, at_table
from support.trauma import battle_map, blue, red, trauma


class TypingGm:
    def __init__(self, example, *lines):
        self.fight = load(example, seed=1, lang="en", dice="typed", opponents="person")
        self._lines = Lines(self.fight, WORDS["en"], lambda update: None)
        self.type(*lines)

    def type(self, *lines):
        for line in lines:
            assert self._lines.act(phrases.split(line)) == []

    def refusal(self, line):
        before = self.fight.events, self.fight.questions
        with pytest.raises(IllegalAnswer) as refused:
            self.type(line)
        assert (self.fight.events, self.fight.questions) == before
        return self.fight.describe(refused.value)

    def until(self, purpose):
        while self.fight.question.purpose != purpose:
            self.fight.answer()
        return self

    def rolls(self):
        return [each.rolled.word or each.rolled.total for each in reversed(self.fight.rolls())]

    def log(self):
        return "\n".join(map(self.fight.describe, self.fight.events))


def test_one_word_of_a_name_will_do_if_nobody_else_has_it():
    gm = TypingGm("ennya-duell", "add Ork", "set Ork name Hauptmann Grimm", "add 2 Wolf")
    life = gm.fight.fighter("Hauptmann Grimm").life
    gm.type("damage grimm 2")
    assert gm.fight.fighter("Hauptmann Grimm").life == life - 2
    gm.type("add Bandit", "set Bandit name Hauptmann Ulf")
    assert "Hauptmann" in gm.refusal("damage Hauptmann 2")
    assert "Wolf" in gm.refusal("damage Wolf 7 1")
    gm.until("turn").type("Grimm")
    gm.until("turn")
    assert "attacks Hauptmann Grimm" in gm.log()


@pytest.mark.parametrize("line", ["5 3", "5, 3", "dodge 5 3", "dod 5,3"])
def test_dice_at_a_defence(line):
    gm = TypingGm("ennya-duell").until("defence")
    gm.type(line)
    assert gm.rolls() == [5, 3]


def test_dice_at_a_trauma_defence():
    gm = TypingGm("trauma-taverne").until("ward")
    gm.type("dodge 37")
    assert gm.rolls()[-1] == 37


@pytest.mark.parametrize(("line", "deed"), [("Bert", "attack"), ("Faust", "draw")])
def test_a_name_on_a_button_is_an_answer_whatever_is_suggested(line, deed):
    apart = red(position=[0, 0]), blue("Bert", position=[9, 0])
    game = at_table(trauma(*apart, map=battle_map()))
    lines = Lines(game, WORDS["en"], lambda update: None)
    lines.act(["stand"])
    assert game.question.suggestion.verb == "wait"
    lines.act([line])
    assert [each.deed for each in game.events if each.kind == "declared"] == [deed]


def with_two_trolls():
    gm = TypingGm("ennya-duell", "add Troll", "add Troll")
    gm.fight.seat(defence="dodge")
    return gm


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("Troll 2 5 3", "Troll 2"),
        ("attack Troll 2, 5, 3", "Troll 2"),
        ("Troll 1 head 5 3", "Troll"),
        ("Troll 1 5 3", "Troll"),
        ("Troll head 5 3", "Troll"),
        ("attack Troll 2 aim=head 5 3", "Troll 2"),
        ("attack target=Troll 2 5 3", "Troll 2"),
    ],
)
def test_dice_after_a_target(line, target):
    gm = with_two_trolls()
    gm.type(line)
    assert f"attacks {target} (" in gm.log()
    assert gm.rolls() == [5, 3]


def test_where_no_answer_takes_a_cell_two_numbers_with_a_comma_are_dice():
    gm = with_two_trolls()
    gm.fight.override("map", grid="square", width=10, height=10)
    gm.type("5, 3")
    assert gm.rolls() == [5, 3]


def test_the_number_of_a_namesake_is_never_a_die():
    assert "'3" in with_two_trolls().refusal("Troll 3 5 3")


def test_the_first_of_two_is_number_one_and_a_lone_fighter_is_not():
    gm = TypingGm("ennya-duell", "add Troll", "damage Troll 1 head armour=no", "add Troll")
    troll = gm.fight.fighter("Troll 1")
    assert (troll.name, troll.life) == ("Troll", troll.max_life - 1)
    gm.type("set Troll 1 life 3")
    assert gm.fight.fighter("Troll").life == 3


def test_an_unknown_answer_is_not_offered_what_is_forbidden():
    gm = TypingGm("ennya-woelfe").until("defence")
    options = gm.fight.question.options
    assert any(each.forbidden for each in options)
    listed = gm.refusal("xyz").split(": ")[-1].split(", ")
    assert listed == [each.verb for each in options if not each.forbidden]


def test_a_roll_is_picked_by_id_and_only_for_its_fighter():
    gm = TypingGm("trauma-hinterhalt", "Schurke 2 EE")
    assert gm.refusal("Rogue 2 37") == "no roll is open for Rogue 2"
    assert gm.refusal("ee") == "does 'ee' mean EE or Ee?"


@pytest.mark.parametrize(
    ("line", "logged"), [("7", "7 damage."), ("7 -10", "7 damage, -10."), ("wound 7", "7 damage.")]
)
def test_a_bare_number_is_a_ruled_wounds_damage(line, logged):
    gm = TypingGm("trauma-taverne", "set rules.resolution gm").until("outcome")
    gm.type(line)
    assert f"is wounded, {logged}" in gm.log()


def test_a_name_alone_is_the_new_target():
    gm = TypingGm("trauma-taverne").until("initiative")
    gm.type("set Marit life 0")
    gm.until("target_gone").type("Ulf")
    assert "attacks Ulf" in gm.log()


@pytest.mark.parametrize(
    ("details", "label"),
    [
        ({"to": "12,5"}, "Bewegen: Feld (12|5)"),
        ({"speed": 6, "path": "E E E NE NE E"}, "Bewegen: Geschwindigkeit 6 · 3× O, 2× NO, O"),
    ],
)
def test_a_move_as_a_button(details, label):
    kinds = {"to": "cell", "speed": "number", "path": "headings"}
    move = Option(verb="move", fields=tuple(Field(name=n, kind=k) for n, k in kinds.items()))
    assert choice_label(choice("move", **details), [move], WORDS["de"]) == label
    assert phrases.read_details(move, ["tempo=6"], WORDS["de"]) == {"speed": "6"}
