"""On a large map single ways are searched. They cost what exploring everything would find."""

import cProfile
import pstats
import random

import pytest

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.corner_search import CornerSearch
from kampfrunde.core.geometry.corners import corners_of
from kampfrunde.core.geometry.grid import grid_of
from kampfrunde.core.geometry.walking_costs import DANGER_COST, UNREACHABLE
from kampfrunde.trauma.tactics.steering import choose_move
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


def fully_explored(field):
    while field.explore_towards(UNREACHABLE):
        pass
    return field


@pytest.mark.parametrize("kind", ["hex", "square"])
@pytest.mark.parametrize("seed", range(20))
def test_ways_from_corner_to_corner_are_the_shortest(kind, seed):
    rng = random.Random(seed)
    grid = grid_of(kind, *rng.choice([(30, 30), (8, 110), (110, 8)]))

    def cells(most):
        chosen = rng.sample(range(grid.size), rng.randint(0, most))
        return tuple(map(grid.position, chosen))

    def wall(x, y):
        return (x, y), (x + rng.randint(-8, 8) / 2, y), (x + rng.randint(-9, 9), y + 5.5)

    pool = [(x + it % 2, y + it // 2) for x, y in cells(1) for it in range(6)]
    danger = tuple(each for each in (*pool, *cells(1)) if grid.cell(*each) >= 0)
    obstacles = cells(2)
    board = Board(grid, (), obstacles, danger, [wall(*each) for each in cells(2)])
    steps = [(cell, heading) for cell in range(grid.size) for heading in range(grid.directions)]
    corners = corners_of(grid, [board.step(*each) for each in steps], board.danger)
    for count in (1, 4):
        likely = [grid.cell(*each) for each in (*danger, *obstacles)]
        goals = rng.choices([*likely, *rng.sample(range(grid.size), 9)], k=count)
        explored = fully_explored(board.distances_to_any(goals))
        starts = [(it, DANGER_COST if count > 1 and board.danger[it] else 0) for it in goals]
        search = CornerSearch(grid, corners, starts)
        for cell in rng.sample(range(grid.size), 150):
            assert search.cost(cell) == explored.cost(cell)
            assert search.nearest_goal(cell) == explored.nearest_goal(cell)


@pytest.mark.parametrize("kind", ["hex", "square"])
@pytest.mark.parametrize("obstacle_count", [5, 900])
def test_a_shared_search_finds_the_nearest_goal_as_exploring_does(kind, obstacle_count):
    rng, grid = random.Random(2), grid_of(kind, SIDE, SIDE)
    obstacles = tuple(map(grid.position, rng.sample(range(grid.size), obstacle_count)))
    terrain = (), obstacles, ((9, 9),), [((0, 40), (80, 40)), ((90, 0), (90, 20), (SIDE, 20))]
    goals = [grid.cell(9, 9), *rng.sample(range(20 * SIDE), 9)]
    explored = fully_explored(Board(grid, *terrain).distances_to_any(goals))
    searched = Board(grid, *terrain).distances_to_any(goals)
    for cell in rng.sample(range(grid.size), 300):
        assert searched.nearest_goal(cell) == explored.nearest_goal(cell)
        assert searched.cost(cell) == explored.cost(cell)


def work_of_a_move(kind, side, count):
    """Behind a wall across most of the map: the cells explored, and the calls if interpreted."""
    field = battle_map(kind, width=side, height=side, walls=[[[0, 50], [side - 20, 50]]])
    near, far = ([[5 + it % 50, row + it // 50] for it in range(count)] for row in (5, 80))
    encounter = trauma(
        red(count=count, positions=near), blue(count=count, positions=far), map=field
    )
    fight = encounter.system.restore(encounter.start)
    board, fighters = fight.board, fight.fighters
    choose_move(fight, board, fighters[-1])  # The corners are found once for a map.
    with cProfile.Profile() as profile:
        assert choose_move(fight, board, fighters[0]).speed
    enemies = [each.cell for each in fighters[count:]]
    ways = board.distances_to_any(enemies) if count > 1 else board.distances_to(enemies[0])
    assert ways.cost(fighters[0].cell) > 2 * side
    explored = sum(ways.cost_so_far(cell) < UNREACHABLE for cell in range(board.grid.size))
    return explored, pstats.Stats(profile).total_calls


@pytest.mark.parametrize("kind", ["hex", "square"])
@pytest.mark.parametrize("count", [1, 30])
def test_a_long_detour_is_no_more_work_on_a_map_sixteen_times_as_large(kind, count):
    (explored, calls), larger = (work_of_a_move(kind, side, count) for side in (125, 500))
    assert larger[0] == explored < 2000
    assert larger[1] < 1.5 * calls
