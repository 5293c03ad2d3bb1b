"""What the slider steps through: each moment's map, cards and log, with nothing sent twice."""

import json
import re
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import groupby
from operator import or_
from typing import Any, TypeVar

from markupsafe import Markup

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.uncovered_map import uncovered
from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap import fog
from kampfrunde.core.battlemap.model import Map
from kampfrunde.review.moments import Moment, Story
from kampfrunde.web.battlemap.scene import token
from kampfrunde.web.http.rendering import macros
from kampfrunde.web.players.cards import Card, rough_cards
from kampfrunde.web.review.backdrop import Backdrop
from kampfrunde.web.review.lines import actor_and_target, lines, split
from kampfrunde.wording.sentences import Sentences
from kampfrunde.wording.words import Words

Item = TypeVar("Item", bound=Hashable)

_MOST_CARDS = 16  # With more, only player characters have one.
_MOST_LINES = 40
_A_FIGURE = re.compile("(?=<article|<li|</div>\\s*</div>|</ul>)")


@dataclass(frozen=True)
class Replay:
    """`data` is for static/review/replay.js, once its pictures have addresses."""

    data: dict[str, Any]
    backdrops: list[Backdrop]


def replay(story: Story, words: Words) -> Replay:
    parts: dict[str, int] = {}
    tokens: dict[str, int] = {}
    grounds: dict[tuple[Map, int | None], int] = {}
    backdrops: dict[Backdrop, int] = {}
    cards, frames = _Cards(story, words), []
    for moment, (seen, backdrop) in zip(story.moments, _maps(story), strict=True):
        before, happening = split(story, moment)
        actor, target = actor_and_target(happening)
        listed = _A_FIGURE.split(cards.of(moment, actor))
        figures = map(json.dumps, _tokens(moment, actor, target, words) if seen else ())
        picture = _place(backdrops, backdrop) if backdrop else None
        log = macros("review/frame.html", words).log(
            lines(story, before[-_MOST_LINES:], words),
            lines(story, happening[-_MOST_LINES:], words),
            len(happening) - _MOST_LINES,
            moment.number == 0,
        )
        frames.append(
            {
                "label": words.say("story.when", round=moment.number and moment.round),
                "log": str(log),
                "cards": [_place(parts, each) for each in listed],
                "terrain": str(_place(grounds, (seen, picture))) if seen else None,
                "tokens": [_place(tokens, each) for each in figures],
            }
        )
    data = {
        "frames": frames,
        "parts": list(parts),
        "tokens": list(map(json.loads, tokens)),
        "terrains": {str(at): _terrain(*each, str(at)) for each, at in grounds.items()},
    }
    return Replay(data, list(backdrops))


def _place(known: dict[Item, int], item: Item) -> int:
    return known.setdefault(item, len(known))


def _tokens(
    moment: Moment, actor: str | None, target: str | None, words: Words
) -> list[dict[str, Any]]:
    knowledge = moment.knowledge
    aimed_at = knowledge.figures.get(target or "") if target != actor else None
    aim = {"target": aimed_at.handle} if aimed_at and aimed_at.position else {}
    return [
        token(knowledge, each, None, each == actor, moment.round, words)
        | (aim if each == actor else {})
        for each, figure in knowledge.figures.items()
        if figure.position
    ]


def _maps(story: Story) -> list[tuple[Map | None, Backdrop | None]]:
    """By moment. A map has the picture that it had last, and for players also that last fog.

    Otherwise the review would show what the GM covered only after laying the map.
    """
    found: list[tuple[Map | None, Backdrop | None]] = []
    maps = [*(each.snapshot.map for each in story.moments), story.course.now.snapshot.map]
    is_gm = story.knowledge.viewer.gm
    for _, alike in groupby(maps, lambda it: it and (it.grid, it.width, it.height)):
        states = list(alike)
        last = states[-1]
        whole = last and (updated(last, {"fog": ()}) if is_gm else uncovered(last))
        backdrop = Backdrop(last.picture.id, whole) if last and last.picture and whole else None
        for each, same in groupby(states):
            seen = each and last and _as_seen(each, last, is_gm)
            found += [(seen, backdrop) for _ in same]
    return found[:-1]


def _as_seen(then: Map, last: Map, is_gm: bool) -> Map:
    picture = last.picture and updated(last.picture, {"id": ""})
    if is_gm:
        return updated(then, {"picture": picture})
    covered = fog.as_blocks(map(or_, fog.fog_rows(then), fog.fog_rows(last)))
    return updated(uncovered(updated(then, {"fog": covered})), {"picture": picture})


def _terrain(seen: Map, picture: int | None, version: str) -> dict[str, Any]:
    terrain = seen.model_dump(mode="json")
    box = {key: terrain["picture"][key] for key in ("x", "y", "width", "height") if seen.picture}
    return terrain | {"version": version, "tiles": [box] if box else [], "backdrop": picture}


class _Cards:
    """The cards of the players' views, cut down to the wounds. Few change between two moments."""

    def __init__(self, story: Story, words: Words) -> None:
        self._words = words
        self._system = story.knowledge.snapshot.system
        self._crowded = len(story.knowledge.names) > _MOST_CARDS
        self._party = story.party
        self._last: dict[str, tuple[object, Card]] = {}

    def of(self, moment: Moment, actor: str | None) -> str:
        knowledge = moment.knowledge
        figures = knowledge.figures
        known = filter(knowledge.knows_wounds, figures)
        whole = [each for each in known if figures[each].player or not self._crowded]
        cards = [self._card(knowledge, each, each == actor, moment.round) for each in whole]
        others = [each for each in figures if each not in whole]
        rough = rough_cards(others, knowledge, moment.round, self._words)
        sides = sorted(
            dict.fromkeys(each.side for each in figures.values()), key=lambda it: it != self._party
        )
        return str(macros("review/frame.html", self._words).figures(sides, cards, rough))

    def _card(self, knowledge: ViewerKnowledge, fighter: str, acts: bool, when: int) -> Card:
        figure, sheet = knowledge.figures[fighter], knowledge.sheets[fighter]
        badges = knowledge.badges(fighter, when)
        inputs = sheet, figure, acts, badges
        if fighter not in self._last or self._last[fighter][0] != inputs:
            words, conditions = self._words, []
            if badges:
                sentences = Sentences.in_fight(knowledge.snapshot, words, knowledge.viewer.gm)
                conditions = [(each, sentences.condition(each.definition)) for each in badges]
            wounds = macros(f"{self._system}/sheet.html", words).wounds(sheet, figure.name, None)
            html = macros("players/card.html", words).card(figure, acts, sheet, conditions, wounds)
            self._last[fighter] = inputs, Card(figure, Markup(html))
        return self._last[fighter][1]
