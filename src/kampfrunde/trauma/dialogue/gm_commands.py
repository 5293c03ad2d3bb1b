"""What a TRAUMA GM can do at any moment, beyond the overrides of every system."""

from functools import partial
from typing import get_args

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.effects import conditions, passing_time
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model.events import TimePassed
from kampfrunde.core.model.questions import Field, Option, pick
from kampfrunde.core.overrides.amounts import dice_of
from kampfrunde.core.system.contract import Command, OverrideContext
from kampfrunde.trauma.live.fight import Stage, TraumaFight
from kampfrunde.trauma.model import events
from kampfrunde.trauma.model.sheets import MovementWord
from kampfrunde.trauma.rules import effects


def commands(fight: TraumaFight) -> list[Command]:
    active = pick("fighter", question_builders.active(fight))
    mode = pick("mode", question_builders.words("movement", get_args(MovementWord)))
    anyone = pick("fighter", question_builders.present(fight))
    amount = Field(name="amount", kind="dice", required=True)
    minutes = Field(name="minutes", kind="minutes", required=True, minimum=1)
    which = Field(name="number", kind="number", default=1, minimum=1)
    offered = [
        Command(Option(verb="damage", fields=(anyone, amount)), _damage),
        Command(Option(verb="heal", fields=(anyone, amount)), _heal),
        Command(Option(verb="call", fields=(active,)), _call),
        Command(Option(verb="first_aid", fields=(anyone,)), partial(_treat, "first_aid")),
        Command(Option(verb="bandage", fields=(anyone,)), partial(_treat, "bandage")),
        Command(
            Option(verb="time", fields=(minutes, Field(name="deadly", kind="flag"))), _pass_time
        ),
        Command(Option(verb="mend", fields=(anyone, which)), _take_off_injury),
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


def _damage(fight: TraumaFight, context: OverrideContext) -> None:
    """T15: the GM says how much, so no armour counts. It comes off at once."""
    victim = fight.fighter(context.details["fighter"])
    if victim.status is Status.DEAD:
        raise IllegalAnswer("error.dead", name=victim.name)
    dice_of(context.details, "amount", least=1)
    effect = effects.ruled("damage", dice=context.details["amount"])
    fight.apply_effect(context.host, effect, Occasion.of_the_gm(victim, "T15"))


def _heal(fight: TraumaFight, context: OverrideContext) -> None:
    """T15: the chapter has no healing, so the GM says how much. It also ends being ruled down."""
    patient = fight.fighter(context.details["fighter"])
    if patient.status is Status.DEAD:
        raise IllegalAnswer("error.dead", name=patient.name)
    dice_of(context.details, "amount", least=0)
    effect = effects.ruled("heal", dice=context.details["amount"])
    fight.apply_effect(context.host, effect, Occasion.of_the_gm(patient, "T15"))


def _treat(treatment: str, fight: TraumaFight, context: OverrideContext) -> None:
    """X3: first aid and a bandage do nothing but end the conditions that say so."""
    patient = fight.fighter(context.details["fighter"])
    if not conditions.ended_by(patient, treatment):
        raise IllegalAnswer("error.nothing_to_treat", name=patient.name, treatment=treatment)
    conditions.end_by(fight, context.host, patient, treatment)


def _pass_time(fight: TraumaFight, context: OverrideContext) -> None:
    minutes, deadly = context.details["minutes"], bool(context.details.get("deadly"))
    fight.tell(context.host, TimePassed(minutes=minutes, rule="X3"))
    falls = passing_time.pass_time(fight, context.host, minutes, fight.round_seconds)
    if not deadly:
        falls.refuse_any()


def _take_off_injury(fight: TraumaFight, context: OverrideContext) -> None:
    patient, number = fight.fighter(context.details["fighter"]), context.details["number"]
    if number > len(patient.injuries):
        raise IllegalAnswer("error.no_such_injury", name=patient.name, count=len(patient.injuries))
    wound, zone = patient.injuries[number - 1]
    patient.injuries = patient.injuries[: number - 1] + patient.injuries[number:]
    fight.tell(context.host, events.InjuryGone(fighter=patient.id, wound=wound, zone=zone))


def _change_movement(fight: TraumaFight, context: OverrideContext) -> None:
    """T13: for this round only."""
    mode = fight.movement_now = context.details["mode"]
    fight.tell(context.host, events.MovementSet(mode=mode))
