"""T13 ahead of time: the round's movement, played on a copy that holds only what is known."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from kampfrunde.core.battlemap.reach_preview import InView, Outlook
from kampfrunde.core.geometry.grid import Grid
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.live.declared import TICKS_PER_THIRD, Move
from kampfrunde.trauma.live.stages import LAST_PHASE, Stage
from kampfrunde.trauma.model.sheets import RoundRecord, TraumaSnapshot
from kampfrunde.trauma.movement import paths, reach, simultaneous

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight


class _Rehearsal(Host):
    """Nobody is hurt or stopped by danger, and the first of equals wins a cell."""

    def __init__(self) -> None:
        super().__init__(False, False, False)

    def lot(self, choices: int) -> int:
        return 0


def as_known(snapshot: TraumaSnapshot, known: InView) -> TraumaSnapshot:
    """Whatever names a fighter by their place in the list has to go with the unseen."""
    sheets = {sheet.id: sheet for sheet in snapshot.fighters}
    fighters = []
    for each in known.seen:
        move = sheets[each].this_round.move if each in known.plans else None
        changes = {"this_round": RoundRecord(move=move), "last_declaration": None}
        fighters.append(sheets[each].model_copy(update=changes))
    rest = {"fighters": tuple(fighters), "queue": (), "called": None, "ambush": None}
    return snapshot.model_copy(update=rest)


def rehearse(
    fight: "TraumaFight", attacker_id: str, targets: Collection[str]
) -> dict[str, Outlook]:
    """In which phases each target will be within reach. It uses up `fight`."""
    assumed = _keep_going(fight)
    attacker = fight.fighter(attacker_id)
    weapon, host = attacker.weapon, _Rehearsal()
    phases: dict[str, dict[int, int | None]] = {each: {} for each in targets}
    opening = fight.stage is Stage.OPENING  # T5: before anyone moves
    for phase in range(fight.phase, 1 if opening else LAST_PHASE + 1):
        fight.phase = phase
        if phase > fight.thirds_moved and simultaneous.moves_in_phase(fight):
            simultaneous.move_until(fight, host, phase)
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


def third_of(grid: Grid, move: Move, step: int) -> int:
    return -(-simultaneous.step_time(grid, move, step) // TICKS_PER_THIRD)


def _keep_going(fight: "TraumaFight") -> set[str]:
    """Lets those with no known move keep speed and heading, and gives their ids."""
    assert fight.board is not None
    grid, assumed = fight.board.grid, set()
    for fighter in fight.fighters:
        if fighter.active and fighter.move is None:
            move = fighter.move = paths.straight_on(grid, fighter.heading, fighter.speed)
            thirds = (third_of(grid, move, step) for step in range(len(move.path)))
            move.steps_taken = sum(third <= fight.thirds_moved for third in thirds)
            assumed.add(fighter.id)
    return assumed
