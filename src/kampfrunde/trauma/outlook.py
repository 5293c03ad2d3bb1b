"""T13 ahead of time: the declared paths, and in which phases a target will be within reach."""

from collections.abc import Collection

from kampfrunde.core.board import Board, board_of
from kampfrunde.core.grid import Grid
from kampfrunde.core.host import Host
from kampfrunde.core.outlook import InView, Outlook, Plan
from kampfrunde.trauma import movement, paths, reach
from kampfrunde.trauma.fight import Fight
from kampfrunde.trauma.fighter import Fighter
from kampfrunde.trauma.plans import TICKS_PER_THIRD, Move
from kampfrunde.trauma.sheets import RoundRecord, TraumaSheet, TraumaSnapshot
from kampfrunde.trauma.stages import LAST_PHASE, Stage


class _Rehearsal(Host):
    """Nobody is hurt or stopped by danger, and the first of equals wins a cell."""

    def __init__(self) -> None:
        super().__init__(False, False, False)

    def lot(self, choices: int) -> int:
        return 0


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
        (*grid.position(cell), _third(grid, move, step)) for step, cell in enumerate(cells, taken)
    ]


def _third(grid: Grid, move: Move, step: int) -> int:
    return -(-movement.step_time(grid, move, step) // TICKS_PER_THIRD)


def outlooks(
    state: TraumaSnapshot, known: InView, attacker_id: str, targets: Collection[str]
) -> dict[str, Outlook]:
    """Plays the round's movement on a copy of the fight that holds only what is known."""
    fight = _as_known(state, known)
    assumed = _keep_going(fight)
    attacker = fight.fighter(attacker_id)
    weapon, host = attacker.weapon, _Rehearsal()
    phases: dict[str, dict[int, int | None]] = {each: {} for each in targets}
    opening = fight.stage is Stage.OPENING  # T5: before anyone moves
    for phase in range(state.phase, 1 if opening else LAST_PHASE + 1):
        fight.phase = phase
        if phase > fight.thirds_moved and movement.moves_in_phase(fight):
            movement.move_until(fight, host, phase)
        for target, by_phase in phases.items():
            best = reach.best_moment(fight, attacker, weapon, fight.fighter(target))
            by_phase[phase] = None if best == reach.OUT_OF_REACH else best
    matters = assumed if fight.moves_in_thirds() and not opening else ()
    return {
        target: Outlook(
            weapon.reach,
            weapon.missile,
            by_phase,
            [each for each in (attacker_id, target) if each in matters],
        )
        for target, by_phase in phases.items()
    }


def enemies_passed(fight: Fight, fighter: Fighter) -> list[str]:
    """Whom a melee weapon will reach on the declared path, going by what its side knows."""
    board, move = fight.board, fighter.move
    if not (board and move and move.path and fight.moves_in_thirds()) or fighter.weapon.missile:
        return []
    radius = move.speed + fighter.weapon.reach
    near = [
        each
        for each in fight.fighters
        if (each.side == fighter.side or not each.hidden)
        and board.grid.distance(fighter.cell, each.cell) <= radius + paths.fastest(each)
    ]
    enemies = [each.id for each in near if fighter.sees_as_enemy(each)]
    if not enemies:
        return []
    known = InView(
        [each.id for each in near], {each.id for each in near if each.side == fighter.side}
    )
    ahead = outlooks(fight.snapshot(), known, fighter.id, enemies)
    return [each for each in enemies if set(ahead[each].phases.values()) != {None}]


def _as_known(state: TraumaSnapshot, known: InView) -> Fight:
    """Whatever names a fighter by their place in the list has to go with the unseen."""
    sheets = {sheet.id: sheet for sheet in state.fighters}
    fighters = []
    for each in known.seen:
        move = sheets[each].this_round.move if each in known.plans else None
        changes = {"this_round": RoundRecord(move=move), "last_declaration": None}
        fighters.append(sheets[each].model_copy(update=changes))
    rest = {"fighters": tuple(fighters), "queue": (), "called": None, "ambush": None}
    return Fight(state.model_copy(update=rest))


def _keep_going(fight: Fight) -> set[str]:
    """Lets those with no known move keep speed and heading, and gives their ids."""
    assert fight.board is not None
    grid, assumed = fight.board.grid, set()
    for fighter in fight.fighters:
        if fighter.active and fighter.move is None:
            move = fighter.move = paths.straight_on(grid, fighter.heading, fighter.speed)
            thirds = (_third(grid, move, step) for step in range(len(move.path)))
            move.steps_taken = sum(third <= fight.thirds_moved for third in thirds)
            assumed.add(fighter.id)
    return assumed
