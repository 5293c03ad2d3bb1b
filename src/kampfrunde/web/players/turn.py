"""The top of a phone: the player's question, or while they wait, the turn that they prepare."""

from typing import NamedTuple

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.prepared_turn import Part, Rehearsed, may_prepare, rehearse
from kampfrunde.campaign.visibility.questions import cutting_in
from kampfrunde.core.model.questions import Decision, Roll
from kampfrunde.web.battlemap.measuring import metres_to, outlook_lines
from kampfrunde.web.http.rendering import render
from kampfrunde.web.players import preparing, taking_back
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.web.views.decision_buttons import decision_view
from kampfrunde.wording.labels import choice_label, verb_label
from kampfrunde.wording.words import Words


class Turn(NamedTuple):
    """`decision` is what a tap on the map answers, and `knowledge` has the prepared move in it."""

    html: str
    decision: Decision | None
    knowledge: ViewerKnowledge


def turn_view(
    viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, waiting: list[str], words: Words
) -> Turn:
    snapshot, question = knowledge.snapshot, viewers.question(fight, knowledge)
    prepared = preparing.prepared_turn(viewers, fight, knowledge)
    if question and prepared and question.purpose not in prepared.parts:
        prepared = None
    plan = rehearse(prepared, knowledge) if prepared else None
    shown, supposed = (
        (plan.open, plan.knowledge) if plan and not question else (question, knowledge)
    )
    entry = taking_back.last_entry(viewers, fight, knowledge)
    html = render(
        "players/turn.html",
        words,
        question=question,
        over=snapshot.over,
        winner=snapshot.winner,
        waiting=waiting,
        may_prepare=may_prepare(knowledge),
        plan=plan,
        parts=[_label(each, knowledge, words) for each in plan.possible] if plan else [],
        impossible=plan and plan.impossible and _label(plan.impossible, knowledge, words),
        outlook=_outlook(plan, words) if plan and question else "",
        last_entry=entry and taking_back.entry_label(entry, words),
        may_cut_in=cutting_in(question, knowledge),
        on_foot=snapshot.counts_distance(),
        shown=shown,
        names=knowledge.names,
        is_roll=isinstance(shown, Roll),
        choices=isinstance(shown, Decision) and decision_view(supposed, shown, words, True),
    )
    decision = shown if isinstance(shown, Decision) else None
    return Turn(html, decision, plan.knowledge if plan else knowledge)


def _label(part: Part, knowledge: ViewerKnowledge, words: Words) -> str:
    """A move says how far it leads. The map shows where."""
    start = knowledge.figures[knowledge.viewer.character or ""].position
    if start and (end := part.choice.details.get("to")):
        metres = words.say("map.metres", distance=metres_to(knowledge, start, end))
        return f"{verb_label(part.choice.verb, words)}: {metres}"
    return choice_label(part.choice, part.question.options, words)


def _outlook(plan: Rehearsed, words: Words) -> str:
    """Others have declared meanwhile, so the prepared target may be out of reach by now."""
    knowledge, own = plan.knowledge, plan.knowledge.viewer.character or ""
    for part in plan.possible:
        target = knowledge.id_of(part.choice.details.get("target"))
        if target and knowledge.sheets[own].would_use_weapon_in_hand(part.choice.details):
            lines = outlook_lines(knowledge, words, own, [target])
            return lines[target].text if lines else ""
    return ""
