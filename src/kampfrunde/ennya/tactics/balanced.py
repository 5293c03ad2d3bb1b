"""The `balanced` tactics.

They go by what can be seen of an enemy: wounds, armour and the weapon. Skills cannot be seen,
so every enemy is taken to be as skilled as the fighter is.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from kampfrunde.core.live.morale import ENEMIES_SIZED_UP, is_lost
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part, Role, Weapon
from kampfrunde.ennya.live.orders import Deed, Order, attack_on, drawing
from kampfrunde.ennya.model.equipment import LOCATION_DIE
from kampfrunde.ennya.rules import turn_order
from kampfrunde.ennya.rules.defences import Defence, bar_to_parry, bar_to_shield, defence_skill
from kampfrunde.ennya.rules.verdict import defender_rolls
from kampfrunde.ennya.tactics.estimates import CERTAIN, hit_chance

if TYPE_CHECKING:
    from kampfrunde.ennya.live.fight import EnnyaFight
    from kampfrunde.ennya.rules.exchange import Blow

_ALL_THE_WAY: Final = 10_000


def choose_order(fight: EnnyaFight, fighter: Fighter) -> Order | None:
    """None where the fixed tactics' choice is as good as any."""
    best_progress = sized_up = 0
    target: Fighter | None = None
    for other in fight.fighters:
        if fighter.sees_as_enemy(other):
            progress = _best_progress(fighter, fighter.weapon, other)
            if target is None or progress > best_progress:
                target, best_progress = other, progress
            sized_up += 1
            if sized_up >= ENEMIES_SIZED_UP and best_progress > 0:
                break
    if target is None:
        return None
    if is_lost(fight, fighter):
        return _give_up(fight, fighter)
    if not fighter.armed or best_progress == 0:
        weapon = _best_weapon(fighter, target)
        if weapon is not None:
            return drawing(weapon)
        if not fighter.armed:
            return None if _has_a_weapon(fighter) else _give_up(fight, fighter)
    return attack_on(target, _best_aim(fight, fighter, target))


def _give_up(fight: EnnyaFight, fighter: Fighter) -> Order:
    return Order(Deed.FLEE if turn_order.can_flee(fight, fighter) else Deed.YIELD)


def _has_a_weapon(fighter: Fighter) -> bool:
    return any(fighter.could_wield(weapon) for weapon in fighter.weapons)


def _progress(attacker: Fighter, weapon: Weapon, target: Fighter, part: Part) -> int:
    """How far one hit on this part goes towards knocking the target out."""
    damage = weapon.damage.rough_mean(attacker.damage_bonus - part.rs())
    needed = min(part.life, target.life) if part.role is Role.VITAL else target.life
    return min(_ALL_THE_WAY, damage * 1000 // max(1, needed))


def _best_progress(attacker: Fighter, weapon: Weapon, target: Fighter) -> int:
    """Of the parts that are not vital only the least armoured can be the best."""
    best = 0
    softest: Part | None = None
    for part in target.parts:
        if part.role is Role.VITAL:
            best = max(best, _progress(attacker, weapon, target, part))
        elif softest is None or part.rs() < softest.rs():
            softest = part
    return best if softest is None else max(best, _progress(attacker, weapon, target, softest))


def _best_weapon(fighter: Fighter, target: Fighter) -> Weapon | None:
    best: Weapon | None = None
    best_worth = 0
    for weapon in fighter.weapons:
        if fighter.could_wield(weapon):
            skill = min(weapon.skill.sides + 2 * weapon.skill.bonus, 20) + 10
            worth = _best_progress(fighter, weapon, target) * max(1, skill) // weapon.ak
            if worth > best_worth:
                best, best_worth = weapon, worth
    return best


def _best_aim(fight: EnnyaFight, fighter: Fighter, target: Fighter) -> Part | None:
    skill = fighter.weapon.skill
    unaimed = 0
    for part in target.parts:
        unaimed += _progress(fighter, fighter.weapon, target, part) * part.faces
    unaimed //= LOCATION_DIE
    lands = hit_chance(fight.rules, skill.sides, skill.sides, 0)
    best: Part | None = None
    # Where a failed aim misses it must clearly pay, as a stray hit may also disable a limb.
    best_worth = unaimed * lands * (4 if fight.rules.failed_aim_misses else 3) // 3
    for part in target.parts:
        progress = _progress(fighter, fighter.weapon, target, part)
        if progress <= unaimed:
            continue
        holds = hit_chance(fight.rules, skill.sides, skill.sides, -part.aim_penalty)
        worth = progress * holds
        if not fight.rules.failed_aim_misses:
            worth += unaimed * (lands - holds)
        if worth > best_worth:
            best, best_worth = part, worth
    return best


def choose_defence(fight: EnnyaFight, blow: Blow) -> Defence:
    defender, attacker = blow.defender, blow.attacker
    if blow.attack_face and not defender_rolls(
        fight.rules, blow.attack_face, attacker.weapon.skill.sides
    ):
        return Defence.DODGE  # A critical has been seen: spare the weapon and the shield.
    best, risk = Defence.DODGE, _risk(fight, defender, Defence.DODGE)
    blocked_risk = _risk(fight, defender, Defence.PARRY)
    if blocked_risk >= risk:
        return best
    if bar_to_shield(defender, attacker.weapon) is None:
        return Defence.SHIELD
    if bar_to_parry(defender, attacker.weapon, fight.round) is not None:
        return best
    # A parry costs the attack that the weapon was ready for.
    skill = defender.weapon.skill
    harm_avoided = (risk - blocked_risk) * _best_progress(attacker, attacker.weapon, defender)
    lands = hit_chance(fight.rules, skill.sides, skill.sides, 0)
    harm_forgone = lands * _best_progress(defender, defender.weapon, attacker)
    return Defence.PARRY if harm_avoided > harm_forgone else best


def _risk(fight: EnnyaFight, defender: Fighter, defence: Defence) -> int:
    assumed, skill = defender.weapon.skill, defence_skill(defender, defence)
    return min(
        CERTAIN, hit_chance(fight.rules, assumed.sides, skill.sides, assumed.bonus - skill.bonus)
    )
