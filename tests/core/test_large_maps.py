"""On a large map single ways are searched. They cost what exploring everything would find."""

import random

import pytest

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import grid_of
from kampfrunde.core.geometry.walking_costs import UNREACHABLE
from kampfrunde.trauma.tactics.targets import nearest_enemy
from support.trauma import battle_map, blue, red, trauma

SIDE = 104


@pytest.mark.parametrize("kind", ["hex", "square"])
@pytest.mark.parametrize("seed", range(6))
def test_a_far_way_costs_the_same_as_by_exploring(kind, seed):
    rng, grid = random.Random(seed), grid_of(kind, SIDE, SIDE)

    def cells(count):
        return tuple((rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(count))

    room = ((60, 60), (66, 60), (66, 66), (60, 66), (60, 60))
    walls = [room, *(((x, y), (x + 9, y + rng.randint(-9, 9))) for x, y in cells(4 * seed))]
    terrain = (), cells(300 * seed), cells(100 * seed), walls
    for goal in (grid.cell(63, 66), grid.cell(63, 63), *rng.sample(range(grid.size), 2)):
        explored = Board(grid, *terrain).distances_to(goal)
        while explored.explore_towards(UNREACHABLE):
            pass
        for column, row in ((63, 63), *cells(6)):
            searched = Board(grid, *terrain).distances_to(goal)
            around = [
                grid.cell(column - across, row - down) for across in (0, 1, 3) for down in (0, 2)
            ]
            for cell in (each for each in around if each >= 0):
                assert searched.cost(cell) == explored.cost_so_far(cell)


@pytest.mark.parametrize("kind", ["hex", "square"])
def test_a_far_way_leaves_the_map_unexplored(kind):
    grid = grid_of(kind, 300, 300)
    distances = Board(grid, (), (), (), []).distances_to(0)
    assert distances.cost(grid.cell(299, 0)) == 2 * 299
    assert distances.cost_so_far(grid.cell(0, 100)) == UNREACHABLE


@pytest.mark.parametrize("grid", ["hex", "square"])
def test_tactics_choose_on_a_large_map_what_they_would_by_exploring(grid):
    rng = random.Random(1)
    spots = rng.sample([[x, y] for x in range(SIDE) for y in range(SIDE)], 912)
    terrain = {"obstacles": spots[12:700], "danger": spots[700:], "walls": [[[50, 9], [50, 70]]]}
    field = battle_map(grid, width=SIDE, height=SIDE, **terrain)
    sides = red(count=6, positions=spots[:6]), blue(count=6, positions=spots[6:12])
    encounter = trauma(*sides, map=field)
    fight = encounter.system.restore(encounter.start)
    for fighter in fight.fighters:
        explored = encounter.start.map.new_board().distances_to(fighter.cell)
        while explored.explore_towards(UNREACHABLE):
            pass
        enemies = filter(fighter.sees_as_enemy, fight.fighters)
        nearest = min(enemies, key=lambda each: explored.cost_so_far(each.cell))
        assert nearest_enemy(fight, fight.board, fighter) is nearest
