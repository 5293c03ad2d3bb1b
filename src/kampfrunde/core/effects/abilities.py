"""X5 and X6: who can begin an ability, what it costs, and whom it falls on."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from kampfrunde.core.effects.shared_kinds import change_pool
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import Ability
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.holdings import ROLLED, UNCOUNTED, Known
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model import effect_events as events

InRange = Callable[[Combatant], bool]


def can_begin(known: Known, round_number: int) -> bool:
    return known.left != 0 and known.ready_in <= round_number and known.unpaid_cost() is None


def begin(fight: LiveFight, host: Host, user: Combatant, known: Known) -> None:
    """Uses and costs are paid now, whatever comes of it. None is begun twice in one round."""
    known.ready_in = fight.round + 1
    if host.listening and known.ability.rounds:
        name, rounds = known.ability.name, known.ability.rounds
        fight.tell(host, events.AbilityBegun(fighter=user.id, name=name, rounds=rounds))
    if known.left != UNCOUNTED:
        known.left = max(0, known.left - 1)
    for cost in known.costs:
        if cost.amount != ROLLED:
            change_pool(fight, host, user, cost.pool, -cost.amount)
    if host.listening and known.left != UNCOUNTED:
        tell_uses(fight, host, user, known)


def tell_uses(fight: LiveFight, host: Host, user: Combatant, known: Known) -> None:
    uses = None if known.uses == UNCOUNTED else known.uses
    left = events.UsesLeft(fighter=user.id, name=known.ability.name, left=known.left, uses=uses)
    fight.tell(host, left)


def announce(fight: LiveFight, host: Host, user: Combatant, known: Known) -> None:
    fight.reveal(host, user)
    if host.listening:
        fight.tell(host, events.AbilityUsed(fighter=user.id, name=known.ability.name))


def finish(fight: LiveFight, known: Known) -> None:
    fight.attacks_made += 1
    known.begun, known.prepared = False, 0
    known.ready_in = max(known.ready_in, fight.round + known.ability.recharge)


def lose(
    fight: LiveFight,
    host: Host,
    user: Combatant,
    known: Known,
    why: Literal["no_target", "interrupted", "shortfall"],
) -> None:
    known.begun, known.prepared = False, 0
    if host.listening:
        fight.tell(host, events.AbilityLost(fighter=user.id, name=known.ability.name, outcome=why))


def tell_of_an_empty_area(fight: LiveFight, host: Host, user: Combatant, known: Known) -> None:
    """To the GM alone: where players missed this line, they would know of someone hidden."""
    if host.listening:
        name = known.ability.name
        lost = events.AbilityLost(fighter=user.id, name=name, outcome="no_target", concealed=True)
        fight.tell(host, lost)


def apply(
    fight: LiveFight, host: Host, user: Combatant, ability: Ability, targets: list[Combatant]
) -> None:
    """To those for whom it works."""
    occasion = Occasion(user, user, ability.name, "X5")
    if len(targets) > 1:
        occasion.rolled = {}
    for target in targets:
        occasion.subject = occasion.opponent = target
        fight.apply_all(host, ability.effects, occasion)


def is_meant_for(user: Combatant, ability: Ability, other: Combatant) -> bool:
    if ability.at_enemies:
        return user.sees_as_enemy(other)
    return other is user if ability.at_self else other.side == user.side and other.is_alive_here()


def has_gone(ability: Ability, target: Combatant) -> bool:
    return not target.active if ability.at_enemies else not target.is_alive_here()


def likely_targets(
    fight: LiveFight, user: Combatant, ability: Ability, in_range: InRange | None = None
) -> list[Combatant]:
    """X6: the enemies with the least life, or the allies who lack most. On a tie, the first."""
    if ability.at_self:
        return [user]
    chosen: list[Combatant] = []
    for other in fight.combatants:
        if not is_meant_for(user, ability, other):
            continue
        place, rank = len(chosen), _rank(ability, other)
        while place and _rank(ability, chosen[place - 1]) > rank:
            place -= 1
        if place < ability.targets and (in_range is None or in_range(other)):
            chosen.insert(place, other)
            if len(chosen) > ability.targets:
                chosen.pop()
    return chosen


def _rank(ability: Ability, target: Combatant) -> int:
    return target.life if ability.at_enemies else target.life - target.max_life
