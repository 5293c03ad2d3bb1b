"""T10 and T18: damage, and its effect when the phase ends."""

from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.model import events
from kampfrunde.trauma.rules import checks


def damage_after_armour(force: int, doubled: bool, armour: int) -> int:
    """T18: EE doubles all of the damage, before armour."""
    return max(0, (force * 2 if doubled else force) - armour)


def roll_damage(
    fight: TraumaFight, host: Host, attacker: Fighter, weapon: Weapon, target: Fighter, grade: int
) -> int:
    faces = host.roll_faces(attacker, "damage", weapon.damage)
    bonus = weapon.damage.bonus + attacker.modifier("damage")
    doubled = grade == grades.SPECIAL_SUCCESS
    damage = damage_after_armour(faces + bonus, doubled, target.armour)
    if host.listening:
        rolled = events.Damage(
            fighter=target.id,
            rolled_by=attacker.id,
            dice=weapon.damage.faces_notation() or None,
            faces=faces,
            bonus=bonus,
            doubled=doubled,
            armour=target.armour,
            damage=damage,
        )
        fight.tell(host, rolled)
    inflict(attacker, target, damage)
    return damage


def inflict(cause: Fighter, target: Fighter, damage: int) -> None:
    """T10: the wound waits for the end of the phase."""
    lost = max(0, min(damage, target.life - target.coming_damage))
    target.damage_taken += lost
    if cause.side != target.side:
        cause.damage_dealt += lost
    target.coming_damage += damage


def take_effect(fight: TraumaFight, host: Host) -> None:
    for fighter in fight.fighters:
        if fighter.coming_damage:
            fighter.life = max(-fighter.max_life, fighter.life - fighter.coming_damage)
            fighter.coming_damage = 0
            if host.listening:
                tell_life(fight, host, fighter, "T18" if fight.uses_house_rules(host) else "T16")
            update_status(fight, host, fighter)
        if fighter.coming_modifiers:
            for modifier in fighter.coming_modifiers:
                fight.add_modifier(host, fighter, modifier)
                fighter.ruled_wounds = (*fighter.ruled_wounds, modifier.record())
            fighter.coming_modifiers = []
        ruled = fighter.coming_status
        if ruled is not None:
            fighter.coming_status = None
            if fighter.is_present() and fighter.status is not Status.DEAD:
                fighter.status_ruled = True
                take_out(fight, host, fighter, ruled, "T16")


def tell_life(fight: TraumaFight, host: Host, fighter: Fighter, rule: str) -> None:
    penalty = checks.wound_penalty(fight, host, fighter) if fighter.life > 0 else 0
    changed = events.LifeChanged(
        fighter=fighter.id, rule=rule, life=fighter.life, max_life=fighter.max_life, penalty=penalty
    )
    fight.tell(host, changed)


def update_status(fight: TraumaFight, host: Host, fighter: Fighter) -> None:
    """T18: down at 0 or below, dead at minus the full amount. T16: by the book, never."""
    if not fighter.is_present() or (fighter.status_ruled and fighter.status is Status.DEAD):
        return
    if fighter.life <= 0 and fight.uses_house_rules(host):
        dead = fighter.life <= -fighter.max_life
        take_out(fight, host, fighter, Status.DEAD if dead else Status.DOWN, "T18")
    elif fighter.life > 0 and not fighter.stands_on_map() and not fighter.status_ruled:
        fight.set_status(host, fighter, Status.FIGHTING, "T18")
    elif not fighter.active:
        take_out(fight, host, fighter, fighter.status, "T15")


def take_out(fight: TraumaFight, host: Host, fighter: Fighter, status: Status, rule: str) -> None:
    """T13: the figure stops, and a rider who is down falls from the mount."""
    fight.set_status(host, fighter, status, rule)
    fighter.speed = 0
    fighter.move = None
    mount = fighter.mount
    if mount is not None and status is not Status.YIELDED:
        fighter.dismount()
        if host.listening:
            fight.tell(host, events.Fell(fighter=fighter.id, mount=mount.name))


def anyone_can_be_hurt(fight: TraumaFight, host: Host) -> bool:
    for attacker in fight.fighters:
        if not attacker.active:
            continue
        for weapon in attacker.weapons:
            if weapon.ammunition != 0 and _pierces_an_enemy(fight, host, attacker, weapon):
                return True
    return False


def _pierces_an_enemy(fight: TraumaFight, host: Host, attacker: Fighter, weapon: Weapon) -> bool:
    """With the best roll there is. A modifier's penalty may run out, so it does not count."""
    bonus = max(0, attacker.modifier("damage"))
    value = weapon.skill + max(0, attacker.modifier("attack"))
    value += checks.wound_penalty(fight, host, attacker)
    # 11 is the lowest double, which may be a better roll than 1.
    best = max(checks.grade_of(1, value, fight.doubles), checks.grade_of(11, value, fight.doubles))
    if not grades.succeeds(best):
        return False
    force, doubled = weapon.damage.maximum + bonus, best == grades.SPECIAL_SUCCESS
    for enemy in fight.fighters:
        if (
            enemy.active
            and enemy.side != attacker.side
            and damage_after_armour(force, doubled, enemy.armour)
        ):
            return True
    return False
