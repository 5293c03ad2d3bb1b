"""One fighter's turn: choosing an order and carrying it out, or settling a timed action."""

from kampfrunde.core.effects import abilities as shared
from kampfrunde.core.effects import ability_questions, ranges
from kampfrunde.core.live import foes
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.holdings import Use
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.questions import Choice
from kampfrunde.ennya.dialogue import timed_action_question, turn_question
from kampfrunde.ennya.engine import effects
from kampfrunde.ennya.engine.attack import attack
from kampfrunde.ennya.live.abilities import Action
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.orders import Order, OrderKind
from kampfrunde.ennya.live.walks import Walk
from kampfrunde.ennya.model import events
from kampfrunde.ennya.rules import abilities, actions, reach, turn_order, walking
from kampfrunde.ennya.tactics import fixed


def take_turn(fight: EnnyaFight, host: Host) -> None:
    fighter = fight.queue[fight.turn]
    if turn_order.due_in(fighter) > fight.round:
        # E4: knocked out, or the weapon spent on a parry, before the turn came.
        fight.turn += 1
        fighter.uses_this_turn = 0
        return
    if fighter.action is not None and fighter.action.done_in <= fight.round:
        fight.last_deed_in = fight.round
        _settle(fight, host, fighter, fighter.action)
        return
    if fighter.walk is not None and _attacks_as_ordered(fight, host, fighter, fighter.walk):
        return
    order = fixed.choose_order(fight, fighter)
    if host.asking:
        order = turn_question.ask_order(fight, host, fighter, order)
    fight.turn += 1
    fighter.called_in = 0
    if fighter.abilities or fight.ground is not None:
        _carry_out_and_note_extra_turn(fight, host, fighter, order)
    elif order.kind is not OrderKind.CARRY_ON:
        _carry_out(fight, host, fighter, order)


def _attacks_as_ordered(fight: EnnyaFight, host: Host, fighter: Fighter, walk: Walk) -> bool:
    """S3: walking up and attacking are one order, so nobody is asked again."""
    if walk.target is None or fighter.called_in or fighter.extra_turn_in <= fight.round:
        return False
    target = fight.fighter(walk.target)
    if walking.is_gone(fighter, target) or not reach.can_attack_now(fight, fighter, target):
        fighter.walk = None
        return False
    fight.turn += 1
    order = Order(OrderKind.ATTACK, target=target, aim=target.part_named(walk.aim or ""))
    _carry_out_and_note_extra_turn(fight, host, fighter, order)
    return True


def _carry_out_and_note_extra_turn(
    fight: EnnyaFight, host: Host, fighter: Fighter, order: Order
) -> None:
    fighter.extra_turn_in = abilities.next_recharge(fight, fighter)
    walk = _walk_in(fight, fighter, order)
    if walk is not None:
        fighter.stop_holding()
        fighter.action = None
        fighter.unaware = False
        if order.target is not None:
            foes.take_on(fight, fighter, order.target)
        walking.set_out(fight, host, fighter, walk)
    elif order.kind is not OrderKind.CARRY_ON:
        fighter.walk = None
        _carry_out(fight, host, fighter, order)
        if fight.ground is not None and (order.target or order.weapon) is not None:
            walking.give_turn_if_alone(fight, fighter)
    goes_on = order.use is not None and fighter.extra_turn_in == fight.round
    fighter.uses_this_turn = fighter.uses_this_turn + 1 if goes_on else 0


def _walk_in(fight: EnnyaFight, fighter: Fighter, order: Order) -> Walk | None:
    """S3: an attack that cannot be made yet becomes an order to walk up and make it."""
    target = order.target
    if fight.ground is None or target is None or order.kind is OrderKind.STRIKE:
        return order.walk
    if reach.can_attack_now(fight, fighter, target):
        return None
    aim = None if order.aim is None else order.aim.key
    return Walk(target.id, aim, None, reach.reaches(fight, fighter, target))


def _carry_out(fight: EnnyaFight, host: Host, fighter: Fighter, order: Order) -> None:
    fighter.stop_holding()
    fighter.action = None
    if order.kind is OrderKind.HOLD or order.kind is OrderKind.WATCH:
        actions.hold(fight, host, fighter, order.until, watching=order.kind is OrderKind.WATCH)
        return
    fight.last_deed_in = fight.round
    fighter.unaware = False
    if order.target is not None:
        attack(fight, host, fighter, order.target, order.aim)
    elif order.use is not None:
        _begin_ability(fight, host, fighter, order.use)
    elif order.weapon is not None:
        actions.draw(fight, host, fighter, order.weapon)
    elif order.action is not None:
        actions.begin_timed(fight, host, fighter, order.action)
    elif order.kind is OrderKind.YIELD:
        actions.surrender(fight, host, fighter)
    else:
        actions.flee(fight, host, fighter)


def _begin_ability(fight: EnnyaFight, host: Host, user: Fighter, use: Use) -> None:
    own = user.own_abilities[use.ability]
    abilities.begin(fight, host, user, own)
    if own.ability.rounds:
        user.action = Action(own.known.key, fight.round + own.ability.rounds, None, use)
        return
    abilities.take_effect(
        fight,
        host,
        user,
        own,
        _targets(fight, host, user, use),
        ranges.reaches_its_cell(fight, user, use),
    )
    if abilities.turn_goes_on(fight, user, own):
        fight.turn -= 1
        user.extra_turn_in = fight.round
    else:
        user.extra_turn_in = abilities.next_recharge(fight, user)


def _targets(fight: EnnyaFight, host: Host, user: Fighter, use: Use) -> list[Combatant]:
    """X6: those that were named. Tactics pick theirs now, also in place of any who have gone."""
    known = user.abilities[use.ability]
    if use.cell is not None:
        return ranges.in_the_area(fight, user, use)
    in_range = abilities.range_test(fight, user, user.own_abilities[use.ability])
    if not use.targets:
        return shared.likely_targets(fight, user, known.ability, in_range)
    named = [fight.by_id[each] for each in use.targets]
    targets = [each for each in named if not shared.has_gone(known.ability, each)]
    if in_range is not None:
        targets = [each for each in targets if in_range(each)]
    if len(targets) == len(named):
        return targets
    others = [
        each
        for each in shared.likely_targets(fight, user, known.ability, in_range)
        if each not in targets
    ]
    likely = (targets + others)[: len(named)]
    if host.asking and others:
        return ability_questions.ask_new_targets(fight, host, user, known, likely)
    return likely


def _settle(fight: EnnyaFight, host: Host, fighter: Fighter, action: Action) -> None:
    """E21. The fighter keeps their place in the queue, and so may have a turn at once."""
    if action.use is not None:
        own = fighter.own_abilities[action.use.ability]
        targets = _targets(fight, host, fighter, action.use)
        fighter.action = None
        fighter.extra_turn_in = fight.round
        shared.announce(fight, host, fighter, own.known)
        abilities.take_effect(
            fight, host, fighter, own, targets, ranges.reaches_its_cell(fight, fighter, action.use)
        )
        return
    ruling = Choice(verb="done")
    if host.asking:
        likely = action.target or fighter.id
        ruling = timed_action_question.ask_ruling(fight, host, fighter, action.name, likely)
    if not effects.asks_again(ruling):
        fighter.action = None
        if host.listening:
            fight.tell(host, events.ActionDone(fighter=fighter.id, name=action.name))
    effects.apply_ruling(fight, host, fighter, ruling)
