"""T13 and T14: the figures move together."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE, Grid
from kampfrunde.core.live.combatant import NEVER
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.dialogue import gm_rulings
from kampfrunde.trauma.live.declared import TICKS_PER_THIRD, Move
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.movement import paths
from kampfrunde.trauma.rules import event_builders

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight


def step_time(grid: Grid, move: Move, step: int) -> int:
    return move.time_at(paths.metres(grid, move.path, step + 1))


@final
@mypyc_attr(acyclic=True)
class Walker:
    def __init__(self, board: Board, fighter: Fighter, move: Move) -> None:
        self.fighter: Final = fighter
        self.move: Final = move
        self.start: Final = fighter.cell
        self.due = self.next_time(board)
        self.wanted = NOWHERE
        self.stopped_by = ""

    def next_time(self, board: Board) -> int:
        move = self.move
        if move.steps_taken == len(move.path):
            return NEVER
        return step_time(board.grid, move, move.steps_taken)

    def stop(self, cause: str) -> None:
        self.stopped_by = cause
        self.move.steps_taken = len(self.move.path)
        self.fighter.speed = 0
        self.wanted = NOWHERE
        self.due = NEVER


def anyone_moves(fight: TraumaFight) -> bool:
    if fight.board is None:
        return False
    for fighter in fight.fighters:
        move = fighter.move
        if move is not None and (fighter.stirs() or move.facing != fighter.heading):
            return True
    return False


def moves_in_phase(fight: TraumaFight) -> bool:
    return fight.phase > 0 and fight.moves_in_thirds() and anyone_moves(fight)


def move_until(fight: TraumaFight, host: Host, third: int) -> None:
    """Move every figure on to the end of a third of the round."""
    board = fight.board
    assert board is not None
    standing = {each.cell: each for each in fight.fighters if each.stands_on_map()}
    walkers = _set_off(fight, board, third)
    while True:
        now = NEVER
        for walker in walkers:
            now = min(now, walker.due)
        if now > third * TICKS_PER_THIRD:
            break
        stepping = [walker for walker in walkers if walker.due == now]
        _settle_conflicts(fight, host, board, stepping, standing)
        _take_steps(board, stepping, standing, now, third)
        for walker in stepping:
            in_danger = walker.wanted != NOWHERE and board.danger[walker.wanted]
            if in_danger and gm_rulings.rule_on_danger(fight, host, board, walker.fighter):
                walker.stop("danger")
    fight.thirds_moved = third
    for walker in walkers:
        _arrive(fight, host, board, walker)


def _set_off(fight: TraumaFight, board: Board, third: int) -> list[Walker]:
    walkers: list[Walker] = []
    for fighter in fight.fighters:
        move = fighter.move
        if move is None or not fighter.active:
            continue
        move.trail = [(0, fighter.cell)]
        if move.steps_taken < len(move.path) or not move.path:
            fighter.speed = move.speed
            walkers.append(Walker(board, fighter, move))
    return walkers


def _settle_conflicts(
    fight: TraumaFight,
    host: Host,
    board: Board,
    stepping: list[Walker],
    standing: dict[int, Fighter],
) -> None:
    claims: dict[int, list[Walker]] = {}
    for walker in stepping:
        walker.wanted = board.step(walker.fighter.cell, walker.move.path[walker.move.steps_taken])
        if walker.wanted == NOWHERE:
            walker.stop("obstacle")
        elif len(stepping) > 1:
            claims.setdefault(walker.wanted, []).append(walker)
    for rivals in claims.values():
        if len(rivals) > 1:
            _settle_claim(host, rivals)
    leaving = {walker.fighter.index: walker for walker in stepping}
    # Someone who stops may block the one behind, so look again until nothing changes.
    settled = False
    while not settled:
        settled = True
        for walker in stepping:
            if walker.wanted != NOWHERE and _is_blocked(walker, leaving, standing):
                _run_into(fight, host, walker, standing[walker.wanted])
                settled = False


def _run_into(fight: TraumaFight, host: Host, walker: Walker, other: Fighter) -> None:
    """Enemies who run into each other are hidden no longer."""
    walker.stop("figure")
    if other.side != walker.fighter.side:
        fight.reveal(host, walker.fighter)
        fight.reveal(host, other)


def _settle_claim(host: Host, rivals: list[Walker]) -> None:
    """If two want the same cell the faster gets it, then a lot."""
    top_speed = max([rival.move.speed for rival in rivals])
    fastest = [rival for rival in rivals if rival.move.speed == top_speed]
    winner = fastest[host.lot(len(fastest)) if len(fastest) > 1 else 0]
    for rival in rivals:
        if rival is not winner:
            rival.stop("figure")


def _is_blocked(walker: Walker, leaving: dict[int, Walker], standing: dict[int, Fighter]) -> bool:
    """A cell being left at this moment counts as free, though two figures cannot swap."""
    occupant = standing.get(walker.wanted)
    if occupant is None:
        return False
    other = leaving.get(occupant.index)
    return other is None or other.wanted == NOWHERE or other.wanted == walker.fighter.cell


def _take_steps(
    board: Board, stepping: list[Walker], standing: dict[int, Fighter], now: int, third: int
) -> None:
    for walker in stepping:
        if walker.wanted != NOWHERE and standing.get(walker.fighter.cell) is walker.fighter:
            del standing[walker.fighter.cell]
    for walker in stepping:
        if walker.wanted == NOWHERE:
            continue
        fighter, move = walker.fighter, walker.move
        fighter.cell = walker.wanted
        fighter.heading = move.path[move.steps_taken]
        standing[fighter.cell] = fighter
        move.steps_taken += 1
        if now <= (third - 1) * TICKS_PER_THIRD:
            move.trail = [(0, fighter.cell)]  # Catching up on an earlier third.
        else:
            move.trail.append((now, fighter.cell))
        walker.due = walker.next_time(board)


def _arrive(fight: TraumaFight, host: Host, board: Board, walker: Walker) -> None:
    fighter = walker.fighter
    if walker.due == NEVER and not walker.stopped_by:
        fighter.heading = walker.move.facing
    if fighter.cell == walker.start and not walker.stopped_by:
        return
    if fighter.lurking:
        fight.reveal(host, fighter)
    if host.listening:
        fight.tell(host, event_builders.moved(board, fighter, walker.stopped_by))
