"""The log on the screen, with the dice that can be corrected."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from weakref import WeakKeyDictionary

from markupsafe import Markup

from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.history.steps import Step
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Rolled
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.commands import roll_id
from kampfrunde.wording.words import Words

_EVENTS_PER_STEP = 12
_MOST_STRUCK_OUT = 6


@dataclass(frozen=True)
class Die:
    id: str
    name: str
    description: str
    shown: int | str
    takes_words: bool


@dataclass(frozen=True)
class LogEntry:
    words: Words
    round: int
    lines: list[tuple[Event, str]]
    dice: list[Die]
    taken_back: bool = False
    key: str = ""  # by which the page knows it again

    @cached_property
    def html(self) -> Markup:
        return Markup(render("gm/log_entry.html", self.words, entry=self))

    def is_continued_by(self, later: "LogEntry") -> bool:
        """For example, a critical hit and its W100 roll are two steps but one entry."""
        begins_with_a_detail = bool(later.lines) and later.lines[0][0].indent() == 2
        return begins_with_a_detail and not (self.taken_back or later.taken_back)

    def with_sequel(self, sequel: "LogEntry") -> "LogEntry":
        return replace(self, lines=self.lines + sequel.lines, dice=self.dice + sequel.dice)


# A step never changes, so its entries are kept, with what else they were made from.
_WORDED: WeakKeyDictionary[Step, tuple[object, list[LogEntry]]] = WeakKeyDictionary()


def log_entries(journal: Journal, words: Words, steps: int) -> list[LogEntry]:
    """The latest first. Only a few steps are read, so a long fight costs no more."""
    names = _names(tuple((sheet.id, sheet.name) for sheet in journal.checkpoint.snapshot.fighters))
    entries = _struck_out(journal.undone().events, words, names)
    events_left, correctable, sequel_of = steps * _EVENTS_PER_STEP, True, None
    for step in islice(journal.checkpoint.step.backwards(), steps):
        correctable = correctable and not step.played_out
        told = step.told()[-events_left:]
        events_left -= len(told)
        inputs = words.language, len(told), correctable, names
        if step not in _WORDED or _WORDED[step][0] != inputs:
            own = _with_keys(step, _entries(step, told, correctable, words, names))
            _WORDED[step] = inputs, own + _struck_out(step.taken_back, words, names)
        own = _WORDED[step][1]
        if own and step.action == sequel_of and own[0].is_continued_by(entries[-1]):
            own = [own[0].with_sequel(entries.pop()), *own[1:]]
        entries += own
        sequel_of = step.action if own else sequel_of
        if events_left == 0:
            break
    return entries


def has_older_entries(journal: Journal, steps: int) -> bool:
    shown = list(islice(journal.checkpoint.step.backwards(), steps + 1))
    return len(shown) > steps or sum(len(each.told()) for each in shown) > steps * _EVENTS_PER_STEP


@lru_cache(maxsize=8)
def _names(pairs: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """Cached, so that all the steps in `_WORDED` share one dictionary."""
    return dict(pairs)


def _entries(
    step: Step, told: list[Event], correctable: bool, words: Words, names: dict[str, str]
) -> list[LogEntry]:
    if step.played_out:
        return _by_action(told, words, names)
    end = max(0, len(told) - sum(len(each.events) for each in step.postponed))
    first_own = max(0, end - len(step.events))
    overrides, own = _by_action(told[:first_own], words, names), told[first_own:end]
    dice = _dice(step, words, names) if correctable else []
    lines = [(event, words.event(event, names)) for event in own]
    entry = LogEntry(words, own[-1].round if own else step.start.round, lines, dice)
    return [*_by_action(told[end:], words, names), *([entry] if own or dice else []), *overrides]


def _struck_out(events: tuple[Event, ...], words: Words, names: dict[str, str]) -> list[LogEntry]:
    lines = [(event, words.event(event, names)) for event in events[:_MOST_STRUCK_OUT]]
    if events[_MOST_STRUCK_OUT:]:
        lines.append((events[_MOST_STRUCK_OUT], "…"))
    return [LogEntry(words, 0, lines, [], taken_back=True)] if lines else []


def _with_keys(step: Step, entries: list[LogEntry]) -> list[LogEntry]:
    """Counted from the oldest, so that a new one leaves the others their keys."""
    return [
        replace(each, key=f"{step.number}-{'dice' if each.dice else len(entries) - place}")
        for place, each in enumerate(entries)
    ]


def _dice(step: Step, words: Words, names: dict[str, str]) -> list[Die]:
    rolls = [each for each in step.answers if each.roll]
    # Where everyone makes the same roll, names tell the dice apart.
    by_name = (
        len(rolls) > 1
        and len({each.key.sides for each in rolls}) == 1
        and len({each.key.fighter for each in rolls}) == len(rolls)
    )
    dice, kinds = [], Counter((each.roll.count, each.roll.sides) for each in rolls if each.roll)
    for answer in rolls:
        assert answer.roll
        assert isinstance(answer.value, Rolled)
        die = f"{answer.roll.count if answer.roll.count > 1 else ''}W{answer.roll.sides}"
        if kinds[answer.roll.count, answer.roll.sides] > 1:
            die = words.message(answer.roll.prompt)
        name = names[answer.key.fighter or ""] if by_name else die
        shown = answer.value.word or answer.value.total
        description, takes_words = words.question(answer.roll, names), bool(answer.roll.words)
        dice.append(Die(roll_id(step.number, answer.key), name, description, shown, takes_words))
    return dice


def _by_action(events: list[Event], words: Words, names: dict[str, str]) -> list[LogEntry]:
    entries: list[LogEntry] = []
    for event in events:
        if not entries or event.indent() < 2:
            entries.append(LogEntry(words, event.round, [], []))
        entries[-1].lines.append((event, words.event(event, names)))
    return entries[::-1]
