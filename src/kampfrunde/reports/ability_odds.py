"""The report on the odds of an ability, and the list of a fighter's abilities."""

from collections.abc import Sequence
from fractions import Fraction

from kampfrunde.core.base.records import Message
from kampfrunde.core.system.odds import AbilityOdds
from kampfrunde.reports import pieces
from kampfrunde.reports.model import CsvRow, Listing, Report, Section
from kampfrunde.wording.words import Words

_FIGURES = ("works", "mean_damage", "mean_healing", "knock_out")


def ability_report(
    words: Words, names: dict[str, str], odds: AbilityOdds, remarks: Sequence[Message]
) -> Report:
    """`names` holds the `attacker`, who uses it, and the `defender`, who is its target."""
    headline = words.say(
        "odds.ability_verdict",
        works=pieces.exactly(words, odds.works),
        damage=odds.mean_damage and _mean(words, odds.mean_damage),
        healing=odds.mean_healing and _mean(words, odds.mean_healing),
    )
    outcome = {words.say("column.works"): odds.works}
    if odds.knock_out is not None:
        outcome[words.say("column.knock_out")] = odds.knock_out
    sections: list[Section] = [
        pieces.exact_bars(words, words.say("odds.this_use"), outcome),
        *pieces.points_histogram(words, "damage", odds.damage),
        *pieces.points_histogram(words, "healing", odds.healing),
        *pieces.named_bars(words, "conditions", odds.conditions),
        pieces.remarks(words, map(words.message, (*odds.remarks, *remarks))),
    ]
    figures = [getattr(odds, name) for name in _FIGURES]
    csv: list[CsvRow] = [
        pieces.columns(words, "ability", *_FIGURES),
        [words.show(odds.ability), *(None if each is None else float(each) for each in figures)],
    ]
    title = words.say("odds.ability_title", **names, ability=odds.ability)
    return Report(title, [headline], sections, csv)


def abilities_listing(words: Words, user: str, uses: list[tuple[str, AbilityOdds]]) -> Listing:
    """`uses` has the name of each ability's target."""
    rows = [
        [
            words.say("odds.ability_on", ability=odds.ability, target=target),
            words.percent(odds.works),
            _mean(words, odds.mean_damage),
            _mean(words, odds.mean_healing),
            "?" if odds.knock_out is None else words.percent(odds.knock_out),
        ]
        for target, odds in uses
    ]
    columns, note = pieces.columns(words, "ability", *_FIGURES), words.say("odds.abilities_note")
    return Listing(words.say("odds.abilities", name=user), columns, rows, note)


def _mean(words: Words, points: Fraction | None) -> str:
    return "?" if points is None else words.number(float(points), 2)
