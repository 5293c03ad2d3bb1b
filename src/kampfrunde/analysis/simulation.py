"""Many fights from one situation, on any number of cores, with the same result for a seed."""

import os
import signal
import sys
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from kampfrunde.analysis import tally as counting
from kampfrunde.analysis.results import FighterResult, SideResult, Simulation, Tally, share
from kampfrunde.core import limits
from kampfrunde.core.chance import Chance
from kampfrunde.core.errors import located
from kampfrunde.core.events import Event
from kampfrunde.core.host import AutomaticHost
from kampfrunde.core.snapshot import Snapshot
from kampfrunde.core.state import State
from kampfrunde.core.table import Answer, TableHost
from kampfrunde.core.values import whole_number, within
from kampfrunde.systems import SYSTEMS

COMPILED = not counting.__file__.endswith(".py")
# A batch is long enough to outweigh sending it, and short enough to stop without a wait.
_BATCH_SECONDS = 0.2
_MOST_RUNS = 1_000_000


@dataclass(frozen=True)
class Situation:
    """The start of a step, and what has been answered in it so far."""

    snapshot: Snapshot
    answers: tuple[Answer, ...] = ()

    def build(self) -> State:
        return SYSTEMS.find(self.snapshot.system).restore(self.snapshot)

    def resume(self, state: State, chance: Chance) -> list[Event]:
        """Finish the step that is under way, keeping the dice that have fallen."""
        if not self.answers:
            return []
        host = TableHost(state, self.answers, None, chance)
        state.step(host)
        return host.events


def replay(
    situation: Situation, seed: int, number: int, listener: Callable[[Event], object]
) -> Snapshot:
    """Play one fight of a run again, telling its events. Returns how it ended."""
    state, chance = situation.build(), Chance(seed, checked_fights(number, "replay"))
    for event in situation.resume(state, chance):
        listener(event)
    state.play_out(AutomaticHost(chance, listener))
    return state.snapshot()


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
) -> Simulation:
    """`progress` is told the number of fights done. Once `stop` says so, those are the result."""
    fights = checked_fights(fights)
    with located("place.key", name="seed"):
        seed = whole_number(seed)
    started = time.perf_counter()
    tally = Tally()
    for batch in _batches(situation, fights, seed, executor):
        tally = tally.followed_by(batch)
        if progress:
            progress(tally.fights)
        if stop and stop():
            break
    return _result(situation, tally, seed, time.perf_counter() - started, tally.fights < fights)


def seed_of_run(seed: int, number: int) -> int:
    """Runs whose results are pooled need dice of their own, or the interval is too narrow."""
    return seed * _MOST_RUNS + number


def simulate_each(
    situations: Iterable[Situation], fights: int, seed: int, executor: Executor | None
) -> Iterator[list[int]]:
    """For many short runs, one to a worker: each one's wins by side, then its draws."""
    under_way: deque[Future[tuple[Tally, float]]] = deque()
    try:
        for number, situation in enumerate(situations):
            job = situation, seed_of_run(seed, number), 1, fights
            if executor is None:
                yield _play_batch(*job)[0].wins
                continue
            under_way.append(executor.submit(_play_batch, *job))
            if len(under_way) >= 2 * _workers(executor):
                yield under_way.popleft().result()[0].wins
        while under_way:
            yield under_way.popleft().result()[0].wins
    finally:
        for future in under_way:
            future.cancel()


def _workers(executor: Executor | None) -> int:
    return 1 if executor is None else getattr(executor, "_max_workers", None) or cores()


def _play_batch(situation: Situation, seed: int, first: int, count: int) -> tuple[Tally, float]:
    started = time.perf_counter()
    resume = situation.resume if situation.answers else None
    counter = counting.play_many(situation.build, resume, seed, first, count)
    counts: dict[str, Any] = {
        name: getattr(counter, name) for name in Tally.__dataclass_fields__ if name != "fights"
    }
    tally = Tally(count, rounds=Counter(counts.pop("rounds")), **counts)
    return tally, time.perf_counter() - started


def _batches(
    situation: Situation, fights: int, seed: int, executor: Executor | None
) -> Iterator[Tally]:
    """In the order of their fights. Only a few are under way at a time, so memory stays flat."""
    workers = _workers(executor)
    under_way: deque[Future[tuple[Tally, float]]] = deque()
    size, handed_out = 1, 0
    try:
        while handed_out < fights or under_way:
            # Towards the end the batches shrink, so that no worker is left with a long one.
            count = min(size, -(-(fights - handed_out) // workers))
            count = min(max(count, size // 8), fights - handed_out)
            job = situation, seed, handed_out + 1, count
            if executor and count and len(under_way) < 2 * workers:
                under_way.append(executor.submit(_play_batch, *job))
                handed_out += count
                continue
            if executor:
                batch, seconds = under_way.popleft().result()
            else:
                batch, seconds = _play_batch(*job)
                handed_out += count
            size = max(
                1, min(batch.fights * 20, int(batch.fights * _BATCH_SECONDS / max(seconds, 1e-6)))
            )
            yield batch
    finally:
        for future in under_way:
            future.cancel()


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


@contextmanager
def worker_pool(jobs: int | None) -> Iterator[Executor | None]:
    """Processes that are up and running, and leave Ctrl-C to this one. None for a single job."""
    with located("place.key", name="jobs"):
        jobs = min(cores(), limits.JOBS) if jobs is None else within(jobs, 1, limits.JOBS)
    if jobs == 1:
        yield None
        return
    with ProcessPoolExecutor(jobs, initializer=_ignore_interrupts) as pool:
        with _interrupts_held_back():
            for future in [pool.submit(cores) for _ in range(jobs)]:
                future.result()
        try:
            yield pool
        except KeyboardInterrupt:
            _abandon(pool)
            raise


def _abandon(pool: Any) -> None:
    """End busy workers, for which a pool has no public way before Python 3.14."""
    workers, manager = list(pool._processes.values()), pool._executor_manager_thread
    pool.shutdown(wait=False, cancel_futures=True)
    for worker in workers:
        worker.terminate()
    manager.join(timeout=1)


@contextmanager
def _interrupts_held_back() -> Iterator[None]:
    """A new process inherits this, so Ctrl-C cannot kill it before it has learnt to ignore it."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _result(
    situation: Situation, tally: Tally, seed: int, seconds: float, stopped: bool
) -> Simulation:
    snapshot = situation.snapshot
    system = SYSTEMS.find(snapshot.system)
    sides = {
        name: SideResult(
            wins=wins,
            first_win=first or None,
            **share(wins, tally.fights).model_dump(exclude={"count"}),
        )
        for name, wins, first in zip(snapshot.sides(), tally.wins, tally.first_win, strict=False)
    }
    mean, margin = tally.mean_rounds()
    examples = {
        "party_fell": tally.first_party_fell,
        "draw": tally.first_win[-1],
        "shortest": tally.first_of_length[min(tally.rounds)],
        "longest": tally.first_of_length[max(tally.rounds)],
    }
    return Simulation(
        fights=tally.fights,
        seed=seed,
        attacks=tally.attacks,
        seconds=seconds,
        compiled=COMPILED,
        stopped=stopped,
        sides=sides,
        draws=tally.wins[-1],
        draw_share=share(tally.wins[-1], tally.fights),
        mean_rounds=mean,
        mean_rounds_interval=(mean - margin, mean + margin),
        rounds=dict(sorted(tally.rounds.items())),
        party_fell=share(tally.party_fell, tally.fights),
        any_player_fell=share(tally.any_player_fell, tally.fights),
        fighters=_fighter_results(snapshot, tally),
        examples={name: number for name, number in examples.items() if number},
        rules=system.automatic_rules(snapshot),
        house_rules=tuple(system.house_rules(snapshot)),
    )


def _fighter_results(snapshot: Snapshot, tally: Tally) -> dict[str, FighterResult]:
    results, width = {}, len(counting.COLUMNS)
    for index, sheet in enumerate(snapshot.fighters):
        if sheet.status == "removed":
            continue
        counts = zip(counting.COLUMNS, tally.fighters[index * width :], strict=False)
        figures = {
            name: count / tally.fights if name.startswith("damage") else share(count, tally.fights)
            for name, count in counts
        }
        identity = sheet.model_dump(include={"name", "side", "player", "tactics"})
        results[sheet.id] = FighterResult.model_validate(identity | figures)
    return results
