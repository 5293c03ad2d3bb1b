"""No figure is put where a wall leaves it no step."""

from support.ennya import refused
from support.trauma import at, battle_map, blue, fight, red

WALL = [[5.5, 0], [5.5, 12]]
DOOR = {"bounds": [[8.5, 2], [8.5, 3]], "closed": False}


def walled(column=2):
    return fight(red(**at(column, 2)), blue(**at(6, 5)), map=battle_map(walls=[WALL], doors=[DOOR]))


def test_a_figure_is_not_set_into_a_wall():
    with refused("error.in_wall"):
        walled().override("set", fighter="Ada", key="position", value=[5, 3])


def test_a_latecomer_is_not_put_into_a_wall():
    with refused("error.in_wall"):
        walled().override("add", who="Bo", position=[5, 3])
    crowd = walled().override("add", who="Bo", count=20).state.fighters
    assert len(crowd) == 22
    assert all(each.position[0] != 5 for each in crowd)


def test_a_figure_may_stand_in_a_door_which_then_stays_open():
    scene = walled().override("set", fighter="Ada", key="position", value=[8, 2])
    with refused("error.figure_in_the_way"):
        scene.override("set", key="map.doors.1.closed", value=True)


def test_a_file_with_a_figure_in_a_wall_opens_and_can_be_put_right():
    scene = walled(column=5).override("set", fighter="Ada", key="life", value=9)
    scene.override("set", key="map.doors.1.closed", value=True)
    assert scene.override("set", fighter="Ada", key="position", value=[4, 2])["Ada"].life == 9


def test_a_figure_in_a_narrow_corridor_steps_off_the_wall_when_the_corridor_is_widened():
    other = [[4.5, 0], [4.5, 12]]
    scene = fight(red(**at(2, 2)), blue(**at(6, 5)), map=battle_map(walls=[other, WALL]))
    scene = scene.override("set", fighter="Ada", key="position", value=[5, 3])
    assert scene.override("erase", walls=[other])["Ada"].position == (4, 3)
