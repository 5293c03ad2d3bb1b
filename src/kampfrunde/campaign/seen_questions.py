"""A player's own question as they may see it, and their answer as the rules take it.

Only what a system lists `for_players` reaches a phone. A question that says more is left to the
GM, and a detail that is not listed is the GM's to give.
"""

from collections.abc import Iterable

from kampfrunde.campaign.sight import Sight
from kampfrunde.core.questions import (
    Candidate,
    Choice,
    Decision,
    Field,
    Option,
    Question,
    Roll,
    optional_pick,
    pick,
    read_choice,
)
from kampfrunde.core.records import Message
from kampfrunde.core.system import ForPlayers
from kampfrunde.systems import SYSTEMS

_NAMES_A_FIGHTER = "target"


def _permitted(sight: Sight) -> ForPlayers:
    return SYSTEMS.find(sight.state.system).for_players


def is_for_a_player(question: Question, sight: Sight) -> bool:
    figure = sight.figures.get(question.fighter or "")
    return figure is not None and figure.player and _may_be_shown(question, _permitted(sight))


def _may_be_shown(question: Question, permitted: ForPlayers) -> bool:
    said = set(question.prompt.values)
    if not isinstance(question, Decision):
        return said.issubset(permitted.roll_values)
    values = permitted.decision_values.get(question.purpose)
    return question.topic != "ruling" and values is not None and said.issubset(values)


def own_question(questions: Iterable[Question], sight: Sight) -> Question | None:
    own = (each for each in questions if each.fighter == sight.viewer.character)
    return next((each for each in own if is_for_a_player(each, sight)), None)


def as_seen(question: Question, sight: Sight) -> Roll | Decision:
    """With handles for targets, and without what tactics suggest: they know the opponents' life."""
    if isinstance(question, Roll):
        return question
    assert isinstance(question, Decision)
    habit = question.habit and _habit(question.habit, sight)
    if habit and _is_in_vain(habit, sight):
        habit = None
    last_target = habit.details.get(_NAMES_A_FIGHTER) if habit else None
    options = tuple(_option(option, sight, last_target) for option in question.options)
    plain = Choice(verb=next(each.verb for each in options if not each.forbidden))
    return Decision(
        id=question.id,
        fighter=question.fighter,
        purpose=question.purpose,
        prompt=with_shown_names(question.prompt, sight),
        topic=question.topic,
        options=options,
        standing=plain,
        habit=habit,
        suggestion=habit or plain,
        against=question.against,
    )


def true_choice(seen: Decision, given: Choice, sight: Sight) -> Choice:
    """It is checked against what the player sees, so that a refusal tells nothing more."""
    exact, _ = read_choice(seen.options, Choice(verb=given.verb, details=given.details))
    details = dict(exact.details)
    if _NAMES_A_FIGHTER in details:
        details[_NAMES_A_FIGHTER] = sight.id_of(details[_NAMES_A_FIGHTER])
    return Choice(verb=exact.verb, details=details)


def with_shown_names(message: Message, sight: Sight) -> Message:
    shown = {sheet.name: sight.names.get(sheet.id, "?") for sheet in sight.state.fighters}
    names = {
        key: shown.get(value, value)
        for key, value in message.values.items()
        if key in ("name", "attacker", "target") and isinstance(value, str)
    }
    return Message(key=message.key, values=message.values | names)


def _option(option: Option, sight: Sight, last_target: str | None) -> Option:
    details = _permitted(sight).details
    fields = (_field(each, sight, last_target) for each in option.fields if each.name in details)
    return Option(verb=option.verb, fields=tuple(fields), forbidden=option.forbidden)


def _field(field: Field, sight: Sight, last_target: str | None) -> Field:
    if field.name == _NAMES_A_FIGHTER:
        offered = {each.value for each in field.candidates if not each.forbidden}
        own = sight.figures[sight.viewer.character or ""]
        figures = [figure for each, figure in sight.figures.items() if each in offered]
        figures.sort(key=lambda each: not each.is_enemy_of(own))
        targets = tuple(Candidate(value=each.handle, label=each.name) for each in figures)
        return (
            pick(field.name, targets, last_target)
            if field.required
            else optional_pick(field.name, targets)
        )
    if not any(each.only_for for each in field.candidates):
        return field
    candidates = (_with_handles(each, sight) for each in field.candidates)
    in_view = tuple(each for each in candidates if each.only_for != ())
    return field.model_copy(update={"candidates": in_view})


def _with_handles(candidate: Candidate, sight: Sight) -> Candidate:
    if candidate.only_for is None:
        return candidate
    handles = (each.handle for key, each in sight.figures.items() if key in candidate.only_for)
    return candidate.model_copy(update={"only_for": tuple(handles)})


def _habit(habit: Choice, sight: Sight) -> Choice | None:
    permitted = _permitted(sight).details
    details = {key: value for key, value in habit.details.items() if key in permitted}
    if _NAMES_A_FIGHTER in details:
        figure = sight.figures.get(details[_NAMES_A_FIGHTER])
        if figure is None:
            return None
        details[_NAMES_A_FIGHTER] = figure.handle
    return Choice(verb=habit.verb, details=details)


def _is_in_vain(habit: Choice, sight: Sight) -> bool:
    """Whether, for all the player knows, its target is out of reach.

    Where that hangs on secret plans, it counts only if another enemy looks to be in reach.
    """
    rules, own = SYSTEMS.find(sight.state.system).map_rules, sight.viewer.character or ""
    target = sight.id_of(habit.details.get(_NAMES_A_FIGHTER))
    if rules is None or sight.state.map is None or target is None:
        return False
    if not sight.sheets[own].would_use_weapon_in_hand(habit.details):
        return False
    enemies = [key for key, each in sight.figures.items() if each.is_enemy_of(sight.figures[own])]
    ahead = sight.outlooks(own, {target, *enemies})
    reached = [key for key, each in ahead.items() if each.phases_in_reach()]
    return target not in reached and bool(reached or not ahead[target].assumed)
