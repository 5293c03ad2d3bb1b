"""E13 to E15: wear, destruction and repair; and other ways to be left without a weapon."""

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Piece
from kampfrunde.ennya.model import events


def used_piece(fighter: Fighter, with_shield: bool) -> Piece:
    if with_shield and fighter.shield is not None:
        return fighter.shield
    return fighter.weapon


def wear_down(
    fight: EnnyaFight, host: Host, owner: Fighter, piece: Piece, amount: int, rule: str
) -> None:
    if not piece.can_wear():
        return
    piece.ha = max(0, piece.ha - amount)
    if host.listening:
        fight.tell(host, _event(owner, piece, rule))
    if piece.ha == 0:
        check_weapon(fight, owner)


def repair(fight: EnnyaFight, host: Host, owner: Fighter, piece: Piece, amount: int) -> None:
    """E15: never above the original value, and never what is destroyed."""
    if piece.ha == 0:
        raise IllegalAnswer("error.destroyed_for_good", name=piece.name)
    piece.ha = min(piece.max_ha, piece.ha + amount)
    fight.tell(host, _event(owner, piece, "E15", repaired=True))


def spend_ammunition(fight: EnnyaFight, host: Host, shooter: Fighter) -> None:
    weapon = shooter.weapon
    weapon.ammunition -= 1
    if host.listening:
        spent = events.Ammunition(fighter=shooter.id, weapon=weapon.name, left=weapon.ammunition)
        fight.tell(host, spent)
    check_weapon(fight, shooter)


def drop_weapon(fight: EnnyaFight, host: Host, fighter: Fighter) -> None:
    if fighter.dropped or not fighter.weapon.held:
        return
    fighter.dropped = True
    if host.listening:
        fight.tell(host, events.WeaponDropped(fighter=fighter.id, weapon=fighter.weapon.name))
    check_weapon(fight, fighter)


def check_weapon(fight: EnnyaFight, fighter: Fighter) -> None:
    """Someone who has just lost the use of their weapon can draw another in the next round."""
    armed = fighter.can_use_weapon()
    if fighter.armed and not armed:
        fighter.paused_until = max(fighter.paused_until, fight.round + 1)
        fighter.stop_holding()
    fighter.armed = armed


def _event(owner: Fighter, piece: Piece, rule: str, *, repaired: bool = False) -> events.Durability:
    return events.Durability(
        fighter=owner.id,
        rule=rule,
        item=piece.name,
        part=next((part.name for part in owner.parts if part.armour is piece), None),
        outcome="repaired" if repaired else "worn" if piece.ha else "destroyed",
        ha=piece.ha,
        max_ha=piece.max_ha,
    )
