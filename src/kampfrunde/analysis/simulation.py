"""Many fights from one situation, on any number of cores, with the same result for a seed."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial

from kampfrunde.analysis import calling_off
from kampfrunde.analysis.batches import BatchContext, in_batches
from kampfrunde.analysis.comparison import Ending
from kampfrunde.analysis.counting.tally import play_many
from kampfrunde.analysis.counting.totals import Totals, as_result
from kampfrunde.analysis.results import Simulation
from kampfrunde.analysis.workers import worker_count
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import located
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.hosts.interactive import InteractiveHost
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.answers import Answer
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.schema.field_types import within
from kampfrunde.systems import SYSTEMS

_MOST_RUNS = 1_000_000


@dataclass(frozen=True)
class Situation:
    """The start of a step, and what has been answered in it so far."""

    snapshot: Snapshot
    answers: tuple[Answer, ...] = ()

    def build(self) -> LiveFight:
        return SYSTEMS.find(self.snapshot.system).restore(self.snapshot)

    def resume(self, fight: LiveFight, rng: Rng) -> list[Event]:
        """Finish the step that is under way, keeping the dice that have fallen."""
        if not self.answers:
            return []
        host = InteractiveHost(fight, self.answers, None, rng)
        fight.step(host)
        return host.events


def replay(
    situation: Situation, seed: int, number: int, listener: Callable[[Event], object]
) -> Snapshot:
    """Play one fight of a run again, telling its events. Returns how it ended."""
    fight, rng = situation.build(), Rng(seed, checked_fights(number, "replay"))
    for event in situation.resume(fight, rng):
        listener(event)
    fight.play_out(AutomaticHost(rng, listener))
    return fight.snapshot()


def checked_fights(number: object, name: str = "fights") -> int:
    with located("place.key", name=name):
        return within(number, 1, limits.FIGHTS)


def simulate(
    situation: Situation,
    fights: int,
    seed: int,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    stop: Callable[[], bool] | None = None,
    around_batch: BatchContext = nullcontext,
    endings: list[Ending] | None = None,
) -> Simulation:
    """`progress` is told the number of fights done. Once `stop` says so, those are the result.

    Each fight's ending is added to `endings`, if that is given.
    """
    fights = checked_fights(fights)
    started = time.perf_counter()
    totals = Totals()
    play = partial(_play_batch, situation, seed, keeps_endings=endings is not None)
    for batch, _ in in_batches(play, fights, executor, around_batch):
        if endings is not None:
            endings += [Ending(won, rounds, tuple(down)) for won, rounds, down in batch.endings]
        totals = totals.followed_by(batch)
        if progress:
            progress(totals.fights)
        if stop and stop():
            break
    seconds = time.perf_counter() - started
    return as_result(situation.snapshot, totals, seed, seconds, totals.fights < fights)


def seed_of_run(seed: int, number: int) -> int:
    """Runs whose results are pooled need dice of their own, or the interval is too narrow."""
    return seed * _MOST_RUNS + number


def simulate_each(
    situations: Iterable[Situation], fights: int, seed: int, executor: Executor | None
) -> Iterator[list[int]]:
    """For many short runs, one to a worker: each one's wins by side, then its draws."""
    under_way: deque[Future[tuple[Totals, float]]] = deque()
    try:
        for number, situation in enumerate(situations):
            job = situation, seed_of_run(seed, number), range(1, fights + 1)
            if executor is None:
                yield _play_batch(*job)[0].wins
                continue
            under_way.append(executor.submit(_play_batch, *job))
            if len(under_way) >= 2 * worker_count(executor):
                yield under_way.popleft().result()[0].wins
        while under_way:
            yield under_way.popleft().result()[0].wins
    finally:
        for future in under_way:
            future.cancel()


def _play_batch(
    situation: Situation, seed: int, numbers: range, keeps_endings: bool = False
) -> tuple[Totals, float]:
    started = time.perf_counter()
    resume = situation.resume if situation.answers else None
    first, count = numbers.start, len(numbers)
    tally = play_many(situation.build, resume, seed, first, count, keeps_endings, calling_off.check)
    return Totals.of(tally, count), time.perf_counter() - started


@dataclass(frozen=True)
class Run:
    """How to simulate. `progress` is told how much is done, and of how much if that is known."""

    fights: int
    seed: int
    executor: Executor | None = None
    progress: Callable[[int, int | None], object] = lambda done, total: None
    stop: Callable[[], bool] = lambda: False

    def of(self, encounter: Encounter, done: int, total: int | None) -> Simulation:
        return self.starting_at(encounter.start, done, total)

    def starting_at(self, start: Snapshot, done: int, total: int | None) -> Simulation:
        """`done` and `total` count simulations."""

        def tell(fights: int) -> None:
            self.progress(done * self.fights + fights, total and total * self.fights)

        return simulate(Situation(start), self.fights, self.seed, self.executor, tell, self.stop)
