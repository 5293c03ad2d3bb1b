"""The cards on phones and the shared screen. Most viewers see the same, so they are cached."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from kampfrunde.campaign.visibility.fighters import Figure, ViewerKnowledge, stem
from kampfrunde.core.base.records import Language
from kampfrunde.web.http.rendering import macros
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.views.grouping import named_together
from kampfrunde.wording.words import Words

_MOST_SINGLE_LINES = 12


class Card(NamedTuple):
    figure: Figure
    html: Markup


def detailed_cards(
    fight: OpenFight, knowledge: ViewerKnowledge, asked: set[str], words: Words
) -> dict[str, Card]:
    """Of those whose wounds the viewer may know, by id."""
    known = knowledge.alike(
        "wounds", lambda: list(filter(knowledge.knows_wounds, knowledge.figures))
    )
    return {each: _card(fight, knowledge, each, each in asked, words) for each in known}


def rough_lines(knowledge: ViewerKnowledge, words: Words) -> list[Card]:
    others = [
        figure for each, figure in knowledge.figures.items() if not knowledge.knows_wounds(each)
    ]
    if len(others) > _MOST_SINGLE_LINES:
        others = _summed_up(others)
    return [Card(figure, _line(figure, words.language)) for figure in others]


def _summed_up(figures: list[Figure]) -> list[Figure]:
    """Nobody scrolls a television, so those who look alike share a line."""
    kinds: dict[object, list[Figure]] = {}
    for each in figures:
        looks = each.side, stem(each.name), each.state, each.is_fighting() and each.weapon
        kinds.setdefault(looks, []).append(each)
    return [
        kind[0]._replace(name=named_together([each.name for each in kind]))
        for kind in kinds.values()
    ]


def _card(
    fight: OpenFight, knowledge: ViewerKnowledge, fighter: str, asked: bool, words: Words
) -> Card:
    figure, sheet = knowledge.figures[fighter], knowledge.sheets[fighter]
    whole = knowledge.knows_sheet(fighter)
    plans = knowledge.knows_plans(fighter) and not knowledge.snapshot.over
    glance = None
    if whole or plans:
        live = knowledge.alike("live", lambda: fight.system.restore(knowledge.snapshot))
        glance = knowledge.alike(f"glance {fighter}", lambda: live.at_a_glance(live.by_id[fighter]))
    inputs = sheet, figure, asked, plans, knowledge.names, glance
    slot = words.language, fighter, whole
    if slot not in fight.cards or fight.cards[slot][0] != inputs:
        parts = macros(f"{knowledge.snapshot.system}/sheet.html", words)
        names = [knowledge.names.get(each.id, "?") for each in knowledge.snapshot.fighters]
        details = [
            parts.wounds(sheet, figure.name, glance if whole else None),
            parts.plans(sheet, names, glance) if plans else "",
            parts.values(sheet) if whole else "",
        ]
        frame = macros("players/card.html", words)
        html = frame.card(figure, asked, sheet.life, sheet.max_life, Markup().join(details))
        fight.cards[slot] = inputs, html
    return Card(figure, Markup(fight.cards[slot][1]))


@lru_cache(maxsize=2000)
def _line(figure: Figure, language: Language) -> Markup:
    return Markup(macros("players/card.html", Words(language)).line(figure))
