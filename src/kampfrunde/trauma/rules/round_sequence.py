"""T2, T6 and T10: the sequence of a round."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kampfrunde.core.live import rulings
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.live.declared import Deed
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.stages import LAST_PHASE, Stage
from kampfrunde.trauma.model import events
from kampfrunde.trauma.movement import simultaneous
from kampfrunde.trauma.rules import ambush, attack, declarations, event_builders, initiative, wounds

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight


def step(fight: TraumaFight, host: Host) -> None:
    stage = fight.stage
    if stage is Stage.ATTACKS:
        _attack_or_end_phase(fight, host)
    elif stage is Stage.SLOW_DEEDS:
        _slow_deed_or_end_round(fight, host)
    elif stage is Stage.START:
        fight.begin(host)
        fight.reconcile(host)
        fight.enter(Stage.NEXT_ROUND if fight.ambush is None else Stage.HIDING)
    elif fight.sides_standing <= 1:
        fight.end_as_decided(host)
    elif stage is Stage.DECLARE or stage is Stage.DECLARE_MOVES:
        declarations.declare_next(fight, host)
    elif stage is Stage.PHASE_BEGINS:
        _begin_phase(fight, host)
    elif stage is Stage.INITIATIVE:
        _let_yield(fight, host)
        initiative.roll(fight, host)
    elif stage is Stage.CHOOSE_PHASES:
        initiative.choose_phases(fight, host)
    elif stage is Stage.MOVE:
        _move_at_end(fight, host)
    elif stage is Stage.NEXT_ROUND:
        if not rulings.end_if_stuck(fight, host):
            fight.begin_round(host, fight.round + 1)
            declarations.begin(fight, host)
    else:
        ambush.step(fight, host)


def _let_yield(fight: TraumaFight, host: Host) -> None:
    """T2: giving up takes no time, so it comes before any blow."""
    for fighter in fight.fighters:
        if fighter.active and fighter.does(Deed.YIELD):
            fight.reveal(host, fighter)
            wounds.take_out(fight, host, fighter, Status.YIELDED, "T2")


def _begin_phase(fight: TraumaFight, host: Host) -> None:
    fight.enter(Stage.ATTACKS)
    for fighter in fight.fighters:
        fighter.defended = False
        if fighter.acts_in(fight.phase):
            fight.queue.append(fighter)  # T17: in the order of the file
    moving = simultaneous.moves_in_phase(fight)
    if host.listening and (fight.queue or moving):
        fight.tell(host, events.PhaseBegan(phase=fight.phase))
    if moving:
        simultaneous.move_until(fight, host, fight.phase)


def _attack_or_end_phase(fight: TraumaFight, host: Host) -> None:
    if fight.turn < len(fight.queue):
        fighter = fight.queue[fight.turn]
        fight.turn += 1
        if fighter.acts_in(fight.phase):
            attack.act(fight, host, fighter)
        return
    wounds.take_effect(fight, host)
    if fight.phase == LAST_PHASE:
        fight.enter(Stage.MOVE)
    else:
        fight.phase += 1
        fight.enter(Stage.PHASE_BEGINS)


def _move_at_end(fight: TraumaFight, host: Host) -> None:
    if fight.thirds_moved < LAST_PHASE and simultaneous.anyone_moves(fight):
        simultaneous.move_until(fight, host, LAST_PHASE)
        wounds.take_effect(fight, host)
    fight.enter(Stage.SLOW_DEEDS)
    for fighter in fight.fighters:
        if fighter.does(Deed.LOAD) or fighter.does(Deed.DRAW) or fighter.does(Deed.FLEE):
            fight.queue.append(fighter)


def _slow_deed_or_end_round(fight: TraumaFight, host: Host) -> None:
    if fight.turn < len(fight.queue):
        fighter = fight.queue[fight.turn]
        fight.turn += 1
        if fighter.active:
            _finish_slow_deed(fight, host, fighter)
        return
    if fight.sides_standing > 1 and _nobody_fights(fight):
        rulings.offer_draw(fight, host, "lull")
    for fighter in fight.fighters:
        fighter.forget_round()
        if fighter.lurking and not fight.over:
            ambush.come_out(fight, host, fighter)
    fight.phase = fight.thirds_moved = 0
    fight.movement_now = None
    fight.enter(Stage.NEXT_ROUND)


def _finish_slow_deed(fight: TraumaFight, host: Host, fighter: Fighter) -> None:
    """T9: loading, drawing and fleeing take the whole round."""
    declaration = fighter.declaration
    assert declaration is not None
    if declaration.deed is Deed.FLEE:
        if rulings.attempt_flight(fight, host, fighter, "T2"):
            fighter.speed = 0
    elif declaration.deed is Deed.DRAW:
        fighter.weapon = fighter.weapons[declaration.weapon]
        if host.listening:
            fight.tell(host, events.Readied(fighter=fighter.id, weapon=fighter.weapon.name))
    elif not fighter.weapon.loaded:
        fighter.weapon.spend_round_loading()
        if host.listening:
            fight.tell(host, event_builders.loading(fighter))


def _nobody_fights(fight: TraumaFight) -> bool:
    """T2: everyone has waited through the round without stirring."""
    for fighter in fight.fighters:
        if fighter.declaration is None:
            if fighter.active:
                return False
        elif not fighter.does(Deed.WAIT) or fighter.lurking:
            return False
    return fight.thirds_moved == 0
