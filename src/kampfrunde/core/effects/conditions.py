"""X2 and X3: gaining and losing conditions, and their ticks."""

from typing import cast

from kampfrunde.core.base import limits
from kampfrunde.core.base.names import slug
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import NEVER, Condition, Effect
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.holdings import Borne
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model import effect_events as events


def give(fight: LiveFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    bearer, condition = occasion.affected_by(effect), fight.condition(effect.name)
    if not bearer.is_alive_here():
        return
    rounds = effect.rounds or condition.rounds
    until = fight.round + rounds if rounds else NEVER
    had, count = None, 0
    for borne in bearer.conditions:
        if borne.condition.key == condition.key:
            had, count = borne, count + 1
    adds = had is None or (condition.stacks and count < limits.STACKED)
    if adds:
        tick_in = fight.round + condition.every if condition.on_tick else NEVER
        gained = Borne(condition, until, tick_in, occasion.cause.id)
        fight.set_conditions(bearer, [*bearer.conditions, gained])
    elif had is not None and condition.renews:
        _replace(fight, bearer, had, Borne(had.condition, until, had.tick_in, occasion.cause.id))
    if host.listening:
        told = events.ConditionGained(
            fighter=bearer.id,
            name=condition.name,
            outcome="gained" if adds else "renewed" if condition.renews else "ignored",
            until=until if rounds and (adds or condition.renews) else None,
            concealed=condition.secret,
        )
        fight.tell(host, told)
    if condition.prevents_acting or condition.prevents_moving:
        fight.interrupt(host, bearer)


def end(fight: LiveFight, host: Host, effect: Effect, occasion: Occasion) -> None:
    bearer, key = occasion.affected_by(effect), fight.condition(effect.name).key
    take_off(
        fight, host, bearer, [it for it in bearer.conditions if it.condition.key == key], "ended"
    )


def ended_by(bearer: Combatant, event: str) -> list[Borne]:
    """Those that end with "first_aid", "bandage", "heal" or "damage"."""
    return [each for each in bearer.conditions if event in each.condition.ended_by]


def end_by(fight: LiveFight, host: Host, bearer: Combatant, event: str) -> None:
    for borne in bearer.conditions:
        if event in borne.condition.ended_by:
            take_off(fight, host, bearer, ended_by(bearer, event), event)
            return


def take_off(fight: LiveFight, host: Host, bearer: Combatant, ended: list[Borne], why: str) -> None:
    fight.set_conditions(bearer, [each for each in bearer.conditions if each not in ended])
    if host.listening:
        for condition in {each.condition.key: each.condition for each in ended}.values():
            told = events.ConditionEnded(
                fighter=bearer.id,
                name=condition.name,
                outcome=cast(events.Ending, why),
                concealed=condition.secret,
            )
            fight.tell(host, told)


def _replace(fight: LiveFight, bearer: Combatant, old: Borne, new: Borne) -> None:
    fight.set_conditions(bearer, [new if each is old else each for each in bearer.conditions])


def due_tick(fight: LiveFight) -> tuple[Combatant, Borne]:
    """Only if `next_tick` has come. X3: bearers in the order of the file."""
    for bearer in fight.combatants:
        for borne in bearer.conditions:
            if borne.next_tick() <= fight.round and bearer.is_alive_here():
                return bearer, borne
    raise AssertionError("no tick is due")


def due_end(fight: LiveFight) -> tuple[Combatant, Borne]:
    """Only if `next_end` has come."""
    for bearer in fight.combatants:
        for borne in bearer.conditions:
            if borne.until <= fight.round and bearer.is_alive_here():
                return bearer, borne
    raise AssertionError("no condition ends")


def step_name(what: str, due: tuple[Combatant, Borne]) -> str:
    return f"{what}/{slug(due[1].condition.key)}/{due[0].id}"


def is_a_tick(name: str) -> bool:
    return name.startswith("tick/")


def tick_next(fight: LiveFight, host: Host) -> None:
    """The clock moves on first, so winding the fight's clock back repeats no tick."""
    bearer, borne = due_tick(fight)
    condition = borne.condition
    later = Borne(condition, borne.until, fight.round + condition.every, borne.cause)
    _replace(fight, bearer, borne, later)
    if host.listening:
        told = events.Ticked(fighter=bearer.id, name=condition.name, concealed=condition.secret)
        fight.tell(host, told)
    _apply(fight, host, bearer, borne, condition.on_tick)


def end_next(fight: LiveFight, host: Host) -> None:
    """At the end of its last round."""
    bearer, borne = due_end(fight)
    take_off(fight, host, bearer, [borne], "time")
    if borne.condition.on_end:
        _apply(fight, host, bearer, borne, borne.condition.on_end)


def end_before_judging(fight: LiveFight, host: Host) -> None:
    """X3: the next, and if that decides the fight, the others that run out in this round too."""
    end_next(fight, host)
    while fight.sides_standing <= 1 and fight.next_end <= fight.round:
        end_next(fight, host)


def _apply(
    fight: LiveFight, host: Host, bearer: Combatant, borne: Borne, effects: list[Effect]
) -> None:
    condition: Condition = borne.condition
    cause = bearer if borne.cause is None else fight.by_id.get(borne.cause, bearer)
    occasion = Occasion(cause, bearer, condition.name, "X3")
    occasion.roller = bearer
    occasion.at_once = True
    fight.ticking, fight.in_secret = True, condition.secret
    fight.apply_all(host, effects, occasion)
    fight.ticking = fight.in_secret = False
