"""A player's own question as they may see it, and their answer as the rules take it.

Only what a system lists `for_players` reaches a phone. A question that says more is left to the
GM, and a detail that is not listed is the GM's to give.
"""

from collections.abc import Iterable

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.core.base.records import Message
from kampfrunde.core.model.questions import (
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
from kampfrunde.core.system.contract import ForPlayers
from kampfrunde.systems import SYSTEMS

_NAMES_A_FIGHTER = "target"


def _permitted(knowledge: ViewerKnowledge) -> ForPlayers:
    return SYSTEMS.find(knowledge.snapshot.system).for_players


def is_for_a_player(question: Question, knowledge: ViewerKnowledge) -> bool:
    figure = knowledge.figures.get(question.fighter or "")
    return figure is not None and figure.player and _may_be_shown(question, _permitted(knowledge))


def _may_be_shown(question: Question, permitted: ForPlayers) -> bool:
    said = set(question.prompt.values)
    if not isinstance(question, Decision):
        return said.issubset(permitted.roll_values)
    values = permitted.decision_values.get(question.purpose)
    return question.topic != "ruling" and values is not None and said.issubset(values)


def own_question(questions: Iterable[Question], knowledge: ViewerKnowledge) -> Question | None:
    own = (each for each in questions if each.fighter == knowledge.viewer.character)
    return next((each for each in own if is_for_a_player(each, knowledge)), None)


def as_seen(question: Question, knowledge: ViewerKnowledge) -> Roll | Decision:
    """With handles for targets, and without what tactics suggest: they know the opponents' life."""
    if isinstance(question, Roll):
        return question
    assert isinstance(question, Decision)
    habit = question.habit and _habit(question.habit, knowledge)
    if habit and _is_in_vain(habit, knowledge):
        habit = None
    last_target = habit.details.get(_NAMES_A_FIGHTER) if habit else None
    options = tuple(_option(option, knowledge, last_target) for option in question.options)
    plain = Choice(verb=next(each.verb for each in options if not each.forbidden))
    return Decision(
        id=question.id,
        fighter=question.fighter,
        purpose=question.purpose,
        prompt=with_shown_names(question.prompt, knowledge),
        topic=question.topic,
        options=options,
        by_tactics=plain,
        habit=habit,
        suggestion=habit or plain,
        against=question.against,
    )


def true_choice(seen: Decision, given: Choice, knowledge: ViewerKnowledge) -> Choice:
    """It is checked against what the player sees, so that a refusal tells nothing more."""
    exact, _ = read_choice(seen.options, Choice(verb=given.verb, details=given.details))
    details = dict(exact.details)
    if _NAMES_A_FIGHTER in details:
        details[_NAMES_A_FIGHTER] = knowledge.id_of(details[_NAMES_A_FIGHTER])
    return Choice(verb=exact.verb, details=details)


def with_shown_names(message: Message, knowledge: ViewerKnowledge) -> Message:
    shown = {
        sheet.name: knowledge.names.get(sheet.id, "?") for sheet in knowledge.snapshot.fighters
    }
    names = {
        key: shown.get(value, value)
        for key, value in message.values.items()
        if key in ("name", "attacker", "target") and isinstance(value, str)
    }
    return Message(key=message.key, values=message.values | names)


def _option(option: Option, knowledge: ViewerKnowledge, last_target: str | None) -> Option:
    details = _permitted(knowledge).details
    fields = (
        _field(each, knowledge, last_target) for each in option.fields if each.name in details
    )
    return Option(verb=option.verb, fields=tuple(fields), forbidden=option.forbidden)


def _field(field: Field, knowledge: ViewerKnowledge, last_target: str | None) -> Field:
    if field.name == _NAMES_A_FIGHTER:
        offered = {each.value for each in field.candidates if not each.forbidden}
        own = knowledge.figures[knowledge.viewer.character or ""]
        figures = [figure for each, figure in knowledge.figures.items() if each in offered]
        figures.sort(key=lambda each: not each.is_enemy_of(own))
        targets = tuple(Candidate(value=each.handle, label=each.name) for each in figures)
        return (
            pick(field.name, targets, last_target)
            if field.required
            else optional_pick(field.name, targets)
        )
    if not any(each.only_for for each in field.candidates):
        return field
    candidates = (_with_handles(each, knowledge) for each in field.candidates)
    in_view = tuple(each for each in candidates if each.only_for != ())
    return field.model_copy(update={"candidates": in_view})


def _with_handles(candidate: Candidate, knowledge: ViewerKnowledge) -> Candidate:
    if candidate.only_for is None:
        return candidate
    handles = (each.handle for key, each in knowledge.figures.items() if key in candidate.only_for)
    return candidate.model_copy(update={"only_for": tuple(handles)})


def _habit(habit: Choice, knowledge: ViewerKnowledge) -> Choice | None:
    permitted = _permitted(knowledge).details
    details = {key: value for key, value in habit.details.items() if key in permitted}
    if _NAMES_A_FIGHTER in details:
        figure = knowledge.figures.get(details[_NAMES_A_FIGHTER])
        if figure is None:
            return None
        details[_NAMES_A_FIGHTER] = figure.handle
    return Choice(verb=habit.verb, details=details)


def _is_in_vain(habit: Choice, knowledge: ViewerKnowledge) -> bool:
    """Whether, for all the player knows, its target is out of reach.

    Where that hangs on secret plans, it counts only if another enemy looks to be in reach.
    """
    rules, own = SYSTEMS.find(knowledge.snapshot.system).map_rules, knowledge.viewer.character or ""
    target = knowledge.id_of(habit.details.get(_NAMES_A_FIGHTER))
    if rules is None or knowledge.snapshot.map is None or target is None:
        return False
    if not knowledge.sheets[own].would_use_weapon_in_hand(habit.details):
        return False
    enemies = [
        key for key, each in knowledge.figures.items() if each.is_enemy_of(knowledge.figures[own])
    ]
    ahead = knowledge.outlooks(own, {target, *enemies})
    reached = [key for key, each in ahead.items() if each.phases_in_reach()]
    return target not in reached and bool(reached or not ahead[target].assumed)
