"""Abilities, conditions and tables on the typed line."""

import tomllib
from pathlib import Path

import pytest

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.names import fold
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.typed_lines.interpreter import Lines
from kampfrunde.wording import phrases
from support.fights import WORDS, at_table, encounter

ENCOUNTERS = Path(__file__).parents[2] / "fixtures" / "encounters"
LINDWURM, HARBOUR = "ennya-lindwurm", "trauma-tabellen"


class TypingGm:
    def __init__(self, name, renamed=("", ""), language="en"):
        text = (ENCOUNTERS / f"{name}.toml").read_text(encoding="utf-8").replace(*renamed)
        self.fight = at_table(build_encounter(tomllib.loads(text), name, "en"))
        self.lines = Lines(self.fight, WORDS[language], lambda update: None)

    def type(self, line):
        assert self.lines.act(phrases.split(line)) == []
        return self

    def at_the_turn_of(self, fighter):
        self.fight.override("call", fighter=fighter)
        assert self.fight.question.fighter == fighter
        return self

    def use_begun_by(self, fighter):
        sheet = self.fight.fighter(fighter)
        return sheet.abilities[sheet.action.use.ability].name.de, sheet.action.use.targets

    def conditions(self, fighter):
        return [each.name.de for each in self.fight.fighter(fighter).conditions]


@pytest.mark.parametrize(
    ("line", "targets"),
    [
        ("Funkenregen", ()),
        ("funkenregen Goblin 2 lindwurm", ("goblin-2", "lindwurm")),
        ("Funkenregen Goblin 1, Goblin 2,Lindwurm", ("goblin-1", "goblin-2", "lindwurm")),
        ("funk Goblin 1, 2", ("goblin-1", "goblin-2")),
        ("use Funkenregen Goblin 1-2 Lindwurm", ("goblin-1", "goblin-2", "lindwurm")),
        ("use Funkenregen targets=Goblin 2, Lindwurm", ("goblin-2", "lindwurm")),
        ("Goblin 2", ("goblin-2",)),
    ],
)
def test_an_ability_and_its_targets(line, targets):
    gm = TypingGm(LINDWURM).at_the_turn_of("mirja").type(line)
    assert gm.use_begun_by("mirja") == ("Funkenregen", targets)


@pytest.mark.parametrize(
    ("line", "cell", "dice"),
    [
        ("Feuerball 9,4", (9, 4), []),
        ("feu 9, 4", (9, 4), []),
        ("Feuerball 9,4 7 3,2", (9, 4), ["7", "3", "2"]),
        ("Feuerball 9 4", None, ["9", "4"]),
        ("Flammenpfeil 9,4", None, ["9", "4"]),
    ],
)
def test_two_numbers_with_a_comma_are_the_cell_of_an_area_and_else_dice(line, cell, dice):
    witch = {"template": "Hexer", "side": "Us", "player": True, "position": [0, 0]}
    wolf = {"template": "Wolf", "side": "Them", "position": [11, 5]}
    ground = {"map": {"grid": "square", "width": 12, "height": 6}, "rules": {"distance": "map"}}
    fight = at_table(encounter("ennya", witch, wolf, **ground))
    fight.override("call", fighter="Hexer")
    unused = Lines(fight, WORDS["de"], lambda update: None).act(phrases.split(line))
    assert (fight.fighter("Hexer").action.use.cell, unused) == (cell, dice)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Funkenregen Lindwurn", "Lindwurm"),
        ("Funkenregen Goblin 1 Gobin 2", "Gobin"),
        ("Funkenregen Hedda", "is for standing enemies"),
        ("Wundsegen Hedda Mirja", "at most 1 target"),
        ("Funkenregn", "Funkenregen"),
    ],
)
def test_a_refusal_names_the_cause(line, said):
    gm = TypingGm(LINDWURM).at_the_turn_of("mirja")
    with pytest.raises(IllegalAnswer, match=said):
        gm.type(line)
    assert gm.fight.fighter("mirja").action is None


def test_dice_follow_an_ability():
    gm = TypingGm(LINDWURM).at_the_turn_of("lindwurm").type("Schwanzhieb Mirja 9 2 12 5")
    assert [each.rolled.total for each in gm.fight.rolls()] == [5, 12, 2, 9]
    assert gm.fight.fighter("mirja").life == 22 - 5


def test_the_gm_allows_an_ability():
    gm = TypingGm(LINDWURM).type("pool Mirja Magiepunkte -24").at_the_turn_of("mirja")
    with pytest.raises(IllegalAnswer, match="needs 4 Magiepunkte"):
        gm.type("Wundsegen Hedda")
    gm.lines.allow(["Wundsegen", "Hedda"])
    assert gm.use_begun_by("mirja") == ("Wundsegen", ("hedda",))


def test_an_ability_named_like_a_verb_leaves_the_verb_its_lines():
    gm = TypingGm(LINDWURM, ("Wundsegen", "Heal")).at_the_turn_of("mirja")
    gm.type("set Hedda life 10").type("heal Hedda 5")
    assert gm.fight.fighter("hedda").life == 15
    assert gm.type("heal Hedda").use_begun_by("mirja") == ("Heal", ("hedda",))


def test_conditions_are_given_and_ended():
    gm = TypingGm(LINDWURM).type("condition In Flammen Hedda Goblin 1-2")
    gm.type("condition Hedda Böser Blick +2 6 secret=yes").type("cure In Flammen Goblin 2")
    assert [gm.conditions(each) for each in ("hedda", "goblin-1", "goblin-2")] == [
        ["In Flammen", "Böser Blick"],
        ["In Flammen"],
        [],
    ]
    made_up = gm.fight.fighter("hedda").conditions[1].definition
    assert (made_up.modifier, made_up.rounds, made_up.secret) == (2, 6, True)


def test_a_table_takes_real_dice():
    gm = TypingGm(HARBOUR).type("table Prellungen Marit 11")
    assert gm.conditions("marit") == ["Knochenbruch"]


def test_00_on_a_table_is_100():
    gm = TypingGm(HARBOUR, ("1W20", "1W100")).type("table Trefferzonen 00")
    assert "100. Kopf" in gm.fight.describe(gm.fight.events[-1])


@pytest.mark.parametrize("line", ["Stoß", "attack Schauermann 1 stoss"])
def test_a_mode_is_a_word(line):
    gm = TypingGm(HARBOUR).at_the_turn_of("marit").type(line)
    assert fold(gm.fight.fighter("marit").this_round.declaration.manner) == "stoss"


def test_a_new_verb_takes_no_abbreviation_from_an_old_one():
    gm = TypingGm(LINDWURM)
    found = [gm.lines.option([each], gm.fight.overrides).verb for each in ("t", "c", "m", "ta")]
    assert found == ["time", "call", "modifier", "table"]


def test_a_new_verb_takes_no_name_from_a_fighter():
    gm = TypingGm(HARBOUR, ("Schauermann", "Pool")).at_the_turn_of("marit").type("Pool 2")
    assert gm.fight.fighter("marit").this_round.declaration.target == 2
