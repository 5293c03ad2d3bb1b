"""S4: large figures, and S2: chasms, in TRAUMA."""

from itertools import combinations

import pytest

from kampfrunde.cli.terminal.map_view import map_view
from kampfrunde.core.base.errors import IllegalAnswer, InputError
from kampfrunde.core.battlemap.reach_preview import InView
from kampfrunde.trauma.movement.reach_preview import outlooks
from support.fights import WORDS, at_table, encounter
from support.imports import entries
from support.scripted_host import Lot
from support.trauma import IDLE, STAND, WAIT, at, attack, battle_map, blue, fight, move, red, trauma

both_grids = pytest.mark.parametrize("grid", ["square", "hex"])


def places(state):
    return [sheet.position for sheet in state.fighters]


def nobody_overlaps(state):
    standing = [sheet for sheet in state.fighters if sheet.stands_on_map()]
    return not any(a.overlaps(b, state.map.cells()) for a, b in combinations(standing, 2))


@both_grids
@pytest.mark.parametrize(
    ("sizes", "weapon", "distance", "modifier"),
    [
        ((1, 1), "Blade", 2, None),
        ((1, 2), "Blade", 2, 0),
        ((3, 1), "Blade", 2, 0),
        ((1, 3), "Blade", 3, None),
        ((3, 3), "Pike", 4, 0),
        ((3, 3), "Pike", 5, None),
        ((1, 5), "Sling", 7, 0),
        ((1, 5), "Sling", 12, -20),
        ((1, 5), "Sling", 13, None),
    ],
)
def test_s4_reach_is_measured_between_the_edges(grid, sizes, weapon, distance, modifier):
    scene = fight(
        red(size=sizes[0], weapons=[weapon], **at(3, 4)),
        blue(size=sizes[1], **at(3 + distance, 4)),
        map=battle_map(grid),
    )
    foreseen = outlooks(scene.state, InView(["ada", "bo"], []), "ada", ["bo"])["bo"]
    assert foreseen.phases[2] == modifier
    scene.play(STAND, attack("bo"), *IDLE, "E")
    struck = modifier is not None
    assert (scene.question.purpose == "hit") == struck


@both_grids
@pytest.mark.parametrize(("sizes", "column"), [((1, 3), 6), ((3, 1), 6), ((3, 5), 4)])
def test_s4_a_move_halts_at_the_edge_of_a_figure(grid, sizes, column):
    scene = fight(
        red(size=sizes[0], **at(2, 4, speed=6)),
        blue(size=sizes[1], **at(8, 4)),
        map=battle_map(grid),
    )
    scene.play(move(6), WAIT, *IDLE)
    assert (scene["Ada"].position, scene["Ada"].speed) == ((column, 4), 0)


@pytest.mark.parametrize(("lot", "columns"), [(0, (5, 7)), (1, (4, 6))])
def test_s4_a_lot_gives_the_last_metre_between_two_figures(lot, columns):
    scene = fight(red(size=3, **at(2, 4, speed=3)), blue(**at(9, 4, "W", 3)), map=battle_map())
    scene.play(move(3), WAIT, move(3), WAIT, Lot(lot))
    assert places(scene.state) == [(column, 4) for column in columns]


def test_s4_a_large_figure_finds_its_way_as_one_cell_does():
    gap = battle_map(obstacles=[[5, row] for row in range(12) if row != 4])
    scene = fight(red(size=3, **at(2, 4, speed=6)), blue(**at(20, 9)), map=gap)
    assert scene.play(move(6), WAIT, *IDLE)["Ada"].position == (8, 4)


@both_grids
@pytest.mark.parametrize("sizes", [(1, 4), (4, 1), (2, 2), (5, 3)])
def test_s4_tactics_close_in_on_a_large_figure(grid, sizes):
    game = at_table(
        trauma(
            red(size=sizes[0], count=2),
            blue(size=sizes[1], count=2),
            map=battle_map(grid),
        )
    )
    while not game.state.over:
        assert nobody_overlaps(game.state)
        game.answer(getattr(game.question, "by_tactics", None))
    assert game.winner


def test_s4_a_file_cannot_put_one_figure_inside_another():
    with pytest.raises(InputError) as refused:
        fight(red(size=3, **at(4, 4)), blue(**at(5, 5)), map=battle_map())
    assert refused.value.message.key == "error.cell_taken"


@pytest.mark.parametrize(("key", "value"), [("position", [5, 4]), ("size", 5)])
def test_s4_nor_can_the_gm(key, value):
    game = at_table(trauma(red(size=3, **at(4, 4)), blue(**at(7, 4)), map=battle_map()))
    with pytest.raises(IllegalAnswer) as refused:
        game.override("set", fighter="bo", key=key, value=value)
    assert refused.value.message.key == "error.cell_taken"


def test_s4_an_ennya_file_without_distance_may_still_put_someone_beside_a_troll():
    troll = {"template": "Troll", "side": "Red", "position": [4, 4]}
    thief = {"template": "Dieb", "side": "Blue", "position": [5, 4]}
    assert places(encounter("ennya", troll, thief, map=battle_map()).start) == [(4, 4), (5, 4)]
    with pytest.raises(InputError):
        encounter("ennya", troll, thief, map=battle_map(), rules={"distance": "map"})


def test_s4_a_wave_keeps_clear_of_a_large_figure():
    late = blue("Cy", arrives="gm", **at(5, 4))
    game = at_table(trauma(red(size=5, **at(4, 4)), blue(**at(20, 4)), late, map=battle_map()))
    game.override("bring_in", fighters=["cy"])
    assert game.state.fighters[2].stands_on_map()
    assert nobody_overlaps(game.state)


def test_s4_the_import_takes_a_size():
    (ogre,) = entries("Name;LP;Größe;RA;SE\nOger;40;3;50;40", "trauma opponents")
    assert ogre["size"] == 3
    (tall,) = entries("Name;LP;Größe;RA;SE\nOger;40;sehr groß;50;40", "trauma opponents")
    assert "size" not in tall


def test_the_terminal_shows_chasms_and_large_figures():
    ground = battle_map(chasm=[[7, 4]])
    start = trauma(red(size=3, **at(4, 4)), blue(**at(9, 4)), map=ground).start
    shown = map_view(start, WORDS["en"]).plain
    assert "* A * . = . B" in shown
    assert "= chasm" in shown
    assert "* large figure" in shown


def test_s4_a_smaller_map_keeps_figures_apart():
    game = at_table(trauma(red(size=5, **at(4, 4)), blue(size=3, count=3), map=battle_map()))
    game.override("map", width=12, height=10)
    assert nobody_overlaps(game.state)


def test_s2_a_chasm_halts_a_runner_and_a_shot_crosses_it():
    gorge = battle_map(chasm=[[5, row] for row in range(12)])
    scene = fight(red(**at(2, 4, speed=6)), blue(weapons=["Sling"], **at(8, 4)), map=gorge)
    scene.play(move(6), WAIT, STAND, attack("ada"), "E")
    assert scene.question.purpose == "hit"
    assert scene.play("F")["Ada"].position == (4, 4)


def test_a_painted_chasm_spares_figures_is_erased_and_survives_a_new_grid():
    game = at_table(trauma(red(**at(4, 4)), blue(**at(9, 4)), map=battle_map(cover=[[5, 4]])))
    game.override("paint", terrain="chasm", cells=[[4, 4], [5, 4], [6, 4]])
    assert (game.state.map.chasm, game.state.map.cover) == (((5, 4), (6, 4)), ())
    with pytest.raises(IllegalAnswer) as refused:
        game.override("set", fighter="bo", key="position", value=[6, 4])
    assert refused.value.message.key == "error.in_chasm"
    game.override("erase", cells=[[6, 4]])
    assert game.state.map.chasm == ((5, 4),)
    game.override("map", grid="hex")
    assert game.state.map.chasm
    assert set(game.state.map.chasm).isdisjoint(places(game.state))
