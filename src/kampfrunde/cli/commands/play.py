"""The `play` subcommand."""

from typing import Annotated

import typer

from kampfrunde.api import Fight, check_dice, journal_for_a_gm
from kampfrunde.cli.options import FightArgument, Json, Lang, Seed, console
from kampfrunde.cli.terminal.cut_off import warn_if_cut_off
from kampfrunde.cli.terminal.log import Log
from kampfrunde.cli.terminal.prompt import Prompt
from kampfrunde.cli.terminal.status import status_table
from kampfrunde.core.base.errors import located
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.schema.field_types import seed_or_fresh
from kampfrunde.formats.encounter.reading import load_encounter


def play(
    context: typer.Context,
    fight: FightArgument,
    auto: Annotated[bool, typer.Option("--auto")] = False,
    seed: Seed = None,
    dice: Annotated[str, typer.Option(metavar="WHOSE")] = "players",
    manual: Annotated[bool, typer.Option("--manual")] = False,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    words = context.obj.speak(lang)
    with located("place.flag", name="--dice"):
        check_dice(dice)
    encounter = load_encounter(fight, words.language)
    warn_if_cut_off(encounter, words)
    seed = seed_or_fresh(seed)
    log = Log(words, seed, as_json)
    if auto:
        names = encounter.start.names()
        live = encounter.system.restore(encounter.start)
        live.play_out(AutomaticHost(Rng(seed), lambda event: log.write(event, names)))
        if not as_json:
            console().print(status_table(encounter.system, live.snapshot(), words))
        return
    journal = journal_for_a_gm(encounter, seed, dice, "person" if manual else "tactics")
    Prompt(Fight(journal), encounter.system, words, log, as_json).run()
