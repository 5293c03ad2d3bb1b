"""How tactics move on a map: to the enemy and around danger, braking in time."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.geometry.pathfinding import DistanceField
from kampfrunde.core.geometry.walking_costs import UNREACHABLE
from kampfrunde.core.live import foes
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.trauma.live.declared import NONE, Move
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.movement import paths, reach
from kampfrunde.trauma.tactics import abilities, targets

_SAFE_DISTANCE: Final = 10
_POOR_CHANCE: Final = 30  # below this a shooter gets nearer, while that helps
# What a move costs. The least total wins.
_PER_METRE_TO_GO: Final = 10
_PER_METRE_TOO_FAST: Final = 14
_CRASH: Final = 60
_NO_SHOT: Final = 40
_DANGER: Final = 200


@final
@mypyc_attr(acyclic=True)
class Intent:
    """Where a fighter wants to be: within reach of `goal`, and if set, far from `threat`."""

    def __init__(self, fight: TraumaFight, board: Board, fighter: Fighter) -> None:
        self.board: Final = board
        self.fighter: Final = fighter
        self.weapon: Final[Weapon] = fighter.weapon
        self.fastest: Final = paths.fastest(fighter)
        self.goal = NOWHERE
        self.bulk = 0  # with the target
        self.threat = NOWHERE
        self.threat_bulk = 0
        self.distances: DistanceField | None = None
        self.taken: Final[list[int]] = []
        self.bodies: Final[list[tuple[int, int]]] = []  # S4: a cell, and the distance to keep
        for other in targets.near(fight, board, fighter.cell, self.fastest):
            if other is not fighter and other.stands_on_map():
                self._avoid(other)

    def _avoid(self, other: Fighter) -> None:
        """Enemies who stand still are in the way, and so is an ally's whole path."""
        board, fighter = self.board, self.fighter
        bulk = fighter.bulk_with(other)
        if not board.grid.is_within(other.cell, fighter.cell, self.fastest + other.speed + bulk):
            return
        first = len(self.taken)
        if other.side != fighter.side:
            if other.speed == 0 and not other.hidden:
                self.taken.append(other.cell)
        else:
            move = other.move
            if move is None or move.speed < self.fastest:
                self.taken.append(other.cell)
            other.add_cells_ahead(board, self.taken)
        if bulk:
            for cell in self.taken[first:]:
                self.keep_clear_of(cell, bulk)

    def keep_clear_of(self, cell: int, bulk: int) -> None:
        """Whoever is too near already comes no nearer."""
        self.bodies.append((cell, min(bulk + 1, self.board.grid.distance(self.fighter.cell, cell))))

    def gap_from(self, cell: int) -> int:
        return self.board.grid.distance(cell, self.goal) - self.bulk

    def step_cost(self, cell: int) -> int:
        distances = self.distances
        if distances is not None and self.threat == NOWHERE:
            return distances.cost(cell)
        away = 0 if self.threat == NOWHERE else self.board.grid.distance(cell, self.threat)
        return (_DANGER if self.board.danger[cell] else 0) - away

    def is_free(self, cell: int) -> bool:
        if cell == self.goal:
            return False
        for taken in self.taken:
            if taken == cell:
                return False
        for centre, least in self.bodies:
            if self.board.grid.distance(cell, centre) < least:
                return False
        return True


def choose_move(fight: TraumaFight, board: Board, fighter: Fighter) -> Move:
    # Whoever can use an ability from here has no reason to walk into a melee.
    stays = bool(fighter.abilities) and abilities.choose(fight, fighter) is not None
    target = None if stays or fighter.cannot_act else targets.choose_target(fight, fighter)
    if target is not None and fighter.is_balanced:
        foes.take_on(fight, fighter, target)  # so that those who move next go for another
    intent = _intent_of(fight, board, fighter, target)
    best: Move | None = None
    least = NEVER
    for speed in range(paths.slowest(fighter), intent.fastest + 1):
        path: list[int] = []
        cost = _fill_path(intent, speed, path)
        if cost < least:
            facing = path[-1] if path else fighter.heading
            best, least = Move(speed, path, facing), cost
        if cost == 0:
            break
    assert best is not None
    if best.speed == 0 and intent.goal != NOWHERE and intent.goal != fighter.cell:
        return Move(0, [], board.grid.heading_towards(fighter.cell, intent.goal))
    return best


def _intent_of(
    fight: TraumaFight, board: Board, fighter: Fighter, target: Fighter | None
) -> Intent:
    intent = Intent(fight, board, fighter)
    if target is None:
        return intent
    intent.goal, intent.bulk = target.cell, fighter.bulk_with(target)
    if intent.weapon.missile:
        threat = _nearest_threat(fight, board, fighter)
        if threat is not None:
            intent.threat, intent.threat_bulk = threat.cell, fighter.bulk_with(threat)
    elif _waits_for(board, fighter, target):
        return intent
    else:
        intent.goal = _meeting_point(board, fighter, target)
    if intent.bulk:
        intent.keep_clear_of(intent.goal, intent.bulk)
    distances = board.distances_to(intent.goal)
    intent.distances = distances if distances.cost(fighter.cell) < UNREACHABLE else None
    return intent


def _waits_for(board: Board, fighter: Fighter, target: Fighter) -> bool:
    """If two who are close both ran, they could pass each other for ever: the slower one waits."""
    if target.speed == 0 or target.weapon.missile:
        return False
    slower = fighter.speed < target.speed or (
        fighter.speed == target.speed and fighter.index > target.index
    )
    return slower and reach.gap(board, fighter, target) <= target.speed + 2


def _meeting_point(board: Board, fighter: Fighter, target: Fighter) -> int:
    """Where the target will be if it keeps going; if it comes nearer, no further than halfway."""
    cell, grid = target.cell, board.grid
    halfway = reach.gap(board, fighter, target) // 2
    for step in range(target.speed):
        following = board.step(cell, target.heading)
        if following == NOWHERE or board.danger[following]:
            break
        nearer = grid.distance(fighter.cell, following) < grid.distance(fighter.cell, cell)
        if nearer and step >= halfway:
            break
        cell = following
    return cell


def _nearest_threat(fight: TraumaFight, board: Board, shooter: Fighter) -> Fighter | None:
    """An enemy with a melee weapon who is too near for comfort, and no faster than the shooter."""
    threat: Fighter | None = None
    least = _safe_distance(shooter.weapon)
    for other in targets.near(fight, board, shooter.cell, least):
        catches_up = other.top_speed > shooter.top_speed
        if shooter.sees_as_enemy(other) and not other.weapon.missile and not catches_up:
            distance = reach.gap(board, shooter, other)
            nearer = targets.goes_before(other, distance, threat, least)
            if nearer and board.in_sight(shooter.cell, other.cell):
                threat, least = other, distance
    return threat


def _safe_distance(weapon: Weapon) -> int:
    return min(_SAFE_DISTANCE, weapon.reach // 2)


def _fill_path(intent: Intent, speed: int, path: list[int]) -> int:
    """Fill in the path for one speed, always taking the best step open. Returns its cost."""
    board, grid = intent.board, intent.board.grid
    cell, heading = intent.fighter.cell, intent.fighter.heading
    bends_left = paths.bends_allowed(speed)
    length = diagonals = cost = 0
    while length + grid.step_metres(heading, diagonals) <= speed:
        turned = _best_heading(intent, cell, heading, bends_left, speed - length, diagonals)
        if turned == NONE:
            paths.run_on(grid, path, heading, speed)
            return cost + _CRASH + speed + _cost_of_place(intent, cell)
        bends_left -= grid.bend(heading, turned)
        length += grid.step_metres(turned, diagonals)
        diagonals += 1 if grid.is_diagonal(turned) else 0
        cell, heading = board.step(cell, turned), turned
        path.append(turned)
        cost += _DANGER if board.danger[cell] else 0
    return (
        cost + speed + _cost_of_place(intent, cell) + _cost_of_speed(intent, cell, heading, speed)
    )


def _best_heading(
    intent: Intent, cell: int, heading: int, bends_left: int, metres_left: int, diagonals: int
) -> int:
    board, grid = intent.board, intent.board.grid
    best, least = NONE, 2 * UNREACHABLE  # A step that leads nowhere still beats a crash.
    # Straight on first, then ever sharper bends to either side.
    for attempt in range(min(grid.directions, 2 * bends_left + 1)):
        bend = (attempt + 1) >> 1
        turned = grid.turned(heading, bend if attempt & 1 else -bend)
        following = board.step(cell, turned)
        if following != NOWHERE and grid.step_metres(turned, diagonals) <= metres_left:
            cost = intent.step_cost(following)
            if cost < least and intent.is_free(following):
                best, least = turned, cost
    return best


def _cost_of_place(intent: Intent, cell: int) -> int:
    if intent.goal == NOWHERE:
        return 0
    board, distances = intent.board, intent.distances
    in_reach = reach.reaches(board, intent.weapon, cell, intent.goal, intent.bulk)
    if intent.threat != NOWHERE:
        away = board.grid.distance(cell, intent.threat) - intent.threat_bulk
        too_near = _safe_distance(intent.weapon) - away
        return max(0, too_near) * _PER_METRE_TO_GO + (0 if in_reach else _NO_SHOT)
    if distances is None:
        return 0
    if in_reach:
        situation = reach.position_modifier(board, intent.weapon, cell, intent.goal, intent.bulk)
        poor_shot = situation < 0 and intent.weapon.skill + situation < _POOR_CHANCE
        if not poor_shot or intent.gap_from(cell) * 2 <= intent.weapon.reach:
            return 0
    return distances.cost(cell) * _PER_METRE_TO_GO // 2


def _cost_of_speed(intent: Intent, cell: int, heading: int, speed: int) -> int:
    """For each metre by which braking from here would overrun the goal, an obstacle or danger."""
    board, brake = intent.board, intent.fighter.brake
    braking_distance = 0
    while speed > brake:
        speed -= brake
        braking_distance += speed
    room = 0
    ahead = board.step(cell, heading)
    while room < braking_distance and ahead != NOWHERE and not board.danger[ahead]:
        room += 1
        ahead = board.step(ahead, heading)
    if intent.goal != NOWHERE and intent.threat == NOWHERE:
        room = min(room, max(0, intent.gap_from(cell) - 1))
    return (braking_distance - room) * _PER_METRE_TOO_FAST
