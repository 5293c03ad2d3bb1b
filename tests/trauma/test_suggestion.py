"""A habit gives way to a target within reach, for the GM and on a phone."""

import pytest

from kampfrunde.api import journal_of
from kampfrunde.campaign.visibility.fighters import Viewer, ViewerKnowledge
from kampfrunde.campaign.visibility.questions import as_seen
from support.fights import at_table
from support.trauma import at, battle_map, blue, red, trauma


def second_round(movement, bo, cy, hidden=False):
    """Ada has attacked Bo, and stands still. Gives the GM's question and her phone's."""
    game = at_table(
        trauma(
            red(player=True, **at(5, 5)),
            blue(life=99, **at(*bo)),
            blue("Cy", hidden=hidden, **at(*cy)),
            map=battle_map(),
            rules={"movement": movement},
        )
    )
    while True:
        asked = game.question
        if (asked.fighter, asked.purpose) == ("ada", "declaration"):
            if game.state.round == 2:
                knowledge = ViewerKnowledge(journal_of(game).checkpoint, Viewer(character="ada"))
                return asked, as_seen(asked, knowledge)
            game.answer("attack", target="bo")
        elif plain := {"move": "stand", "declaration": "wait"}.get(asked.purpose):
            game.answer(plain)
        else:
            game.answer()


@pytest.mark.parametrize("movement", ["thirds", "end"])
def test_an_adjacent_enemy_comes_before_a_habit_out_of_reach(movement):
    asked, seen = second_round(movement, bo=(7, 5), cy=(4, 5))
    assert asked.habit.details["target"] == "bo"
    assert asked.suggestion.details["target"] == asked.options[0].fields[0].default == "cy"
    (offered,) = [it for it in seen.options[0].fields[0].candidates if it.label == "Cy"]
    assert seen.suggestion.details == {"target": offered.value}


@pytest.mark.parametrize("movement", ["thirds", "end"])
def test_a_habit_within_reach_is_kept(movement):
    asked, seen = second_round(movement, bo=(6, 5), cy=(4, 5))
    assert asked.suggestion == asked.habit
    assert seen.habit.verb == "attack"


@pytest.mark.parametrize(("movement", "kept"), [("thirds", True), ("end", False)])
def test_with_nobody_seen_in_reach_a_habit_is_kept_only_if_it_may_still_land(movement, kept):
    asked, seen = second_round(movement, bo=(7, 5), cy=(4, 5), hidden=True)
    assert (asked.suggestion == asked.habit, seen.habit is not None) == (kept, kept)
