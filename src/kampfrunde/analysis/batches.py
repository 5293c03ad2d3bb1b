"""Numbered fights or evenings, played in batches on any number of cores."""

import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from kampfrunde.analysis.workers import worker_count

Result = TypeVar("Result")

# A batch is long enough to outweigh sending it, and short enough to stop without a wait.
BATCH_SECONDS = 0.2

# Entered around each batch, in the process that plays it, so it must be picklable.
BatchContext = Callable[[], AbstractContextManager[None]]
# Plays these numbers, and also gives the seconds that it took. It must be picklable too.
Play = Callable[[range], tuple[Result, float]]


def in_batches(
    play: Play[Result],
    total: int,
    executor: Executor | None,
    around: BatchContext,
    most_growth: int = 20,
) -> Iterator[tuple[Result, int]]:
    """Each batch's result, with how many are done. In order, so a stopped run starts a whole one.

    Only a few are under way at a time, so memory stays flat.
    """
    workers = worker_count(executor)
    under_way: deque[Future[tuple[Result, float, range]]] = deque()
    size, waiting = 1, range(1, total + 1)
    # Once, since pickling a crowd for each batch would hold up the server's answers.
    pickled = pickle.dumps(play) if executor else b""
    try:
        while waiting or under_way:
            # Towards the end the batches shrink, so that no worker is left with a long one.
            count = max(min(size, -(-len(waiting) // workers)), size // 8)
            if executor and waiting and len(under_way) < 2 * workers:
                under_way.append(executor.submit(_unpickled, pickled, waiting[:count], around))
                waiting = waiting[count:]
                continue
            if executor:
                result, seconds, numbers = under_way.popleft().result()
            else:
                result, seconds, numbers = _played(play, waiting[:count], around)
                waiting = waiting[count:]
            growth = min(most_growth, BATCH_SECONDS / max(seconds, 1e-6))
            size = max(1, int(len(numbers) * growth))
            yield result, numbers[-1]
    finally:
        for future in under_way:
            future.cancel()


def _unpickled(pickled: bytes, numbers: range, around: BatchContext) -> tuple[Any, float, range]:
    return _played(pickle.loads(pickled), numbers, around)


def _played(
    play: Play[Result], numbers: range, around: BatchContext
) -> tuple[Result, float, range]:
    with around():
        return *play(numbers), numbers
