"""E1 to E4: the half-second clock, and whose turn it is."""

from kampfrunde.core.base import limits
from kampfrunde.core.effects import conditions, harm
from kampfrunde.core.live import rulings
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.live.fight import QUIET_ROUNDS, EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.rules import walking


def due_in(fighter: Fighter) -> int:
    """The round from which a fighter has something to decide, or NEVER."""
    if not fighter.active or fighter.cannot_act:
        return NEVER
    if fighter.action is not None:
        due = fighter.action.done_in
    elif fighter.unaware:
        due = NEVER
    elif fighter.walk is not None:
        loaded = fighter.walked_in + 1 if fighter.weapon.missile else 0
        strikes = max(fighter.ready_in, loaded) if fighter.walk.in_reach else NEVER
        due = max(min(strikes, fighter.extra_turn_in), fighter.paused_until)
    else:
        # Drawing needs no ready weapon, so someone without a usable one is due at once.
        ready_in = fighter.ready_in if fighter.armed else 0
        due = max(ready_in, max(fighter.paused_until, fighter.holding_until))
        if fighter.extra_turn_in < due:
            held = 0 if fighter.watching else fighter.holding_until
            due = max(fighter.extra_turn_in, max(fighter.paused_until, held))
    return min(due, fighter.called_in) if fighter.called_in else due


def begin_next_round(fight: EnnyaFight, host: Host) -> None:
    """E1: skip to the next round in which anyone can act, or (X3) a condition ticks or ends."""
    if rulings.end_if_stuck(fight, host):
        return
    if fight.anyone_unaware and fight.last_deed_in > 0:
        _alert_everyone(fight)
    earliest = fight.next_arrival
    for fighter in fight.fighters:
        fighter.due = due_in(fighter)
        earliest = min(earliest, fighter.due)
    if fight.ground is not None:
        earliest = min(earliest, _next_stir(fight))
    if earliest == NEVER and _is_a_lull(fight, host):
        # E2: nobody fights any more.
        if not rulings.offer_draw(fight, host, "lull"):
            _alert_everyone(fight)
            for fighter in fight.fighters:
                fighter.stop_holding()
        return
    earliest = min(earliest, min(fight.next_tick, fight.next_end))
    if fight.round < limits.ROUNDS:
        earliest = min(earliest, limits.ROUNDS)
    fight.begin_round(host, max(earliest, fight.round + 1))
    if fight.ground is None:
        _fill_queue(fight, host)
    else:
        fight.walks_next = True
        fight.queue.clear()
        fight.turn = 0


def _next_stir(fight: EnnyaFight) -> int:
    """S3: the next round while anyone walks; else that in which those who wait look again."""
    if walking.anyone_walks(fight):
        return fight.round + 1
    quiet_in = fight.stirred_in + QUIET_ROUNDS
    waits = any(fighter.watching and fighter.active for fighter in fight.fighters)
    return quiet_in if waits and quiet_in > fight.round else NEVER


def walk_and_fill_queue(fight: EnnyaFight, host: Host, ruling: walking.DangerRuling) -> None:
    """S3: figures move after the round's ticks, and before its turns."""
    fight.walks_next = False
    if walking.anyone_walks(fight):
        walking.move_everyone(fight, host, ruling)
    if fight.round == fight.stirred_in + QUIET_ROUNDS:
        end_watching(fight)
    for fighter in fight.fighters:
        fighter.due = due_in(fighter)
    _fill_queue(fight, host)


def _is_a_lull(fight: EnnyaFight, host: Host) -> bool:
    """X3: ticks may still decide it. But whoever holds by choice is not left to bleed unasked."""
    holds = any(
        it.active and it.holding_until == NEVER and not it.watching for it in fight.fighters
    )
    return holds or not harm.by_conditions(fight, host.attended)


def end_condition(fight: EnnyaFight, host: Host) -> None:
    """`call` must not wind the clock back into rounds in which someone could not act."""
    if conditions.due_end(fight)[1].condition.prevents_acting:
        fight.last_deed_in = fight.round
    conditions.end_before_judging(fight, host)


def _alert_everyone(fight: EnnyaFight) -> None:
    fight.anyone_unaware = False
    for fighter in fight.fighters:
        fighter.unaware = False


def end_watching(fight: EnnyaFight) -> None:
    for fighter in fight.fighters:
        if fighter.watching:
            fighter.stop_holding()


def admit(fight: EnnyaFight, fighter: Fighter) -> None:
    """S5: the timer starts, and whoever was watching for an enemy has a turn in this round."""
    fighter.ready_in = fight.rules.switches.first_ready_round(fighter.weapon.ak, fight.round)
    if fight.ground is not None:  # S3: they can walk while the weapon gets ready.
        fighter.extra_turn_in = fight.stirred_in = fight.round
    if not fighter.hidden:
        end_watching(fight)
    for each in fight.fighters:
        each.due = due_in(each)


def _fill_queue(fight: EnnyaFight, host: Host) -> None:
    """Those who hold or walk are queued too, since an attack may give them a turn."""
    queue = fight.queue
    queue.clear()
    fight.turn = 0
    for fighter in fight.fighters:
        if fighter.due <= fight.round or (
            fighter.active and (fighter.holding_until or fighter.walk is not None)
        ):
            _insert_by_ak(queue, fighter, host)
    if host.asking:
        kept = [fight.fighter(each) for each in host.keep_order([each.id for each in queue])]
        fight.queue = sorted(kept, key=lambda each: each.weapon.ak)


def _insert_by_ak(queue: list[Fighter], fighter: Fighter, host: Host) -> None:
    """E4: by rising AK, and by lot among equals."""
    ak = fighter.weapon.ak
    last = len(queue)
    queue.append(fighter)
    while last > 0 and queue[last - 1].weapon.ak > ak:
        queue[last] = queue[last - 1]
        last -= 1
    first = last
    while first > 0 and queue[first - 1].weapon.ak == ak:
        first -= 1
    # `first` to `last` have this AK. Swapping with a random one makes every order equally likely.
    place = last - host.lot(last - first + 1) if last > first else last
    queue[last] = queue[place]
    queue[place] = fighter


def earliest_call(fight: EnnyaFight, *, mid_step: bool) -> int:
    """The first round in which the GM can give a turn. It may be one that the clock skipped."""
    if mid_step or fight.pending:
        return max(fight.round, 1)
    return max(1, min(fight.round, max(fight.last_deed_in + 1, fight.stirred_in)))


def call(fight: EnnyaFight, fighter: Fighter, round_number: int, *, mid_step: bool) -> None:
    """E4: give a turn to someone whose weapon need not be ready, between two attacks."""
    fighter.called_in = round_number
    if round_number < fight.round:
        fight.round = round_number
        fight.walks_next = False
        fight.queue = [fighter]
        fight.turn = 0
    elif round_number == fight.round:
        in_a_turn = mid_step and not fight.pending and fight.next_tick > fight.round
        after_current = in_a_turn and fight.turn < len(fight.queue)
        fight.queue.insert(fight.turn + 1 if after_current else fight.turn, fighter)
