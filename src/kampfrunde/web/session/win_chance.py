"""Simulations for the pages, in a process of their own so that they never slow an answer."""

import asyncio
import faulthandler
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from kampfrunde.analysis.results import Simulation
from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.core.base.errors import KampfrundeError

Result = TypeVar("Result")


@dataclass(frozen=True)
class Budget:
    """After `seconds` it does with fewer fights, but not below `fewest`, which would say little."""

    fights: int
    seconds: float
    fewest: int


_LIVE = Budget(fights=2000, seconds=2, fewest=100)
_QUIET_SECONDS = 0.25  # While answers follow each other faster than this, nothing is started.
_PAUSE_SECONDS = 0.05
_LONGEST_BATCH_SECONDS = 5.0


@dataclass(frozen=True)
class Forecast:
    chances: dict[str, float]
    fights: int


class _Impatient(Executor):
    """One huge fight cannot be stopped half-way, so the worker ends if a batch takes too long."""

    _max_workers = 1

    def __init__(self, pool: Executor) -> None:
        self._pool = pool

    def submit(self, work: Callable[..., Result], /, *values: Any, **_: Any) -> Future[Result]:
        return self._pool.submit(_or_end_after, _LONGEST_BATCH_SECONDS, work, *values)


def _or_end_after(seconds: float, work: Callable[..., Result], *values: Any) -> Result:
    # Unlike a timer's thread, this watchdog does not wait for compiled code to release the GIL.
    with open(os.devnull, "wb") as nowhere:
        faulthandler.dump_traceback_later(seconds, file=nowhere, exit=True)
        try:
            return work(*values)
        finally:
            faulthandler.cancel_dump_traceback_later()


class SimulationJob:
    """A job's time with the worker. Between its batches it pauses while it `must_wait`."""

    def __init__(self, pool: Executor, seconds: float, must_wait: Callable[[], bool]) -> None:
        self.cancelled = threading.Event()
        self._pool = pool
        self._end = time.monotonic() + seconds
        self._must_wait = must_wait

    def is_over(self) -> bool:
        return self.cancelled.is_set() or time.monotonic() > self._end

    def simulate(self, situation: Situation, budget: Budget) -> Simulation:
        deadline, done = time.monotonic() + budget.seconds, [0]

        def stop() -> bool:
            while self._must_wait() and not self.is_over():
                self.cancelled.wait(_PAUSE_SECONDS)
            return self.is_over() or (time.monotonic() > deadline and done[-1] >= budget.fewest)

        return simulate(situation, budget.fights, 1, self._pool, done.append, stop)


class Forecaster:
    """Cancelling one of its coroutines stops the simulation after its current batch."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._live_forecasts = 0

    async def forecast(self, situation: Situation) -> Forecast:
        await asyncio.sleep(_QUIET_SECONDS)
        self._live_forecasts += 1
        try:
            result = await self._run(lambda job: job.simulate(situation, _LIVE), None)
        except BrokenExecutor:
            return Forecast({}, 0)
        finally:
            self._live_forecasts -= 1
        return Forecast({name: side.chance for name, side in result.sides.items()}, result.fights)

    async def in_spare_time(
        self, work: Callable[[SimulationJob], Result], seconds: float
    ) -> Result:
        """The job runs in a thread, and leaves the worker to any running fight's forecast."""
        try:
            return await self._run(work, seconds)
        except BrokenExecutor:
            raise KampfrundeError("error.worker_ended") from None

    async def _run(
        self, work: Callable[[SimulationJob], Result], spare_seconds: float | None
    ) -> Result:
        """Twice if need be, since it may have been another job that ended the worker."""
        with suppress(BrokenExecutor):
            return await self._attempt(work, spare_seconds)
        return await self._attempt(work, spare_seconds)

    async def _attempt(
        self, work: Callable[[SimulationJob], Result], spare_seconds: float | None
    ) -> Result:
        if self._pool is None:
            # A forked worker would inherit the socket and the campaign's lock.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, initializer=_become_worker)
        pool = self._pool
        if spare_seconds is None:
            job = SimulationJob(pool, math.inf, lambda: False)
        else:
            job = SimulationJob(_Impatient(pool), spare_seconds, lambda: self._live_forecasts > 0)
        try:
            return await asyncio.to_thread(work, job)
        except BrokenExecutor:
            if self._pool is pool:
                pool.shutdown(wait=False)
                self._pool = None
            raise
        finally:
            job.cancelled.set()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """Also if the server is killed."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
