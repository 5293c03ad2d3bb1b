"""The report on a change: before and after, and whether the difference is more than noise."""

from kampfrunde.analysis.comparison import Comparison, Difference
from kampfrunde.reports import pieces
from kampfrunde.reports.model import Bar, Bars, Listing, Report, Section
from kampfrunde.wording.words import Words


def comparison_report(words: Words, comparison: Comparison) -> Report:
    wins, fights = comparison.wins, words.number(comparison.fights)
    before, after, change = pieces.columns(words, "before", "after", "change")
    bars = [
        Bar(before, wins.before, words.percent(wins.before)),
        Bar(after, wins.after, words.percent(wins.after), marked=True),
    ]
    turned = words.say(
        "comparison.turned",
        fights=fights,
        won=words.number(wins.more),
        lost=words.number(wins.fewer),
    )
    chances = [(words.say("comparison.wins"), wins)]
    if len(comparison.down) != 1:
        chances.append((words.say("comparison.anyone_down"), comparison.anyone_down))
    chances += [
        (words.say("comparison.down", name=name), it) for name, it in comparison.down.items()
    ]
    rows = [
        [label, words.percent(it.before), words.percent(it.after), _change(words, it, 100)]
        for label, it in chances
    ]
    rounds = comparison.rounds
    lengths = (words.number(each, 1) for each in (rounds.before, rounds.after))
    rows.append([words.say("comparison.rounds"), *lengths, _change(words, rounds, 1)])
    columns = [words.say("comparison.figure"), before, after, change]
    sections: list[Section] = [
        Bars(words.say("comparison.chance"), bars, turned),
        Listing(words.say("comparison.title"), columns, rows, words.say("comparison.note")),
    ]
    return Report("", [_verdict(words, comparison)], sections)


def _verdict(words: Words, comparison: Comparison) -> str:
    wins = comparison.wins
    if comparison.is_identical:
        return words.say("comparison.identical", fights=words.number(comparison.fights))
    if not (wins.more or wins.fewer):
        return words.say("comparison.same_winner")
    key = "noise" if wins.is_noise() else "better" if wins.change > 0 else "worse"
    points, noise = _size(words, wins, 100), pieces.points(words, wins.noise)
    return words.say(f"comparison.{key}", points=points, noise=noise)


def _change(words: Words, difference: Difference, scale: int) -> str:
    if not (difference.more or difference.fewer):
        return words.say("comparison.same")
    if difference.is_noise():
        return words.say("comparison.only_noise")
    return ("+" if difference.change > 0 else "−") + _size(words, difference, scale)


def _size(words: Words, difference: Difference, scale: int) -> str:
    """Of the figures as they are shown, so that a reader's subtraction agrees."""
    size = abs(round(difference.after * scale, 1) - round(difference.before * scale, 1))
    if difference.change and not size:
        return f"< {words.number(0.1, 1)}"
    return words.number(size, 1)
