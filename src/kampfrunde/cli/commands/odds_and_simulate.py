"""The subcommands `odds` and `simulate`."""

from itertools import count
from typing import Annotated, Any

import typer

from kampfrunde.analysis import simulation
from kampfrunde.analysis.ability_odds import ability_odds, every_ability
from kampfrunde.analysis.odds import every_attack, modes_of, one_attack, study_of
from kampfrunde.analysis.outlook import Outlook, outlook_of, runs_needed
from kampfrunde.cli.analysing import Analysis, Fights, Jobs, with_analysis
from kampfrunde.cli.options import FightArgument, Seed, console, number_option
from kampfrunde.cli.terminal.log import Log
from kampfrunde.cli.terminal.status import status_table
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.model.questions import Option
from kampfrunde.core.model.snapshot import Sheet, party_side
from kampfrunde.core.system.odds import AbilityOdds
from kampfrunde.reports.ability_odds import abilities_listing, ability_report
from kampfrunde.reports.odds import modes_listing, odds_report
from kampfrunde.reports.outlook import outlook_report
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
    mode: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    ability: Annotated[str | None, typer.Option(metavar="NAME")] = None,
) -> None:
    encounter = analysis.load(fight)
    actor, target = (encounter.fighters().find(name) for name in (attacker, defender))
    if ability is None:
        _attack_odds(analysis, encounter, actor, target, defence, aim, mode)
        return
    for flag, value in {"--defence": defence, "--aim": aim, "--mode": mode}.items():
        if value is not None:
            raise InputError("error.either_or", one="--ability", other=flag)
    found = ability_odds(encounter.start, actor.id, ability, target.id)
    words, names = analysis.words, {"attacker": actor.name, "defender": target.name}
    unused = encounter.system.weapons_house_rules
    remarks = [
        each for each in _remarks(analysis, encounter, actor, target) if each.key not in unused
    ]
    analysis.deliver(names | _as_json(words, found), ability_report(words, names, found, remarks))


def _attack_odds(
    analysis: Analysis,
    encounter: Encounter,
    attacker: Sheet,
    defender: Sheet,
    defence: str | None,
    aim: str | None,
    mode: str | None,
) -> None:
    words, start = analysis.words, encounter.start
    study = study_of(start, attacker, defender, mode)
    known = phrases.find_verb(defence or "", [Option(verb=verb) for verb in study.defences])
    chosen, every = one_attack(study, known.verb if known else defence, aim), every_attack(study)
    by_mode = {
        each: study_of(start, attacker, defender, each.de).odds(chosen.defence, chosen.aim)
        for each in modes_of(study)
    }
    uses = [(on.name, found) for on, found in every_ability(start, attacker, defender)]
    names = {"attacker": attacker.name, "defender": defender.name}
    remarks = _remarks(analysis, encounter, attacker, defender)
    remarks = [each for each in remarks if each.key not in study.unused_house_rules]
    further = {
        topic: {key: str(chance) for key, chance in chances.items()}
        for topic, chances in study.further_chances().items()
    }
    data = names | {"weapon": words.show(study.weapon)} | chosen.model_dump(mode="json") | further
    data["compared"] = [each.model_dump(mode="json") for each in every]
    data["forbidden"] = {verb: words.message(why) for verb, why in study.defences.items() if why}
    data["abilities"] = [{"target": name} | _as_json(words, found) for name, found in uses]
    listings = [modes_listing(words, by_mode)] if by_mode else []
    listings += [abilities_listing(words, attacker.name, uses)] if uses else []
    analysis.deliver(data, odds_report(words, names, study, chosen, every, remarks, listings))


def _remarks(analysis: Analysis, encounter: Encounter, *pair: Sheet) -> list[Message]:
    """The changes, and the house rules that bear on these two."""
    theirs = encounter.start.model_copy(update={"fighters": pair, "conditions": {}, "tables": {}})
    changes = [message("report.change", change=change) for change in analysis.changes]
    return changes + encounter.system.house_rules(encounter.sheet_builder.completed(theirs))


def _as_json(words: Words, found: AbilityOdds) -> dict[str, Any]:
    remarks = [words.message(each) for each in found.remarks]
    return found.model_dump(mode="json") | {
        "ability": words.show(found.ability),
        "remarks": remarks,
    }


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
    start, side = encounter.start, party_side(encounter.start.fighters)
    done, runs = count(), runs_needed(start, side)
    with analysis.long_run(fights, seed, jobs) as run:
        outlook = outlook_of(
            start, side, lambda each: run.starting_at(each, next(done), runs), run.stop
        )
    report = outlook_report(words, words.show(start.title), outlook, analysis.changes)
    analysis.deliver(_outlook_data(outlook, words), report, not outlook.plays)


def _outlook_data(outlook: Outlook, words: Words) -> dict[str, Any]:
    plays = {play: each.model_dump(exclude={"first_win"}) for play, each in outlook.wins().items()}
    return outlook.as_set.worded(words.message).model_dump(mode="json") | {
        "play_range": {"side": outlook.side, **plays} if plays else None,
        "not_simulated": [*map(words.message, outlook.omissions)],
    }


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
