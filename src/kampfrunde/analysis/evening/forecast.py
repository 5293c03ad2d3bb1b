"""Many evenings, on any number of cores, with the same result for a seed."""

import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial

from kampfrunde.analysis.batches import BatchContext, in_batches
from kampfrunde.analysis.counting.totals import COMPILED
from kampfrunde.analysis.evening.plan import Plan
from kampfrunde.analysis.evening.playing import Counts, Evenings, play_batch
from kampfrunde.analysis.evening.supplies import levels_of
from kampfrunde.analysis.outlook import omissions_of
from kampfrunde.analysis.results import Z_95, Share, share
from kampfrunde.analysis.simulation import Run
from kampfrunde.core.base.records import Label, Message, Record
from kampfrunde.core.overrides.care import Care

# Evenings differ much in length, so a few short ones must not make the next batch too long.
_MOST_GROWTH = 4


class FightOutcome(Record):
    """Of all evenings: `standing` has won it, `falls` ends here, and `draws` are among those.

    `absent` names the characters who have no part in it.
    """

    title: Label
    standing: Share
    falls: Share
    draws: int
    care: Care
    tactics: dict[str, list[str]]
    absent: tuple[str, ...]


class Supply(Record):
    """`after` each fight is the mean over the evenings that have won it, or None if none has."""

    kind: str
    name: Label | None
    full: int
    start: int
    after: list[float | None]

    def changes(self) -> bool:
        return any(each not in (None, self.start) for each in self.after)


class CharacterOutcome(Record):
    """`down` includes `dead`. Both are chances after each fight, as a `Supply` has its means."""

    name: str
    status: str
    down: list[float | None]
    dead: list[float | None]
    supplies: list[Supply]


class EveningForecast(Record):
    """`likeliest_fall` counts the fights from 1, and is None if the party never fell."""

    evenings: int
    seed: int
    seconds: float
    compiled: bool
    stopped: bool
    likeliest_fall: int | None
    fights: list[FightOutcome]
    characters: list[CharacterOutcome]
    rules: list[dict[str, str | int | float | bool]]
    house_rules: tuple[Message, ...]
    not_simulated: tuple[Message, ...]

    def rivals(self) -> list[int]:
        """The other fights whose falls are within the noise of the likeliest's."""
        most = max(each.falls.count for each in self.fights)
        return [
            number
            for number, falls in enumerate((each.falls.count for each in self.fights), 1)
            if number != self.likeliest_fall
            if most - falls < Z_95 * math.sqrt(most + falls)
        ]


def forecast(plan: Plan, run: Run, around_batch: BatchContext = nullcontext) -> EveningForecast:
    """`run.fights` counts evenings. Once `run.stop` says so, those played are the result."""
    started, played = time.perf_counter(), 0
    counts: Counts = Counter()
    play = partial(play_batch, plan, run.seed)
    for batch, played in in_batches(play, run.fights, run.executor, around_batch, _MOST_GROWTH):
        counts.update(batch)
        run.progress(played, run.fights)
        if run.stop():
            break
    ready = Evenings(plan)
    fights = list(_fights(plan, ready, counts, played))
    falls = [each.falls.count for each in fights]
    system, starts = ready.system, [each.start for each in ready.encounters]
    return EveningForecast(
        evenings=played,
        seed=run.seed,
        seconds=time.perf_counter() - started,
        compiled=COMPILED,
        stopped=played < run.fights,
        likeliest_fall=falls.index(max(falls)) + 1 if any(falls) else None,
        fights=fights,
        characters=[_character(ready, counts, each) for each in range(len(plan.party))],
        rules=[system.automatic_rules(each) for each in starts],
        not_simulated=_merged(
            it for each in starts for it in omissions_of(each, plan.doors_opened)
        ),
        house_rules=_merged(each for start in starts for each in system.house_rules(start)),
    )


def _merged(messages: Iterable[Message]) -> tuple[Message, ...]:
    """Those that differ only in the names that they list become one."""
    merged: dict[tuple[str, str], Message] = {}
    for each in messages:
        lists = {key: it for key, it in each.values.items() if isinstance(it, list | tuple)}
        key = each.key, repr({key: it for key, it in each.values.items() if key not in lists})
        earlier = merged.get(key, each).values
        for name, listed in lists.items():
            known = earlier.get(name, ())
            lists[name] = [*known, *(it for it in listed if it not in known)]
        merged[key] = each.model_copy(update={"values": earlier | lists})
    return tuple(merged.values())


def _fights(plan: Plan, ready: Evenings, counts: Counts, played: int) -> Iterator[FightOutcome]:
    reached = played
    for place, (stage, encounter) in enumerate(zip(plan.stages, ready.encounters, strict=True)):
        won, sheets = counts[place, "won"], encounter.start.fighters
        present = stage.characters()
        tactics: dict[str, list[str]] = {}
        for sheet in sheets:
            tactics.setdefault(sheet.tactics, []).append(sheet.name)
        yield FightOutcome(
            title=stage.title,
            standing=share(won, played),
            falls=share(reached - won, played),
            draws=counts[place, "draw"],
            care=stage.care,
            tactics=tactics,
            absent=tuple(it.name for at, it in enumerate(ready.sheets) if at not in present),
        )
        reached = won


def _character(ready: Evenings, counts: Counts, number: int) -> CharacterOutcome:
    def means(*keys: str) -> list[float | None]:
        wins = (counts[place, "won"] for place in range(len(ready.encounters)))
        return [
            sum(counts[place, number, key] for key in keys) / won if won else None
            for place, won in enumerate(wins)
        ]

    sheet = ready.sheets[number]
    supplies = [
        Supply(kind=it.kind, name=it.name, full=it.full, start=it.left, after=means(key))
        for key, it in levels_of(ready.system, sheet).items()
    ]
    return CharacterOutcome(
        name=sheet.name,
        status=sheet.status,
        down=means("down", "dead"),
        dead=means("dead"),
        supplies=supplies,
    )
