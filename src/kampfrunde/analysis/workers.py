"""The worker processes of a simulation, and stopping them on Ctrl-C."""

import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import located
from kampfrunde.core.schema.field_types import within


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def worker_count(executor: Executor | None) -> int:
    return 1 if executor is None else getattr(executor, "_max_workers", None) or cores()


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
