"""A window stops walking, but not sight or shots."""

import pytest

from kampfrunde.api import Fight, start_journal
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.battlemap.model import board_of
from support.fights import WORDS, encounter

WALL = [[5, 0], [5, 8]]


def house(grid="square", dice="typed", seats="person", **lines):
    shared = {"life": 20, "attributes": {"RA": 50, "SE": 50}}
    ada = {"name": "Ada", "side": "A", "position": [2, 3], "template": "Archer"}
    bo = {"name": "Bo", "side": "B", "position": [8, 3], "skills": {"Faust": 50}}
    ground = {"grid": grid, "width": 12, "height": 8} | lines
    made = encounter("trauma", ada, bo | shared, map=ground)
    return Fight(start_journal(made, 1, dice, seats))


@pytest.mark.parametrize("grid", ["hex", "square"])
def test_drawn_on_a_wall_it_opens_the_view_but_no_way(grid):
    fight = house(grid, walls=[WALL])
    event = fight.override("wall", points=[[5, 2], [5, 4]], window=True).events[0]
    assert WORDS["en"].event(event, {}).startswith("GM: window of 2")
    assert WORDS["de"].event(event, {}).startswith("SL: Fenster von 2")
    board = board_of(fight.state.map)
    assert board.in_sight(board.grid.cell(2, 3), board.grid.cell(8, 3))
    assert not board.in_sight(board.grid.cell(2, 6), board.grid.cell(8, 6))
    assert fight.state.sides_cut_off() == ["A", "B"]
    fight.override("erase", walls=[[[5, 2], [5, 4]]])
    assert (fight.state.map.windows, fight.state.sides_cut_off()) == ((), [])
    fight.undo()
    assert fight.state.map.windows == (((5, 2), (5, 4)),)


def test_an_archer_shoots_through_it_and_nobody_crosses():
    fight = house(dice="digital", seats="tactics", windows=[WALL])
    fight.play()
    ada, bo = fight.state.fighters
    assert bo.life < 20
    assert ada.position[0] < 5 <= bo.position[0]


def test_a_line_is_not_both_a_door_and_a_window():
    with pytest.raises(IllegalAnswer, match="either a door or a window"):
        house().override("wall", points=WALL, door=True, window=True)
