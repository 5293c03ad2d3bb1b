"""A worker that gives way: its batch can be ended in mid-fight, which for a crowd takes seconds."""

import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from ctypes import c_longlong

# In a worker: the number of the job that was called off last, and of the one that it plays for.
_called_off = c_longlong(0)
_playing_for: int | None = None


def ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def become_worker(called_off: c_longlong) -> None:
    """For a new process, whose parent writes a job's number to this shared value.

    This module imports no rules, so the priority is low before that second of work begins.
    """
    global _called_off
    _called_off = called_off
    ignore_interrupts()
    if sys.platform != "win32":
        os.nice(10)


@contextmanager
def batch_of(job: int) -> Iterator[None]:
    global _playing_for
    _playing_for = job
    try:
        yield
    finally:
        _playing_for = None


def check() -> None:
    if _called_off.value == _playing_for:
        raise CancelledError
