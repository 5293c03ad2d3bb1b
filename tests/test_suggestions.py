"""What a player is prompted to do: their last attack, or else a plain one."""

import pytest

from kampfrunde.analysis.odds import OptionOdds
from kampfrunde.api import Fight, journal_of, start_journal
from kampfrunde.campaign.visibility.fighters import Viewer, ViewerKnowledge
from kampfrunde.campaign.visibility.questions import as_seen
from kampfrunde.formats.encounter.reading import build_encounter

KEYS = {
    "ennya": {"life": 30, "weapons": ["Langschwert"], "skills": {"Langschwert": "W12"}},
    "trauma": {"life": 16, "attributes": {"RA": 60, "SE": 50}, "weapons": ["Schwert"]},
}


def turn_of(name, system, foe=None, positions=None, **hero):
    """Two players against three opponents, up to the first action that `name` is asked for."""
    keys = KEYS[system] | {"tactics": "ruthless"}
    fighters = [keys | hero | {"name": each, "side": "A", "player": True} for each in ("Ada", "Bo")]
    fighters += [keys | (foe or {}) | {"name": f"Orc{n}", "side": "B"} for n in "XYZ"]
    data = {"system": system, "fighters": fighters}
    if positions:
        data["map"] = {"grid": "square", "width": 12, "height": 6}
        for each, position in zip(fighters, positions, strict=True):
            each["position"] = position
    fight = Fight(start_journal(build_encounter(data, "Test", "en"), 1, "digital", "person"))
    while True:
        question = journal_of(fight).questions[0]
        if question.fighter == name and question.purpose in ("turn", "declaration"):
            return fight, question
        fight.answer("hold" if question.purpose == "turn" else None)


def on_the_phone(fight, question):
    viewer = Viewer(character=question.fighter)
    knowledge = ViewerKnowledge(journal_of(fight).checkpoint, viewer)
    habit = as_seen(question, knowledge).habit
    return habit.verb, knowledge.id_of(habit.details["target"]), habit.details.get("aim")


def test_tactics_aim_for_an_opponent_but_not_for_a_player():
    _, theirs = turn_of("orcx", "ennya")
    _, own = turn_of("ada", "ennya")
    assert theirs.suggestion.details["aim"] == own.by_tactics.details["aim"] == "head"
    assert own.suggestion.details == {"target": "orcx"}


def test_a_players_own_aim_is_suggested_again():
    fight, _ = turn_of("ada", "ennya", foe={"life": 900})
    fight.answer("attack", target="OrcY", aim="chest")
    while (fight.question.fighter, fight.question.purpose) != ("ada", "turn"):
        fight.answer("hold" if fight.question.purpose == "turn" else None)
    assert fight.question.suggestion.details == {"target": "orcy", "aim": "chest"}


@pytest.mark.parametrize("system", KEYS)
def test_a_player_is_not_prompted_to_give_up(system):
    fight, _ = turn_of("ada", system)
    for hero in ("Bo", "Ada"):
        fight.override("set", fighter=hero, key="life", value=2)
    (question,) = [each for each in journal_of(fight).questions if each.fighter == "ada"]
    assert (question.by_tactics.verb, question.suggestion.verb) == ("flee", "attack")


@pytest.mark.parametrize("system", KEYS)
def test_phones_are_given_different_enemies(system):
    assert on_the_phone(*turn_of("ada", system)) == ("attack", "orcx", None)
    assert on_the_phone(*turn_of("bo", system)) == ("attack", "orcy", None)


@pytest.mark.parametrize("system", KEYS)
def test_on_a_map_a_phone_is_given_the_nearest_enemy(system):
    positions = [[1, 1], [1, 4], [9, 1], [8, 4], [2, 1]]
    assert on_the_phone(*turn_of("ada", system, positions=positions)) == ("attack", "orcz", None)


@pytest.mark.parametrize(
    ("foe", "aim"),
    [
        ({"life": 22}, "head"),
        ({"life": 300}, None),
        ({"life": 14, "armour": {"head": "Platte"}}, "chest"),
    ],
)
def test_only_an_aim_that_clearly_pays_is_marked(foe, aim):
    fight, question = turn_of("ada", "ennya", foe=foe)
    assert OptionOdds(fight.state, question).aim_that_pays("orcx") == aim
