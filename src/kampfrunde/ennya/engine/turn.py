"""One fighter's turn: choosing an order and carrying it out, or settling a timed action."""

from kampfrunde.core.dice.notation import parse_dice
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.events import Noted
from kampfrunde.core.model.questions import Choice
from kampfrunde.ennya.dialogue import candidates, timed_action_question, turn_question
from kampfrunde.ennya.engine.attack import attack
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.orders import Order, OrderKind
from kampfrunde.ennya.model import events
from kampfrunde.ennya.model.sheets import TimedAction
from kampfrunde.ennya.rules import actions, dying, turn_order, wounds
from kampfrunde.ennya.tactics import fixed


def take_turn(fight: EnnyaFight, host: Host) -> None:
    fighter = fight.queue[fight.turn]
    if turn_order.due_in(fighter) > fight.round:
        # E4: knocked out, or the weapon spent on a parry, before the turn came.
        fight.turn += 1
        return
    if fighter.action is not None and fighter.action.done_in <= fight.round:
        fight.last_deed_in = fight.round
        _settle(fight, host, fighter, fighter.action)
        return
    order = fixed.choose_order(fight, fighter)
    if host.asking:
        order = turn_question.ask_order(fight, host, fighter, order)
    fight.turn += 1
    fighter.called_in = 0
    if order.kind is not OrderKind.CARRY_ON:
        _carry_out(fight, host, fighter, order)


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
    elif order.weapon is not None:
        actions.draw(fight, host, fighter, order.weapon)
    elif order.action is not None:
        actions.begin_timed(fight, host, fighter, order.action)
    elif order.kind is OrderKind.YIELD:
        actions.surrender(fight, host, fighter)
    else:
        actions.flee(fight, host, fighter)


def _settle(fight: EnnyaFight, host: Host, fighter: Fighter, action: TimedAction) -> None:
    """E21. After an opposed roll, or an effect marked `more`, the GM is asked again."""
    ruling = Choice(verb="done")
    if host.asking:
        ruling = timed_action_question.ask_ruling(fight, host, fighter, action)
    if ruling.verb != "oppose" and not ruling.details.get("more"):
        fighter.action = None
        if host.listening:
            fight.tell(host, events.ActionDone(fighter=fighter.id, name=action.name))
    _apply_ruling(fight, host, fighter, ruling)


def _apply_ruling(fight: EnnyaFight, host: Host, fighter: Fighter, ruling: Choice) -> None:
    details = ruling.details
    if ruling.verb == "done":
        if note := details.get("note"):
            fight.tell(host, Noted(note=note))
        return
    target = fight.fighter(details["target"])
    part = candidates.chosen_part(target, details.get("part"))
    if ruling.verb == "oppose":
        own = fighter.skill_or_level(details["level"])
        actions.oppose(fight, host, fighter, own, target, target.skill_or_level(details["against"]))
    elif ruling.verb == "damage":
        dice = parse_dice(details["amount"])
        target.notice_attack()
        wounds.hit(fight, host, fighter, target, part, dice, armour_counts=details["armour"])
    elif ruling.verb == "heal":
        dying.heal(fight, host, fighter, target, parse_dice(details["amount"]), part)
        wounds.update_condition(fight, host, target)
    elif ruling.verb == "first_aid":
        dying.give_first_aid(fight, host, target)
    else:
        fight.add_modifier(host, target, question_builders.read_modifier(fight, details))
