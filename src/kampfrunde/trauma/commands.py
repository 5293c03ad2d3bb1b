"""What a TRAUMA GM can do at any moment, beyond the overrides of every system."""

from typing import get_args

from kampfrunde.core import offers
from kampfrunde.core.combatant import Status
from kampfrunde.core.errors import IllegalAnswer
from kampfrunde.core.questions import Field, Option, pick
from kampfrunde.core.system import Command, Occasion
from kampfrunde.trauma import checks, events, telling
from kampfrunde.trauma.fight import Fight
from kampfrunde.trauma.sheets import MovementWord
from kampfrunde.trauma.stages import Stage


def commands(fight: Fight) -> list[Command]:
    standing = pick("fighter", offers.named(each for each in fight.fighters if each.active))
    mode = pick("mode", offers.words("movement", get_args(MovementWord)))
    anyone = pick("fighter", offers.present(fight))
    amount = Field(name="amount", kind="number", required=True, minimum=0)
    offered = [
        Command(Option(verb="heal", fields=(anyone, amount)), _heal),
        Command(Option(verb="call", fields=(standing,)), _call),
    ]
    if fight.board:
        offered.append(Command(Option(verb="movement", fields=(mode,)), _change_movement))
    return offered


def _call(fight: Fight, occasion: Occasion) -> None:
    """T7: take this fighter's declaration next. One that was made already is made anew."""
    fighter = fight.fighter(occasion.details["fighter"])
    if fight.stage not in (Stage.DECLARE, Stage.DECLARE_MOVES) or not fighter.declares():
        raise IllegalAnswer("error.nothing_to_declare", name=fighter.name)
    if fighter not in fight.queue[fight.turn :]:
        fighter.declaration = None
        if fight.stage is Stage.DECLARE_MOVES or not fight.declares_separately:
            fighter.move = None
    fight.called = fighter


def _heal(fight: Fight, occasion: Occasion) -> None:
    """T15: the chapter has no healing, so the GM says how much. It also ends being ruled down."""
    patient = fight.fighter(occasion.details["fighter"])
    if patient.status is Status.DEAD:
        raise IllegalAnswer("error.dead", name=patient.name)
    patient.life = min(patient.max_life, patient.life + occasion.details["amount"])
    patient.status_ruled = patient.status_ruled and patient.status is not Status.DOWN
    penalty = checks.wound_penalty(fight, occasion.host, patient)
    fight.tell(occasion.host, telling.life_changed(patient, penalty, "T15"))


def _change_movement(fight: Fight, occasion: Occasion) -> None:
    """T13: for this round only."""
    mode = fight.movement_now = occasion.details["mode"]
    fight.tell(occasion.host, events.MovementSet(mode=mode))
