"""S3: what tactics do where distances count, before they choose among the enemies in reach."""

from typing import Final

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.live import foes
from kampfrunde.core.live.free_ways import Figures, Goal
from kampfrunde.ennya.live.fight import QUIET_ROUNDS, EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.orders import Order, OrderKind
from kampfrunde.ennya.rules import reach, walking

_NEAREST_CONSIDERED: Final = 8


def change_of_weapon(fight: EnnyaFight, fighter: Fighter) -> Order | None:
    """The clever tactics shoot until somebody is upon them."""
    if fighter.weapon.missile:
        for other in fight.fighters:
            if fighter.sees_as_enemy(other) and fight.is_next_to(fighter, other):
                return _draw(fighter, missile=False)
    return None


def _draw(fighter: Fighter, *, missile: bool) -> Order | None:
    """The first in the list. Fists are no reason to put a bow away."""
    for weapon in fighter.weapons:
        if weapon.missile == missile and weapon.held and fighter.could_wield(weapon):
            return Order(OrderKind.DRAW, weapon=weapon)
    return None


def close_in(fight: EnnyaFight, board: Board, fighter: Fighter) -> Order:
    """With no enemy in reach: walk to the nearest that can be got at, or else queue, or wait."""
    enemies = [each for each in fight.fighters if fighter.sees_as_enemy(each)]
    if not enemies or (fighter.is_clever and _holds_a_narrow_place(fight, board, fighter, enemies)):
        return Order(OrderKind.WATCH)
    if len(enemies) > _NEAREST_CONSIDERED:
        by_distance = sorted(
            [(board.grid.distance(fighter.cell, it.cell), it.index) for it in enemies]
        )
        enemies = [fight.fighters[index] for _, index in by_distance[:_NEAREST_CONSIDERED]]
    figures, metres = Figures(board, fight.combatants), walking.pace(fight, fighter)
    goals = [Goal(each.cell, reach.metres(fighter, each)) for each in enemies]
    way = figures.way_for(fighter, goals, metres) if metres else None
    if way is not None and walking.steps_in_a_round(figures, fighter, way, metres):
        nearest = enemies[way.goal]
        if fighter.is_balanced and way.free:
            beside = [each for each in enemies if foes.is_beside(fight, nearest, each)]
            foe = foes.choose(fight, fighter, beside)
            if foe is not None and foe is not nearest:
                goal = Goal(foe.cell, reach.metres(fighter, foe))
                way = figures.short_way_for(fighter, goal, len(way.headings) + foes.METRES_AT_HAND)
                if way is not None and walking.steps_in_a_round(figures, fighter, way, metres):
                    return fight.plain_attack(foe)
        return fight.plain_attack(nearest)
    if way is None and fighter.is_clever and not fighter.weapon.missile:
        order = _draw(fighter, missile=True)
        if order is not None:
            return order
    if fighter.prone_until >= fight.round:
        return Order(OrderKind.HOLD, until=fighter.prone_until + 1)
    return Order(OrderKind.WATCH)


def _holds_a_narrow_place(
    fight: EnnyaFight, board: Board, fighter: Fighter, enemies: list[Fighter]
) -> bool:
    """Against greater numbers, for as long as things move: only one way leads here from them."""
    friends = len([each for each in fight.fighters if each.active and each.side == fighter.side])
    if len(enemies) <= friends or fight.round >= fight.stirred_in + QUIET_ROUNDS:
        return False
    nearest = enemies[0]
    for enemy in enemies:
        if board.grid.distance(fighter.cell, enemy.cell) < board.grid.distance(
            fighter.cell, nearest.cell
        ):
            nearest = enemy
    costs = board.distances_to(nearest.cell)
    own, entries = costs.cost(fighter.cell), 0
    for heading in range(board.grid.directions):
        beside = board.step(fighter.cell, heading)
        entries += 1 if beside != NOWHERE and costs.cost(beside) <= own else 0
    return entries == 1
