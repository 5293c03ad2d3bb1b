"""The subcommands `odds` and `simulate`."""

from typing import Annotated

import typer

from kampfrunde.analysis import simulation
from kampfrunde.analysis.odds import every_attack, one_attack, study_of
from kampfrunde.cli.analysing import Analysis, Fights, Jobs, with_analysis
from kampfrunde.cli.options import FightArgument, Seed, console, number_option
from kampfrunde.cli.terminal.log import Log
from kampfrunde.cli.terminal.status import status_table
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import message
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.model.questions import Option
from kampfrunde.reports.odds import odds_report
from kampfrunde.reports.simulation import simulation_report
from kampfrunde.wording import phrases
from kampfrunde.wording.words import Words


@with_analysis
def odds(
    analysis: Analysis,
    fight: FightArgument,
    attacker: Annotated[str, typer.Argument(metavar="ATTACKER")],
    defender: Annotated[str, typer.Argument(metavar="DEFENDER")],
    defence: Annotated[str | None, typer.Option(metavar="parry|shield|dodge|none")] = None,
    aim: Annotated[str | None, typer.Option(metavar="PART")] = None,
) -> None:
    words = analysis.words
    encounter = analysis.load(fight)
    pair = [encounter.fighters().find(name) for name in (attacker, defender)]
    study = study_of(encounter.start, *pair)
    known = phrases.find_verb(defence or "", [Option(verb=verb) for verb in study.defences])
    chosen, every = one_attack(study, known.verb if known else defence, aim), every_attack(study)
    names = {"attacker": pair[0].name, "defender": pair[1].name}
    only_the_pair = encounter.start.model_copy(update={"fighters": pair})
    remarks = [message("report.change", change=change) for change in analysis.changes]
    house_rules = encounter.system.house_rules(only_the_pair)
    remarks += [each for each in house_rules if each.key not in study.unused_house_rules]
    further = {
        topic: {key: str(chance) for key, chance in chances.items()}
        for topic, chances in study.further_chances().items()
    }
    data = names | {"weapon": words.show(study.weapon)} | chosen.model_dump(mode="json") | further
    data["compared"] = [each.model_dump(mode="json") for each in every]
    data["forbidden"] = {verb: words.message(why) for verb, why in study.defences.items() if why}
    analysis.deliver(data, odds_report(words, names, study, chosen, every, remarks))


@with_analysis
def simulate(
    analysis: Analysis,
    fight: FightArgument,
    fights: Fights = 10_000,
    seed: Seed = None,
    jobs: Jobs = None,
    replay: Annotated[int | None, number_option((1, limits.FIGHTS))] = None,
) -> None:
    words = analysis.words
    encounter = analysis.load(fight)
    if replay is not None:
        if analysis.page or analysis.csv:
            other = "--report" if analysis.page else "--csv"
            raise InputError("error.either_or", one="--replay", other=other)
        _replay(encounter, words, seed, replay, analysis.as_json)
        return
    with analysis.long_run(fights, seed, jobs) as run:
        result = run.of(encounter, 0, 1)
    data = result.worded(words.message).model_dump(mode="json")
    title = words.show(encounter.start.title)
    analysis.deliver(
        data, simulation_report(words, title, result, analysis.changes), result.stopped
    )


def _replay(
    encounter: Encounter, words: Words, seed: int | None, number: int, as_json: bool
) -> None:
    if seed is None:
        raise InputError("error.replay_needs_seed")
    log, names = Log(words, seed, as_json), encounter.start.names()
    situation = simulation.Situation(encounter.start)
    end = simulation.replay(situation, seed, number, lambda event: log.write(event, names))
    if not as_json:
        console().print(status_table(encounter.system, end, words))
