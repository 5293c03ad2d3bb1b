"""A crowd's shortcuts find what looking at everyone finds, at a cost that does not grow."""

import random

import pytest

from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.trauma.engine.fight import TraumaEngine
from kampfrunde.trauma.live.fight import Stage
from kampfrunde.trauma.movement import paths
from kampfrunde.trauma.tactics import targets
from support.fights import encounter

KEYS = {"life": 300, "attributes": {"RA": 50, "SE": 50}, "skills": {"Faust": 50}}


def scattered(grid, walls):
    rng = random.Random(1)
    cells = rng.sample([[column, row] for column in range(23) for row in range(17)], 130)
    ground = {"obstacles": cells[:40], "danger": cells[40:95], "walls": walls}
    fighters = [
        KEYS | {"name": f"F{number}x", "side": "AABBC"[number % 5], "position": cell}
        | {"speed": number % 4, "hidden": number % 7 == 0}
        for number, cell in enumerate(cells[90:])
    ]  # fmt: skip
    field = encounter("trauma", *fighters, map={"grid": grid, "width": 23, "height": 17} | ground)
    return TraumaEngine(field.start)


def before_each_declaration(fight, rounds):
    host = AutomaticHost(Rng(1), None)
    while fight.round <= rounds:
        if fight.stage is Stage.DECLARE and fight.turn < len(fight.queue):
            yield fight.queue[fight.turn]
        fight.step(host)


@pytest.mark.parametrize("walls", [[], [[[11.2, -1], [11.2, 18]]]], ids=["open", "split"])
@pytest.mark.parametrize("grid", ["hex", "square"])
def test_the_shortcuts_agree_with_looking_at_everyone(grid, walls):
    fight = scattered(grid, walls)
    board = fight.board
    for fighter in before_each_declaration(fight, 3):
        nearest = targets.nearest_enemy(fight, board, fighter)
        assert nearest is targets.search_alone(fight, board, fighter)
        metres = fighter.index % 5
        found = targets.near(fight, board, fighter.cell, metres)
        assert fight.spatial_index is not None
        for other in filter(lambda each: each.stands_on_map(), fight.fighters):
            cells = [other.cell]
            other.add_cells_ahead(board, cells)
            if any(board.grid.distance(cell, fighter.cell) <= metres for cell in cells):
                assert other in found


def test_a_side_whose_enemies_are_all_hidden_has_no_nearest():
    seen, hidden = (KEYS | {"name": side, "side": side, "count": 15} for side in "AB")
    ground = {"grid": "hex", "width": 20, "height": 20}
    fight = TraumaEngine(encounter("trauma", seen, hidden | {"hidden": True}, map=ground).start)
    assert targets.nearest_enemy(fight, fight.board, fight.fighters[0]) is None
    assert targets.nearest_enemy(fight, fight.board, fight.fighters[-1]).side == 0


def most_looked_at(columns):
    """Two lines, three deep, face each other."""
    fighters = [
        KEYS | {"name": f"F{column}x{row}x", "side": "AB"[row // 4], "position": [column, row]}
        for column in range(columns)
        for row in (0, 1, 2, 5, 6, 7)
    ]
    ground = {"grid": "hex", "width": columns, "height": 8}
    fight = TraumaEngine(encounter("trauma", *fighters, map=ground).start)
    return max(
        len(targets.near(fight, fight.board, fighter.cell, paths.fastest(fighter)))
        for fighter in before_each_declaration(fight, 1)
    )


def test_a_fighter_looks_at_no_more_figures_in_a_longer_line():
    assert most_looked_at(64) == most_looked_at(16)
