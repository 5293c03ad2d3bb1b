"""The fixed tactics, `aggressive` and `guarded`. The clever ones are passed on."""

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.orders import Order, OrderKind
from kampfrunde.ennya.rules import reach
from kampfrunde.ennya.rules.defences import Defence, why_no_parry, why_no_shield
from kampfrunde.ennya.rules.exchange import Blow
from kampfrunde.ennya.tactics import abilities, balanced, positioning


def choose_order(fight: EnnyaFight, fighter: Fighter) -> Order:
    if fighter.called_in and (fighter.action is not None or fighter.paused_until > fight.round):
        return Order(OrderKind.CARRY_ON)
    if fighter.abilities:
        use = abilities.choose(fight, fighter)
        if use is not None:
            return Order(OrderKind.USE, use=use)
    if fight.ground is not None and fighter.armed:
        return _choose_on_the_ground(fight, fight.ground, fighter)
    if fighter.armed and fighter.ready_in > fight.round:
        return Order(OrderKind.CARRY_ON)
    return _choose_among(fight, fighter, fight.fighters)


def _choose_on_the_ground(fight: EnnyaFight, board: Board, fighter: Fighter) -> Order:
    near = reach.enemies_in_reach(fight, fighter)
    if fighter.is_clever:
        order = balanced.give_up_if_lost(fight, fighter) or positioning.change_of_weapon(
            fight, fighter
        )
        if order is not None:
            return order
    return (
        _choose_among(fight, fighter, near) if near else positioning.close_in(fight, board, fighter)
    )


def _choose_among(fight: EnnyaFight, fighter: Fighter, others: list[Fighter]) -> Order:
    if fighter.is_clever:
        order = balanced.choose_order(fight, fighter, others)
        if order is not None:
            return order
    if not fighter.armed:
        for weapon in fighter.weapons:
            if fighter.could_wield(weapon):
                return Order(OrderKind.DRAW, weapon=weapon)
        return Order(OrderKind.WATCH)
    target = _weakest_enemy(fighter, others)
    return Order(OrderKind.WATCH) if target is None else fight.plain_attack(target)


def _weakest_enemy(fighter: Fighter, others: list[Fighter]) -> Fighter | None:
    weakest: Fighter | None = None
    least = NEVER
    for other in others:
        if fighter.sees_as_enemy(other) and other.life < least:
            weakest, least = other, other.life
    return weakest


def choose_defence(fight: EnnyaFight, blow: Blow) -> Defence:
    defender, against = blow.defender, blow.attacker.weapon
    if defender.is_clever:
        return balanced.choose_defence(fight, blow)
    if why_no_shield(defender, against) is None:
        return Defence.SHIELD
    if defender.guarded and why_no_parry(defender, against, fight.round) is None:
        return Defence.PARRY
    return Defence.DODGE
