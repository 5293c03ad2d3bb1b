"""A figure for a phone or the shared screen. Most viewers see the same, so it is drawn once."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from kampfrunde.campaign.sight import Figure, Sight
from kampfrunde.core.records import Language
from kampfrunde.web.gallery import Gallery
from kampfrunde.web.rendering import macros
from kampfrunde.web.rooms import Room
from kampfrunde.wording.words import Words


class Card(NamedTuple):
    """Without `life`, `html` is only a line in a list."""

    figure: Figure
    asked: bool
    life: tuple[int, int] | None
    html: Markup


def card_of(
    gallery: Gallery, room: Room, sight: Sight, fighter: str, asked: bool, words: Words
) -> Card:
    figure, sheet = sight.figures[fighter], sight.sheets[fighter]
    if not sight.knows_wounds(fighter):
        return Card(figure, asked, None, _line(figure, words.language))
    whole, plans = sight.knows_sheet(fighter), sight.knows_plans(fighter)
    glance = gallery.glance(room, fighter) if whole else None
    inputs = sheet, figure, asked, plans, glance, sight.names
    slot = words.language, fighter, whole, figure.own
    if slot not in room.cards or room.cards[slot][0] != inputs:
        parts = macros(f"{sight.state.system}/sheet.html", words)
        names = [sight.names.get(each.id, "?") for each in sight.state.fighters]
        details = [
            parts.wounds(sheet, figure.name, glance),
            parts.plans(sheet, names) if plans else "",
            parts.values(sheet) if whole else "",
        ]
        frame = macros("gallery/card.html", words)
        html = frame.card(figure, asked, sheet.life, sheet.max_life, Markup().join(details))
        room.cards[slot] = inputs, html
    return Card(figure, asked, (sheet.life, sheet.max_life), Markup(room.cards[slot][1]))


@lru_cache(maxsize=2000)
def _line(figure: Figure, language: Language) -> Markup:
    return Markup(macros("gallery/card.html", Words(language)).line(figure))
