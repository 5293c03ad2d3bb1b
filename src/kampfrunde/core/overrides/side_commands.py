"""What the GM does to many at once: a wave comes in or is called off (S5), a side gives up."""

from collections.abc import Callable
from functools import partial

from kampfrunde.core.live import question_builders
from kampfrunde.core.live.combatant import Combatant, Status
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.questions import Candidate, Field, Option, pick
from kampfrunde.core.system.contract import Command, OverrideContext


def commands(fight: LiveFight) -> list[Command]:
    awaited = question_builders.named(it for it in fight.combatants if it.status is Status.AWAITED)
    wave = Field(name="fighters", kind="picks", required=True, candidates=tuple(awaited))
    sides = dict.fromkeys(fight.sides[each.side] for each in fight.combatants if each.active)
    side = pick("side", [Candidate(value=each, label=each) for each in sides])
    listed: list[tuple[str, Field, Callable[[LiveFight, OverrideContext], None]]] = [
        ("bring_in", wave, _bring_in),
        ("call_off", wave, _call_off),
        ("side_yields", side, partial(_give_up, Status.YIELDED)),
        ("side_flees", side, partial(_give_up, Status.FLED)),
    ]
    return [Command(Option(verb=verb, fields=(field,)), run) for verb, field, run in listed]


def _named(fight: LiveFight, context: OverrideContext) -> list[Combatant]:
    return [each for each in fight.combatants if each.id in context.details["fighters"]]


def _bring_in(fight: LiveFight, context: OverrideContext) -> None:
    fight.over, fight.winner = False, None
    for newcomer in _named(fight, context):
        fight.bring_in(context.host, newcomer)


def _call_off(fight: LiveFight, context: OverrideContext) -> None:
    for each in _named(fight, context):
        fight.set_status(context.host, each, Status.REMOVED, None)


def _give_up(status: Status, fight: LiveFight, context: OverrideContext) -> None:
    """Whoever cannot run yields. Waves with a set round stay away, or the fight would go on."""
    side = fight.sides.index(context.details["side"])
    for each in (it for it in fight.combatants if it.side == side):
        if each.is_expected():
            fight.set_status(context.host, each, Status.REMOVED, None)
        elif each.active and status is Status.FLED and fight.can_flee(each):
            fight.set_status(context.host, each, Status.FLED, None)
        elif each.active:
            fight.reveal(context.host, each)
            fight.set_status(context.host, each, Status.YIELDED, None)
