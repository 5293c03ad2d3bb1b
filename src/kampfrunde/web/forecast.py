"""The live win chance, simulated in a process of its own so that it never slows an answer."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass

from kampfrunde.analysis.simulation import Situation, simulate

_FIGHTS = 2000
_MOST_SECONDS = 2.0
_FEWEST_FIGHTS = 100  # however long they take, since fewer would say little
_QUIET_SECONDS = 0.25  # While answers follow each other faster than this, nothing is started.


@dataclass(frozen=True)
class Forecast:
    chances: dict[str, float]
    fights: int


class Forecaster:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def forecast(self, situation: Situation) -> Forecast:
        """Cancelling it stops the simulation after its current batch."""
        await asyncio.sleep(_QUIET_SECONDS)
        if self._pool is None:
            # A forked worker would inherit the socket and the campaign's lock.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, initializer=_become_worker)
        cancelled, deadline = threading.Event(), time.monotonic() + _MOST_SECONDS

        done = [0]

        def stop() -> bool:
            is_late = time.monotonic() > deadline and done[-1] >= _FEWEST_FIGHTS
            return cancelled.is_set() or is_late

        try:
            result = await asyncio.to_thread(
                simulate, situation, _FIGHTS, 1, self._pool, done.append, stop
            )
        except BrokenExecutor:
            self._pool = None
            return Forecast({}, 0)
        finally:
            cancelled.set()
        return Forecast({name: side.chance for name, side in result.sides.items()}, result.fights)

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
