"""T2 to T6 and T10: the sequence of a round, and of the ambush that may come before the first."""

from kampfrunde.core.effects import conditions
from kampfrunde.core.live import question_builders, rulings
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.dialogue import gm_rulings, questions
from kampfrunde.trauma.engine import attack, declaring
from kampfrunde.trauma.live.declared import WAITING, Declaration, Deed
from kampfrunde.trauma.live.fight import LAST_PHASE, Stage, TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model import events
from kampfrunde.trauma.model.sheets import AmbushRecord
from kampfrunde.trauma.movement import reach, simultaneous
from kampfrunde.trauma.rules import abilities, ambush, deeds, initiative, wounds
from kampfrunde.trauma.tactics import choices, targets


def step(fight: TraumaFight, host: Host) -> None:
    stage = fight.stage
    if fight.next_tick <= fight.round and fight.begun:
        _tick(fight, host)
    elif stage is Stage.ATTACKS:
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
        declaring.declare_next(fight, host)
    elif stage is Stage.PHASE_BEGINS:
        _begin_phase(fight, host)
    elif stage is Stage.INITIATIVE:
        deeds.let_yield(fight, host)
        if fight.any_abilities:
            abilities.begin_declared(fight, host)
        initiative.roll(fight, host)
    elif stage is Stage.CHOOSE_PHASES:
        _choose_phases(fight, host)
    elif stage is Stage.MOVE:
        _move_at_end(fight, host)
    elif stage is Stage.NEXT_ROUND:
        _next_round(fight, host)
    else:
        _ambush_step(fight, host)


def _next_round(fight: TraumaFight, host: Host) -> None:
    if fight.next_end <= fight.round:
        conditions.end_before_judging(fight, host)
        wounds.take_effect(fight, host)
    elif not rulings.end_if_stuck(fight, host):
        fight.begin_round(host, fight.round + 1)
        declaring.begin(fight, host)


def _tick(fight: TraumaFight, host: Host) -> None:
    """X3: before any declaration, so whoever it fells or wakes changes who declares."""
    conditions.tick_next(fight, host)
    if fight.stage is not Stage.ATTACKS:
        wounds.take_effect(fight, host)  # What the GM ruled for an `ask` need not wait.
    if fight.stage is Stage.DECLARE or fight.stage is Stage.DECLARE_MOVES:
        declaring.begin_stage(fight, fight.stage)


def _choose_phases(fight: TraumaFight, host: Host) -> None:
    """T9: whoever has rolled EE chooses between phase 0 and the later ones."""
    if fight.turn == len(fight.queue):
        if host.listening:
            initiative.tell_order(fight, host)
        fight.enter(Stage.PHASE_BEGINS)
        return
    fighter = fight.queue[fight.turn]
    fight.turn += 1
    if fighter.active:
        early = choices.strikes_early(fight, fighter)
        if host.asking:
            early = questions.ask_early(host, fighter, early)
        fighter.phases = initiative.phases_earned(fighter.initiative, early=early)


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
        simultaneous.move_until(fight, host, fight.phase, gm_rulings.rule_on_danger)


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
        simultaneous.move_until(fight, host, LAST_PHASE, gm_rulings.rule_on_danger)
        wounds.take_effect(fight, host)
    fight.enter(Stage.SLOW_DEEDS)
    for fighter in fight.fighters:
        if deeds.has_slow_deed(fighter):
            fight.queue.append(fighter)


def _slow_deed_or_end_round(fight: TraumaFight, host: Host) -> None:
    if fight.turn < len(fight.queue):
        fighter = fight.queue[fight.turn]
        fight.turn += 1
        if fighter.active and deeds.has_slow_deed(fighter):
            deeds.finish_slow_deed(fight, host, fighter)
        return
    if fight.sides_standing > 1 and deeds.nobody_fights(fight, host):
        rulings.offer_draw(fight, host, "lull")
    for fighter in fight.fighters:
        fighter.forget_round()
        if fighter.lurking and not fight.over:
            ambush.leave_hiding(fight, host, fighter)
    fight.phase = fight.thirds_moved = 0
    fight.movement_now = None
    fight.enter(Stage.NEXT_ROUND)


def _ambush_step(fight: TraumaFight, host: Host) -> None:
    """T3 to T5: up to the unnoticed attack that opens the fight."""
    record = fight.ambush
    assert record is not None
    if fight.stage is Stage.HIDING:
        ambush.hide(fight, host, record)
    elif fight.stage is Stage.SPOTTING:
        ambush.spot(fight, host, record)
    elif fight.stage is Stage.OPENING:
        _open(fight, host, record)
    elif host.asking and not question_builders.ask_ruling(
        host, None, "after_opening", "continue", "end"
    ):
        fight.end(host, record.side if record.side in fight.sides else None, "called_off")
    else:
        declaring.begin(fight, host)


def _open(fight: TraumaFight, host: Host, record: AmbushRecord) -> None:
    """T5: no initiative, no defence, and all that the opener does in round 1."""
    assert record.opener is not None
    opener = fight.fighter(record.opener)
    fight.begin_round(host, 1)
    if fight.next_tick <= 1:
        return  # The ticks come first, and then this stage again.
    declaration = _opening_attack(fight, host, opener, record)
    attacks = declaration.deed is Deed.ATTACK
    opener.opened = attacks and attack.attempt(fight, host, opener, declaration)
    wounds.take_effect(fight, host)
    if opener.opened:
        fight.enter(Stage.AFTER_OPENING)
    else:  # The opener has done nothing yet, and declares as usual.
        declaring.begin(fight, host)


def _opening_attack(
    fight: TraumaFight, host: Host, opener: Fighter, record: AmbushRecord
) -> Declaration:
    """With the weapon held ready, on the victim that the file names, or on one within reach."""
    weapon = opener.weapon
    if not opener.active or opener.cannot_act or not weapon.is_ready():
        return WAITING
    if record.target is not None:
        return Declaration(Deed.ATTACK, weapon.number, fight.fighter(record.target).index)
    target = targets.choose_target(fight, opener)
    if target is None or not reach.is_within(fight, opener, weapon, target):
        return WAITING
    declaration = Declaration(Deed.ATTACK, weapon.number, target.index)
    return questions.ask_opening(fight, host, opener, declaration) if host.asking else declaration
