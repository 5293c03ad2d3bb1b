"""What has been worked out for a fight's review. It is kept while the fight is unchanged."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import Context
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from kampfrunde.campaign.history.steps import Checkpoint
from kampfrunde.campaign.visibility.fighters import Viewer
from kampfrunde.core.base.errors import KampfrundeError, NotFound
from kampfrunde.review.course import course_of
from kampfrunde.review.curve import Curve, curve
from kampfrunde.review.facts import Facts, facts
from kampfrunde.review.moments import Story, moments
from kampfrunde.web.review.backdrop import Backdrop
from kampfrunde.web.review.chart import chart
from kampfrunde.web.review.frames import Replay, replay
from kampfrunde.web.session.jobs import Job
from kampfrunde.web.session.open_fights import OpenFight, OpenFights
from kampfrunde.wording.words import Words

Result = TypeVar("Result")

_CURVE_SECONDS = 60  # at most, with the pauses for a running fight's forecast
_Tasks = dict[object, asyncio.Future[Any]]
_KEPT: WeakKeyDictionary[OpenFight, tuple[Checkpoint, _Tasks]] = WeakKeyDictionary()
# Apart from the rest, since care after the end changes the fight but not its curve.
_CURVES: WeakKeyDictionary[OpenFight, dict[Viewer, tuple[object, _Tasks]]] = WeakKeyDictionary()


class Review:
    """One viewer's, of the fight as it stands now. Requests that need the same share the work."""

    def __init__(self, fight: OpenFight, fights: OpenFights, viewer: Viewer) -> None:
        checkpoint = fight.journal.checkpoint
        if fight not in _KEPT or _KEPT[fight][0] is not checkpoint:
            _KEPT[fight] = checkpoint, {}
        self.fight, self.viewer = fight, viewer
        self._fights, self._tasks = fights, _KEPT[fight][1]

    async def story(self) -> Story:
        course = await _once(
            self._tasks,
            "course",
            lambda: self.fight.read(lambda it: course_of(it.journal), long=True),
        )
        return await self._in_a_job("story", partial(moments, course, self.viewer))

    async def facts(self) -> Facts:
        return await self._in_a_job("facts", partial(facts, await self.story()))

    async def replay(self, words: Words) -> Replay:
        work = partial(replay, await self.story(), words)
        return await self._in_a_job(("replay", words.language), work)

    async def chart(self, with_curve: bool, words: Words) -> str:
        work = partial(
            chart, await self.story(), await self._curve() if with_curve else None, words
        )
        return await self._in_a_job(("chart", with_curve, words.language), work)

    async def has_curve(self) -> bool:
        task = self._curve_tasks(await self.story()).get("curve")
        return task is not None and task.done() and not (task.cancelled() or task.exception())

    async def picture(self, backdrop: Backdrop) -> bytes:
        stored = self._fights.campaign.pictures.get(backdrop.picture_id)
        if stored is None:
            raise NotFound("error.no_such_page")
        try:
            return await self._in_a_job(backdrop, partial(backdrop.drawn, stored[1]))
        except OSError:  # The picture is damaged.
            raise NotFound("error.no_such_page") from None

    async def _curve(self) -> Curve:
        story = await self.story()

        async def simulated() -> Curve:
            found = await self._fights.forecaster.in_spare_time(
                partial(curve, story), _CURVE_SECONDS
            )
            if not found.points:
                raise KampfrundeError("story.no_curve")
            return found

        return await _once(self._curve_tasks(story), "curve", simulated)

    def _curve_tasks(self, story: Story) -> _Tasks:
        told = [each.step.events for each in story.course.pieces], len(story.moments)
        kept = _CURVES.setdefault(self.fight, {})
        if self.viewer not in kept or kept[self.viewer][0] != told:
            kept[self.viewer] = told, {}
        return kept[self.viewer][1]

    async def _in_a_job(self, key: object, work: Callable[[], Result]) -> Result:
        return await _once(self._tasks, (key, self.viewer), lambda: Job().run(work))


async def _once(tasks: _Tasks, key: object, begin: Callable[[], Awaitable[Result]]) -> Result:
    """It goes on if the request ends. A failure is not kept."""

    def forget_failure(task: asyncio.Future[Any]) -> None:
        if task.cancelled() or task.exception():
            del tasks[key]

    if key not in tasks:
        # In a context of its own, since the request's would keep the fight in memory.
        tasks[key] = Context().run(asyncio.ensure_future, begin())
        tasks[key].add_done_callback(forget_failure)
    result: Result = await asyncio.shield(tasks[key])
    return result
