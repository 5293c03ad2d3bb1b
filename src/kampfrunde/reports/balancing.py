"""The report of `balance vary` and `balance opponents`."""

from collections.abc import Sequence

from kampfrunde.analysis.balancing import Series
from kampfrunde.core.base.names import fold
from kampfrunde.reports import pieces
from kampfrunde.reports.model import Bars, CsvRow, Listing, Report, Section
from kampfrunde.wording.words import Words

_FIGURES = ("wins", "draws", "any_player", "all_players", "rounds")
FAR_FROM_WANTED = 0.1


def series_report(words: Words, title: str, series: Series, changes: Sequence[str]) -> Report:
    first = series.trials[0].result
    columns = [series.key, *pieces.columns(words, *_FIGURES)]
    bars, rows = [], []
    csv: list[CsvRow] = [[*columns, *pieces.columns(words, "low", "high", "fights")]]
    for trial in series.trials:
        value, result, side = trial.value, trial.result, trial.result.sides[series.side]
        risks = result.draw_share, result.any_player_fell, result.party_fell
        chances = [trial.chance, *(risk.chance for risk in risks)]
        bars.append(pieces.share_bar(words, value, side, marked=value == str(series.best)))
        rows.append([value, *map(words.percent, chances), words.number(result.mean_rounds, 1)])
        csv.append([value, *chances, result.mean_rounds, side.low, side.high, result.fights])
    heading = words.say("report.series", side=series.side, setting=series.key)
    basis = pieces.basis(words, "report.basis_each", first.fights, first.seed, series.stopped)
    findings = (
        _variation(words, series)
        if series.wanted is None
        else _search(words, series, series.wanted)
    )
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
        Listing(words.say("report.figures"), columns, rows),
        pieces.assumptions(words, tactics, rules, house_rules.values(), changes),
    ]
    return Report(title, [*findings, basis, *pieces.left_out(words, results[-1])], sections, csv)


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
