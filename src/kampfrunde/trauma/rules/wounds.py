"""T10 and T18: damage, and its effect when the phase ends."""

from kampfrunde.core.base import limits
from kampfrunde.core.base.records import secret_shares
from kampfrunde.core.effects import conditions, harm
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.definitions import Row
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Mode, Weapon
from kampfrunde.trauma.model import events
from kampfrunde.trauma.rules import checks


def damage_after_armour(force: int, doubled: bool, armour: int) -> int:
    """T18: EE doubles all of the damage, before armour."""
    return max(0, (force * 2 if doubled else force) - armour)


def roll_damage(
    fight: TraumaFight, host: Host, attacker: Fighter, mode: Mode, target: Fighter, grade: int
) -> int:
    faces = host.roll_faces(attacker, "damage", mode.damage)
    bonus = mode.damage.bonus + attacker.modifier("damage")
    doubled = grade == grades.SPECIAL_SUCCESS
    armour = _armour_against(target, mode)
    damage = damage_after_armour(faces + bonus, doubled, armour)
    if host.listening:
        rolled = events.Damage(
            fighter=target.id,
            rolled_by=attacker.id,
            dice=mode.damage.faces_notation() or None,
            faces=faces,
            bonus=bonus,
            secret_shares=secret_shares(bonus=attacker.secret_modifier("damage")),
            doubled=doubled,
            armour=armour,
            damage=damage,
        )
        fight.tell(host, rolled)
    inflict(attacker, target, damage)
    return damage


def _armour_against(target: Fighter, mode: Mode) -> int:
    return max(0, target.protection.against(None, mode.type) - mode.pierce)


def inflict(cause: Fighter, target: Fighter, damage: int) -> None:
    """T10: the wound waits for the end of the phase."""
    lost = max(0, min(damage, target.life - target.coming_damage))
    target.damage_taken += lost
    if cause.side != target.side:
        cause.damage_dealt += lost
    target.coming_damage += damage


def take_effect(fight: TraumaFight, host: Host) -> None:
    """For each fighter the damage, then the other effects in their order, and last a status."""
    for fighter in fight.fighters:
        if fighter.coming_damage:
            damage, fighter.coming_damage = fighter.coming_damage, 0
            lose_life(fight, host, fighter, damage, _rule(fight, host) if host.listening else "")
        if fighter.coming_modifiers:
            for modifier in fighter.coming_modifiers:
                fight.add_modifier(host, fighter, modifier)
                fighter.ruled_wounds = (*fighter.ruled_wounds, modifier.record())
            fighter.coming_modifiers = []
        if fighter.struck or fighter.coming_injuries or fighter.coming_effects:
            _take_other_effects(fight, host, fighter)
        ruled = fighter.coming_status
        if ruled is not None:
            fighter.coming_status = None
            rule_out(fight, host, fighter, ruled, "X8" if fight.by_tables else "T16")


def _rule(fight: TraumaFight, host: Host) -> str:
    return "X8" if fight.by_tables else "T18" if fight.uses_house_rules(host) else "T16"


def _take_other_effects(fight: TraumaFight, host: Host, fighter: Fighter) -> None:
    if fighter.struck:
        fighter.struck = False
        conditions.end_by(fight, host, fighter, "damage")
    if fighter.coming_injuries:
        fighter.injuries = (fighter.injuries + fighter.coming_injuries)[-limits.KEYS :]
        fighter.coming_injuries = []
    waiting, fighter.coming_effects = fighter.coming_effects, []
    for coming in waiting:
        occasion = Occasion(fight.fighters[coming.cause], fighter, coming.source, "X1")
        occasion.at_once = True
        if coming.effect.has_dice:
            occasion.rolled = {coming.effect: coming.faces}
        fight.apply_effect(host, coming.effect, occasion)


def lose_life(fight: TraumaFight, host: Host, fighter: Fighter, damage: int, rule: str) -> None:
    fighter.life = max(fighter.least_life, fighter.life - damage)
    if host.listening:
        tell_life(fight, host, fighter, rule)
    if fighter.conditions:
        conditions.end_by(fight, host, fighter, "damage")
    update_status(fight, host, fighter)


def rule_out(fight: TraumaFight, host: Host, fighter: Fighter, status: Status, rule: str) -> None:
    """Down or dead, whatever the life points say. It never raises the dead."""
    if fighter.is_alive_here():
        fighter.status_ruled = True
        take_out(fight, host, fighter, status, rule)


def tell_life(fight: TraumaFight, host: Host, fighter: Fighter, rule: str) -> None:
    penalty = checks.wound_penalty(fight, host, fighter) if fighter.life > 0 else 0
    changed = events.LifeChanged(
        fighter=fighter.id, rule=rule, life=fighter.life, max_life=fighter.max_life, penalty=penalty
    )
    fight.tell(host, changed)


def update_status(fight: TraumaFight, host: Host, fighter: Fighter) -> None:
    """T18: down at 0 or below, dead at minus the full amount. T16: by the book, never.

    X8: by a group's tables, down at 0, and dead only if they say when.
    """
    if not fighter.is_present() or (fighter.status_ruled and fighter.status is Status.DEAD):
        return
    rule = "X8" if fight.by_tables else "T18"
    if fighter.life <= 0 and fight.life_decides(host):
        dead = fighter.life <= fighter.dead_at
        take_out(fight, host, fighter, Status.DEAD if dead else Status.DOWN, rule)
    elif fighter.life > 0 and not fighter.stands_on_map() and not fighter.status_ruled:
        fight.set_status(host, fighter, Status.FIGHTING, rule)
    elif not fighter.active:
        take_out(fight, host, fighter, fighter.status, "T15")


def take_out(fight: TraumaFight, host: Host, fighter: Fighter, status: Status, rule: str) -> None:
    """T13: the figure stops, and a rider who is down falls from the mount."""
    fight.set_status(host, fighter, status, rule)
    fighter.speed = 0
    fighter.move = None
    for known in fighter.abilities:
        known.begun, known.prepared = False, 0
    mount = fighter.mount
    if mount is not None and status is not Status.YIELDED:
        fighter.dismount()
        if host.listening:
            fight.tell(host, events.Fell(fighter=fighter.id, mount=mount.name))


def anyone_can_be_hurt(fight: TraumaFight, host: Host) -> bool:
    for attacker in fight.fighters:
        if not harm.will_act_again(attacker):
            continue
        for weapon in attacker.weapons:
            if weapon.ammunition != 0 and _pierces_an_enemy(fight, host, attacker, weapon):
                return True
        if attacker.abilities and harm.by_abilities(fight, attacker, host.attended):
            return True
    return harm.by_conditions(fight, host.attended)


def _pierces_an_enemy(fight: TraumaFight, host: Host, attacker: Fighter, weapon: Weapon) -> bool:
    """With the best roll there is. A modifier's penalty may run out, so it does not count."""
    bonus = max(0, attacker.modifier("damage"))
    value = weapon.skill + max(0, attacker.modifier("attack"))
    value += checks.wound_penalty(fight, host, attacker)
    # 11 is the lowest double, which may be a better roll than 1.
    best = max(checks.grade_of(1, value, fight.doubles), checks.grade_of(11, value, fight.doubles))
    if not grades.succeeds(best):
        return False
    for enemy in fight.fighters:
        if enemy.active and enemy.side != attacker.side:
            for mode in weapon.modes:
                force = mode.damage.maximum + bonus
                if fight.by_tables:
                    if _pierces_by_tables(fight, force, best, enemy, mode):
                        return True
                elif damage_after_armour(
                    force, best == grades.SPECIAL_SUCCESS, _armour_against(enemy, mode)
                ):
                    return True
    return False


def _pierces_by_tables(
    fight: TraumaFight, force: int, best: int, enemy: Fighter, mode: Mode
) -> bool:
    rules = fight.hits
    zones: list[Row | None] = list(fight.table(rules.zones).rows) if rules.zones else [None]
    for zone in zones:
        armour = max(0, enemy.protection.against(zone, mode.type) - mode.pierce)
        for grade in range(grades.SUCCESS, best + 1):
            if rules.damage(force, grade, armour) or (zone is not None and zone.effects):
                return True
    return False
