"""A player's own question as they may see it, and their answer as the rules take it.

Only what a system lists `for_players` reaches a phone. A question that says more is left to the
GM, and a detail that is not listed is the GM's to give.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.secret_conditions import without_shares
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.records import Label, Message, updated
from kampfrunde.core.effects.ability_questions import VERB as USE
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
_NAMES_FIGHTERS = "targets"
_LEADS_TO = "to"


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


def cutting_in(question: Roll | Decision | None, knowledge: ViewerKnowledge) -> Choice | None:
    """X6: the override that gives the viewer's character a turn, while they wait or defend."""
    own, verb = knowledge.sheets[knowledge.viewer.character or ""], _permitted(knowledge).cut_in
    is_free = question is None or (isinstance(question, Decision) and question.topic == "defence")
    if verb and is_free and own.can_cut_in(knowledge.snapshot) and not knowledge.snapshot.over:
        return Choice(verb=verb, details={"fighter": own.id})
    return None


def as_seen(
    question: Question, knowledge: ViewerKnowledge, suggesting: bool = True
) -> Roll | Decision:
    """With handles for targets, and without what tactics suggest: they know the opponents' life.

    Finding the likely attack is most of the work, and of no use if the answer is there already.
    """
    values = without_shares(question.prompt.values, question.secret_shares)
    prompt = Message(key=question.prompt.key, values=values)
    if isinstance(question, Roll):
        return updated(question, {"prompt": prompt, "secret_shares": ()})
    assert isinstance(question, Decision)
    habit = _habit(question.habit, knowledge) if suggesting and question.habit else None
    if suggesting and (not habit or _is_in_vain(habit, knowledge)):
        habit = _plain_attack(question, knowledge)
    last_target = habit.details.get(_NAMES_A_FIGHTER) if habit else None
    theirs = (each for each in question.options if each.verb not in _permitted(knowledge).gm_verbs)
    options = tuple(_option(option, knowledge, last_target) for option in theirs)
    plain = Choice(verb=next(each.verb for each in options if not each.forbidden))
    return Decision(
        id=question.id,
        fighter=question.fighter,
        purpose=question.purpose,
        prompt=with_shown_names(prompt, knowledge),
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
    if _NAMES_FIGHTERS in details:
        details[_NAMES_FIGHTERS] = tuple(map(knowledge.id_of, details[_NAMES_FIGHTERS]))
    if _LEADS_TO in details and "path" not in details:
        details = _along_the_seen_way(seen, details, knowledge)
    if _leaves_targets_open(exact, knowledge):
        raise IllegalAnswer("error.detail_missing", verb=exact.verb, name=_NAMES_FIGHTERS)
    return Choice(verb=exact.verb, details=details)


def _moves_by_sight(knowledge: ViewerKnowledge, speed: int | None) -> Sequence[Candidate] | None:
    """With fog taken for open ground, since the true ways would tell of its walls and figures."""
    snapshot, own = knowledge.snapshot, knowledge.viewer.character or ""
    rules = SYSTEMS.find(snapshot.system).map_rules
    if not (snapshot.map and snapshot.map.fog and rules and (moves := rules.moves)):
        return None

    def find() -> Sequence[Candidate]:
        sheets = tuple(
            each if each.id in knowledge.figures else updated(each, {"hidden": True})
            for each in snapshot.fighters
        )
        return moves(updated(snapshot, {"fighters": sheets}), own, speed)

    return knowledge.alike(("moves", own, speed), find)


def _along_the_seen_way(
    seen: Decision, details: dict[str, Any], knowledge: ViewerKnowledge
) -> dict[str, Any]:
    moves = _moves_by_sight(knowledge, details.get("speed"))
    if moves is None:
        return details
    way = next((each.label for each in moves if each.value == details[_LEADS_TO]), None)
    if not isinstance(way, Message):
        position = tuple(map(int, details[_LEADS_TO].split(",")))
        speeds = {key: seen.prompt.values[key] for key in ("low", "high")}
        raise IllegalAnswer("reason.cannot_reach", position=position, **speeds)
    path = {"path": " ".join(way.values["path"])} if way.values["path"] else {}
    rest = {key: value for key, value in details.items() if key != _LEADS_TO}
    return rest | {"speed": way.values["speed"]} | path


def _leaves_targets_open(choice: Choice, knowledge: ViewerKnowledge) -> bool:
    """Tactics would then choose them, and so tell who has the least life."""
    if choice.verb != USE or choice.details.keys() & {_NAMES_FIGHTERS, "cell"}:
        return False
    known = knowledge.sheets[knowledge.viewer.character or ""].abilities
    name = choice.details["ability"]
    return all(each.definition.at != "self" for each in known if each.name.de == name)


def with_shown_names(message: Message, knowledge: ViewerKnowledge) -> Message:
    shown = {
        sheet.name: knowledge.names.get(sheet.id, "?")
        for sheet in knowledge.snapshot.fighters
        if sheet.has_arrived()
    }
    names = {
        key: shown.get(value, value)
        for key, value in message.values.items()
        if key in ("name", "attacker", "target") and isinstance(value, str)
    }
    return Message(key=message.key, values=message.values | names)


def _option(option: Option, knowledge: ViewerKnowledge, last_target: str | None) -> Option:
    details = _permitted(knowledge).details
    takes_cell = option.verb == USE and any(each.kind == "cell" for each in option.fields)
    character = knowledge.viewer.character or ""
    for_a_cell = knowledge.sheets[character].area_abilities() if takes_cell else []
    fields = (
        _field(it, knowledge, last_target, for_a_cell) for it in option.fields if it.name in details
    )
    return Option(verb=option.verb, fields=tuple(fields), forbidden=option.forbidden)


def _field(
    field: Field, knowledge: ViewerKnowledge, last_target: str | None, for_a_cell: list[Label]
) -> Field:
    """The abilities `for_a_cell` need no target in view."""
    if field.name in (_NAMES_A_FIGHTER, _NAMES_FIGHTERS):
        offered = {each.value for each in field.candidates if not each.forbidden}
        own = knowledge.figures[knowledge.viewer.character or ""]
        figures = [figure for each, figure in knowledge.figures.items() if each in offered]
        figures.sort(key=lambda each: not each.is_enemy_of(own))
        targets = tuple(Candidate(value=each.handle, label=each.name) for each in figures)
        if field.name == _NAMES_FIGHTERS:
            return updated(field, {"candidates": targets})
        return (
            pick(field.name, targets, last_target)
            if field.required
            else optional_pick(field.name, targets)
        )
    if field.name == _LEADS_TO and (moves := _moves_by_sight(knowledge, None)) is not None:
        return updated(field, {"candidates": tuple(moves)})
    if not any(each.only_for for each in field.candidates):
        return field
    candidates = (_with_handles(each, knowledge) for each in field.candidates)
    # Barred ones go too, since "nobody is in range" would tell of those under the fog.
    in_view = tuple(it for it in candidates if it.only_for != () or it.label in for_a_cell)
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
    in_view = filter(None, map(knowledge.figures.get, details.pop(_NAMES_FIGHTERS, ())))
    if handles := tuple(each.handle for each in in_view):
        details[_NAMES_FIGHTERS] = handles
    seen = Choice(verb=habit.verb, details=details)
    return None if _leaves_targets_open(seen, knowledge) else seen


def _plain_attack(question: Decision, knowledge: ViewerKnowledge) -> Choice | None:
    """On the nearest enemy in view. Without a map, each character is given another."""
    verb = SYSTEMS.find(knowledge.snapshot.system).shortcuts.attack_verb
    if not any(each.verb == verb and not each.forbidden for each in question.options):
        return None
    own, figures = knowledge.figures[knowledge.viewer.character or ""], knowledge.figures.values()
    enemies = [each for each in figures if each.is_enemy_of(own) and not each.hidden]
    if not enemies:
        return None
    target = enemies[[each for each in figures if each.player].index(own) % len(enemies)]
    if (battle_map := knowledge.snapshot.map) and (at := own.position):
        grid = battle_map.cells()
        target = min(
            enemies, key=lambda it: grid.distance(grid.cell(*at), grid.cell(*it.position or at))
        )
    attack = Choice(verb=verb, details={_NAMES_A_FIGHTER: target.handle})
    return None if _is_in_vain(attack, knowledge) else attack


def _is_in_vain(habit: Choice, knowledge: ViewerKnowledge) -> bool:
    """Whether, for all the player knows, its target is out of reach.

    Where that hangs on secret plans, it counts only if another enemy looks to be in reach.
    """
    rules, own = knowledge.map_rules(), knowledge.viewer.character or ""
    target = knowledge.id_of(habit.details.get(_NAMES_A_FIGHTER))
    if rules is None or target is None:
        return False
    if not knowledge.sheets[own].would_use_weapon_in_hand(habit.details):
        return False
    if not rules.has_phases:
        return not knowledge.outlooks(own, [target])[target].is_reached()
    enemies = [
        key for key, each in knowledge.figures.items() if each.is_enemy_of(knowledge.figures[own])
    ]
    ahead = knowledge.outlooks(own, {target, *enemies})
    reached = [key for key, each in ahead.items() if each.phases_in_reach()]
    return target not in reached and bool(reached or not ahead[target].assumed)
