"""What the buttons of a decision have in common."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.core.base.names import stem
from kampfrunde.core.model.questions import Candidate, Choice, Decision
from kampfrunde.web.battlemap.measuring import metres_between
from kampfrunde.wording.words import Words

_MOST_BUTTONS = 12


@dataclass
class Button:
    label: str
    command: dict[str, Any]
    odds: str = ""
    odds_follow: bool = False
    outlook: str = ""
    note: str = ""  # such as what it costs
    form_detail: str = ""  # If set, it sends the open form, with its verb as this detail.
    life: tuple[int, int] | None = None  # a hurt target's, now and at most; for the GM alone
    rank: int = 0  # among the targets of its row; where room is short, the first stay


def answer_command(decision: Decision, choice: Choice) -> dict[str, Any]:
    command = {"do": "answer", "question": decision.id, "verb": choice.verb}
    return command | {"details": choice.details} | ({"allow": True} if choice.allow else {})


def life_of(target: str | None, knowledge: ViewerKnowledge) -> tuple[int, int] | None:
    sheet = knowledge.sheets.get(target or "") if knowledge.viewer.gm else None
    return (sheet.life, sheet.max_life) if sheet and sheet.life < sheet.max_life else None


def state_of(target: str | None, knowledge: ViewerKnowledge, words: Words) -> str:
    """What a player has in place of the target's life."""
    fighter = None if knowledge.viewer.gm else knowledge.id_of(target)
    state = knowledge.figures[fighter].state if fighter else "unhurt"
    return "" if state == "unhurt" else words.say(f"phones.state_{state}")


def ranked(
    candidates: list[Candidate], knowledge: ViewerKnowledge, fighter: str | None = None
) -> list[str]:
    """Their values: the nearest to the fighter first, else the wounded and a few of each kind."""
    placed = {each for each, figure in knowledge.figures.items() if figure.position}
    targets = placed.intersection(knowledge.id_of(each.value) for each in candidates)
    metres = {}
    if knowledge.snapshot.map and fighter and fighter in placed:
        metres = {each: metres_between(knowledge, fighter, each) for each in targets}
    so_far, ranks = Counter[str](), {}
    for each in candidates:
        figure = knowledge.figure_of(each.value)
        kind = stem(figure.name) if figure else ""
        so_far[kind] += 1
        is_wounded = figure is not None and figure.state == "hurt"
        ranks[each.value] = (
            metres.get(knowledge.id_of(each.value) or "", 0),
            min(so_far[kind], 1.5) if is_wounded else so_far[kind],
        )
    return sorted(ranks, key=ranks.__getitem__)


def thinned(
    candidates: list[Candidate], knowledge: ViewerKnowledge, fighter: str | None = None
) -> list[Candidate]:
    """If there are too many, those that rank first are kept."""
    chosen = set(ranked(candidates, knowledge, fighter)[:_MOST_BUTTONS])
    return [each for each in candidates if each.value in chosen]
