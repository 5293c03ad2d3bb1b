"""The cards on phones and the shared screen. Most viewers see the same, so they are cached."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from kampfrunde.campaign.visibility.fighters import Figure, ViewerKnowledge
from kampfrunde.core.base.names import named_together, stem
from kampfrunde.core.base.records import Language
from kampfrunde.web.http.rendering import macros
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.wording.sentences import Sentences
from kampfrunde.wording.words import Words

_MOST_SINGLE_LINES = 12


class Card(NamedTuple):
    figure: Figure
    html: Markup


class RoughLine(NamedTuple):
    """One whose wounds the viewer may not know, or several who look alike."""

    figure: Figure
    conditions: tuple[str, ...]
    injuries: tuple[str, ...]


def detailed_cards(
    fight: OpenFight, knowledge: ViewerKnowledge, asked: set[str], round_number: int, words: Words
) -> dict[str, Card]:
    """Of those whose wounds the viewer may know, by id."""

    def card(fighter: str) -> Card:
        is_asked, whole = fighter in asked, knowledge.knows_sheet(fighter)
        key = "card", fighter, whole, is_asked, round_number, words.language
        return knowledge.alike(
            key, lambda: _card(fight, knowledge, fighter, is_asked, round_number, words)
        )

    known = knowledge.alike(
        "wounds", lambda: list(filter(knowledge.knows_wounds, knowledge.figures))
    )
    return {each: card(each) for each in known}


def rough_cards(
    fighters: list[str], knowledge: ViewerKnowledge, round_number: int, words: Words
) -> list[Card]:
    lines = rough_lines(fighters, knowledge, round_number, words, _MOST_SINGLE_LINES)
    return [Card(each.figure, _line(each, words.language)) for each in lines]


def rough_lines(
    fighters: list[str], knowledge: ViewerKnowledge, round_number: int, words: Words, most: int
) -> list[RoughLine]:
    """Each on a line of their own, unless they are more than `most`."""
    others = [
        RoughLine(
            knowledge.figures[each],
            tuple(words.message(it.label()) for it in knowledge.badges(each, round_number)),
            tuple(map(words.message, knowledge.sheets[each].injuries_shown())),
        )
        for each in fighters
    ]
    return _summed_up(others) if len(others) > most else others


def _summed_up(lines: list[RoughLine]) -> list[RoughLine]:
    """Those who look alike share a line, without their wounds."""
    kinds: dict[tuple[object, tuple[str, ...]], list[Figure]] = {}
    for each, conditions, _ in lines:
        looks = each.side, stem(each.name), each.state, each.is_fighting() and each.weapon
        kinds.setdefault((looks, conditions if each.is_fighting() else ()), []).append(each)
    return [RoughLine(_as_one(kind), conditions, ()) for (_, conditions), kind in kinds.items()]


def _as_one(alike: list[Figure]) -> Figure:
    """Several have no handle, so that a tap on their line picks none of them."""
    handle = "" if alike[1:] else alike[0].handle
    return alike[0]._replace(name=named_together([each.name for each in alike]), handle=handle)


def _card(
    fight: OpenFight,
    knowledge: ViewerKnowledge,
    fighter: str,
    asked: bool,
    round_number: int,
    words: Words,
) -> Card:
    figure, sheet = knowledge.figures[fighter], knowledge.sheets[fighter]
    whole = knowledge.knows_sheet(fighter)
    plans = knowledge.knows_plans(fighter) and not knowledge.snapshot.over
    parts = macros(f"{knowledge.snapshot.system}/sheet.html", words)
    # Only then, since it takes a live fight.
    glance = knowledge.at_a_glance(fighter) if parts.READS_GLANCE and (whole or plans) else None
    badges = knowledge.badges(fighter, round_number)

    def html() -> str:
        details = [
            parts.wounds(sheet, figure.name, glance if whole else None),
            parts.plans(sheet, knowledge.snapshot, knowledge.names, glance) if plans else "",
            parts.values(sheet) if whole else "",
        ]
        frame = macros("players/card.html", words)
        conditions = []
        if badges:
            sentences = Sentences.in_fight(knowledge.snapshot, words, for_the_gm=False)
            conditions = [(each, sentences.condition(each.definition)) for each in badges]
        return Markup(frame.card(figure, asked, sheet, conditions, Markup().join(details)))

    inputs = sheet, figure, asked, plans, knowledge.names, glance, badges
    return Card(figure, Markup(fight.reused((words.language, fighter, whole), inputs, html)))


@lru_cache(maxsize=2000)
def _line(line: RoughLine, language: Language) -> Markup:
    return Markup(macros("players/card.html", Words(language)).line(*line))
