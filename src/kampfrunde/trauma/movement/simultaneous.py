"""T13 and T14: the figures move together."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE, Grid
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.live.declared import TICKS_PER_THIRD, Move
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model import events
from kampfrunde.trauma.movement import paths

# Whether a figure stops on the dangerous cell that it has just entered.
DangerRuling = Callable[[TraumaFight, Host, Board, Fighter], bool]


def step_time(grid: Grid, move: Move, step: int) -> int:
    return move.time_at(paths.metres(grid, move.path, step + 1))


@final
@mypyc_attr(acyclic=True)
class Mover:
    def __init__(self, board: Board, fighter: Fighter, move: Move) -> None:
        self.fighter: Final = fighter
        self.move: Final = move
        self.start: Final = fighter.cell
        self.next_step_at = self.next_time(board)
        self.wanted = NOWHERE
        self.stopped_by: events.Obstruction | None = None

    def next_time(self, board: Board) -> int:
        move = self.move
        if move.steps_taken == len(move.path):
            return NEVER
        return step_time(board.grid, move, move.steps_taken)

    def stop(self, cause: events.Obstruction) -> None:
        self.stopped_by = cause
        self.move.steps_taken = len(self.move.path)
        self.fighter.speed = 0
        self.wanted = NOWHERE
        self.next_step_at = NEVER


def keep_going(fight: TraumaFight) -> None:
    """T4: whoever declares nothing keeps their speed and heading."""
    board = fight.board
    if board is not None:
        for fighter in fight.fighters:
            if fighter.active and fighter.move is None:
                fighter.move = paths.straight_on(board.grid, fighter.heading, fighter.speed)


def anyone_moves(fight: TraumaFight) -> bool:
    if fight.board is None:
        return False
    for fighter in fight.fighters:
        move = fighter.move
        if move is not None and (move.speed or fighter.speed or move.facing != fighter.heading):
            return True
    return False


def moves_in_phase(fight: TraumaFight) -> bool:
    return fight.phase > 0 and fight.moves_in_thirds() and anyone_moves(fight)


def move_until(fight: TraumaFight, host: Host, third: int, stops_in_danger: DangerRuling) -> None:
    """Move every figure on to the end of a third of the round."""
    board = fight.board
    assert board is not None
    occupants = {each.cell: each for each in fight.fighters if each.stands_on_map()}
    movers = _start_moving(fight, board)
    while True:
        now = NEVER
        for mover in movers:
            now = min(now, mover.next_step_at)
        if now > third * TICKS_PER_THIRD:
            break
        stepping = [mover for mover in movers if mover.next_step_at == now]
        _settle_conflicts(fight, host, board, stepping, occupants)
        _take_steps(board, stepping, occupants, now, third)
        for mover in stepping:
            in_danger = mover.wanted != NOWHERE and board.danger[mover.wanted]
            if in_danger and stops_in_danger(fight, host, board, mover.fighter):
                mover.stop("danger")
    fight.thirds_moved = third
    for mover in movers:
        _arrive(fight, host, board, mover)


def _start_moving(fight: TraumaFight, board: Board) -> list[Mover]:
    movers: list[Mover] = []
    for fighter in fight.fighters:
        move = fighter.move
        if move is None or not fighter.active:
            continue
        move.trail = [(0, fighter.cell)]
        if move.steps_taken < len(move.path) or not move.path:
            fighter.speed = move.speed
            movers.append(Mover(board, fighter, move))
    return movers


def _settle_conflicts(
    fight: TraumaFight,
    host: Host,
    board: Board,
    stepping: list[Mover],
    occupants: dict[int, Fighter],
) -> None:
    claims: dict[int, list[Mover]] = {}
    for mover in stepping:
        mover.wanted = board.step(mover.fighter.cell, mover.move.path[mover.move.steps_taken])
        if mover.wanted == NOWHERE:
            mover.stop("obstacle")
        elif len(stepping) > 1:
            claims.setdefault(mover.wanted, []).append(mover)
    for rivals in claims.values():
        if len(rivals) > 1:
            _settle_claim(host, rivals)
    leaving = {mover.fighter.index: mover for mover in stepping}
    # Someone who stops may block the one behind, so look again until nothing changes.
    settled = False
    while not settled:
        settled = True
        for mover in stepping:
            if mover.wanted != NOWHERE and _is_blocked(mover, leaving, occupants):
                _run_into(fight, host, mover, occupants[mover.wanted])
                settled = False
            elif fight.large and _stops_at_a_body(fight, host, board.grid, mover, leaving):
                settled = False


def _stops_at_a_body(
    fight: TraumaFight, host: Host, grid: Grid, mover: Mover, leaving: dict[int, Mover]
) -> bool:
    """S4: halts a step that would make two figures overlap, or overlap more than they do."""
    fighter = mover.fighter
    if mover.wanted == NOWHERE:
        return False
    for other in fight.fighters if fighter.size > 1 else fight.large:
        if other is fighter or not other.stands_on_map():
            continue
        least = min(fighter.bulk_with(other) + 1, grid.distance(fighter.cell, other.cell))
        rival = leaving.get(other.index)
        ahead = other.cell if rival is None or rival.wanted == NOWHERE else rival.wanted
        if grid.distance(mover.wanted, ahead) >= least:
            continue
        if rival is None or grid.distance(mover.wanted, other.cell) < least:
            _run_into(fight, host, mover, other)
            return True
        if grid.distance(fighter.cell, ahead) >= least:  # There is room for one of the two steps.
            _settle_claim(host, [mover, rival])
            return True
    return False


def _run_into(fight: TraumaFight, host: Host, mover: Mover, other: Fighter) -> None:
    """Enemies who run into each other are hidden no longer."""
    mover.stop("figure")
    if other.side != mover.fighter.side:
        fight.reveal(host, mover.fighter)
        fight.reveal(host, other)


def _settle_claim(host: Host, rivals: list[Mover]) -> None:
    """If two want the same cell the faster gets it, and equals draw lots."""
    top_speed = max([rival.move.speed for rival in rivals])
    fastest = [rival for rival in rivals if rival.move.speed == top_speed]
    winner = fastest[host.lot(len(fastest)) if len(fastest) > 1 else 0]
    for rival in rivals:
        if rival is not winner:
            rival.stop("figure")


def _is_blocked(mover: Mover, leaving: dict[int, Mover], occupants: dict[int, Fighter]) -> bool:
    """A cell being left at this moment counts as free, though two figures cannot swap."""
    occupant = occupants.get(mover.wanted)
    if occupant is None:
        return False
    other = leaving.get(occupant.index)
    return other is None or other.wanted == NOWHERE or other.wanted == mover.fighter.cell


def _take_steps(
    board: Board, stepping: list[Mover], occupants: dict[int, Fighter], now: int, third: int
) -> None:
    for mover in stepping:
        if mover.wanted != NOWHERE and occupants.get(mover.fighter.cell) is mover.fighter:
            del occupants[mover.fighter.cell]
    for mover in stepping:
        if mover.wanted == NOWHERE:
            continue
        fighter, move = mover.fighter, mover.move
        fighter.cell = mover.wanted
        fighter.heading = move.path[move.steps_taken]
        occupants[fighter.cell] = fighter
        move.steps_taken += 1
        if now <= (third - 1) * TICKS_PER_THIRD:
            move.trail = [(0, fighter.cell)]  # Catching up on an earlier third.
        else:
            move.trail.append((now, fighter.cell))
        mover.next_step_at = mover.next_time(board)


def _arrive(fight: TraumaFight, host: Host, board: Board, mover: Mover) -> None:
    fighter = mover.fighter
    if mover.next_step_at == NEVER and mover.stopped_by is None:
        fighter.heading = mover.move.facing
    if fighter.cell == mover.start and mover.stopped_by is None:
        return
    if fighter.lurking:
        fight.reveal(host, fighter)
    if host.listening:
        moved = events.Moved(
            fighter=fighter.id,
            to=board.grid.position(fighter.cell),
            heading=board.grid.headings[fighter.heading],
            speed=fighter.speed,
            stopped_by=mover.stopped_by,
        )
        fight.tell(host, moved)
