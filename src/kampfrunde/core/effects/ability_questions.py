"""X6: an ability as an option of a question, and the answer as its use."""

from collections.abc import Callable

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.effects import abilities
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.holdings import ROLLED, UNCOUNTED, Known, Use
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.questions import Candidate, Choice, Field, Option, choice, pick

VERB = "use"
Objection = Callable[[Known], Message | None]  # a system's own reason against beginning one


def option(
    fight: LiveFight, user: Combatant, objection: Objection, *, takes_cell: bool = False
) -> Option:
    """Each ability is a candidate: `only_for` its possible targets, of whom it takes `most`."""
    offered = [_candidate(fight, user, known, objection) for known in user.abilities]
    most = max(known.ability.targets for known in user.abilities)
    fields = [pick("ability", offered), _targets_field(fight, user, most)]
    if takes_cell and any(known.ability.radius for known in user.abilities):
        fields.append(Field(name="cell", kind="cell"))
    return Option(verb=VERB, fields=tuple(fields))


def _targets_field(fight: LiveFight, user: Combatant, most: int) -> Field:
    anyone = [*question_builders.targets(fight, user), *question_builders.named([user])]
    return Field(name="targets", kind="picks", candidates=tuple(anyone), maximum=most)


def _candidate(fight: LiveFight, user: Combatant, known: Known, objection: Objection) -> Candidate:
    ability = known.ability
    meant = [each.id for each in fight.combatants if abilities.is_meant_for(user, ability, each)]
    forbidden = (None if known.begun else _shortage(known, fight.round)) or objection(known)
    if not meant:
        forbidden = forbidden or message("reason.no_target_for", name=ability.name)
    return Candidate(
        value=known.key,
        label=ability.name,
        forbidden=forbidden,
        only_for=tuple(meant),
        most=ability.targets,
        note=_price(known),
    )


def _shortage(known: Known, round_number: int) -> Message | None:
    name = known.ability.name
    if known.left == 0:
        return message("reason.no_uses_left", name=name)
    if cost := known.unpaid_cost():
        needed = {"pool": cost.pool.name, "amount": max(1, cost.amount), "left": cost.pool.left}
        return message("reason.pool_too_low", name=name, **needed)
    if known.ready_in > round_number:
        return message("reason.recharging", name=name, round=known.ready_in)
    return None


def _price(known: Known) -> Message | None:
    if known.begun:
        rounds = known.ability.rounds
        return message("price.prepared", prepared=known.prepared, rounds=rounds) if rounds else None
    parts = [
        message(
            "price.rolled" if it.amount == ROLLED else "price.pool",
            pool=it.pool.name,
            amount=it.amount,
        )
        for it in known.costs
    ]
    if known.left != UNCOUNTED:
        parts.append(message("price.uses", left=known.left))
    if known.ability.rounds:
        parts.append(message("price.rounds", rounds=known.ability.rounds))
    return message("price.all", parts=parts) if parts else None


def as_choice(user: Combatant, use: Use) -> Choice:
    return choice(
        VERB,
        ability=user.abilities[use.ability].key,
        targets=tuple(use.targets) or None,
        cell=None if use.cell is None else f"{use.cell[0]},{use.cell[1]}",
    )


def again(fight: LiveFight, user: Combatant, last: Use) -> Choice | None:
    """The same use, on those of its targets who are still there."""
    ability = user.abilities[last.ability].ability
    left = [
        each for each in last.targets if abilities.is_meant_for(user, ability, fight.by_id[each])
    ]
    return as_choice(user, Use(last.ability, left, last.cell)) if left or not last.targets else None


def as_use(fight: LiveFight, user: Combatant, given: Choice) -> Use:
    details = given.details
    known = next(each for each in user.abilities if each.key == details["ability"])
    cell = None
    if "cell" in details:
        if not known.ability.radius or "targets" in details:
            raise IllegalAnswer("error.takes_no_cell", name=known.ability.name)
        column, row = details["cell"].split(",")
        cell = int(column), int(row)
    return Use(known.number, _checked_targets(fight, user, known, given), cell)


def _checked_targets(fight: LiveFight, user: Combatant, known: Known, given: Choice) -> list[str]:
    """The GM's leave opens it to anyone who is there."""
    ability, targets = known.ability, list(given.details.get("targets", ()))
    if len(targets) > ability.targets:
        raise IllegalAnswer("error.too_many_targets", name=ability.name, limit=ability.targets)
    for target in map(fight.by_id.__getitem__, targets):
        if abilities.has_gone(ability, target) or not (
            given.allow or abilities.is_meant_for(user, ability, target)
        ):
            at = ability.record.at
            raise IllegalAnswer(
                "error.not_its_target", ability=ability.name, name=target.name, at=at
            )
    return targets


def ask_new_targets(
    fight: LiveFight, host: Host, user: Combatant, known: Known, by_tactics: list[Combatant]
) -> list[Combatant]:
    """One of those that were named has gone."""
    ability = known.ability
    field = _targets_field(fight, user, ability.targets)
    open_to = [
        it
        for it in field.candidates
        if abilities.is_meant_for(user, ability, fight.by_id[it.value])
    ]
    field = field.model_copy(update={"candidates": tuple(open_to), "required": True})
    likely = choice("redirect", targets=tuple([each.id for each in by_tactics]))
    asked = question_builders.decision(
        user,
        "new_targets",
        "action",
        [Option(verb="redirect", fields=(field,)), Option(verb="lapse")],
        likely if by_tactics else Choice(verb="lapse"),
        ability=ability.name,
    )
    named = host.decide(asked, lambda given: given.details.get("targets", ()))
    return [fight.by_id[each] for each in named]
