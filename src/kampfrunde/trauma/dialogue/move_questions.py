"""T12: the movement declaration as a question."""

import re
from functools import lru_cache
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.names import unknown
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.battlemap.model import compass_point
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE, Grid
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.events import Allowed
from kampfrunde.core.model.questions import Candidate, Choice, Field, Option, choice
from kampfrunde.trauma.live.declared import Move
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model.sheets import TraumaSnapshot
from kampfrunde.trauma.movement import paths


def ask_move(
    fight: TraumaFight, host: Host, board: Board, fighter: Fighter, by_tactics: Move
) -> Move:
    grid = board.grid
    path = " ".join(grid.headings[step] for step in by_tactics.path) or None
    exact = choice(
        "move", speed=by_tactics.speed, path=path, heading=grid.headings[by_tactics.facing]
    )
    if host.takes_tactics(fighter, "move", exact):
        return by_tactics
    low, high = paths.slowest(fighter), paths.fastest(fighter)
    reachable = _best_moves(fight, board, fighter, range(low, high + 1))
    cells = [_candidate(grid, cell, move) for cell, move in sorted(reachable.items())]
    facing = Field(name="heading", kind="headings")
    fields = (
        Field(name="to", kind="cell", candidates=tuple(cells)),
        Field(name="speed", kind="number", minimum=0, maximum=limits.SPEED),
        Field(name="path", kind="headings"),
        facing,
    )
    too_fast = paths.objection(grid, fighter, Move(0, [], fighter.heading))
    asked = question_builders.decision(
        fighter,
        "move",
        "action",
        [
            Option(verb="move", fields=fields),
            Option(verb="stand", fields=(facing,), forbidden=too_fast),
        ],
        _as_choice(board, fighter, by_tactics, reachable),
        position=grid.position(fighter.cell),
        heading=grid.headings[fighter.heading],
        speed=fighter.speed,
        low=low,
        high=high,
    )
    verb, move = host.decide(
        asked, lambda given: (given.verb, _as_move(fight, board, fighter, given))
    )
    # The host has logged it already if the whole option was forbidden.
    if verb == "move" and (objection := paths.objection(grid, fighter, move)):
        fight.tell(host, Allowed(fighter=fighter.id, reason=objection))
    return move


def offered_cells(snapshot: TraumaSnapshot, fighter_id: str, speed: int | None) -> list[Candidate]:
    fight = TraumaFight(snapshot)
    board, fighter = fight.board, fight.fighter(fighter_id)
    assert board is not None
    moves = _best_moves(fight, board, fighter, _speeds(fighter, speed))
    return [_candidate(board.grid, cell, move) for cell, move in sorted(moves.items())]


def _speeds(fighter: Fighter, speed: int | None) -> range:
    if speed is None:
        return range(paths.slowest(fighter), paths.fastest(fighter) + 1)
    return range(speed, speed + 1)


def _best_moves(
    fight: TraumaFight, board: Board, fighter: Fighter, speeds: range
) -> dict[int, Move]:
    taken = {
        cell
        for other in fight.fighters
        if other is not fighter and other.stands_on_map() and not other.hidden
        for cell in board.grid.cells_within(other.cell, fighter.bulk_with(other))
    }
    return paths.MoveSearch(board, fighter, taken, speeds).moves


def _cell_text(grid: Grid, cell: int) -> str:
    column, row = grid.position(cell)
    return f"{column},{row}"


def _candidate(grid: Grid, cell: int, move: Move) -> Candidate:
    path = tuple([grid.headings[step] for step in move.path])
    return Candidate(value=_cell_text(grid, cell), label=_label(move.speed, path))


@lru_cache(maxsize=4096)  # Most fighters have the same moves, and the campaign stores each once.
def _label(speed: int, path: tuple[str, ...]) -> Message:
    return message("move.candidate", speed=speed, path=list(path))


def _as_choice(board: Board, fighter: Fighter, move: Move, reachable: dict[int, Move]) -> Choice:
    """By its last cell where that means the same move, since a cell is easier to read."""
    grid = board.grid
    cell = [fighter.cell, *paths.cells_along(board, fighter.cell, move.path)][-1]
    usual = reachable.get(cell)
    if move.path and usual and (usual.speed, usual.path) == (move.speed, move.path):
        return choice("move", to=_cell_text(grid, cell))
    if move.speed == 0:
        turned = move.facing != fighter.heading
        return choice("stand", heading=grid.headings[move.facing] if turned else None)
    return choice(
        "move", speed=move.speed, path=" ".join(grid.headings[step] for step in move.path)
    )


def _as_move(fight: TraumaFight, board: Board, fighter: Fighter, given: Choice) -> Move:
    """To a cell, along a path, or straight on; without details, at the same speed and heading."""
    details: dict[str, Any] = given.details | ({"speed": 0} if given.verb == "stand" else {})
    grid = board.grid
    facing = _heading(grid, details["heading"]) if "heading" in details else None
    if "to" in details and "path" in details:
        raise IllegalAnswer("error.either_or", one="to", other="path")
    if "to" in details:
        move = _move_to(fight, board, fighter, details)
    elif "path" in details:
        move = _move_along(grid, fighter, details)
    else:
        heading = fighter.heading if facing is None else facing
        move = paths.straight_on(grid, heading, details.get("speed", fighter.speed))
    if facing is not None:
        move = Move(move.speed, move.path, facing)
    objection = paths.objection(grid, fighter, move)
    if objection and not given.allow:
        raise IllegalAnswer(objection)
    return move


def _move_to(fight: TraumaFight, board: Board, fighter: Fighter, details: dict[str, Any]) -> Move:
    column, row = (int(number) for number in details["to"].split(","))
    low, high = paths.slowest(fighter), paths.fastest(fighter)
    speeds = _speeds(fighter, details.get("speed"))
    cell = board.grid.cell(column, row)
    move = None if cell == NOWHERE else _best_moves(fight, board, fighter, speeds).get(cell)
    if move is None:
        raise IllegalAnswer("reason.cannot_reach", position=(column, row), low=low, high=high)
    return move


def _move_along(grid: Grid, fighter: Fighter, details: dict[str, Any]) -> Move:
    """A path shorter than a given speed runs straight on."""
    path = [_heading(grid, word) for word in re.findall(r"[^\s,]+", details["path"])]
    length = paths.metres(grid, path, len(path))
    speed = details.get("speed", min(length, limits.SPEED))
    if length > speed:
        raise IllegalAnswer("error.path_too_long", found=length, speed=speed)
    facing = path[-1] if path else fighter.heading
    paths.run_on(grid, path, facing, speed)
    return Move(speed, path, facing)


def _heading(grid: Grid, word: str) -> int:
    heading = compass_point(word)
    if heading not in grid.headings:
        raise IllegalAnswer(unknown("what.heading", word, grid.headings))
    return grid.headings.index(heading)
