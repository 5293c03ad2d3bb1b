"""Standing tactics. `aggressive` and `guarded` are fixed exactly, so that they can be checked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kampfrunde.core.live.combatant import NEVER
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.orders import Deed, Order, attack_on, drawing
from kampfrunde.ennya.rules.defences import Defence, bar_to_parry, bar_to_shield
from kampfrunde.ennya.tactics import balanced

if TYPE_CHECKING:
    from kampfrunde.ennya.live.fight import EnnyaFight
    from kampfrunde.ennya.rules.exchange import Blow


def choose_order(fight: EnnyaFight, fighter: Fighter) -> Order:
    if fighter.called_in and (
        fighter.action is not None
        or fighter.paused_until > fight.round
        or (fighter.armed and fighter.ready_in > fight.round)
    ):
        return Order(Deed.CARRY_ON)
    if fighter.balanced:
        order = balanced.choose_order(fight, fighter)
        if order is not None:
            return order
    if not fighter.armed:
        for weapon in fighter.weapons:
            if fighter.could_wield(weapon):
                return drawing(weapon)
        return Order(Deed.WATCH)
    target = _weakest_enemy(fight, fighter)
    return Order(Deed.WATCH) if target is None else attack_on(target)


def _weakest_enemy(fight: EnnyaFight, fighter: Fighter) -> Fighter | None:
    weakest: Fighter | None = None
    least = NEVER
    for other in fight.fighters:
        if fighter.sees_as_enemy(other) and other.life < least:
            weakest, least = other, other.life
    return weakest


def choose_defence(fight: EnnyaFight, blow: Blow) -> Defence:
    defender, against = blow.defender, blow.attacker.weapon
    if defender.balanced:
        return balanced.choose_defence(fight, blow)
    if bar_to_shield(defender, against) is None:
        return Defence.SHIELD
    if defender.guarded and bar_to_parry(defender, against, fight.round) is None:
        return Defence.PARRY
    return Defence.DODGE
