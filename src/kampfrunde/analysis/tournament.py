"""Weapon against weapon: duels of equal fighters in each of a system's arenas."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import Any

from pydantic import Field

from kampfrunde.analysis.results import Share, share
from kampfrunde.analysis.simulation import (
    Run,
    Situation,
    checked_fights,
    seed_of_run,
    simulate_each,
)
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.records import Label, Message, Record
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.model.file_model import Arena
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.schema.validation import read

# Up to so many fights go to a worker in one piece, which cannot be stopped half-way.
SHORT_RUN = 1000


class Ranking(Record):
    """`against[a][b]` is the chance of weapon a against weapon b, a draw counting half."""

    arena: Label
    scores: dict[str, Share]
    against: dict[str, dict[str, float]]


class Tournament(Record):
    """Weapons go by their German names. `fights` is the number for each pair in each arena."""

    system: str
    weapons: dict[str, Label]
    rankings: tuple[Ranking, ...]
    fights: int
    seed: int
    stopped: bool
    rules: dict[str, Any]
    house_rules: tuple[Message, ...]
    tactics: tuple[str, ...] = Field(exclude=True)


def pit_weapons(encounter: Encounter, names: Sequence[str], run: Run) -> Tournament:
    """Duels of equal fighters under the encounter's rules, with all its weapons or those named."""
    catalogue = encounter.sheet_builder.weapons
    chosen = [catalogue.find(name) for name in names] or [
        each for each in catalogue if not each.natural
    ]
    weapons = {weapon.name.de: weapon.name for weapon in chosen}
    if not 2 <= len(weapons) <= limits.VALUES:
        raise InputError("error.weapon_count", found=len(weapons), limit=limits.VALUES)
    arenas, pairs = encounter.system.starter().arenas, list(combinations(weapons, 2))
    duels = (_duel(encounter, arena, pair) for arena in arenas for pair in pairs)
    play = _short_runs if checked_fights(run.fights) <= SHORT_RUN else _long_runs
    results = play(duels, run, len(arenas) * len(pairs))
    # A weapon's score means nothing until it has met all the others.
    rankings = [
        _ranking(arena, pairs, wins, run.fights)
        for arena in arenas
        if len(wins := list(islice(results, len(pairs)))) == len(pairs)
    ]
    everything = _all_at_once(encounter, arenas, list(weapons))
    return Tournament(
        system=encounter.system.name,
        weapons=weapons,
        rankings=tuple(rankings),
        fights=run.fights,
        seed=run.seed,
        stopped=run.stop(),
        rules=encounter.system.automatic_rules(everything),
        house_rules=tuple(encounter.system.house_rules(everything)),
        tactics=tuple(dict.fromkeys(sheet.tactics for sheet in everything.fighters)),
    )


def _all_at_once(encounter: Encounter, arenas: Sequence[Arena], weapons: list[str]) -> Snapshot:
    """Never fought. It holds all weapons and gear, so that their house values can be listed."""
    first, second, *others = weapons
    starts = [_duel(encounter, arena, (first, second), others).start for arena in arenas]
    fighters = tuple(sheet for start in starts for sheet in start.fighters)
    return starts[-1].model_copy(update={"fighters": fighters})


def _duel(
    encounter: Encounter, arena: Arena, pair: tuple[str, str], spare: Sequence[str] = ()
) -> Encounter:
    fighters = []
    for name, weapon, position in zip("AB", pair, arena.positions, strict=True):
        keys = {"name": name, "side": name, "position": position, "skills": {weapon: arena.skill}}
        entry = arena.fighter | keys | {"weapons": [weapon, *spare]}
        with located("place.entry", name=weapon):
            fighters.append(read(encounter.system.fighter_model, entry))
    return encounter.with_only(tuple(fighters), arena.map)


def _long_runs(duels: Iterable[Encounter], run: Run, total: int) -> Iterator[list[int]]:
    """Each duel's wins by side, then its draws. One that is stopped half-way does not count."""
    for done, duel in enumerate(duels):
        result = replace(run, seed=seed_of_run(run.seed, done)).of(duel, done, total)
        if result.stopped:
            return
        yield [*(side.wins for side in result.sides.values()), result.draws]


def _short_runs(duels: Iterable[Encounter], run: Run, total: int) -> Iterator[list[int]]:
    situations = (Situation(duel.start) for duel in duels)
    for done, wins in enumerate(simulate_each(situations, run.fights, run.seed, run.executor), 1):
        run.progress(done * run.fights, total * run.fights)
        yield wins
        if run.stop():
            return


def _ranking(
    arena: Arena, pairs: list[tuple[str, str]], results: list[list[int]], fights: int
) -> Ranking:
    against: dict[str, dict[str, float]] = {}
    for (one, other), (wins, _, draws) in zip(pairs, results, strict=True):
        against.setdefault(one, {})[other] = chance = (wins + draws / 2) / fights
        against.setdefault(other, {})[one] = 1 - chance
    scores = {
        weapon: share(round(sum(chances.values()) * fights), len(chances) * fights)
        for weapon, chances in against.items()
    }
    ranked = dict(sorted(scores.items(), key=lambda item: -item[1].chance))
    return Ranking(arena=arena.name, scores=ranked, against=against)
