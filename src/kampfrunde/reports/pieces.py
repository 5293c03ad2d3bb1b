"""Parts that several reports have."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from kampfrunde.analysis.results import Share, SideResult, Simulation
from kampfrunde.core.base.records import Message
from kampfrunde.core.system.odds import Chances, NamedChance
from kampfrunde.reports.model import Bar, Bars, Histogram, Notes
from kampfrunde.wording.words import Words

_MOST_BINS = 24
_LONGEST_FRACTION = 15


def columns(words: Words, *names: str) -> list[str]:
    return [words.say(f"column.{name}") for name in names]


def basis(words: Words, key: str, fights: int, seed: int, stopped: bool) -> str:
    return words.say(key, fights=words.number(fights), seed=seed, stopped=stopped)


def left_out(words: Words, result: Simulation) -> list[str]:
    return [words.say("report.left_out", names=result.left_out)] if result.left_out else []


def points(words: Words, difference: float) -> str:
    """A difference of chances, in percentage points."""
    return words.number(difference * 100, 1)


def share_bar(words: Words, label: str, share: Share | SideResult, marked: bool = False) -> Bar:
    interval = f"{words.number(share.low * 100, 1)}–{words.number(share.high * 100, 1)}"
    text = f"{words.percent(share.chance)} ({interval})"
    return Bar(label, share.chance, text, share.low, share.high, marked)


def binned(words: Words, chances: Mapping[int, float], open_ended: bool = False) -> list[Bar]:
    """Equal bins. If `open_ended`, the last one also takes the rare high values."""
    lowest, highest = min(chances), max(chances)
    top, beyond = highest, 0.0
    for value in sorted(chances, reverse=True) if open_ended else ():
        top, beyond = value, beyond + chances[value]
        if beyond > 0.005:
            break
    width = -(-(top - lowest + 1) // _MOST_BINS)
    bars = []
    for first in range(lowest, top + 1, width):
        last = first + width - 1 if first + width <= top else highest
        chance = sum(each for value, each in chances.items() if first <= value <= last)
        label = str(first) if first == last else f"{first}+" if last > top else f"{first}–{last}"
        bars.append(Bar(label, float(chance), words.percent(chance)))
    return bars


def exactly(words: Words, chance: Fraction) -> str:
    short = 1 < len(str(chance)) <= _LONGEST_FRACTION
    return words.percent(chance) + (f" ({chance})" if short else "")


def exact_bars(words: Words, title: str, chances: Chances) -> Bars:
    return Bars(
        title, [Bar(label, float(each), exactly(words, each)) for label, each in chances.items()]
    )


def named_bars(words: Words, topic: str, named: Sequence[NamedChance]) -> list[Bars]:
    """None if there are no chances."""
    chances = {words.show(each.name): each.chance for each in named}
    return [exact_bars(words, words.say(f"odds.{topic}"), chances)] if named else []


def points_histogram(words: Words, topic: str, chances: Mapping[int, Fraction]) -> list[Histogram]:
    """Of damage or healing. None if there is never any."""
    some = {points: float(chance) for points, chance in chances.items() if points}
    note = words.say(f"odds.no_{topic}", chance=words.percent(chances.get(0, 0)))
    return [Histogram(words.say(f"odds.{topic}"), binned(words, some), note)] if some else []


def remarks(words: Words, lines: Iterable[str]) -> Notes:
    return Notes(words.say("report.assumptions"), [*lines, words.say("report.readings")])


def tactics_of(result: Simulation) -> dict[str, list[str]]:
    by_tactics: dict[str, list[str]] = {}
    for fighter in result.fighters.values():
        by_tactics.setdefault(fighter.tactics, []).append(fighter.name)
    return by_tactics


def choice_name(words: Words, field: str, value: object) -> str:
    """The value of a switch, or a fighter's tactics, as the editors word it."""
    key = f"choice.{field}.{value}"
    return words.say(key) if words.has(key) else words.show(value)


def _switch(words: Words, key: str, value: object) -> str:
    name = words.say(f"field.{key}") if words.has(f"field.{key}") else key
    return f"{name}: {choice_name(words, key, value)}"


def assumptions(
    words: Words,
    tactics: Mapping[str, list[str]],
    rules: Mapping[str, Any],
    house_rules: Iterable[Message],
    changes: Iterable[str] = (),
) -> Notes:
    lines = [words.say("report.change", change=change) for change in changes]
    for name, fighters in tactics.items():
        listed = fighters if len(fighters) <= 8 else [*fighters[:7], "…", fighters[-1]]
        label = choice_name(words, "tactics", name)
        lines.append(words.say("report.tactics", name=label, fighters=listed))
    switches = " · ".join(_switch(words, key, value) for key, value in rules.items())
    lines.append(words.say("report.switches", switches=switches))
    return remarks(words, [*lines, *map(words.message, house_rules)])
