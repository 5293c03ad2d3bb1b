"""The declared paths, and in which phases a target will be within reach.

The round's movement is played ahead on a copy of the fight that holds only what the viewer knows.
"""

from collections.abc import Collection

from kampfrunde.core.battlemap.model import board_of
from kampfrunde.core.battlemap.reach_preview import InView, Outlook, Plan
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import Grid
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.live.declared import TICKS_PER_THIRD, Move
from kampfrunde.trauma.live.fight import LAST_PHASE, Stage, TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model.sheets import RoundRecord, TraumaSheet, TraumaSnapshot
from kampfrunde.trauma.movement import paths, reach, simultaneous


def plans(snapshot: TraumaSnapshot, known: InView) -> dict[str, Plan]:
    assert snapshot.map is not None
    board, found = board_of(snapshot.map), {}
    for sheet in snapshot.fighters:
        if sheet.id in known.plans and sheet.status == "fighting":
            declared = sheet.this_round.declaration
            index = None if declared is None else declared.target
            target = None if index is None else snapshot.fighters[index].id
            found[sheet.id] = Plan(_steps_to_go(board, sheet), target)
    return found


def _steps_to_go(board: Board, sheet: TraumaSheet) -> list[tuple[int, int, int]]:
    move = Move.restore(sheet.this_round.move, board)
    if move is None or sheet.position is None:
        return []
    grid, taken = board.grid, move.steps_taken
    cells = paths.cells_along(board, grid.cell(*sheet.position), move.path[taken:])
    return [
        (*grid.position(cell), _third_of(grid, move, step))
        for step, cell in enumerate(cells, taken)
    ]


def outlooks(
    snapshot: TraumaSnapshot, known: InView, attacker_id: str, targets: Collection[str]
) -> dict[str, Outlook]:
    return dry_run(TraumaFight(as_known(snapshot, known)), attacker_id, targets)


class _DryRunHost(Host):
    """The first of equals wins a cell."""

    def __init__(self) -> None:
        super().__init__(asking=False, listening=False, attended=False)

    def lot(self, choices: int) -> int:
        return 0


def _never_stops(fight: TraumaFight, host: Host, board: Board, fighter: Fighter) -> bool:
    return False


def as_known(snapshot: TraumaSnapshot, known: InView) -> TraumaSnapshot:
    """Without the unseen fighters. That shifts the indexes, so whatever holds one is dropped."""
    sheets = {sheet.id: sheet for sheet in snapshot.fighters}
    fighters = []
    for each in known.seen:
        move = sheets[each].this_round.move if each in known.plans else None
        changes = {"this_round": RoundRecord(move=move), "last_declaration": None}
        fighters.append(sheets[each].model_copy(update=changes))
    rest = {"fighters": tuple(fighters), "queue": (), "called": None, "ambush": None}
    return snapshot.model_copy(update=rest)


def dry_run(fight: TraumaFight, attacker_id: str, targets: Collection[str]) -> dict[str, Outlook]:
    """In which phases each target will be within reach. It moves the figures of `fight`."""
    assumed = _assume_moves(fight)
    attacker = fight.fighter(attacker_id)
    weapon, host = attacker.weapon, _DryRunHost()
    phases: dict[str, dict[int, int | None]] = {each: {} for each in targets}
    opening = fight.stage is Stage.OPENING  # T5: before anyone moves
    for phase in range(fight.phase, 1 if opening else LAST_PHASE + 1):
        fight.phase = phase
        if phase > fight.thirds_moved and simultaneous.moves_in_phase(fight):
            simultaneous.move_until(fight, host, phase, _never_stops)
        for target, by_phase in phases.items():
            by_phase[phase] = reach.best_moment(fight, attacker, weapon, fight.fighter(target))
    matters = assumed if fight.moves_in_thirds() and not opening else []
    return {
        target: Outlook(
            reach=weapon.reach,
            missile=weapon.missile,
            phases=by_phase,
            assumed=[each for each in (attacker_id, target) if each in matters],
        )
        for target, by_phase in phases.items()
    }


def _third_of(grid: Grid, move: Move, step: int) -> int:
    return -(-simultaneous.step_time(grid, move, step) // TICKS_PER_THIRD)


def _assume_moves(fight: TraumaFight) -> list[str]:
    """Lets those with no known move keep speed and heading, and gives their ids."""
    assert fight.board is not None
    grid = fight.board.grid
    unknown = [each for each in fight.fighters if each.active and each.move is None]
    for fighter in unknown:
        move = fighter.move = paths.straight_on(grid, fighter.heading, fighter.speed)
        thirds = [_third_of(grid, move, step) for step in range(len(move.path))]
        move.steps_taken = len([third for third in thirds if third <= fight.thirds_moved])
    return [each.id for each in unknown]
