"""The subcommand `evening`."""

from typing import Annotated

import typer

from kampfrunde.analysis.evening.forecast import forecast
from kampfrunde.analysis.evening.plan import plan_of
from kampfrunde.analysis.variation import UnknownSubject
from kampfrunde.cli.analysing import Analysis, Jobs, changed, with_analysis
from kampfrunde.cli.options import Seed, number_option
from kampfrunde.cli.terminal.cut_off import warn_if_cut_off
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory, quoted
from kampfrunde.core.base.records import LANGUAGES
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.overrides.care import Care
from kampfrunde.core.schema.validation import read
from kampfrunde.formats.encounter.reading import load_encounter
from kampfrunde.reports.evening import evening_report
from kampfrunde.wording.words import Words


@with_analysis
def evening(
    analysis: Analysis,
    files: Annotated[list[str], typer.Argument(metavar="FIGHT...")],
    care: Annotated[list[str] | None, typer.Option(metavar="CARE")] = None,
    evenings: Annotated[int, number_option((1, limits.FIGHTS))] = 1000,
    seed: Seed = None,
    jobs: Jobs = None,
) -> None:
    words = analysis.words
    encounters = [load_encounter(each, words.language) for each in files]
    for change in analysis.changes:
        encounters = _changed_where_known(encounters, change)
    plan = plan_of(encounters, [_care(each) for each in care or ()])
    for encounter in plan.encounters():
        warn_if_cut_off(encounter, words)
    with analysis.long_run(evenings, seed, jobs) as run:
        result = forecast(plan, run)
    data = result.model_dump(mode="json")
    for key in ("house_rules", "not_simulated"):
        data[key] = [words.message(each) for each in getattr(result, key)]
    analysis.deliver(data, evening_report(words, result, analysis.changes), result.stopped)


def _changed_where_known(encounters: list[Encounter], change: str) -> list[Encounter]:
    found, refusals = [], []
    for encounter in encounters:
        try:
            found.append(changed(encounter, [change]))
        except UnknownSubject as refusal:
            found.append(encounter)
            refusals.append(refusal)
    if len(refusals) == len(encounters):
        raise refusals[0]
    return found


def _care(text: str) -> Care:
    """Such as `first-aid,heal=2W6`, in either language, or `none`."""
    verbs: Directory[str] = Directory("what.care")
    for words in map(Words, LANGUAGES):
        verbs.add([words.say("evening.no_care")], "")
        for verb in Care.model_fields:
            verbs.add([words.say(f"verb.{verb}")], verb)
    given: dict[str, object] = {}
    with located("place.flag", name="--care"):
        for name, _, amount in (map(str.strip, each.partition("=")) for each in text.split(",")):
            if verb := verbs.find(name):
                if not amount and Care.takes_an_amount(verb):
                    raise InputError("error.care_amount", name=quoted(name), example=f"{name}=10")
                given[verb] = amount or True
        return read(Care, given)
