"""The report on a varied fight."""

from collections.abc import Sequence

from kampfrunde.analysis.balancing import Series, Trial
from kampfrunde.core.base.names import fold
from kampfrunde.reports import pieces
from kampfrunde.reports.model import Bars, CsvRow, Report, Section, Table
from kampfrunde.wording.words import Words

_FIGURES = ("wins", "draws", "any_player", "all_players", "rounds")
FAR_FROM_WANTED = 0.1


def _figures(trial: Trial) -> list[float]:
    result = trial.result
    risks = result.draw_share, result.any_player_fell, result.party_fell
    return [trial.chance, *(risk.chance for risk in risks), result.mean_rounds]


def series_report(words: Words, title: str, series: Series, changes: Sequence[str]) -> Report:
    first = series.trials[0].result
    bars = [
        pieces.share_bar(
            words, each.value, each.result.sides[series.side], each.value == str(series.best)
        )
        for each in series.trials
    ]
    columns = [series.key, *(words.say(f"column.{name}") for name in _FIGURES)]
    rows = [
        [
            each.value,
            *map(words.percent, _figures(each)[:-1]),
            words.number(each.result.mean_rounds, 1),
        ]
        for each in series.trials
    ]
    heading = words.say("report.series", side=series.side, setting=series.key)
    basis = {"fights": words.number(first.fights), "seed": first.seed, "stopped": series.stopped}
    findings = (
        _variation(words, series)
        if series.wanted is None
        else _search(words, series, series.wanted)
    )
    headline = [*findings, words.say("report.basis_each", **basis)]
    # What is varied differs from trial to trial, so only what they share is named.
    results = [each.result for each in series.trials]
    rules = {
        key: value
        for key, value in first.rules.items()
        if all(each.rules[key] == value for each in results)
    }
    house_rules = {words.message(rule): rule for each in results for rule in each.house_rules}
    tactics = {} if series.key.endswith(".tactics") else pieces.tactics_of(results[-1])
    sections: list[Section] = [
        Bars(heading, bars, words.say("report.intervals")),
        Table(words.say("report.figures"), columns, rows),
        pieces.assumptions(words, tactics, rules, house_rules.values(), changes),
    ]
    more = [words.say(f"column.{name}") for name in ("low", "high", "fights")]
    csv: list[CsvRow] = [[*columns, *more]]
    for each in series.trials:
        side = each.result.sides[series.side]
        csv.append([each.value, *_figures(each), side.low, side.high, each.result.fights])
    return Report(title, headline, sections, csv)


def _variation(words: Words, series: Series) -> list[str]:
    lines = []
    if series.stopped:
        lines.append(words.say("report.series_unfinished"))
    elif series.changes_nothing():
        lines.append(words.say("report.no_effect", setting=series.key))
    if fold(series.key.rpartition(".")[2]) == "weapon":
        lines.append(words.say("report.skill_carries_over"))
    return lines


def _search(words: Words, series: Series, wanted: float) -> list[str]:
    names = {"name": series.key.rpartition(".")[0], "wanted": words.percent(wanted)}
    if series.best is None:
        lines = [words.say("report.search_unfinished", **names)]
    else:
        chance = next(each.chance for each in series.trials if each.value == str(series.best))
        found = {"count": series.best, "side": series.side, "chance": words.percent(chance)}
        lines = [words.say("report.match", **found, **names)]
        if abs(chance - wanted) > FAR_FROM_WANTED:
            lines.append(words.say("report.far_off", **names))
    if series.joined:
        lines.append(words.say("report.joined", side=series.joined, **names))
    return lines
