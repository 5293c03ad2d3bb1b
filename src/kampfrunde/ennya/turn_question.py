"""E2 to E4, E21: the question of what a fighter does, and its answer as an order."""

from typing import TYPE_CHECKING

from kampfrunde.core import limits, offers
from kampfrunde.core.combatant import NEVER
from kampfrunde.core.errors import IllegalAnswer
from kampfrunde.core.host import Host
from kampfrunde.core.questions import (
    Candidate,
    Choice,
    Decision,
    Field,
    Option,
    choice,
    optional_pick,
    pick,
)
from kampfrunde.core.records import Message, message
from kampfrunde.ennya import clock, orders, picks
from kampfrunde.ennya.fighter import Fighter
from kampfrunde.ennya.gear import Weapon
from kampfrunde.ennya.orders import Deed, Order
from kampfrunde.ennya.sheets import TimedAction

if TYPE_CHECKING:
    from kampfrunde.ennya.fight import Fight


def ask_order(fight: "Fight", host: Host, fighter: Fighter, standing: Order) -> Order:
    if host.asks_for_actions(fighter):
        turn = _turn(fight, fighter, standing)
    else:
        turn = offers.foregone(fighter, "turn", _as_choice(standing))
    order = host.decide(turn, lambda given: _as_order(fight, fighter, given))
    if order.target is not None:
        fighter.last_target = order.target.id
        fighter.last_aim = order.aim.key if order.aim else None
    return order


def _turn(fight: "Fight", fighter: Fighter, standing: Order) -> Decision:
    habit = None
    if fighter.last_target and fighter.sees_as_enemy(fight.fighter(fighter.last_target)):
        habit = choice("attack", target=fighter.last_target, aim=fighter.last_aim)
    likely_target = habit.details["target"] if habit else standing.target and standing.target.id
    options = _turn_options(fight, fighter, likely_target)
    if standing.deed is Deed.WATCH:
        options.append(Option(verb="watch"))
    weapon = fighter.weapon.name if fighter.armed else None
    return offers.decision(
        fighter, "turn", "action", options, _as_choice(standing), habit, weapon=weapon
    )


def _turn_options(fight: "Fight", fighter: Fighter, likely_target: str | None) -> list[Option]:
    targets = offers.targets(fight, fighter)
    bodies = [fight.fighter(target.value) for target in targets]
    parts = picks.parts([each for each in bodies if not each.hidden])
    attack = Option(
        verb="attack",
        fields=(pick("target", targets, likely_target), optional_pick("aim", parts)),
        forbidden=_bar_to_attack(fight, fighter),
        allowable=fighter.armed,
    )
    until = Field(
        name="until", kind="number", minimum=fight.round + 1, maximum=fight.round + limits.ROUNDS
    )
    timed = (
        Field(name="name", kind="text", required=True),
        Field(name="rounds", kind="number", required=True, minimum=1, maximum=limits.ROUNDS),
        optional_pick("target", offers.present(fight)),
    )
    cannot_flee = None if clock.can_flee(fight, fighter) else message("reason.cannot_stand")
    options = [
        attack,
        Option(verb="hold", fields=(until,)),
        Option(verb="draw", fields=(pick("weapon", _drawable(fighter)),)),
        Option(verb="action", fields=timed),
        Option(verb="flee", forbidden=cannot_flee),
        Option(verb="yield"),
    ]
    return [*options, Option(verb="carry_on")] if fighter.called_in else options


def _bar_to_attack(fight: "Fight", fighter: Fighter) -> Message | None:
    if not fighter.armed:
        return message("reason.no_weapon")
    ready_in = max(fighter.ready_in, fighter.paused_until)
    if ready_in > fight.round:
        return message("reason.not_ready", weapon=fighter.weapon.name, round=ready_in)
    return None


def _drawable(fighter: Fighter) -> list[Candidate]:
    weapons = [each for each in fighter.weapons if each is not fighter.weapon or not fighter.armed]
    return [
        Candidate(
            value=str(weapon.number + 1), label=weapon.name, forbidden=_unfit(fighter, weapon)
        )
        for weapon in weapons
    ]


def _unfit(fighter: Fighter, weapon: Weapon) -> Message | None:
    if fighter.could_wield(weapon):
        return None
    cause = (
        "destroyed" if weapon.ha == 0 else "no_ammunition" if weapon.ammunition == 0 else "no_limb"
    )
    return message(f"reason.{cause}", weapon=weapon.name)


def _as_choice(order: Order) -> Choice:
    return choice(
        order.deed.value,
        target=order.target.id if order.target else None,
        aim=order.aim.key if order.aim else None,
        weapon=str(order.weapon.number + 1) if order.weapon else None,
        until=None if order.until == NEVER else order.until,
    )


def _as_order(fight: "Fight", fighter: Fighter, given: Choice) -> Order:
    details, deed = given.details, Deed(given.verb)
    if deed is Deed.ATTACK:
        target = fight.fighter(details["target"])
        return orders.attack_on(target, picks.chosen_part(target, details.get("aim")))
    if deed is Deed.DRAW:
        return orders.drawing(fighter.weapons[int(details["weapon"]) - 1])
    if deed is Deed.HOLD:
        return orders.holding(details.get("until", NEVER))
    order = Order(deed)
    if deed is Deed.ACTION:
        if not 0 < len(details["name"]) <= limits.NAME_CHARACTERS:
            raise IllegalAnswer("error.action_name", limit=limits.NAME_CHARACTERS)
        done_in = fight.round + details["rounds"]
        order.action = TimedAction(
            name=details["name"], done_in=done_in, target=details.get("target")
        )
    return order
