"""E11 to E13, E16: where a blow lands and what it does."""

from typing import Any

from kampfrunde.core.base.records import message, secret_shares
from kampfrunde.core.dice.notation import Dice
from kampfrunde.core.effects import conditions, harm
from kampfrunde.core.effects.shared_kinds import dice_fields
from kampfrunde.core.live.combatant import Combatant, Status
from kampfrunde.core.live.holdings import Use
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.effect_events import LifeNow
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part, Role
from kampfrunde.ennya.live.result_tables import PendingRoll
from kampfrunde.ennya.model import events
from kampfrunde.ennya.model.equipment import LOCATION_DIE
from kampfrunde.ennya.rules import dying, wear


def strike(
    fight: EnnyaFight,
    host: Host,
    attacker: Fighter,
    victim: Fighter,
    part: Part | None,
    critical: PendingRoll | None = None,
) -> int:
    """E12: a hit with the weapon in hand. `critical` records what the armour stopped."""
    dice = attacker.weapon.damage
    return hit(fight, host, attacker, victim, part, dice, with_bonus=True, critical=critical)


def hit(
    fight: EnnyaFight,
    host: Host,
    roller: Fighter,
    victim: Fighter,
    part: Part | None,
    dice: Dice,
    *,
    with_bonus: bool = False,
    critical: PendingRoll | None = None,
) -> int:
    """Roll the part unless it is given (E11), then the damage. Returns it after armour (E12)."""
    location = 0
    if part is None:
        location = roll_location(host, roller)
        part = victim.part_at(location)
    if host.asking:
        # The prompt names the part, since the log does so only after the roll.
        faces = host.ask_faces(roller, "damage", message("roll.damage_to", part=part.name), dice)
    else:
        faces = host.roll_faces(roller, "damage", dice)
    bonus = roller.damage_bonus + roller.modifier("damage") if with_bonus else 0
    force = max(0, faces + dice.bonus + bonus)
    rs = part.rs()
    damage = max(0, force - rs)
    if critical is not None:
        stopped = force - damage
        critical.note_armour(part, stopped=stopped, to_spare=rs - stopped, worn=damage > 0)
    if host.listening:
        roll = dice_fields(dice, faces)
        if with_bonus:
            roll["secret_shares"] = secret_shares(damage_bonus=roller.secret_modifier("damage"))
        tell_hit(fight, host, roller, victim, part, location, roll, bonus, rs, damage)
    wound(fight, host, roller, victim, part, damage, wears_armour=True)
    return damage


def roll_location(host: Host, roller: Combatant) -> int:
    return host.roll(roller, "location", 1, LOCATION_DIE)


def tell_hit(
    fight: EnnyaFight,
    host: Host,
    roller: Combatant,
    victim: Fighter,
    part: Part,
    location: int,
    roll: dict[str, Any],
    bonus: int,
    rs: int,
    damage: int,
) -> None:
    told = events.Hit(
        fighter=victim.id,
        rolled_by=roller.id,
        part=part.name,
        location_face=location or None,
        **roll,
        damage_bonus=bonus,
        rs=rs,
        damage=damage,
    )
    fight.tell(host, told)


def wound_total(
    fight: EnnyaFight, host: Host, cause: Fighter, victim: Fighter, damage: int
) -> None:
    """X1: damage that no part takes."""
    if damage == 0:
        return
    _lose_life(cause, victim, damage)
    if host.listening:
        fight.tell(host, LifeNow(fighter=victim.id, life=victim.life, max_life=victim.max_life))
    _after_wound(fight, host, victim, victim.life == 0)


def _lose_life(cause: Fighter, victim: Fighter, damage: int) -> None:
    lost = min(damage, victim.life)
    victim.life -= lost
    victim.damage_taken += lost
    victim.excess_damage += damage - lost
    if cause.side != victim.side:
        cause.damage_dealt += lost


def wound(
    fight: EnnyaFight,
    host: Host,
    cause: Fighter,
    victim: Fighter,
    part: Part,
    damage: int,
    *,
    wears_armour: bool,
) -> None:
    """E12: both the total and the part lose the damage, down to 0. E13: pierced armour wears."""
    if damage == 0:
        return
    _lose_life(cause, victim, damage)
    was_usable = part.life > 0
    part.life = max(0, part.life - damage)
    part.bandaged = False
    if host.listening:
        left = events.LifeLeft(
            fighter=victim.id,
            life=victim.life,
            max_life=victim.max_life,
            part=part.name,
            part_life=part.life,
            part_max_life=part.max_life,
        )
        fight.tell(host, left)
    if wears_armour and part.armour is not None:
        wear.wear_down(fight, host, victim, part.armour, 1, "E13")
    if part.life == 0 and was_usable and part.role is not Role.VITAL:
        if host.listening:
            disabled = events.Disabled(fighter=victim.id, part=part.name, role=part.role.value)
            fight.tell(host, disabled)
        wear.check_weapon(fight, victim)
    _after_wound(
        fight, host, victim, victim.life == 0 or (part.life == 0 and part.role is Role.VITAL)
    )


def _after_wound(fight: EnnyaFight, host: Host, victim: Fighter, knocks_out: bool) -> None:
    if victim.conditions:
        conditions.end_by(fight, host, victim, "damage")
    if victim.status is Status.DOWN:
        # E17: someone whom the GM has put down, as by a sleep spell, may still have life points.
        if is_knocked_out(victim):
            dying.start_clock(fight, host, victim)
    elif knocks_out:
        _knock_out(fight, host, victim)


def is_knocked_out(fighter: Fighter) -> bool:
    """E16: the total or a vital part at 0."""
    return fighter.life == 0 or any(
        part.life == 0 and part.role is Role.VITAL for part in fighter.parts
    )


def _knock_out(fight: EnnyaFight, host: Host, fighter: Fighter) -> None:
    if fighter.active or fighter.status is Status.YIELDED:
        fighter.action = None
        fight.set_status(host, fighter, Status.DOWN, "E16")
        dying.start_clock(fight, host, fighter)


def update_condition(fight: EnnyaFight, host: Host, fighter: Fighter) -> None:
    """Bring a fighter's condition into line with their life points, whatever changed those."""
    if is_knocked_out(fighter):
        _knock_out(fight, host, fighter)
    elif fighter.status is Status.DOWN and not fighter.status_ruled:
        dying.wake(fight, host, fighter)
    wear.check_weapon(fight, fighter)


def anyone_can_be_hurt(fight: EnnyaFight, attended: bool) -> bool:
    for attacker in fight.fighters:
        if not harm.will_act_again(attacker):
            continue
        if attacker.action is not None and _may_harm(
            fight, attacker, attacker.action.use, attended
        ):
            return True
        bonus = attacker.damage_bonus + max(0, attacker.modifier("damage"))
        for weapon in attacker.weapons:
            if attacker.could_wield(weapon) and (
                fight.tables_wound
                or _pierces_an_enemy(fight, attacker, weapon.damage.maximum + bonus)
            ):
                return True
        if attacker.abilities and harm.by_abilities(fight, attacker, attended):
            return True
    return harm.by_conditions(fight, attended)


def _may_harm(fight: EnnyaFight, user: Fighter, use: Use | None, attended: bool) -> bool:
    """Of an action that is under way. E21: without a `use` the GM may rule anything."""
    return use is None or harm.by_ability(fight, user.abilities[use.ability].ability, attended)


def _pierces_an_enemy(fight: EnnyaFight, attacker: Fighter, force: int) -> bool:
    for enemy in fight.fighters:
        if enemy.active and enemy.side != attacker.side:
            for part in enemy.parts:
                if force > part.rs():
                    return True
    return False
