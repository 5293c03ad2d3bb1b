"""Parts that several reports have."""

from collections.abc import Iterable, Mapping
from typing import Any

from kampfrunde.analysis.results import Share, SideResult, Simulation
from kampfrunde.core.base.records import Message
from kampfrunde.reports.model import Bar, Notes
from kampfrunde.wording.words import Words

_MOST_BINS = 24


def columns(words: Words, *names: str) -> list[str]:
    return [words.say(f"column.{name}") for name in names]


def basis(words: Words, key: str, fights: int, seed: int, stopped: bool) -> str:
    return words.say(key, fights=words.number(fights), seed=seed, stopped=stopped)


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
    lines += [*map(words.message, house_rules), words.say("report.readings")]
    return Notes(words.say("report.assumptions"), lines)
