"""Long work, which runs in a thread beside the event loop and can be stopped.

A job uses the campaign with exclusive access, while the loop stands still. It gives that back
after a read. After a write it keeps it to its end, so nobody sees a change before it is complete.
"""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar, copy_context
from typing import TypeVar
from weakref import WeakSet

from kampfrunde.campaign.storage.database import Database
from kampfrunde.core.base.errors import StaleQuestion

Result = TypeVar("Result")
Item = TypeVar("Item")

BRIEF_SECONDS = 0.08  # for which work may keep the loop, before it begins again in a thread
_current: ContextVar["Job | None"] = ContextVar("job", default=None)


class Stopped(StaleQuestion):
    KEY = "error.stopped"


class _Interrupted(BaseException):
    """Not an Exception, so that the work cannot take it for a refusal and go on."""


class Job:
    """`round` is how far a fight has been run, if that is what the job does."""

    def __init__(self) -> None:
        self.round = 0
        self.has_thread = False
        self.began = time.monotonic()
        self.ended = asyncio.Event()  # A stopped job's thread ends after `run` has returned.
        self.ended.set()
        self._stopped = self._overdue = False
        self._deadline = math.inf
        self._has_access = self._reads_keep_access = False
        self._news = asyncio.Event()
        self._granted, self._given_back = threading.Semaphore(0), threading.Semaphore(0)
        self._loop = asyncio.get_running_loop()

    async def run(self, work: Callable[[], Result], likely_brief: bool = False) -> Result:
        """Work that is `likely_brief` is first tried on the loop, so it may be called twice."""
        if likely_brief:
            with suppress(_Interrupted):
                return self._on_the_loop(work)
        if not self._stopped:
            await self.ended.wait()  # A job may run several pieces of work, one after the other.
        if self._stopped:
            raise Stopped
        self._news.clear()
        self._overdue, self._deadline, self._has_access = False, math.inf, False
        self.has_thread = True
        self.ended.clear()
        result: Future[Result] = Future()
        arguments = self._in_the_thread, work, result
        threading.Thread(target=copy_context().run, args=arguments, daemon=True).start()
        try:
            while not result.done():
                await self._news.wait()
                self._news.clear()
                if self._stopped:
                    raise Stopped
                if not result.done():
                    self._granted.release()
                    self._given_back.acquire()
            return result.result()
        except _Interrupted:
            raise Stopped from None
        finally:
            if not result.done():
                self.stop()
                self._granted.release()
            del result, arguments  # An error's traceback holds this frame, and `result` the error.

    def stop(self) -> None:
        """It writes nothing any more. Work that never reports goes on until it wants access."""
        self._stopped = True
        self._news.set()

    def report(self, round_number: int) -> None:
        self.round = round_number
        self._overdue = self._overdue or time.monotonic() > self._deadline
        self.check()

    def check(self) -> None:
        if self._stopped or self._overdue:
            raise _Interrupted

    def stoppable(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self.check()
            yield item

    def take_exclusive_access(self) -> None:
        """From here to its end, the job has the campaign to itself."""
        self.check()
        self._deadline = math.inf  # What may have written must not begin again.
        if self.has_thread and not self._has_access:
            self._tell_the_loop(self._news.set)
            self._granted.acquire()
            self._has_access = True
            self.check()

    @contextmanager
    def reading(self) -> Iterator[None]:
        self.check()
        if self._has_access or not self.has_thread:
            yield
            return
        self.take_exclusive_access()
        try:
            yield
        finally:
            if not self._reads_keep_access:
                self._has_access = False
                self._given_back.release()

    def begin_storing(self) -> None:
        """What is read from now on is about to be written, so nothing may come between."""
        self.check()
        self._reads_keep_access = True

    def _on_the_loop(self, work: Callable[[], Result]) -> Result:
        self._deadline = time.monotonic() + BRIEF_SECONDS
        before = _current.set(self)
        try:
            return work()
        finally:
            _current.reset(before)

    def _in_the_thread(self, work: Callable[[], Result], result: Future[Result]) -> None:
        _current.set(self)
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)
        del work, result
        has_access = self._has_access
        self._tell_the_loop(self._end)
        if has_access:
            self._given_back.release()

    def _end(self) -> None:
        self.ended.set()
        self._news.set()

    def _tell_the_loop(self, callback: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The server has ended.
            self._loop.call_soon_threadsafe(callback)


def take_exclusive_access() -> None:
    """In a job, wait for the campaign and keep it. Anywhere else the caller has it already."""
    if job := _current.get():
        job.take_exclusive_access()


def report(round_number: int) -> None:
    """In a job, tell how far the fight has been run, and end here if the job was stopped."""
    if job := _current.get():
        job.report(round_number)


def _reading() -> AbstractContextManager[None]:
    job = _current.get()
    return job.reading() if job else nullcontext()


class Jobs:
    """Those of one campaign."""

    def __init__(self, database: Database) -> None:
        self._jobs: WeakSet[Job] = WeakSet()
        self._names: dict[Job, str] = {}
        self._closed = False
        database.around_reading, database.before_writing = _reading, take_exclusive_access

    def new(self) -> Job:
        self._jobs.add(job := Job())
        if self._closed:
            job.stop()
        return job

    @contextmanager
    def under_name(self, job: Job, name: str) -> Iterator[None]:
        """Meanwhile a page that knows the name can watch the job and stop it."""
        self._names[job] = name
        try:
            yield
        finally:
            del self._names[job]

    def named(self, name: str) -> list[Job]:
        """Oldest first."""
        return [job for job, its_name in self._names.items() if its_name == name]

    def close(self) -> None:
        self._closed = True
        for job in self._jobs:
            job.stop()
