"""What TRAUMA tells a map: the declared paths, and when a target will be within reach."""

from collections.abc import Collection

from kampfrunde.core.battlemap.model import board_of
from kampfrunde.core.battlemap.reach_preview import InView, Outlook, Plan
from kampfrunde.core.geometry.board import Board
from kampfrunde.trauma.live.declared import Move
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.model.sheets import TraumaSheet, TraumaSnapshot
from kampfrunde.trauma.movement import paths
from kampfrunde.trauma.movement.dry_run import as_known, rehearse, third_of


def plans(snapshot: TraumaSnapshot, fighters: Collection[str]) -> dict[str, Plan]:
    assert snapshot.map is not None
    board, found = board_of(snapshot.map), {}
    for sheet in snapshot.fighters:
        if sheet.id in fighters and sheet.status == "fighting":
            declared = sheet.this_round.declaration
            aim = None if declared is None else declared.target
            target = None if aim is None else snapshot.fighters[aim].id
            found[sheet.id] = Plan(_steps_to_go(board, sheet), target)
    return found


def _steps_to_go(board: Board, sheet: TraumaSheet) -> list[tuple[int, int, int]]:
    move = Move.restore(sheet.this_round.move, board)
    if move is None or sheet.position is None:
        return []
    grid, taken = board.grid, move.steps_taken
    cells = paths.cells_along(board, grid.cell(*sheet.position), move.path[taken:])
    return [
        (*grid.position(cell), third_of(grid, move, step)) for step, cell in enumerate(cells, taken)
    ]


def outlooks(
    snapshot: TraumaSnapshot, known: InView, attacker_id: str, targets: Collection[str]
) -> dict[str, Outlook]:
    return rehearse(TraumaFight(as_known(snapshot, known)), attacker_id, targets)
