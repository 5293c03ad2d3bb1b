"""E2 to E4, E21: the question of what a fighter does, and its answer as an order."""

from functools import partial

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.effects import ability_questions
from kampfrunde.core.effects.abilities import likely_targets
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.holdings import Known
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.questions import (
    Candidate,
    Choice,
    Decision,
    Field,
    Option,
    choice,
    optional_pick,
    pick,
)
from kampfrunde.ennya.dialogue import candidates, distance_questions
from kampfrunde.ennya.live.abilities import Action
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Weapon
from kampfrunde.ennya.live.orders import Order, OrderKind
from kampfrunde.ennya.rules import abilities, actions


def ask_order(fight: EnnyaFight, host: Host, fighter: Fighter, by_tactics: Order) -> Order:
    order = by_tactics
    if not host.takes_tactics(fighter, "turn", _as_choice(fighter, by_tactics)):
        turn = _turn(fight, fighter, by_tactics)
        order = host.decide(turn, lambda given: _as_order(fight, fighter, given))
    if order.target is not None:
        fighter.last_target = order.target.id
        fighter.last_aim = order.aim.key if order.aim else None
        fighter.last_use = None
    elif order.use is not None and fighter.abilities[order.use.ability].ability.at_enemies:
        fighter.last_use = order.use
    return order


def _turn(fight: EnnyaFight, fighter: Fighter, by_tactics: Order) -> Decision:
    last_attack = None
    if fighter.last_target and fighter.sees_as_enemy(fight.fighter(fighter.last_target)):
        last_attack = choice("attack", target=fighter.last_target, aim=fighter.last_aim)
    suggested = _as_choice(fighter, by_tactics)
    plain = question_builders.plain_attack(fight, fighter, suggested)
    likely = last_attack or plain or suggested
    options = _turn_options(fight, fighter, likely.details.get("target"))
    # S3: if only tactics brought it up, it would tell a player what they know.
    if fight.ground is not None or by_tactics.kind is OrderKind.WATCH:
        options.append(Option(verb="watch"))
    weapon = fighter.weapon.name if fighter.armed else None
    last_use = fighter.last_use and ability_questions.again(fight, fighter, fighter.last_use)
    habit = last_use if last_use and question_builders.is_legal(options, last_use) else last_attack
    return question_builders.decision(
        fighter, "turn", "action", options, suggested, habit, plain=plain, weapon=weapon
    )


def _turn_options(fight: EnnyaFight, fighter: Fighter, likely_target: str | None) -> list[Option]:
    targets = question_builders.targets(fight, fighter)
    bodies = [fight.fighter(target.value) for target in targets]
    bodies.sort(key=lambda each: each.is_under_fog())  # Or the parts' order would tell of them.
    parts = candidates.parts([each for each in bodies if not each.hidden])
    board, not_ready = fight.ground, _why_no_attack(fight, fighter)
    if board is not None:
        targets = [distance_questions.with_reach(fight, board, fighter, each) for each in targets]
    attack = Option(
        verb="attack",
        fields=(pick("target", targets, likely_target), optional_pick("aim", parts)),
        # S3: on a map it may be ordered before the weapon is ready.
        forbidden=None if board is not None and fighter.armed else not_ready,
        allowable=fighter.armed,
    )
    until = Field(
        name="until", kind="number", minimum=fight.round + 1, maximum=fight.round + limits.ROUNDS
    )
    timed = (
        Field(name="name", kind="text", required=True),
        Field(name="rounds", kind="number", required=True, minimum=1, maximum=limits.ROUNDS),
        optional_pick("target", question_builders.present(fight)),
    )
    why_stay = "reason.cannot_move" if fighter.cannot_move else "reason.cannot_stand"
    cannot_flee = None if actions.can_flee(fight, fighter) else message(why_stay, name=fighter.name)
    objection = partial(_why_not_begin, fight, fighter)
    options = [
        attack,
        *(
            [ability_questions.option(fight, fighter, objection, takes_cell=board is not None)]
            if fighter.abilities
            else []
        ),
        *([] if board is None else distance_questions.options(fight, fighter, attack, not_ready)),
        Option(verb="hold", fields=(until,)),
        Option(verb="draw", fields=(pick("weapon", _drawable(fighter)),)),
        Option(verb="action", fields=timed),
        Option(verb="flee", forbidden=cannot_flee),
        Option(verb="yield"),
    ]
    is_early = fighter.armed and fighter.ready_in > fight.round
    may_pass = fighter.called_in or is_early or fighter.walk is not None
    return [*options, Option(verb="carry_on")] if may_pass else options


def _why_not_begin(fight: EnnyaFight, fighter: Fighter, known: Known) -> Message | None:
    own = fighter.own_abilities[known.number]
    if own.needs is not None and abilities.lacks_part(own):
        return message("reason.part_unusable", name=own.ability.name, part=own.needs.name)
    if fighter.paused_until > fight.round:
        return message("reason.recharging", name=own.ability.name, round=fighter.paused_until)
    in_range = abilities.range_test(fight, fighter, own)
    if (
        in_range
        and not own.ability.radius
        and not likely_targets(fight, fighter, own.ability, in_range)
    ):
        return message("reason.nobody_in_range", name=own.ability.name)
    if own.ability.rounds and fighter.walked_in == fight.round:
        return message("reason.has_walked")
    return _why_no_attack(fight, fighter) if own.swing else None


def _why_no_attack(fight: EnnyaFight, fighter: Fighter) -> Message | None:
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
            value=str(weapon.number + 1), label=weapon.name, forbidden=_why_no_draw(fighter, weapon)
        )
        for weapon in weapons
    ]


def _why_no_draw(fighter: Fighter, weapon: Weapon) -> Message | None:
    if fighter.could_wield(weapon):
        return None
    cause = (
        "destroyed" if weapon.ha == 0 else "no_ammunition" if weapon.ammunition == 0 else "no_limb"
    )
    return message(f"reason.{cause}", weapon=weapon.name)


def _as_choice(fighter: Fighter, order: Order) -> Choice:
    if order.use is not None:
        return ability_questions.as_choice(fighter, order.use)
    return choice(
        order.kind.value,
        target=order.target.id if order.target else None,
        aim=order.aim.key if order.aim else None,
        weapon=str(order.weapon.number + 1) if order.weapon else None,
        until=None if order.until == NEVER else order.until,
    )


def _as_order(fight: EnnyaFight, fighter: Fighter, given: Choice) -> Order:
    details, kind = given.details, OrderKind(given.verb)
    if kind is OrderKind.WALK and fight.ground is not None:
        return Order(kind, walk=distance_questions.walk_to(fight.ground, given))
    if kind is OrderKind.ATTACK or kind is OrderKind.STRIKE:
        target = fight.fighter(details["target"])
        kind = OrderKind.STRIKE if given.allow else kind
        return Order(kind, target=target, aim=candidates.chosen_part(target, details.get("aim")))
    if kind is OrderKind.USE:
        return Order(kind, use=ability_questions.as_use(fight, fighter, given))
    if kind is OrderKind.DRAW:
        return Order(kind, weapon=fighter.weapons[int(details["weapon"]) - 1])
    if kind is OrderKind.HOLD:
        return Order(kind, until=details.get("until", NEVER))
    if kind is OrderKind.ACTION:
        if not 0 < len(details["name"]) <= limits.NAME_CHARACTERS:
            raise IllegalAnswer("error.action_name", limit=limits.NAME_CHARACTERS)
        done_in = fight.round + details["rounds"]
        return Order(kind, action=Action(details["name"], done_in, details.get("target"), None))
    return Order(kind)
