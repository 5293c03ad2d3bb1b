"""What the buttons of a decision have in common."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge, stem
from kampfrunde.core.model.questions import Candidate, Choice, Decision

_MOST_BUTTONS = 15


@dataclass
class Button:
    label: str
    command: dict[str, Any]
    odds: str = ""
    odds_follow: bool = False
    outlook: str = ""
    note: str = ""  # such as what it costs
    form_detail: str = ""  # If set, it sends the open form, with its verb as this detail.


def answer_command(decision: Decision, choice: Choice) -> dict[str, Any]:
    command = {"do": "answer", "question": decision.id, "verb": choice.verb}
    return command | {"details": choice.details} | ({"allow": True} if choice.allow else {})


def thinned(candidates: list[Candidate], knowledge: ViewerKnowledge) -> list[Candidate]:
    """If there are too many, the wounded and the first few of each kind are kept."""
    so_far, ranks = Counter[str](), {}
    for each in candidates:
        figure = knowledge.figure_of(each.value)
        kind = stem(figure.name) if figure else ""
        so_far[kind] += 1
        is_wounded = figure is not None and figure.state == "hurt"
        ranks[each.value] = min(so_far[kind], 2) if is_wounded else so_far[kind]
    chosen = set(sorted(ranks, key=ranks.__getitem__)[:_MOST_BUTTONS])
    return [each for each in candidates if each.value in chosen]
