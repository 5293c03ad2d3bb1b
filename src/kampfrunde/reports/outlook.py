"""The report that leads with the range that play makes."""

from collections.abc import Sequence
from dataclasses import replace

from kampfrunde.analysis.outlook import Outlook
from kampfrunde.reports import pieces
from kampfrunde.reports.model import Bar, Notes, Report, Span
from kampfrunde.reports.simulation import simulation_report
from kampfrunde.wording.labels import whole_percent
from kampfrunde.wording.words import Words


def outlook_report(words: Words, title: str, outlook: Outlook, changes: Sequence[str]) -> Report:
    """The range, what is left out, and then the figures of the fight as set."""
    report = simulation_report(words, title, outlook.as_set, changes)
    omitted = Notes(words.say("report.omitted"), [*map(words.message, outlook.omissions)])
    if not outlook.plays:
        headline = [*report.headline, words.say("report.range_unfinished")]
        return Report(title, headline, [omitted, *report.sections], report.csv)
    verdict, basis, *_ = report.headline
    wins, *others = report.sections
    wins = replace(wins, title=words.say("report.wins_as_set"), note=f"{verdict} {wins.note}")
    sections = [span(words, outlook), omitted, wins, *others]
    return Report(title, [sentence(words, outlook), basis], sections, report.csv)


def chances(outlook: Outlook) -> str:
    """In whole percent, which is all that a forecast is good for."""
    ends = sorted({whole_percent(each.chance) for each in outlook.wins().values()})
    return "–".join(map(str, ends)) + " %"


def sentence(words: Words, outlook: Outlook) -> str:
    ends = {play: whole_percent(each.chance) for play, each in outlook.wins().items()}
    key = "report.range" if len(set(ends.values())) > 1 else "report.range_flat"
    return words.say(key, side=outlook.side, chances=chances(outlook), **ends)


def span(words: Words, outlook: Outlook, scale: Sequence[Bar] = ()) -> Span:
    def point(name: str, chance: float) -> Bar:
        return Bar(words.say(f"play.{name}"), chance, f"{whole_percent(chance)} %")

    wins = outlook.wins()
    ends = (point(play, each.chance) for play, each in wins.items())
    low, high = sorted(ends, key=lambda end: end.value)
    error = max(max(it.high - it.chance, it.chance - it.low) for it in wins.values())
    fights = min(each.fights for each in outlook.plays.values())
    note = words.say(
        "report.sampling_error", points=pieces.points(words, error), fights=words.number(fights)
    )
    own = outlook.as_set.sides[outlook.side].chance
    other = point("as_set", own) if outlook.is_set_otherwise() else None
    return Span(words.say("report.range_title"), low, high, other, scale, note)
