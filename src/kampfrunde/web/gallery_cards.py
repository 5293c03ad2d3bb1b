"""A figure for a phone or the shared screen. Most viewers see the same, so it is drawn once."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from kampfrunde.campaign.sight import Figure, Sight, stem
from kampfrunde.core.records import Language
from kampfrunde.web.line_up import named_together
from kampfrunde.web.rendering import macros
from kampfrunde.web.rooms import Room
from kampfrunde.wording.words import Words

_MOST_SINGLE_LINES = 12


class Card(NamedTuple):
    figure: Figure
    html: Markup


def detailed_cards(room: Room, sight: Sight, asked: set[str], words: Words) -> dict[str, Card]:
    """Of those whose wounds the viewer may know, by id."""
    known = sight.alike("wounds", lambda: list(filter(sight.knows_wounds, sight.figures)))
    return {each: _card(room, sight, each, each in asked, words) for each in known}


def rough_lines(sight: Sight, words: Words) -> list[Card]:
    others = [figure for each, figure in sight.figures.items() if not sight.knows_wounds(each)]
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


def _card(room: Room, sight: Sight, fighter: str, asked: bool, words: Words) -> Card:
    figure, sheet = sight.figures[fighter], sight.sheets[fighter]
    whole = sight.knows_sheet(fighter)
    plans = sight.knows_plans(fighter) and not sight.state.over
    glance = None
    if whole or plans:
        live = sight.alike("live", lambda: room.journal.encounter.system.restore(sight.state))
        glance = sight.alike(f"glance {fighter}", lambda: live.at_a_glance(live.by_id[fighter]))
    inputs = sheet, figure, asked, plans, sight.names, glance
    slot = words.language, fighter, whole
    if slot not in room.cards or room.cards[slot][0] != inputs:
        parts = macros(f"{sight.state.system}/sheet.html", words)
        names = [sight.names.get(each.id, "?") for each in sight.state.fighters]
        details = [
            parts.wounds(sheet, figure.name, glance if whole else None),
            parts.plans(sheet, names, glance) if plans else "",
            parts.values(sheet) if whole else "",
        ]
        frame = macros("gallery/card.html", words)
        html = frame.card(figure, asked, sheet.life, sheet.max_life, Markup().join(details))
        room.cards[slot] = inputs, html
    return Card(figure, Markup(room.cards[slot][1]))


@lru_cache(maxsize=2000)
def _line(figure: Figure, language: Language) -> Markup:
    return Markup(macros("gallery/card.html", Words(language)).line(figure))
