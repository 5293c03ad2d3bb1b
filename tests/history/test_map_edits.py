"""The overrides with which the GM draws."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.battlemap.model import board_of
from support.fights import WORDS, encounter
from support.random_fights import RANDOM_ENCOUNTERS, random_answer

PICTURE = {"id": "a" * 64, "width": 12, "height": 8}


def yard(**rules):
    """Ada runs east from 1,1, and Bo stands at 8,5."""
    shared = {"life": 20, "attributes": {"RA": 50, "SE": 50}, "skills": {"Faust": 50}}
    ada = {"name": "Ada", "side": "A", "position": [1, 1], "heading": "E", "speed": 3}
    bo = {"name": "Bo", "side": "B", "position": [8, 5], "heading": "N"}
    ground = {"grid": "square", "width": 12, "height": 8}
    made = encounter("trauma", ada | shared, bo | shared, map=ground, rules=rules)
    return start_journal(made, 1, "typed", "person")


@pytest.fixture
def fight():
    return Fight(yard())


def told(fight, verb, **details):
    event = fight.override(verb, **details).events[0]
    assert event.audience == "gm"
    assert WORDS["de"].event(event, {})
    return WORDS["en"].event(event, {})


def sees(fight, one, other):
    board = board_of(fight.state.map)
    return board.in_sight(board.grid.cell(*one), board.grid.cell(*other))


def test_a_stroke_is_one_line_and_one_undo(fight):
    before = fight.state
    assert told(fight, "paint", terrain="cover", cells=[[2, 2], [3, 2]]) == "GM: cover on 2 cells"
    fight.override("paint", terrain="danger", cells=["3,2", "4,2"])
    assert (fight.state.map.cover, fight.state.map.danger) == (((2, 2),), ((3, 2), (4, 2)))
    fight.override("erase", cells=[[2, 2], [3, 2]])
    assert (fight.state.map.cover, fight.state.map.danger) == ((), ((4, 2),))
    for _ in range(3):
        fight.undo()
    assert fight.state == before


def test_an_obstacle_is_painted_around_a_standing_figure_but_under_a_fallen_one(fight):
    fight.override("paint", terrain="obstacles", cells=[[7, 5], [8, 5], [9, 5]])
    assert fight.state.map.obstacles == ((7, 5), (9, 5))
    fight.override("set", fighter="Bo", key="status", value="dead")
    fight.override("paint", terrain="obstacles", cells=[[8, 5]])
    assert (8, 5) in fight.state.map.obstacles


def test_a_door_drawn_on_a_wall_makes_its_own_opening(fight):
    assert told(fight, "wall", points=[[5, 0], [5, 8]]) == "GM: wall of 8 m"
    assert told(fight, "wall", points=[[5, 4], [5, 3]], door=True) == "GM: door of 1 m"
    assert fight.state.map.walls == (((5, 0), (5, 3)), ((5, 4), (5, 8)))
    assert not sees(fight, (4, 3), (5, 3))
    assert told(fight, "door", at=[5.2, 3.5]) == "GM: door at 5,3 opened"
    assert sees(fight, (4, 3), (5, 3))
    fight.override("door", at=[5, 3.5], closed=True)
    assert not sees(fight, (4, 3), (5, 3))


def test_erasing_takes_what_lies_along_the_line_and_not_what_it_crosses(fight):
    crossing = ((3, 2), (7, 2))
    fight.override("map", walls=[[[5, 0], [5, 3]], crossing], doors=[{"bounds": [[5, 3], [5, 4]]}])
    told(fight, "erase", walls=[[[5, 1], [5, 4]]])
    assert (fight.state.map.walls, fight.state.map.doors) == ((((5, 0), (5, 1)), crossing), ())


def test_the_picture_is_laid_aligned_and_removed(fight):
    assert told(fight, "map", picture=PICTURE) == "GM: picture laid under the map"
    assert told(fight, "map", picture={"x": -0.25}) == "GM: picture aligned"
    assert dict(fight.state.map.picture) == PICTURE | {"x": -0.25, "y": 0}
    assert told(fight, "map", picture="none") == "GM: picture removed"
    assert fight.state.map.picture is None


@pytest.mark.parametrize(
    ("verb", "details", "cause"),
    [
        ("paint", {"terrain": "obstacles", "cells": [[8, 5]]}, "Bo stands there"),
        ("paint", {"terrain": "cover", "cells": [[12, 0]]}, "12,0 is off the map"),
        ("paint", {"terrain": "cover", "cells": 7}, "list"),
        ("paint", {"terrain": "lava", "cells": [[0, 0]]}, "lava"),
        ("wall", {"points": [[7, 4], [10, 7]]}, "Bo stands there"),
        ("wall", {"points": [[1, 1], [1, 1]]}, "two different points"),
        ("wall", {"points": [[0, 0], [0, "nan"]]}, "number"),
        ("wall", {"points": [[0, 0], [0, 200_000]]}, "limit of 100000 m"),
        ("wall", {"points": [[0, 0], [0, 1], [1, 1]], "door": True}, "2"),
        ("door", {"at": [3, 3]}, "no door"),
        ("erase", {"cells": [[0, 0]]}, "changes nothing"),
        ("map", {"width": 501}, "500"),
        ("map", {"width": 1, "height": 1}, "too few free cells"),
        ("map", {"picture": {"x": 1}}, "id"),
        ("map", {"picture": PICTURE | {"id": "../x"}}, "../x"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(fight, verb, details, cause):
    before = fight.state, fight.events
    with pytest.raises(IllegalAnswer) as refusal:
        fight.override(verb, **details)
    assert cause in WORDS["en"].error(refusal.value)
    assert WORDS["de"].error(refusal.value)
    assert (fight.state, fight.events) == before


def test_a_smaller_map_keeps_what_fits(fight):
    fight.override("paint", terrain="cover", cells=[[2, 2], [11, 7]])
    assert told(fight, "map", width=6, height=4) == "GM: map of 6 × 4 squares"
    ada, bo = fight.state.fighters
    assert (fight.state.map.cover, ada.position, ada.speed) == (((2, 2),), (1, 1), 3)
    assert fight.state.map.holds(bo.position)


def test_another_grid_keeps_everything_at_its_metres(fight):
    fight.override("paint", terrain="obstacles", cells=[[3, 7]])
    fight.override("map", grid="hex", height=10)
    ada, bo = fight.state.fighters
    assert fight.state.map.obstacles == ((3, 8),)
    assert (bo.position, bo.heading, ada.speed) == ((8, 6), "NE", 0)


def test_a_move_goes_on_while_the_map_grows_in_mid_round():
    journal = yard(movement="thirds")
    fight = Fight(journal)
    fight.override("paint", terrain="danger", cells=[[3, 1]])
    fight.answer("move", speed=3, to="4,1")
    while fight.fighter("Ada").position != (3, 1):
        fight.answer()
    fight.override("map", width=20)
    first_third = journal.checkpoint.step.start.fighters[0].this_round.move.trail
    passed = [each.position for each in first_third]
    assert passed == [(1, 1), (2, 1)]
    fight.answer("pass")
    assert fight.fighter("Ada").position == (4, 1)


def test_edits_are_stored(tmp_path):
    with Campaign(tmp_path / "campaign") as campaign:
        journal = yard()
        number, fight = campaign.add(journal), Fight(journal)
        fight.override("wall", points=[[5, 0], [5, 8]], door=True)
        fight.override("map", picture=PICTURE, grid="hex")
    with Campaign(tmp_path / "campaign") as campaign:
        reopened = Fight(campaign.open(number))
        assert (reopened.state, reopened.events) == (fight.state, fight.events)
        reopened.undo()
        assert reopened.state.map.grid == "square"


cells = st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), min_size=1, max_size=20)
corners = st.tuples(st.integers(0, 9), st.integers(0, 9))
lines = st.tuples(corners, corners)
sizes = st.integers(3, 14)
DETAILS = {
    "map": {"grid": st.sampled_from(["hex", "square", "none"]), "width": sizes, "height": sizes},
    "paint": {"terrain": st.sampled_from(["cover", "obstacles", "danger"]), "cells": cells},
    "wall": {"points": lines, "door": st.booleans()},
    "door": {"at": corners},
    "erase": {"cells": cells, "walls": st.lists(lines, max_size=2)},
}
edits = st.sampled_from(["map", "map", *DETAILS]).flatmap(
    lambda verb: st.tuples(st.just(verb), st.fixed_dictionaries(DETAILS[verb]), st.integers(0, 8))
)


@pytest.mark.parametrize("system", RANDOM_ENCOUNTERS)
@settings(max_examples=25, deadline=None)
@given(st.integers(0, 1000), st.lists(edits, min_size=4, max_size=8))
def test_any_edit_at_any_moment_leaves_a_fight_that_goes_on(system, seed, plan):
    rng = random.Random(seed)
    fight = Fight(start_journal(RANDOM_ENCOUNTERS[system](rng), seed, "digital", "person"))
    for verb, details, answers in plan:
        for _ in range(answers):
            if not fight.over:
                fight.answer(random_answer(rng, fight.question))
        before = fight.state
        try:
            fight.override(verb, **details)
        except IllegalAnswer:
            assert fight.state == before
            continue
        state = fight.state
        assert type(state).model_validate_json(state.model_dump_json()) == state
        if verb == "map":
            state.check_room_for(state.fighters)
    fight.play()
    assert fight.over


def test_an_obstacle_leaves_no_gap_where_someone_hides(fight):
    lurker = fight.state.fighters[0]
    fight.override("set", fighter=lurker.id, key="hidden", value=True)
    with pytest.raises(IllegalAnswer, match=lurker.name):
        fight.override("paint", terrain="obstacles", cells=[(0, 0), lurker.position])
