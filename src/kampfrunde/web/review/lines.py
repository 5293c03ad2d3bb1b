"""A moment's lines of the log, as its viewer may read them."""

from itertools import takewhile
from typing import NamedTuple

from kampfrunde.review.moments import Moment, Story, Told
from kampfrunde.web.players.log import in_words
from kampfrunde.wording.words import Words


class Line(NamedTuple):
    kind: str
    indent: int
    text: str


def split(story: Story, moment: Moment) -> tuple[tuple[Told, ...], tuple[Told, ...]]:
    """What only prepares the moment, such as declarations, and what happens in it."""
    quiet = story.course.system.telling.quiet
    before = tuple(takewhile(lambda each: each.event.kind in quiet, moment.told))
    rest = moment.told[len(before) :]
    return (before, rest) if rest else ((), before)


def lines(story: Story, told: tuple[Told, ...], words: Words) -> list[Line]:
    names = story.knowledge.names
    return [
        Line(
            event.kind, event.indent(), in_words(seen, words) if seen else words.event(event, names)
        )
        for event, seen, _ in told
    ]


def actor_and_target(told: tuple[Told, ...]) -> tuple[str | None, str | None]:
    """The ids in the first action, as far as the viewer is told of them."""
    for event, seen, _ in told:
        if event.fighter and event.indent() < 2 and (not seen or seen.values.get("fighter")):
            return event.fighter, event.target if not seen or seen.values.get("target") else None
    return None, None
