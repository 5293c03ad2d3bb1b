"""Covering and uncovering the map."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kampfrunde.api import Fight, start_journal
from kampfrunde.core.base.errors import IllegalAnswer, InputError
from kampfrunde.core.battlemap import fog
from kampfrunde.core.battlemap.model import Map, board_of
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.formats.encounter.writing import encounter_toml

ROOMS = {
    "grid": "square",
    "width": 12,
    "height": 6,
    "walls": [[[6, 0], [6, 2]], [[6, 3], [6, 6]]],
    "doors": [{"bounds": [[6, 2], [6, 3]], "closed": False}],
    "obstacles": [[5, 5], [6, 5]],
}


def encounter(**keys):
    fighters = [
        {"name": name, "side": name, "life": 9, "level": "W12", "position": [column, 1]}
        for name, column in (("Ada", 1), ("Bo", 9))
    ]
    data = {"system": "ennya", "map": ROOMS | keys, "fighters": fighters}
    return build_encounter(data, "Rooms", "en")


def dungeon(**keys):
    return Fight(start_journal(encounter(**keys), 1, "typed", "person"))


def test_a_room_ends_at_walls_and_open_doors_and_undo_covers_it_again():
    fight = dungeon()
    board = board_of(fight.state.map)
    fight.override("fog", all=True)
    fight.override("uncover", room=[1, 1])
    assert fight.state.map.fog == ((6, 0, 11, 5),)
    assert board_of(fight.state.map) is board
    fight.override("uncover", cells=[[6, 0], [0, 0]])
    assert (fight.events[-1].covered, fight.events[-1].cells) == (False, 1)
    fight.undo()
    fight.undo()
    assert fight.state.map.fog == ((0, 0, 11, 5),)


def test_obstacles_can_be_the_walls_of_a_room():
    rock = [[column, row] for column in (4, 5) for row in range(6)]
    fight = dungeon(walls=[], doors=[], obstacles=rock, fog=[[0, 0, 11, 5]])
    fight.override("uncover", room=[1, 1])
    assert fight.state.map.fog == ((5, 0, 11, 5),)


@pytest.mark.parametrize(
    ("details", "said"),
    [
        ({}, "exactly one"),
        ({"all": True, "room": [1, 1]}, "exactly one"),
        ({"room": [12, 0]}, "room"),
        ({"all": True}, "changes nothing"),
    ],
)
def test_refusals(details, said):
    with pytest.raises(IllegalAnswer, match=said):
        dungeon().override("uncover", **details)


@pytest.mark.parametrize("block", [[1, 1], [3, 0, 2, 0], [0, 0, 12, 5], [-1, 0, 2, 2], "all"])
def test_a_bad_block_in_a_file_is_refused(block):
    with pytest.raises(InputError, match="fog"):
        encounter(fog=[block])


def test_fog_is_kept_through_export_resizing_and_rescaling():
    exported = tomllib.loads(encounter_toml(encounter(fog=[[6, 0, 11, 5]])))
    assert build_encounter(exported, "", "en").start.map.fog == ((6, 0, 11, 5),)
    fight = dungeon(fog=[[6, 0, 11, 5]])
    fight.override("map", width=10, height=7)
    assert fight.state.map.fog == ((0, 6, 9, 6), (6, 0, 9, 5))
    fight.undo()
    doubled = [[[12, 0], [12, 4]], [[12, 6], [12, 12]]]
    fight.override("map", width=24, height=12, walls=doubled, doors=[])
    assert fight.state.map.fog == ((12, 0, 23, 11),)
    fight.override("map", grid="hex")
    rows = fog.fog_rows(fight.state.map)
    assert [fog.is_set(rows, each.position) for each in fight.state.fighters] == [False, True]
    fight.override("map", width=9, height=9, walls=[[[1, 7], [3, 8]]])
    assert fight.state.map.fog == ((0, 0, 8, 8),)


@given(st.lists(st.integers(0, 255), min_size=1, max_size=8))
def test_blocks_hold_exactly_their_cells(rows):
    covered = Map(grid="hex", width=8, height=len(rows), fog=fog.as_blocks(rows))
    assert fog.fog_rows(covered) == tuple(rows)
