"""What a TRAUMA GM can do at any moment, beyond the overrides of every system."""

from typing import get_args

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.model.questions import Field, Option, pick
from kampfrunde.core.overrides.amounts import dice_of
from kampfrunde.core.system.contract import Command, OverrideContext
from kampfrunde.trauma.live.fight import Stage, TraumaFight
from kampfrunde.trauma.model import events
from kampfrunde.trauma.model.sheets import MovementWord
from kampfrunde.trauma.rules import wounds


def commands(fight: TraumaFight) -> list[Command]:
    active = pick("fighter", question_builders.active(fight))
    mode = pick("mode", question_builders.words("movement", get_args(MovementWord)))
    anyone = pick("fighter", question_builders.present(fight))
    amount = Field(name="amount", kind="dice", required=True)
    offered = [
        Command(Option(verb="heal", fields=(anyone, amount)), _heal),
        Command(Option(verb="call", fields=(active,)), _call),
    ]
    if fight.board:
        offered.append(Command(Option(verb="movement", fields=(mode,)), _change_movement))
    return offered


def _call(fight: TraumaFight, context: OverrideContext) -> None:
    """T7: take this fighter's declaration next. One that was made already is made anew."""
    fighter = fight.fighter(context.details["fighter"])
    if fight.stage not in (Stage.DECLARE, Stage.DECLARE_MOVES) or not fighter.declares():
        raise IllegalAnswer("error.nothing_to_declare", name=fighter.name)
    if fighter not in fight.queue[fight.turn :]:
        fighter.declaration = None
        if fight.stage is Stage.DECLARE_MOVES or not fight.declares_separately:
            fighter.move = None
    fight.called = fighter


def _heal(fight: TraumaFight, context: OverrideContext) -> None:
    """T15: the chapter has no healing, so the GM says how much. It also ends being ruled down."""
    patient = fight.fighter(context.details["fighter"])
    if patient.status is Status.DEAD:
        raise IllegalAnswer("error.dead", name=patient.name)
    dice = dice_of(context.details, "amount", least=0)
    amount = max(0, context.host.roll_faces(patient, "healing", dice) + dice.bonus)
    patient.life = min(patient.max_life, patient.life + amount)
    patient.status_ruled = patient.status_ruled and patient.status is not Status.DOWN
    wounds.tell_life(fight, context.host, patient, "T15")
    if fight.gm_resolves and patient.status is Status.DOWN:  # T16: whatever life points are left
        fight.set_status(context.host, patient, Status.FIGHTING, "T15")


def _change_movement(fight: TraumaFight, context: OverrideContext) -> None:
    """T13: for this round only."""
    mode = fight.movement_now = context.details["mode"]
    fight.tell(context.host, events.MovementSet(mode=mode))
