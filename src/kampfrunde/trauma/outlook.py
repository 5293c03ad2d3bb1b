"""What TRAUMA tells a map: the declared paths, and when a target will be within reach."""

from collections.abc import Collection

from kampfrunde.core.board import Board, board_of
from kampfrunde.core.outlook import InView, Outlook, Plan
from kampfrunde.trauma import paths
from kampfrunde.trauma.fight import Fight
from kampfrunde.trauma.plans import Move
from kampfrunde.trauma.rehearsal import as_known, rehearse, third_of
from kampfrunde.trauma.sheets import TraumaSheet, TraumaSnapshot


def plans(state: TraumaSnapshot, fighters: Collection[str]) -> dict[str, Plan]:
    assert state.map is not None
    board, found = board_of(state.map), {}
    for sheet in state.fighters:
        if sheet.id in fighters and sheet.status == "fighting":
            declared = sheet.this_round.declaration
            aim = None if declared is None else declared.target
            target = None if aim is None else state.fighters[aim].id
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
    state: TraumaSnapshot, known: InView, attacker_id: str, targets: Collection[str]
) -> dict[str, Outlook]:
    return rehearse(Fight(as_known(state, known)), attacker_id, targets)
