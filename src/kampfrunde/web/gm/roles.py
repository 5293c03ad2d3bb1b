"""Who acts against whom in the open question, so that the screen can mark both."""

from collections.abc import Iterator

from kampfrunde.campaign.history.steps import Step
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Decision, Question


def roles(question: Question | None, step: Step) -> dict[str, str]:
    """By id, "attacker" for whoever acts, and "defender" for their target if there is one."""
    if question is None or question.fighter is None:
        return {}
    attacker, defender = _pair(question, step)
    return ({defender: "defender"} if defender else {}) | {attacker or question.fighter: "attacker"}


def _pair(question: Question, step: Step) -> tuple[str | None, str | None]:
    if isinstance(question, Decision) and question.against:
        return question.against, question.fighter
    if isinstance(question, Decision) and question.topic == "action":
        details = question.suggestion.details
        targets = details.get("targets") or [details.get("target")]
        return question.fighter, targets[0]
    deed = next((it for it in _latest_events(step) if it.indent() < 2), None)
    if deed and question.purpose == "resist":  # An ability's event names no target.
        return deed.fighter, question.fighter
    if deed and question.fighter in (deed.fighter, deed.target):
        return deed.fighter, deed.target
    return question.fighter, None


def _latest_events(step: Step) -> Iterator[Event]:
    """Back to the start of the action, since the roll for a critical hit is a step of its own."""
    for each in step.backwards():
        yield from reversed(each.events)
        if not each.continues_action():
            return
