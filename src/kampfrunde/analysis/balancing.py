"""Balancing: one thing varied, and the right number of opponents."""

from collections.abc import Callable, Sequence
from itertools import count as counter

from kampfrunde.analysis.results import Simulation
from kampfrunde.analysis.simulation import Run
from kampfrunde.analysis.variation import entry_directory, varied
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import Directory
from kampfrunde.core.base.records import Record
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.schema.validation import read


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
        first, *others = (_fight_figures(trial.result) for trial in self.trials)
        return bool(others) and all(each == first for each in others)


def _fight_figures(result: Simulation) -> object:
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

    most = _free_places(encounter) + entries[place].count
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
    """The number whose chance is nearest to `wanted`, found by doubling and then bisecting.

    More opponents never make a fight easier. `try_out` gives None if they have no room.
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
        # In a tie, prefer the count beside which the chance crosses `wanted`.
        return abs(results[count].sides[side].chance - wanted), abs(count - too_few - 0.25)

    return results, min(results, key=miss)


def _with_opponent(encounter: Encounter, name: str, side: str | None) -> Encounter:
    """A ready-made opponent that the file lacks joins the last of the other sides."""
    if entry_directory(encounter).get(name) or not encounter.sheet_builder.templates.get(name):
        return encounter
    ours = side_in_question(encounter, side)
    theirs = [each for each in encounter.start.sides() if each != ours][-1]
    entry = read(encounter.system.fighter_model, {"template": name, "side": theirs})
    return encounter.with_keys(fighters=(*encounter.file.fighters, entry))


def _free_places(encounter: Encounter) -> int:
    battle_map, most = encounter.start.map, limits.FIGHTERS
    if battle_map:
        unfit = {*battle_map.impassable(), *battle_map.danger}
        most = min(most, battle_map.width * battle_map.height - len(unfit))
    return max(0, most - len(encounter.start.fighters))
