"""Who acts against whom in the open question, so that the screen can mark both."""

from collections.abc import Iterator

from kampfrunde.campaign.history.steps import Step
from kampfrunde.core.effects.ability_questions import VERB as USE
from kampfrunde.core.model.effect_events import AbilityUsed
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Choice, Decision, Question


def roles(question: Question | None, step: Step) -> dict[str, str]:
    """By id, "attacker" for whoever acts, and "defender" for each of their targets."""
    if question is None or question.fighter is None:
        return {}
    attacker, *targets = _involved(question, step)
    defenders = dict.fromkeys(filter(None, targets), "defender")
    return defenders | {attacker or question.fighter: "attacker"}


def _involved(question: Question, step: Step) -> tuple[str | None, ...]:
    if isinstance(question, Decision) and question.against:
        return question.against, question.fighter
    if isinstance(question, Decision) and question.topic == "action":
        details = question.suggestion.details
        targets = details.get("targets") or [details.get("target")]
        return question.fighter, targets[0]
    deed = next((it for it in _latest_events(step) if it.indent() < 2), None)
    if deed and question.purpose == "resist":  # An ability's event names no target.
        return deed.fighter, question.fighter
    if deed:
        is_ability = isinstance(deed, AbilityUsed)
        involved = deed.fighter, *(_named_targets(deed, step) if is_ability else [deed.target])
        if question.fighter in involved:
            return involved
    return (question.fighter,)


def _named_targets(use: Event, step: Step) -> list[str]:
    """From the user's last choice of an ability, which may lie rounds back."""
    for each in step.backwards():
        for answer in reversed(each.answers):
            given = answer.value
            if answer.key.fighter != use.fighter or not isinstance(given, Choice):
                continue
            if given.verb == USE or "targets" in given.details:
                return list(given.details.get("targets") or ())
    return []


def _latest_events(step: Step) -> Iterator[Event]:
    """Back to the start of the action, since the roll for a critical hit is a step of its own."""
    for each in step.backwards():
        yield from reversed(each.events)
        if not each.continues_action():
            return
