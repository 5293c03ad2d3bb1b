"""The clever tactics, `balanced` and `ruthless`. They differ in whom they attack and in aiming.

They go by what can be seen of an enemy: wounds, armour and the weapon. Skills cannot be seen,
so every enemy is taken to be as skilled as the fighter is. Estimates are in thousandths.
"""

from typing import Final

from kampfrunde.core.live import foes
from kampfrunde.core.live.combatant import FEARLESS
from kampfrunde.core.live.morale import ENEMIES_SIZED_UP, gives_up
from kampfrunde.ennya.live.fight import EnnyaFight, Rules
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part, Role, Weapon
from kampfrunde.ennya.live.orders import Order, OrderKind
from kampfrunde.ennya.model.equipment import LOCATION_DIE
from kampfrunde.ennya.rules import actions
from kampfrunde.ennya.rules.defences import Defence, defence_skill, why_no_parry, why_no_shield
from kampfrunde.ennya.rules.exchange import Blow
from kampfrunde.ennya.rules.verdict import NO_ROLL, Verdict, defender_rolls, judge

CERTAIN: Final = 1000
_MOST_PROGRESS: Final = 10_000
_WIDEST_EDGE: Final = 31  # beyond this, only criticals and fumbles decide
_NEARLY_OUT: Final = 3  # A vital part has at most a third of its life left.
_GAP: Final = 2  # A part has so much less RS than the body has on average.
_hit_chances: Final[dict[int, int]] = {}


def choose_order(fight: EnnyaFight, fighter: Fighter, others: list[Fighter]) -> Order | None:
    """None where the fixed tactics' choice is as good as any."""
    target = foes.choose(fight, fighter, others) if fighter.is_balanced else None
    if target is None or not _can_hurt(fighter, target):
        target = _easiest_enemy(fighter, others)
    if target is None:
        return None
    if gives_up(fight, fighter):
        return _give_up(fight, fighter)
    if not fighter.armed or not _can_hurt(fighter, target):
        weapon = _best_weapon(fighter, target)
        if weapon is not None:
            return Order(OrderKind.DRAW, weapon=weapon)
        if not fighter.armed:
            stays = _has_a_weapon(fighter) or fighter.morale == FEARLESS
            return None if stays else _give_up(fight, fighter)
    aim = (
        _aim_with_a_reason(fight, fighter, target)
        if fighter.is_balanced
        else _best_aim(fight, fighter, target, target.parts)
    )
    return (
        fight.plain_attack(target)
        if aim is None
        else Order(OrderKind.ATTACK, target=target, aim=aim)
    )


def _easiest_enemy(fighter: Fighter, others: list[Fighter]) -> Fighter | None:
    best_progress = sized_up = 0
    target: Fighter | None = None
    for other in others:
        if fighter.sees_as_enemy(other):
            progress = _best_progress(fighter, fighter.weapon, other)
            if target is None or progress > best_progress:
                target, best_progress = other, progress
            sized_up += 1
            if sized_up >= ENEMIES_SIZED_UP and best_progress > 0:
                break
    return target


def _can_hurt(fighter: Fighter, target: Fighter) -> bool:
    for part in target.parts:
        if _progress(fighter, fighter.weapon, target, part) > 0:
            return True
    return False


def give_up_if_lost(fight: EnnyaFight, fighter: Fighter) -> Order | None:
    return _give_up(fight, fighter) if gives_up(fight, fighter) else None


def _give_up(fight: EnnyaFight, fighter: Fighter) -> Order:
    return Order(OrderKind.FLEE if actions.can_flee(fight, fighter) else OrderKind.YIELD)


def _has_a_weapon(fighter: Fighter) -> bool:
    return any(fighter.could_wield(weapon) for weapon in fighter.weapons)


def _progress(attacker: Fighter, weapon: Weapon, target: Fighter, part: Part) -> int:
    """How far one hit on this part goes towards knocking the target out."""
    damage = weapon.damage.rough_mean(attacker.damage_bonus - part.rs())
    needed = min(part.life, target.life) if part.role is Role.VITAL else target.life
    return min(_MOST_PROGRESS, damage * 1000 // max(1, needed))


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


def _aim_with_a_reason(fight: EnnyaFight, fighter: Fighter, target: Fighter) -> Part | None:
    """The chapter names two: a part that is badly weakened, and one that the armour leaves open."""
    usual_rs = 0
    for part in target.parts:
        usual_rs += part.rs() * part.faces
    weak_spots = [
        part
        for part in target.parts
        if (part.role is Role.VITAL and part.life * _NEARLY_OUT <= part.max_life)
        or (part.rs() + _GAP) * LOCATION_DIE <= usual_rs
    ]
    return _best_aim(fight, fighter, target, weak_spots) if weak_spots else None


def _best_aim(
    fight: EnnyaFight, fighter: Fighter, target: Fighter, parts: list[Part]
) -> Part | None:
    skill = fighter.weapon.skill
    unaimed = 0
    for part in target.parts:
        unaimed += _progress(fighter, fighter.weapon, target, part) * part.faces
    unaimed //= LOCATION_DIE
    lands = hit_chance(fight.rules, skill.sides, skill.sides, 0)
    best: Part | None = None
    # Where a failed aim misses it must clearly pay, as a stray hit may also disable a limb.
    best_worth = unaimed * lands * (4 if fight.rules.failed_aim_misses else 3) // 3
    for part in parts:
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
    if why_no_shield(defender, attacker.weapon) is None:
        return Defence.SHIELD
    if why_no_parry(defender, attacker.weapon, fight.round) is not None:
        return best
    # A parry costs the attack that the weapon was ready for.
    skill = defender.weapon.skill
    harm_avoided = (risk - blocked_risk) * _best_progress(attacker, attacker.weapon, defender)
    lands = hit_chance(fight.rules, skill.sides, skill.sides, 0)
    harm_forgone = lands * _best_progress(defender, defender.weapon, attacker)
    return Defence.PARRY if harm_avoided > harm_forgone else best


def _risk(fight: EnnyaFight, defender: Fighter, defence: Defence) -> int:
    assumed, skill = defender.weapon.skill, defence_skill(defender, defence)
    return hit_chance(fight.rules, assumed.sides, skill.sides, assumed.bonus - skill.bonus)


def hit_chance(rules: Rules, attack_sides: int, defence_sides: int, edge: int) -> int:
    """`edge` is the attack's bonus less the defence's."""
    edge = max(-_WIDEST_EDGE, min(_WIDEST_EDGE, edge))
    key = _cache_key(rules, attack_sides, defence_sides, edge)
    chance = _hit_chances.get(key)
    if chance is None:
        hits = 0
        for attack in range(1, attack_sides + 1):
            for face in range(1, defence_sides + 1):
                defence = face if defender_rolls(rules, attack, attack_sides) else NO_ROLL
                lead = attack + edge - defence
                verdict = judge(rules, attack, attack_sides, defence, defence_sides, lead)
                hits += 1 if verdict is Verdict.HIT or verdict is Verdict.CRITICAL else 0
        chance = _hit_chances[key] = hits * CERTAIN // (attack_sides * defence_sides)
    return chance


def _cache_key(rules: Rules, attack_sides: int, defence_sides: int, edge: int) -> int:
    """The arguments packed into one number, since a tuple would be allocated for every attack."""
    key = (attack_sides * 32 + defence_sides) * 64 + edge + _WIDEST_EDGE
    key = key * 2 + (1 if rules.defender_answers_critical else 0)
    return key * 2 + (1 if rules.defender_critical else 0)
