"""Simulations for the pages, in a process of their own so that they never slow an answer."""

import asyncio
import faulthandler
import gc
import itertools
import math
import multiprocessing
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager, nullcontext, suppress
from ctypes import c_longlong
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TypeVar

from kampfrunde.analysis import calling_off
from kampfrunde.analysis.batches import BatchContext
from kampfrunde.analysis.comparison import Ending, Played
from kampfrunde.analysis.doors import with_a_way_through
from kampfrunde.analysis.results import Simulation
from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.analysis.workers import Workers
from kampfrunde.core.base.errors import KampfrundeError

Result = TypeVar("Result")


@dataclass(frozen=True)
class Budget:
    """Play `fights`, but stop after `seconds` if at least `fewest` have been played."""

    fights: int
    seconds: float
    fewest: int


LIVE_BUDGET = Budget(fights=2000, seconds=2, fewest=100)
QUIET_SECONDS = 0.25  # While answers follow each other faster than this, nothing is started.
_PAUSE_SECONDS = 0.05
LONGEST_BATCH_SECONDS = 5.0
_RUNS_KEPT = 16


@dataclass(frozen=True)
class Forecast:
    chances: dict[str, float]
    fights: int
    left_out: tuple[str, ...] = ()
    doors_opened: bool = False


@contextmanager
def exit_after(seconds: float) -> Iterator[None]:
    """A huge fight must not keep the worker from others, so it ends if a batch takes too long."""
    # Unlike a timer's thread, this watchdog does not wait for compiled code to release the GIL.
    with open(os.devnull, "wb") as nowhere:
        faulthandler.dump_traceback_later(seconds, file=nowhere, exit=True)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


@dataclass
class SimulationJob:
    """Simulates on the worker until `end`. Between its batches it pauses while it `must_wait`."""

    pool: Executor
    end: float = math.inf  # by `time.monotonic`
    must_wait: Callable[[], bool] = lambda: False
    around_batch: BatchContext = nullcontext
    cancelled: threading.Event = field(default_factory=threading.Event)
    known: deque[tuple[Situation, Budget, Played]] = field(default_factory=deque)

    def is_over(self) -> bool:
        return self.cancelled.is_set() or time.monotonic() > self.end

    def is_over_after_waiting(self) -> bool:
        while self.must_wait() and not self.is_over():
            self.cancelled.wait(_PAUSE_SECONDS)
        return self.is_over()

    def play(self, situation: Situation, budget: Budget) -> Played:
        """With the fights' endings. The seed is always the same, so a recent run serves again."""
        for each, its_budget, played in list(self.known):
            if (
                its_budget == budget or played.result.fights == budget.fights
            ) and each == situation:
                return played
        endings: list[Ending] = []
        played = Played(self.simulate(situation, budget, endings), endings)
        if not self.is_over():
            self.known.append((situation, budget, played))
        return played

    def simulate(
        self, situation: Situation, budget: Budget, endings: list[Ending] | None = None
    ) -> Simulation:
        progress, stop = self.within(budget)
        return simulate(
            situation, budget.fights, 1, self.pool, progress, stop, self.around_batch, endings
        )

    def within(self, budget: Budget) -> tuple[Callable[[int], object], Callable[[], bool]]:
        """What a run that begins now tells its progress, and what it asks whether to stop."""
        deadline, done = time.monotonic() + budget.seconds, [0]

        def stop() -> bool:
            if self.is_over_after_waiting():
                return True
            return time.monotonic() > deadline and done[-1] >= budget.fewest

        return done.append, stop


class Forecaster:
    """Cancelling a forecast stops it at once, and other work after its current batch."""

    def __init__(self) -> None:
        self._pool: Workers | None = None
        self._pool_has_build = False
        self._jobs = 0
        self._numbers = itertools.count(1)
        self._closed = False
        self._known: deque[tuple[Situation, Budget, Played]] = deque(maxlen=_RUNS_KEPT)
        self.live_forecasts = 0

    @cached_property
    def _called_off(self) -> c_longlong:
        return multiprocessing.RawValue(c_longlong)

    async def forecast(self, situation: Situation) -> Forecast:
        def work(job: SimulationJob) -> Forecast:
            played = with_a_way_through(situation)
            result = job.simulate(played, LIVE_BUDGET)
            chances = {name: side.chance for name, side in result.sides.items()}
            return Forecast(chances, result.fights, result.left_out, played is not situation)

        await asyncio.sleep(QUIET_SECONDS)
        gc.collect(1)  # In this pause, so that it does not fall into an answer.
        self.live_forecasts += 1
        try:
            return await self._run(work, None)
        except BrokenExecutor:
            return Forecast({}, 0)
        finally:
            self.live_forecasts -= 1

    async def in_spare_time(
        self, work: Callable[[SimulationJob], Result], seconds: float
    ) -> Result:
        """`work` runs in a thread, and pauses while a running fight's forecast needs the worker."""
        try:
            return await self._run(work, seconds)
        except BrokenExecutor:
            raise KampfrundeError("error.worker_ended") from None

    async def _run(self, work: Callable[[SimulationJob], Result], seconds: float | None) -> Result:
        """Tries twice, since another job may have ended the worker. Forecasts have no `seconds`."""
        with suppress(BrokenExecutor):
            return await self._attempt(work, seconds)
        return await self._attempt(work, seconds)

    async def _attempt(
        self, work: Callable[[SimulationJob], Result], seconds: float | None
    ) -> Result:
        if self._closed:
            raise BrokenExecutor
        pool, number = self._worker(), next(self._numbers)
        if seconds is None:
            job = SimulationJob(pool, around_batch=partial(calling_off.batch_of, number))
        else:
            end, watchdog = time.monotonic() + seconds, partial(exit_after, LONGEST_BATCH_SECONDS)
            job = SimulationJob(
                pool, end, lambda: self.live_forecasts > 0, watchdog, known=self._known
            )
        self._jobs += 1
        try:
            return await asyncio.to_thread(work, job)
        except (RuntimeError, asyncio.CancelledError) as failure:
            if self._closed:  # The pool has refused or cancelled a batch.
                raise BrokenExecutor from failure
            if isinstance(failure, BrokenExecutor) and self._pool is pool:
                pool.shutdown(wait=False)
                self._pool = None
            raise
        finally:
            self._jobs -= 1
            job.cancelled.set()
            # Low priority alone would still take a core from the pages that draw the new answer.
            self._called_off.value = number

    def _worker(self) -> Workers:
        """Between jobs, a new worker takes over once `scripts/start` has compiled the rules."""
        has_build = os.path.isdir(os.environ.get("KAMPFRUNDE_BUILD", ""))
        if self._pool and has_build and not self._pool_has_build and not self._jobs:
            self._pool.abandon()
            self._pool = None
        if self._pool is None:
            # A forked worker would inherit the socket and the campaign's lock.
            context = multiprocessing.get_context("spawn")
            self._pool = Workers(1, context, calling_off.become_worker, (self._called_off,))
            self._pool_has_build = has_build
        return self._pool

    def close(self) -> None:
        """It does not wait for the batch under way, which for a crowd can take a minute."""
        self._closed = True
        if self._pool:
            self._pool.abandon()
