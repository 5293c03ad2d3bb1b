"""How standing tactics move on a map: to the enemy and around danger, braking in time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.geometry.pathfinding import UNREACHABLE, DistanceField
from kampfrunde.core.live.combatant import NEVER
from kampfrunde.trauma.live.declared import Move
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.movement import paths, reach
from kampfrunde.trauma.tactics import fixed, spatial_index

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight

_SAFE_DISTANCE: Final = 10
_POOR_CHANCE: Final = 30  # below this a shooter gets nearer, while that helps
# What a move is marked down for. The least total wins.
_PER_METRE_TO_GO: Final = 10
_PER_METRE_TOO_FAST: Final = 14
_CRASH: Final = 60
_NO_SHOT: Final = 40
_DANGER: Final = 200


@final
@mypyc_attr(acyclic=True)
class Course:
    """Where a fighter wants to be: within reach of `goal`, and if set, far from `threat`."""

    def __init__(self, fight: TraumaFight, board: Board, fighter: Fighter) -> None:
        self.board: Final = board
        self.fighter: Final = fighter
        self.weapon: Final[Weapon] = fighter.weapon
        self.fastest: Final = paths.fastest(fighter)
        self.goal = NOWHERE
        self.threat = NOWHERE
        self.way: DistanceField | None = None
        self.taken: Final[list[int]] = []
        for other in spatial_index.near(fight, board, fighter.cell, self.fastest):
            if other is not fighter and other.stands_on_map():
                self._avoid(other)

    def _avoid(self, other: Fighter) -> None:
        """Enemies who stand still are in the way, and so is an ally's whole lane."""
        board, fighter = self.board, self.fighter
        if not board.grid.is_within(other.cell, fighter.cell, self.fastest + other.speed):
            return
        if other.side != fighter.side:
            if other.speed == 0 and not other.hidden:
                self.taken.append(other.cell)
            return
        move = other.move
        if move is None or move.speed < self.fastest:
            self.taken.append(other.cell)
        paths.add_lane(board, other, self.taken)

    def step_cost(self, cell: int) -> int:
        way = self.way
        if self.threat != NOWHERE:
            danger = _DANGER if self.board.danger[cell] else 0
            return danger - self.board.grid.distance(cell, self.threat)
        if way is None:
            return _DANGER if self.board.danger[cell] else 0
        return way.cost(cell)

    def is_free(self, cell: int) -> bool:
        if cell == self.goal:
            return False
        for taken in self.taken:
            if taken == cell:
                return False
        return True


def choose_move(fight: TraumaFight, board: Board, fighter: Fighter) -> Move:
    target = fixed.choose_target(fight, fighter)
    course = _set_course(fight, board, fighter, target)
    best: Move | None = None
    least = NEVER
    for speed in range(paths.slowest(fighter), course.fastest + 1):
        path: list[int] = []
        faults = _walk(course, speed, path)
        if faults < least:
            facing = path[-1] if path else fighter.heading
            best, least = Move(speed, path, facing), faults
        if faults == 0:
            break
    assert best is not None
    if best.speed == 0 and course.goal != NOWHERE and course.goal != fighter.cell:
        return Move(0, [], board.grid.heading_towards(fighter.cell, course.goal))
    return best


def _set_course(
    fight: TraumaFight, board: Board, fighter: Fighter, target: Fighter | None
) -> Course:
    course = Course(fight, board, fighter)
    if target is None:
        return course
    course.goal = target.cell
    if course.weapon.missile:
        course.threat = _nearest_threat(fight, board, fighter)
    elif _lets_come(board, fighter, target):
        return course
    else:
        course.goal = _meeting_point(board, fighter, target)
    way = board.distances_to(course.goal)
    course.way = way if way.cost(fighter.cell) < UNREACHABLE else None
    return course


def _lets_come(board: Board, fighter: Fighter, target: Fighter) -> bool:
    """If two who are close both ran, they could pass each other for ever: the slower one waits."""
    if target.speed == 0 or target.weapon.missile:
        return False
    slower = fighter.speed < target.speed or (
        fighter.speed == target.speed and fighter.index > target.index
    )
    return slower and board.grid.distance(fighter.cell, target.cell) <= target.speed + 2


def _meeting_point(board: Board, fighter: Fighter, target: Fighter) -> int:
    """Where the target will be if it keeps going; if it comes nearer, no further than halfway."""
    cell, grid = target.cell, board.grid
    halfway = grid.distance(fighter.cell, cell) // 2
    for step in range(target.speed):
        following = board.step(cell, target.heading)
        if following == NOWHERE or board.danger[following]:
            break
        nearer = grid.distance(fighter.cell, following) < grid.distance(fighter.cell, cell)
        if nearer and step >= halfway:
            break
        cell = following
    return cell


def _nearest_threat(fight: TraumaFight, board: Board, shooter: Fighter) -> int:
    """An enemy with a melee weapon who is too near for comfort, and no faster than the shooter."""
    threat: Fighter | None = None
    least = _safe_distance(shooter.weapon)
    for other in spatial_index.near(fight, board, shooter.cell, least):
        catches_up = other.top_speed > shooter.top_speed
        if shooter.sees_as_enemy(other) and not other.weapon.missile and not catches_up:
            distance = board.grid.distance(shooter.cell, other.cell)
            nearer = fixed.goes_before(other, distance, threat, least)
            if nearer and board.in_sight(shooter.cell, other.cell):
                threat, least = other, distance
    return NOWHERE if threat is None else threat.cell


def _safe_distance(weapon: Weapon) -> int:
    return min(_SAFE_DISTANCE, weapon.reach // 2)


def _walk(course: Course, speed: int, path: list[int]) -> int:
    """Fill in the path for one speed, always taking the best step open. Returns its faults."""
    board, grid = course.board, course.board.grid
    cell, heading = course.fighter.cell, course.fighter.heading
    bends_left = paths.bends_allowed(speed)
    length = diagonals = faults = 0
    while length + paths.step_metres(grid, heading, diagonals) <= speed:
        turned = _best_heading(course, cell, heading, bends_left, speed - length, diagonals)
        if turned == NOWHERE:
            paths.run_on(grid, path, heading, speed)
            return faults + _CRASH + speed + _faults_of_place(course, cell)
        bends_left -= grid.bend(heading, turned)
        length += paths.step_metres(grid, turned, diagonals)
        diagonals += 1 if grid.is_diagonal(turned) else 0
        cell, heading = board.step(cell, turned), turned
        path.append(turned)
        faults += _DANGER if board.danger[cell] else 0
    return (
        faults
        + speed
        + _faults_of_place(course, cell)
        + _faults_of_pace(course, cell, heading, speed)
    )


def _best_heading(
    course: Course, cell: int, heading: int, bends_left: int, metres_left: int, diagonals: int
) -> int:
    board, grid = course.board, course.board.grid
    best, least = NOWHERE, NEVER * 2
    # Straight on first, then ever sharper bends to either side.
    for attempt in range(min(grid.directions, 2 * bends_left + 1)):
        bend = (attempt + 1) >> 1
        turned = grid.turned(heading, bend if attempt & 1 else -bend)
        following = board.step(cell, turned)
        if following != NOWHERE and paths.step_metres(grid, turned, diagonals) <= metres_left:
            cost = course.step_cost(following)
            if cost < least and course.is_free(following):
                best, least = turned, cost
    return best


def _faults_of_place(course: Course, cell: int) -> int:
    if course.goal == NOWHERE:
        return 0
    board, way = course.board, course.way
    situation = reach.between(board, course.weapon, cell, course.goal)
    in_reach = situation != reach.OUT_OF_REACH
    if course.threat != NOWHERE:
        too_near = _safe_distance(course.weapon) - board.grid.distance(cell, course.threat)
        return max(0, too_near) * _PER_METRE_TO_GO + (0 if in_reach else _NO_SHOT)
    poor_shot = situation < 0 and course.weapon.skill + situation < _POOR_CHANCE
    if way is None or (in_reach and not poor_shot):
        return 0
    if in_reach and board.grid.distance(cell, course.goal) * 2 <= course.weapon.reach:
        return 0
    return way.cost(cell) * _PER_METRE_TO_GO // 2


def _faults_of_pace(course: Course, cell: int, heading: int, speed: int) -> int:
    """For each metre by which braking from here would overrun the goal, an obstacle or danger."""
    board, brake = course.board, course.fighter.brake
    braking_distance = 0
    while speed > brake:
        speed -= brake
        braking_distance += speed
    room = 0
    ahead = board.step(cell, heading)
    while room < braking_distance and ahead != NOWHERE and not board.danger[ahead]:
        room += 1
        ahead = board.step(ahead, heading)
    if course.goal != NOWHERE and course.threat == NOWHERE:
        room = min(room, max(0, board.grid.distance(cell, course.goal) - 1))
    return (braking_distance - room) * _PER_METRE_TOO_FAST
