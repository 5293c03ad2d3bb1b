"""E1 to E4: the half-second clock, and whose turn it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kampfrunde.core.base import limits
from kampfrunde.core.live import rulings
from kampfrunde.core.live.combatant import NEVER, Status
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.dialogue import turn_question
from kampfrunde.ennya.live.fighter import WATCHING, Fighter
from kampfrunde.ennya.live.gear import Weapon
from kampfrunde.ennya.live.orders import Deed, Order
from kampfrunde.ennya.model import events
from kampfrunde.ennya.rules import event_builders, exchange, timed_actions
from kampfrunde.ennya.tactics import fixed

if TYPE_CHECKING:
    from kampfrunde.ennya.live.fight import EnnyaFight


def due_in(fighter: Fighter) -> int:
    """The round from which a fighter has something to decide, or NEVER."""
    if not fighter.active:
        return NEVER
    if fighter.action is not None:
        due = fighter.action.done_in
    elif fighter.unaware:
        due = NEVER
    else:
        # Drawing needs no ready weapon, so someone without a usable one is due at once.
        ready_in = fighter.ready_in if fighter.armed else 0
        due = max(ready_in, max(fighter.paused_until, fighter.holding_until))
    return min(due, fighter.called_in) if fighter.called_in else due


def begin_next_round(fight: EnnyaFight, host: Host) -> None:
    """E1: count on to the next round in which anyone can act."""
    if rulings.end_if_stuck(fight, host):
        return
    if fight.anyone_unaware and fight.last_deed_in > 0:
        _rouse_everyone(fight, False)
    earliest = NEVER
    for fighter in fight.fighters:
        earliest = min(earliest, due_in(fighter))
    if earliest == NEVER:
        # E2: nobody fights any more.
        if not rulings.offer_draw(fight, host, "lull"):
            _rouse_everyone(fight, True)
        return
    if fight.round < limits.ROUNDS:
        earliest = min(earliest, limits.ROUNDS)
    fight.begin_round(host, max(earliest, fight.round + 1))
    _line_up(fight, host)


def _rouse_everyone(fight: EnnyaFight, also_holding: bool) -> None:
    fight.anyone_unaware = False
    for fighter in fight.fighters:
        fighter.unaware = False
        if also_holding:
            fighter.holding_until = 0


def end_watching(fight: EnnyaFight) -> None:
    for fighter in fight.fighters:
        if fighter.holding_until == WATCHING:
            fighter.holding_until = 0


def _line_up(fight: EnnyaFight, host: Host) -> None:
    """E4: by rising AK, and by lot among equals.

    Those who hold line up too, since an attack on them may end the hold before their place comes.
    """
    queue = fight.queue
    queue.clear()
    fight.turn = 0
    for fighter in fight.fighters:
        if due_in(fighter) > fight.round and not (fighter.active and fighter.holding_until):
            continue
        ak = fighter.weapon.ak
        last = len(queue)
        queue.append(fighter)
        while last > 0 and queue[last - 1].weapon.ak > ak:
            queue[last] = queue[last - 1]
            last -= 1
        first = last
        while first > 0 and queue[first - 1].weapon.ak == ak:
            first -= 1
        # Swapping each newcomer with a random equal makes every order equally likely.
        place = last - host.lot(last - first + 1) if last > first else last
        queue[last] = queue[place]
        queue[place] = fighter


def take_turn(fight: EnnyaFight, host: Host) -> None:
    fighter = fight.queue[fight.turn]
    if due_in(fighter) > fight.round:
        # E4: knocked out, or the weapon spent on a parry, before the turn came.
        fight.turn += 1
        return
    if fighter.action is not None and fighter.action.done_in <= fight.round:
        fight.last_deed_in = fight.round
        timed_actions.settle(fight, host, fighter, fighter.action)
        return
    order = fixed.choose_order(fight, fighter)
    if host.asking:
        order = turn_question.ask_order(fight, host, fighter, order)
    fight.turn += 1
    fighter.called_in = 0
    if order.deed is not Deed.CARRY_ON:
        _carry_out(fight, host, fighter, order)


def _carry_out(fight: EnnyaFight, host: Host, fighter: Fighter, order: Order) -> None:
    fighter.holding_until = 0
    fighter.action = None
    if order.deed is Deed.HOLD:
        _hold(fight, host, fighter, order.until)
        return
    if order.deed is Deed.WATCH:
        _hold(fight, host, fighter, WATCHING)
        return
    fight.last_deed_in = fight.round
    fighter.unaware = False
    if order.target is not None:
        exchange.attack(fight, host, fighter, order.target, order.aim)
    elif order.weapon is not None:
        draw(fight, host, fighter, order.weapon)
    elif order.action is not None:
        timed_actions.begin(fight, host, fighter, order.action)
    elif order.deed is Deed.YIELD:
        fight.reveal(host, fighter)
        fight.set_status(host, fighter, Status.YIELDED, "E2")
    elif not rulings.attempt_flight(fight, host, fighter, "E2"):
        fighter.paused_until = max(fighter.paused_until, fight.round + 1)


def _hold(fight: EnnyaFight, host: Host, fighter: Fighter, until: int) -> None:
    """E3: nobody has to act as soon as they can, and waiting banks nothing."""
    fighter.holding_until = until
    if host.listening:
        held = events.Held(fighter=fighter.id, until=None if until >= NEVER else until)
        fight.tell(host, held)


def draw(fight: EnnyaFight, host: Host, fighter: Fighter, weapon: Weapon) -> None:
    """E3: a weapon drawn in round r is ready in round r + AK. E16: so is one that changes hands."""
    fighter.weapon = weapon
    fighter.dropped = False
    fighter.changed_hands = weapon.needs_arm and fighter.must_change_hands()
    fighter.armed = fighter.can_use_weapon()
    fighter.ready_in = fight.round + weapon.ak
    if host.listening:
        fight.tell(host, event_builders.drawn(fighter))


def can_flee(fight: EnnyaFight, fighter: Fighter) -> bool:
    """E16: a fighter who cannot stand cannot flee."""
    return not fighter.is_on_ground(fight.round)


def earliest_call(fight: EnnyaFight, mid_step: bool) -> int:
    """The clock skips rounds without a deed, and can go back into those."""
    if mid_step or fight.pending:
        return max(fight.round, 1)
    return max(1, min(fight.round, fight.last_deed_in + 1))


def call(fight: EnnyaFight, fighter: Fighter, round_number: int, mid_step: bool) -> None:
    """E4: give a turn to someone whose weapon need not be ready, between two attacks."""
    fighter.called_in = round_number
    if round_number < fight.round:
        fight.round = round_number
        fight.queue = [fighter]
        fight.turn = 0
    elif round_number == fight.round:
        after_current = mid_step and not fight.pending and fight.turn < len(fight.queue)
        fight.queue.insert(fight.turn + after_current, fighter)
