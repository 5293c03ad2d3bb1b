"""The report on a tournament of weapons."""

from collections.abc import Sequence

from kampfrunde.analysis.tournament import Ranking, Tournament
from kampfrunde.reports import pieces
from kampfrunde.reports.model import CsvRow, Listing, Matrix, Report, Section
from kampfrunde.wording.words import Words


def tournament_report(words: Words, tournament: Tournament, changes: Sequence[str]) -> Report:
    rankings = tournament.rankings

    def scores(weapon: str) -> list[float]:
        return [each.scores[weapon].chance for each in rankings]

    def name(weapon: str) -> str:
        return words.show(tournament.weapons[weapon])

    ordered = sorted(tournament.weapons, key=lambda weapon: -sum(scores(weapon)))
    columns = [words.say("column.weapon"), *(words.show(each.arena) for each in rankings)]
    rows = [[name(each), *map(words.percent, scores(each))] for each in ordered]
    sections: list[Section] = []
    if rankings:
        note = words.say("report.tournament_note")
        sections.append(Listing(words.say("report.tournament"), columns, rows, note=note))
    sections += [_matrix(words, tournament, ranking) for ranking in rankings]
    tactics = {each: [words.say("report.everyone")] for each in tournament.tactics}
    sections.append(
        pieces.assumptions(words, tactics, tournament.rules, tournament.house_rules, changes)
    )
    basis = tournament.fights, tournament.seed, tournament.stopped
    csv: list[CsvRow] = [pieces.columns(words, "arena", "weapon", "opponent", "wins")]
    csv += [
        [words.show(ranking.arena), name(weapon), name(other), chance]
        for ranking in rankings
        for weapon, chances in ranking.against.items()
        for other, chance in chances.items()
    ]
    title = words.say("report.weapons", system=tournament.system)
    headline = [pieces.basis(words, "report.basis_each", *basis)] if rankings else []
    if tournament.stopped:
        headline.append(words.say("report.arenas_unfinished" if rankings else "report.no_arena"))
    return Report(title, headline, sections, csv)


def _matrix(words: Words, tournament: Tournament, ranking: Ranking) -> Matrix:
    weapons = list(ranking.scores)
    return Matrix(
        words.show(ranking.arena),
        [words.show(tournament.weapons[weapon]) for weapon in weapons],
        [[ranking.against[weapon].get(other) for other in weapons] for weapon in weapons],
        words.say("report.matrix_note"),
    )
