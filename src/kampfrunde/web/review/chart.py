"""How a fight went: a line over its moments, and the moments on which it turned."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.review.curve import Curve
from kampfrunde.review.moments import Story
from kampfrunde.review.turning import Turn, turning_moments
from kampfrunde.web.http.rendering import render
from kampfrunde.web.review.lines import lines, split
from kampfrunde.wording.words import Words

_MOST_TICKS = 7
_LINES_TOLD = 3
_BAND = 0.46  # of the chart's height, for each side at its strongest
_MARK = 8, 16  # its width and height on a phone, in percent of the chart

Place = tuple[float, float]  # in percent of the chart, from its top left


@dataclass(frozen=True)
class _Mark:
    turn: Turn
    sentence: str
    place: Place


def chart(story: Story, curve: Curve | None, words: Words) -> str:
    """Without a curve, it shows how the sides dwindle, which the viewer knows anyway."""
    if curve:
        lower = upper = marked = {each.moment: each.chance for each in curve.points}
    else:
        own, theirs = _strength(story, True), _strength(story, False)
        lower = {at: each * _BAND for at, each in enumerate(own)}
        upper = {at: 1 - each * _BAND for at, each in enumerate(theirs)}
        marked = dict.fromkeys(lower, 0.5)
    last = max(1, len(story.moments) - 1)

    def place(heights: dict[int, float], moment: int) -> Place:
        return round(100 * moment / last, 2), round(100 - 100 * _between(heights, moment), 2)

    turns = turning_moments(story, curve)
    places = apart([place(marked, each.moment.number) for each in turns])
    marks = [
        _Mark(turn, _sentence(story, turn, words), at)
        for turn, at in zip(turns, places, strict=True)
    ]
    sides = {each.side: None for each in story.knowledge.figures.values()}
    others = [each for each in sides if each != story.party]
    return render(
        "review/chart.html",
        words,
        curve=curve,
        party=story.party,
        colour=story.knowledge.colour_of(story.party) if story.party else 0,
        other_colour=story.knowledge.colour_of(others[0]) if others else 1,
        lower=[place(lower, each) for each in lower],
        upper=[place(upper, each) for each in upper],
        marks=marks,
        ticks=[(round(100 * at / last, 2), number) for at, number in _ticks(story)],
        for_gm=story.knowledge.viewer.gm,
    )


def apart(places: list[Place]) -> list[Place]:
    """A mark that would cover an earlier one moves up or down. It keeps its moment."""
    wide, high = _MARK
    found: list[Place] = []
    for x, y in places:
        near = [other for at, other in found if abs(at - x) < wide]
        heights = (y + steps * high for steps in (0, -1, 1, -2, 2, -3, 3, -4, 4))
        free = (it for it in heights if all(abs(it - other) > high - 1 for other in near))
        found.append((x, round(next((it for it in free if 0 <= it <= 100), y), 2)))
    return found


def _between(heights: dict[int, float], moment: int) -> float:
    if moment in heights:
        return heights[moment]
    for (left, low), (right, high) in pairwise(heights.items()):
        if left < moment < right:
            return low + (high - low) * (moment - left) / (right - left)
    return heights[max(heights)]


def _strength(story: Story, of_party: bool) -> list[float]:
    """By moment, up to 1. Whoever stands counts as one; in the party, as their share of life."""

    def standing(knowledge: ViewerKnowledge) -> float:
        sheets = knowledge.sheets
        return sum(
            max(0, sheets[each].life) / sheets[each].max_life
            if of_party and knowledge.knows_wounds(each)
            else 1
            for each, figure in knowledge.figures.items()
            if (figure.side == story.party) == of_party and figure.is_fighting()
        )

    totals = [standing(each.knowledge) for each in story.moments]
    most = max(totals) or 1
    return [each / most for each in totals]


def _ticks(story: Story) -> list[tuple[int, int]]:
    """Where some of the rounds begin, far enough apart for their numbers and the first's word."""
    gap = math.ceil(len(story.moments) / _MOST_TICKS)
    found: list[tuple[int, int]] = []
    for before, moment in pairwise(story.moments[:-1]):
        begins = moment.round and (moment.round != before.round or not before.number)
        if begins and (
            not found or moment.number - found[-1][0] >= gap * (1 if found[1:] else 1.6)
        ):
            found.append((moment.number, moment.round))
    return found


def _sentence(story: Story, turn: Turn, words: Words) -> str:
    if turn.reason != "other" and (turn.by if turn.reason in ("critical", "fumble") else turn.on):
        sentence = words.say(f"story.turn_{turn.reason}", by=turn.by, on=turn.on)
        return re.sub(" (?=[0-9])", "\N{NO-BREAK SPACE}", sentence)  # as in "Ork 2"
    told = lines(story, split(story, turn.moment)[1][:_LINES_TOLD], words)
    return " ".join(each.text for each in told) or words.say("story.turn_moves")
