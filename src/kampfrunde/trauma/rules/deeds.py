"""T2, T9 and T11: the deeds that need no attack phase: yield, flee, draw, load and wait."""

from kampfrunde.core.effects import harm
from kampfrunde.core.live import rulings
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.live.declared import NONE, Deed
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model import events
from kampfrunde.trauma.rules import abilities, wounds


def let_yield(fight: TraumaFight, host: Host) -> None:
    """T2: giving up takes no time, so it comes before any blow."""
    for fighter in fight.fighters:
        if fighter.active and fighter.does(Deed.YIELD):
            fight.reveal(host, fighter)
            wounds.take_out(fight, host, fighter, Status.YIELDED, "T2")


def has_slow_deed(fighter: Fighter) -> bool:
    if fighter.does(Deed.LOAD) or fighter.does(Deed.DRAW) or fighter.does(Deed.FLEE):
        return True
    own = fighter.declared_ability()
    return own is not None and own.known.begun and not own.is_prepared()


def finish_slow_deed(fight: TraumaFight, host: Host, fighter: Fighter) -> None:
    """T9: loading, drawing, fleeing and (X6) preparing take the whole round."""
    declaration = fighter.declaration
    assert declaration is not None
    own = fighter.declared_ability()
    if own is not None:
        abilities.prepare(fight, host, fighter, own)
    elif declaration.deed is Deed.FLEE:
        if rulings.attempt_flight(fight, host, fighter, "T2"):
            fighter.speed = 0
    elif declaration.deed is Deed.DRAW:
        fighter.weapon = fighter.weapons[declaration.weapon]
        fighter.dropped = NONE
        if host.listening:
            fight.tell(host, events.Readied(fighter=fighter.id, weapon=fighter.weapon.name))
    elif not fighter.weapon.loaded:
        weapon = fighter.weapon
        weapon.spend_round_loading()
        if host.listening:
            loading = events.Loading(
                fighter=fighter.id,
                weapon=weapon.name,
                loaded=weapon.loaded,
                rounds=weapon.load if weapon.loaded else weapon.rounds_loading,
                needed=weapon.load,
            )
            fight.tell(host, loading)


def nobody_fights(fight: TraumaFight, host: Host) -> bool:
    """T2: everyone has waited through the round without moving, and (S5) nobody is due."""
    if fight.next_arrival < NEVER:
        return False
    for fighter in fight.fighters:
        if fighter.declaration is None:
            if fighter.active:
                return False
        elif not fighter.does(Deed.WAIT) or fighter.lurking:
            return False
    return fight.thirds_moved == 0 and not harm.by_conditions(fight, host.attended)
