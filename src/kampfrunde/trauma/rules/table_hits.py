"""X8: zone, damage, armour and wound by a group's own tables."""

from kampfrunde.core.base.records import message, secret_shares
from kampfrunde.core.effects import tables
from kampfrunde.core.live.definitions import Row, Table
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.gear import Mode
from kampfrunde.trauma.model import events
from kampfrunde.trauma.rules import wounds


def resolve(
    fight: TraumaFight, host: Host, attacker: Fighter, mode: Mode, target: Fighter, grade: int
) -> int:
    """Returns the damage. All of it counts from the end of the phase."""
    rules = fight.hits
    zone, zone_roll = None, 0
    if rules.zones:
        zone_roll = roll_zone(fight, host, attacker)
        zone = fight.table(rules.zones).row(zone_roll)
    faces = host.roll_faces(attacker, "damage", mode.damage)
    bonus = mode.damage.bonus + attacker.modifier("damage")
    armour = target.protection.against(zone, mode.type)
    damage = rules.damage(faces + bonus, grade, max(0, armour - mode.pierce))
    name = rules.wound_table(zone, mode.type) if damage else ""
    table = fight.table(name) if name else None
    wound_roll = 0 if table is None else _roll(host, attacker, "wound", table, damage)
    occasion = Occasion(attacker, target, None, "X8")
    wound = None if table is None else table.row(damage + wound_roll)
    if wound is not None and not tables.fits(fight, wound, occasion):
        wound = None
    if host.listening:
        told = events.TableHit(
            fighter=target.id,
            rolled_by=attacker.id,
            zone_roll=None if zone is None else zone_roll,
            zone=None if zone is None else zone.text,
            dice=mode.damage.faces_notation() or None,
            faces=faces,
            bonus=bonus,
            secret_shares=secret_shares(bonus=attacker.secret_modifier("damage")),
            add=rules.add[grade],
            multiply=rules.multiply[grade],
            armour=armour,
            pierce=min(armour, mode.pierce),
            damage=damage,
            wound_dice=table.dice.notation() if table is not None and table.dice.terms else None,
            wound_roll=wound_roll,
            wound=None if wound is None else wound.text,
        )
        fight.tell(host, told)
    if rules.life:
        wounds.inflict(attacker, target, damage)
    else:
        target.struck = target.struck or damage > 0
    if zone is not None and zone.effects and tables.fits(fight, zone, occasion):
        tables.apply_row(fight, host, zone, occasion)
    if wound is not None:
        _injure(fight, host, target, wound, zone, occasion)
    return damage


def roll_zone(fight: TraumaFight, host: Host, attacker: Fighter) -> int:
    return _roll(host, attacker, "zone", fight.table(fight.hits.zones), 0)


def _injure(
    fight: TraumaFight,
    host: Host,
    target: Fighter,
    wound: Row,
    zone: Row | None,
    occasion: Occasion,
) -> None:
    injury = wound.text, None if zone is None else zone.text
    target.coming_injuries = [*target.coming_injuries, injury]
    tables.apply_row(fight, host, wound, occasion)


def _roll(host: Host, attacker: Fighter, purpose: str, table: Table, added: int) -> int:
    """`added` is what the caller adds before looking the row up."""
    dice = table.dice
    host.expect_spans(purpose, table.ends, dice.bonus + added)
    if host.asking:
        prompt = message("roll.table_of", name=table.name)
        return host.ask_faces(attacker, purpose, prompt, dice) + dice.bonus
    return (host.roll_faces(attacker, purpose, dice) if dice.terms else 0) + dice.bonus
