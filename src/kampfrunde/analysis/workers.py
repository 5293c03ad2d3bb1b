"""The worker processes of a simulation. They end on Ctrl-C, and with this process."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from kampfrunde.analysis.calling_off import ignore_interrupts
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import located
from kampfrunde.core.schema.field_types import within

Result = TypeVar("Result")

# Its input ends when the process that started it does, however that comes about.
_WATCHDOG = """
import os, signal, sys
for worker in sys.stdin.read().split():
    try:
        os.kill(int(worker), signal.SIGTERM)
    except OSError:
        pass
"""


class Workers(ProcessPoolExecutor):
    """A pool whose workers end even if this process is killed.

    A worker could not see to that itself: compiled code lets no other thread run during a fight.
    So a small process of its own, the watchdog, ends them.
    """

    def __init__(self, *arguments: Any, **keys: Any) -> None:
        super().__init__(*arguments, **keys)
        self._watchdog: subprocess.Popen[bytes] | None = None
        self._watched: set[int] = set()
        self._starting = threading.RLock()

    def submit(self, work: Callable[..., Result], /, *values: Any, **keys: Any) -> Future[Result]:
        with self._starting:
            future = super().submit(work, *values, **keys)
            # Only now, since forked workers would inherit the watchdog's input and hold it open.
            for worker in self._processes.keys() - self._watched:
                self._watchdog = self._watchdog or _start_watchdog()
                self._watched.add(worker)
                assert self._watchdog.stdin
                with suppress(OSError):  # The work goes on without a watchdog.
                    self._watchdog.stdin.write(b"%d " % worker)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait, cancel_futures=cancel_futures)
        if self._watchdog:
            with self._watchdog:
                self._watchdog.kill()  # The workers' ids may soon be those of other processes.

    def abandon(self) -> None:
        """End busy workers, for which a pool has no public way before Python 3.14."""
        with self._starting:
            workers = list((self._processes or {}).values())
            manager: Any = self._executor_manager_thread
            self.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.terminate()
        if manager:
            manager.join(timeout=1)


def _start_watchdog() -> "subprocess.Popen[bytes]":
    """In a group of its own, where Ctrl-C does not reach it."""
    return subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _WATCHDOG],
        bufsize=0,
        stdin=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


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
    with Workers(jobs, initializer=ignore_interrupts) as pool:
        with _interrupts_held_back():
            for future in [pool.submit(cores) for _ in range(jobs)]:
                future.result()
        try:
            yield pool
        except KeyboardInterrupt:
            pool.abandon()
            raise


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
