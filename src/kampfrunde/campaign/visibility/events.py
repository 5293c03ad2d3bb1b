"""The log as a player or the shared screen may read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kampfrunde.campaign.history.steps import Step
from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.secret_conditions import without_shares
from kampfrunde.campaign.visibility.under_fog import exposed_after
from kampfrunde.core.model.events import Event, Knowledge

_ROLES = ("fighter", "target")


@dataclass(frozen=True)
class SeenEvent:
    """`values` has the permitted fields, with shown names for the ids. `whole` if that is all."""

    kind: str
    round: int
    step: int  # for grouping only: its number would tell of what is not seen
    indent: int
    values: dict[str, Any]
    whole: bool


def seen_events(last: Step, knowledge: ViewerKnowledge) -> Iterator[SeenEvent]:
    """The latest first. Rolling openly from now on does not show what was rolled before."""
    # Viewers who share the knowledge see an event alike, unless it tells of their own sheet.
    known: dict[tuple[int, bool], SeenEvent | None] = knowledge.alike(("events", last), dict)
    character = knowledge.viewer.character
    for step in last.backwards():
        for event in reversed(step.told()):
            key = id(event), event.fighter == character and "sheet" in event.DETAILS
            if key not in known:
                known[key] = as_seen(event, knowledge, step)
            if seen := known[key]:
                yield seen


def shown_round(last: Step, knowledge: ViewerKnowledge, anyone_is_asked: bool) -> int:
    """While no player is asked, the true round would give away when an opponent acts."""
    if anyone_is_asked or knowledge.snapshot.over:
        return knowledge.snapshot.round
    return next((each.round for each in seen_events(last, knowledge)), 0)


def as_seen(event: Event, knowledge: ViewerKnowledge, step: Step) -> SeenEvent | None:
    open_rolls = step.start.open_rolls

    def knows(what: Knowledge) -> bool:
        whose = event.other_roller() if what == "other_rolls" else event.fighter
        if what == "open_rolls" or whose is None:
            return open_rolls
        match what:
            case "plans":
                return knowledge.knows_plans(whose)
            case "wounds":
                return knowledge.knows_wounds(whose)
            case "sheet":
                return knowledge.knows_sheet(whose)
        return open_rolls or knowledge.sheets[whose].player

    if event.concealed or not event.is_told(knows):
        return None
    if event.fogged and not (knowledge.viewer.gm or exposed_after(step).issuperset(event.fogged)):
        return None
    guarded = {name for names in event.DETAILS.values() for name in names}
    permitted = {*(event.OUTCOME or ()), *(role for role in _ROLES if role not in guarded)}
    for what, names in event.DETAILS.items():
        permitted.update(names if knows(what) else ())
    values = without_shares({name: getattr(event, name) for name in permitted}, event.secret_shares)
    for role in _ROLES:
        if (fighter := values.get(role)) is None:
            continue
        out_of_sight = fighter in event.unseen and not knowledge.sees_while_hidden(fighter)
        if out_of_sight or fighter not in knowledge.names:
            return None
        values[role] = knowledge.names[fighter]
    return SeenEvent(
        event.kind, event.round, step.number, event.indent(), values, guarded <= permitted
    )
