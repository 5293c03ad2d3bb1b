"""Ends a job's batch in its worker in mid-fight. One fight of a crowd can take seconds."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from ctypes import c_longlong

# In a worker: the number of the job that was called off last, and of the one that it plays for.
_called_off = c_longlong(0)
_playing_for: int | None = None


def listen_to(called_off: c_longlong) -> None:
    """For a new worker. Its parent writes a job's number to this shared value."""
    global _called_off
    _called_off = called_off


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
