"""What an Ennya GM can do at any moment, beyond the overrides of every system."""

from collections.abc import Callable
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model.questions import Field, Option, optional_pick, pick
from kampfrunde.core.overrides.amounts import dice_of
from kampfrunde.core.system.contract import Command, OverrideContext
from kampfrunde.ennya.dialogue import candidates
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.model import events
from kampfrunde.ennya.rules import dying, effects, experience, turn_order, wear


def commands(fight: EnnyaFight) -> list[Command]:
    taking_part = (each for each in fight.fighters if each.status not in ("removed", "awaited"))
    anyone = pick("fighter", question_builders.named(taking_part))
    fighting = pick("fighter", question_builders.active(fight))
    part = optional_pick("part", candidates.parts(fight.fighters))
    amount = Field(name="amount", kind="dice", required=True)
    points = Field(name="amount", kind="number", required=True, minimum=1)
    armour = Field(name="armour", kind="flag", default=True)
    round_number = Field(
        name="round", kind="number", minimum=1, maximum=fight.round + limits.ROUNDS
    )
    minutes = Field(name="minutes", kind="minutes", required=True, minimum=1)
    listed = [
        ("call", (fighting, round_number), _call),
        ("damage", (anyone, amount, part, armour), _damage),
        ("heal", (anyone, amount, part), _heal),
        ("first_aid", (anyone,), _on_fighter(dying.give_first_aid)),
        ("bandage", (anyone,), _on_fighter(dying.bandage)),
        ("time", (minutes, Field(name="deadly", kind="flag")), _pass_time),
        ("dead", (anyone,), _on_fighter(dying.declare_dead)),
        ("repair", (anyone, pick("item", candidates.items(fight.fighters)), points), _repair),
        ("rise", (anyone, pick("skill", candidates.skills(fight.fighters))), _rise),
    ]
    return [Command(Option(verb=verb, fields=fields), run) for verb, fields, run in listed]


def _fighter(fight: EnnyaFight, context: OverrideContext) -> Fighter:
    return fight.fighter(context.details["fighter"])


def _on_fighter(rule: Callable[..., object]) -> Callable[[EnnyaFight, OverrideContext], Any]:
    return lambda fight, context: rule(fight, context.host, _fighter(fight, context))


def _call(fight: EnnyaFight, context: OverrideContext) -> None:
    if fight.over:
        raise IllegalAnswer("error.fight_over")
    round_number = context.details.get("round", max(fight.round, 1))
    if _fighter(fight, context).cannot_act:
        raise IllegalAnswer("reason.cannot_act", name=_fighter(fight, context).name)
    earliest = turn_order.earliest_call(fight, mid_step=context.mid_step)
    if round_number < earliest:
        raise IllegalAnswer("error.round_gone", found=round_number, limit=earliest)
    turn_order.call(fight, _fighter(fight, context), round_number, mid_step=context.mid_step)


def _damage(fight: EnnyaFight, context: OverrideContext) -> None:
    victim, details = _fighter(fight, context), context.details
    part = candidates.chosen_part(victim, details.get("part"))
    dice_of(details, "amount", least=1)
    fight.tell(context.host, events.GmDamage(fighter=victim.id))
    effect = effects.ruled("damage", details["amount"], part, details["armour"])
    fight.apply_effect(context.host, effect, Occasion.of_the_gm(victim, "E21"))


def _heal(fight: EnnyaFight, context: OverrideContext) -> None:
    patient = _fighter(fight, context)
    part = candidates.chosen_part(patient, context.details.get("part"))
    dice_of(context.details, "amount", least=0)
    effect = effects.ruled("heal", context.details["amount"], part)
    fight.apply_effect(context.host, effect, Occasion.of_the_gm(patient, "E21"))


def _pass_time(fight: EnnyaFight, context: OverrideContext) -> None:
    details = context.details
    dying.pass_time(fight, context.host, details["minutes"], bool(details.get("deadly")))


def _repair(fight: EnnyaFight, context: OverrideContext) -> None:
    owner = _fighter(fight, context)
    for piece in candidates.chosen_pieces(owner, context.details["item"]):
        wear.repair(fight, context.host, owner, piece, context.details["amount"])


def _rise(fight: EnnyaFight, context: OverrideContext) -> None:
    fighter = _fighter(fight, context)
    skill = candidates.chosen_skill(fighter, context.details["skill"])
    experience.rise(fight, context.host, fighter, skill)
