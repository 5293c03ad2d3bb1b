"""Balancing: one thing varied, the right number of opponents, and weapon against weapon."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import combinations, islice
from itertools import count as counter
from typing import Any

from kampfrunde.analysis.results import Share, Simulation, share
from kampfrunde.analysis.simulation import (
    Situation,
    checked_fights,
    seed_of_run,
    simulate,
    simulate_each,
)
from kampfrunde.analysis.variation import entry_directory, varied
from kampfrunde.core import limits
from kampfrunde.core.encounter import Encounter
from kampfrunde.core.entries import Arena
from kampfrunde.core.errors import InputError, located
from kampfrunde.core.names import Directory
from kampfrunde.core.reading import read
from kampfrunde.core.records import Label, Message, Record

# Up to so many fights go to a worker in one piece, which cannot be stopped half-way.
_SHORT_RUN = 1000


@dataclass(frozen=True)
class Run:
    """How to simulate. `progress` is told how much is done, and of how much if that is known."""

    fights: int
    seed: int
    executor: Executor | None = None
    progress: Callable[[int, int | None], object] = lambda done, total: None
    stop: Callable[[], bool] = lambda: False

    def of(self, encounter: Encounter, done: int, total: int | None) -> Simulation:
        """`done` and `total` count simulations."""

        def tell(fights: int) -> None:
            self.progress(done * self.fights + fights, total and total * self.fights)

        return simulate(
            Situation(encounter.start), self.fights, self.seed, self.executor, tell, self.stop
        )


class Trial(Record):
    """`chance` is that of a win for the side in question."""

    value: str
    chance: float
    result: Simulation


class Series(Record):
    """Every value is simulated with the same seed.

    `best` is set where a search for it came to its end. `joined` is the side to which a ready-made
    opponent was added.
    """

    key: str
    side: str
    trials: tuple[Trial, ...]
    wanted: float | None = None
    best: int | None = None
    joined: str | None = None
    stopped: bool

    def changes_nothing(self) -> bool:
        """Whether several values were tried, and all gave the same fights."""
        first, *others = (_course(trial.result) for trial in self.trials)
        return bool(others) and all(each == first for each in others)


def _course(result: Simulation) -> object:
    fighters = [each.model_dump(exclude={"name", "tactics"}) for each in result.fighters.values()]
    return result.attacks, result.rounds, result.sides, fighters


def side_in_question(encounter: Encounter, name: str | None, opposed_to: str | None = None) -> str:
    """The side that is named; else the players', else the first."""
    sheets = encounter.start.fighters
    if name is None:
        others = [sheet for sheet in sheets if sheet.side != opposed_to]
        return next((sheet for sheet in others if sheet.player), others[0]).side
    sides: Directory[str] = Directory("what.side")
    copies = [entry for entry in encounter.file.fighters for _ in range(entry.count)]
    for entry, sheet in zip(copies, sheets, strict=True):
        sides.add(entry.side.spellings(), sheet.side)
    return sides.find(name)


def _trial(value: object, side: str, result: Simulation) -> Trial:
    return Trial(value=str(value), chance=result.sides[side].chance, result=result)


def vary(encounter: Encounter, key: str, values: Sequence[object], side: str, run: Run) -> Series:
    if len(values) > limits.VALUES:
        raise InputError("error.too_many_values", found=len(values), limit=limits.VALUES)
    # All are built first, so that a wrong value does not cost a long wait.
    encounters = [varied(encounter, key, value) for value in values]
    for each in encounters:
        side_in_question(each, side)
    trials: list[Trial] = []
    for value, each in zip(values, encounters, strict=True):
        result = run.of(each, len(trials), len(values))
        # A trial that was cut short is kept only if there is nothing else to show.
        if not (result.stopped and trials):
            trials.append(_trial(value, side, result))
        if run.stop():
            break
    return Series(key=key, side=side, trials=tuple(trials), stopped=run.stop())


def match_opponents(
    encounter: Encounter, opponent: str, wanted: float, side: str | None, run: Run
) -> Series:
    original, encounter = encounter, _with_opponent(encounter, opponent, side)
    place, *others = entry_directory(encounter).find(opponent)
    if others:
        raise InputError("error.several_entries", name=opponent)
    entries = encounter.file.fighters
    their_side = encounter.start.fighters[sum(entry.count for entry in entries[:place])].side
    side = side_in_question(encounter, side, their_side)
    if side == their_side:
        raise InputError("error.own_side", name=opponent, side=side)
    key = f"{opponent}.count"
    done = counter()

    def try_out(count: int) -> Simulation:
        return run.of(varied(encounter, key, count), next(done), None)

    most = _room(encounter) + entries[place].count
    results, best = nearest_count(try_out, most, wanted, side, run.stop)
    ordered = tuple(_trial(count, side, results[count]) for count in sorted(results))
    stopped = run.stop()
    return Series(
        key=key,
        side=side,
        trials=ordered,
        wanted=wanted,
        best=None if stopped else best,
        joined=None if encounter is original else their_side,
        stopped=stopped,
    )


def nearest_count(
    try_out: Callable[[int], Simulation | None],
    most: int,
    wanted: float,
    side: str,
    stop: Callable[[], bool],
) -> tuple[dict[int, Simulation], int]:
    """By doubling and halving, since more opponents never make a fight easier.

    `try_out` gives None for a number above 1 for which there is no room.
    """
    results: dict[int, Simulation] = {}
    too_few, too_many = 0, most + 1
    while too_many - too_few > 1 and not (results and stop()):
        count = min(max(1, 2 * too_few), (too_few + too_many) // 2)
        result = try_out(count)
        if result and not (result.stopped and results and stop()):
            results[count] = result
        is_too_easy = result and result.sides[side].chance > wanted
        too_few, too_many = (count, too_many) if is_too_easy else (too_few, count)

    def miss(count: int) -> tuple[float, float]:
        # Among equals the search's own bounds are the nearest to where the chance crosses.
        return abs(results[count].sides[side].chance - wanted), abs(count - too_few - 0.25)

    return results, min(results, key=miss)


def _with_opponent(encounter: Encounter, name: str, side: str | None) -> Encounter:
    """A ready-made opponent that the file lacks joins the last of the other sides."""
    if entry_directory(encounter).get(name) or not encounter.outfitter.templates.get(name):
        return encounter
    ours = side_in_question(encounter, side)
    theirs = [each for each in encounter.start.sides() if each != ours][-1]
    entry = read(encounter.system.fighter_model, {"template": name, "side": theirs})
    return encounter.with_keys(fighters=(*encounter.file.fighters, entry))


def _room(encounter: Encounter) -> int:
    battle_map, most = encounter.start.map, limits.FIGHTERS
    if battle_map:
        unfit = {*battle_map.obstacles, *battle_map.danger}
        most = min(most, battle_map.width * battle_map.height - len(unfit))
    return max(0, most - len(encounter.start.fighters))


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


def pit_weapons(encounter: Encounter, names: Sequence[str], run: Run) -> Tournament:
    """Duels of like fighters under the encounter's rules, with all its weapons or those named."""
    catalogue = encounter.outfitter.weapons
    chosen = [catalogue.find(name) for name in names] or [
        each for each in catalogue if not each.natural
    ]
    weapons = {weapon.name.de: weapon.name for weapon in chosen}
    if not 2 <= len(weapons) <= limits.VALUES:
        raise InputError("error.weapon_count", found=len(weapons), limit=limits.VALUES)
    arenas, pairs = encounter.system.arenas(), list(combinations(weapons, 2))
    duels = (_duel(encounter, arena, pair) for arena in arenas for pair in pairs)
    play = _short_runs if checked_fights(run.fights) <= _SHORT_RUN else _long_runs
    results = play(duels, run, len(arenas) * len(pairs))
    # A weapon's score means nothing until it has met all the others.
    rankings = [
        _ranking(arena, pairs, wins, run.fights)
        for arena in arenas
        if len(wins := list(islice(results, len(pairs)))) == len(pairs)
    ]
    everything = _duel(encounter, arenas[-1], pairs[0], spares=list(weapons)).start
    return Tournament(
        system=encounter.system.name,
        weapons=weapons,
        rankings=tuple(rankings),
        fights=run.fights,
        seed=run.seed,
        stopped=run.stop(),
        rules=encounter.system.automatic_rules(everything),
        house_rules=tuple(encounter.system.house_rules(everything)),
    )


def _duel(
    encounter: Encounter, arena: Arena, pair: tuple[str, str], spares: Sequence[str] = ()
) -> Encounter:
    fighters = []
    for name, weapon, position in zip("AB", pair, arena.positions, strict=True):
        keys = {"name": name, "side": name, "position": position, "skills": {weapon: arena.skill}}
        with located("place.entry", name=weapon):
            fighters.append(
                read(
                    encounter.system.fighter_model,
                    arena.fighter | keys | {"weapons": [weapon, *spares[1:]]},
                )
            )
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
