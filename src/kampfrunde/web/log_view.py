"""The log, an entry for each step, with the dice that can be corrected."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from weakref import WeakKeyDictionary

from kampfrunde.campaign.history import Step
from kampfrunde.campaign.journal import Journal
from kampfrunde.core.events import Event
from kampfrunde.core.questions import Rolled
from kampfrunde.web.commands import roll_id
from kampfrunde.wording.words import Words

_EVENTS_PER_STEP = 12


@dataclass(frozen=True)
class Die:
    id: str
    name: str
    description: str
    shown: int | str


@dataclass(frozen=True)
class LogEntry:
    round: int
    lines: list[tuple[Event, str]]
    dice: list[Die]


# A step never changes, so its entries are kept, with what else they were made from.
_WORDED: WeakKeyDictionary[Step, tuple[object, list[LogEntry]]] = WeakKeyDictionary()


def log_entries(journal: Journal, words: Words, steps: int) -> list[LogEntry]:
    """The latest first. Only a few steps are read, so a long fight costs no more."""
    names = _names(tuple((sheet.id, sheet.name) for sheet in journal.moment.state.fighters))
    entries: list[LogEntry] = []
    room_left, correctable = steps * _EVENTS_PER_STEP, True
    for step in islice(journal.moment.step.backwards(), steps):
        correctable = correctable and not step.played_out
        told = step.told()[-room_left:]
        room_left -= len(told)
        inputs = words.language, len(told), correctable, names
        if step not in _WORDED or _WORDED[step][0] != inputs:
            _WORDED[step] = inputs, _entries(step, told, correctable, words, names)
        entries += _WORDED[step][1]
        if room_left == 0:
            break
    return entries


@lru_cache(maxsize=8)
def _names(pairs: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """One dictionary for all the steps that keep it."""
    return dict(pairs)


def _entries(
    step: Step, told: list[Event], correctable: bool, words: Words, names: dict[str, str]
) -> list[LogEntry]:
    if step.played_out:
        return _by_deed(told, words, names)
    first_own = max(0, len(told) - len(step.events))
    overrides, own = _by_deed(told[:first_own], words, names), told[first_own:]
    dice = _dice(step, words, names) if correctable else []
    lines = [(event, words.event(event, names)) for event in own]
    entry = LogEntry(own[-1].round if own else step.start.round, lines, dice)
    return [entry, *overrides] if own or dice else overrides


def _dice(step: Step, words: Words, names: dict[str, str]) -> list[Die]:
    rolls = [each for each in step.answers if each.roll]
    # Where everyone makes the same roll, names tell the dice apart.
    by_name = (
        len(rolls) > 1
        and len({each.key.sides for each in rolls}) == 1
        and len({each.key.fighter for each in rolls}) == len(rolls)
    )
    dice = []
    for answer in rolls:
        assert answer.roll
        assert isinstance(answer.value, Rolled)
        die = f"{answer.roll.count if answer.roll.count > 1 else ''}W{answer.roll.sides}"
        name = names[answer.key.fighter or ""] if by_name else die
        shown = answer.value.word or answer.value.total
        dice.append(
            Die(roll_id(step.number, answer.key), name, words.question(answer.roll, names), shown)
        )
    return dice


def _by_deed(events: list[Event], words: Words, names: dict[str, str]) -> list[LogEntry]:
    entries: list[LogEntry] = []
    for event in events:
        if not entries or event.INDENT < 2:
            entries.append(LogEntry(event.round, [], []))
        entries[-1].lines.append((event, words.event(event, names)))
    return entries[::-1]
