"""The subcommands of `balance`."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from kampfrunde.analysis import balancing
from kampfrunde.analysis.balancing import Series
from kampfrunde.analysis.tournament import pit_weapons
from kampfrunde.cli.analysing import Analysis, Fights, Jobs, changed, with_analysis
from kampfrunde.cli.options import FightArgument, Seed
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import Language
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.formats.encounter.reading import blank_encounter, load_encounter
from kampfrunde.reports.balancing import series_report
from kampfrunde.reports.tournament import tournament_report
from kampfrunde.systems import SYSTEMS

app = typer.Typer()

Side = Annotated[str | None, typer.Option()]


# A value may begin with a minus.
@app.command(context_settings={"ignore_unknown_options": True})
@with_analysis
def vary(
    analysis: Analysis,
    fight: FightArgument,
    key: Annotated[str, typer.Argument(metavar="KEY")],
    values: Annotated[list[str], typer.Argument(metavar="VALUES")],
    side: Side = None,
    fights: Fights = 4000,
    seed: Seed = None,
    jobs: Jobs = None,
) -> None:
    encounter = analysis.load(fight)
    side = balancing.side_in_question(encounter, side)
    expanded = [each for value in values for each in _expanded(value)]
    with analysis.long_run(fights, seed, jobs) as run:
        series = balancing.vary(encounter, key, expanded, side, run)
    _deliver(analysis, encounter, series)


@app.command()
@with_analysis
def opponents(
    analysis: Analysis,
    fight: FightArgument,
    opponent: Annotated[str, typer.Argument(metavar="OPPONENT")],
    chance: Annotated[str, typer.Option(metavar="PERCENT")] = "50",
    side: Side = None,
    fights: Fights = 4000,
    seed: Seed = None,
    jobs: Jobs = None,
) -> None:
    encounter, wanted = analysis.load(fight), _chance(chance)
    with analysis.long_run(fights, seed, jobs) as run:
        series = balancing.match_opponents(encounter, opponent, wanted, side, run)
    _deliver(analysis, encounter, series)


@app.command()
@with_analysis
def weapons(
    analysis: Analysis,
    catalogue: Annotated[str, typer.Argument(metavar="SYSTEM|FIGHT")],
    names: Annotated[list[str] | None, typer.Argument(metavar="[WEAPONS]")] = None,
    fights: Fights = 400,
    seed: Seed = None,
    jobs: Jobs = None,
) -> None:
    words = analysis.words
    encounter = changed(_catalogue(catalogue, words.language), analysis.changes, fighters=False)
    with analysis.long_run(fights, seed, jobs) as run:
        tournament = pit_weapons(encounter, names or (), run)
    data = tournament.model_dump(mode="json")
    data["house_rules"] = [words.message(each) for each in tournament.house_rules]
    result = tournament_report(words, tournament, analysis.changes)
    analysis.deliver(data, result, tournament.stopped)


def _deliver(analysis: Analysis, encounter: Encounter, series: Series) -> None:
    words = analysis.words
    data: dict[str, Any] = series.model_dump(mode="json")
    for dumped, trial in zip(data["trials"], series.trials, strict=True):
        dumped["result"]["house_rules"] = [words.message(each) for each in trial.result.house_rules]
    report = series_report(words, words.show(encounter.start.title), series, analysis.changes)
    analysis.deliver(data, report, series.stopped)


def _expanded(value: str) -> list[str]:
    if value.startswith("--"):
        raise typer.BadParameter(f"No such option: {quoted(value)}")
    ends = re.fullmatch(r"(-?[0-9]{1,9})\.\.(-?[0-9]{1,9})", value.strip())
    if ends is None:
        return [value]
    first, last = int(ends[1]), int(ends[2])
    numbers = range(first, last + 1) if first <= last else range(first, last - 1, -1)
    if len(numbers) > limits.VALUES:
        raise InputError("error.too_many_values", found=len(numbers), limit=limits.VALUES)
    return [str(number) for number in numbers]


def _chance(text: str) -> float:
    """70, 70% and 0.7 are the same."""
    match = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,9})?)\s*(%?)", text.strip())
    number = float(match[1].replace(",", ".")) if match else 0
    chance = number if match and not match[2] and number < 1 else number / 100
    if not 0 < chance < 1:
        raise InputError("error.not_a_chance", found=quoted(text))
    return chance


def _catalogue(name: str, language: Language) -> Encounter:
    system = SYSTEMS.get(name)
    if system is None or Path(name).is_file():
        return load_encounter(name, language)
    return blank_encounter(system, language)
