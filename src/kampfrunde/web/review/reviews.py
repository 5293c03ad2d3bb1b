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
from kampfrunde.web.faces.looks import portrait_address
from kampfrunde.web.review.backdrop import Backdrop
from kampfrunde.web.review.chart import chart
from kampfrunde.web.review.frames import Replay, replay
from kampfrunde.web.session.jobs import Job
from kampfrunde.web.session.open_fights import OpenFight, OpenFights
from kampfrunde.wording.words import Words

Result = TypeVar("Result")

_CURVE_SECONDS = 60  # at most, with the pauses for a running fight's forecast
_CHECK_SECONDS = 0.1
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
        found = await self._curve() if with_curve else None
        work = partial(chart, await self.story(), found, words)
        return await self._in_a_job(("chart", found, words.language), work)

    async def has_curve(self) -> bool:
        task = self._curve_tasks(await self.story()).get("curve")
        return task is not None and task.done() and not (task.cancelled() or task.exception())

    async def portraits(self) -> dict[str, tuple[str, bytes]]:
        """The media type and the bytes of those that it shows, by address."""
        shown = (each.portrait for each in (await self.story()).knowledge.figures.values())
        found = ((it, self._fights.campaign.pictures.get(it)) for it in dict.fromkeys(shown) if it)
        return {portrait_address(it): stored for it, stored in found if stored}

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
        tasks = self._curve_tasks(story)
        return await _once(tasks, "curve", partial(self._simulated, story), _is_final)

    async def _simulated(self, story: Story) -> Curve:
        """It stops once the fight has another story, to leave the worker to what is wanted now."""
        work = asyncio.ensure_future(
            self._fights.forecaster.in_spare_time(partial(curve, story), _CURVE_SECONDS)
        )
        checked = None
        try:
            while not work.done():
                if checked != self.fight.revision:
                    checked = self.fight.revision
                    if not await self._still_tells(story):
                        raise KampfrundeError("story.changed")
                await asyncio.wait([work], timeout=_CHECK_SECONDS)
        finally:
            work.cancel()
        if not work.result().points:
            raise KampfrundeError("story.no_curve")
        return work.result()

    async def _still_tells(self, story: Story) -> bool:
        if self.fight.deleted or not self.fight.over:
            return False
        return _told(await Review(self.fight, self._fights, self.viewer).story()) == _told(story)

    def _curve_tasks(self, story: Story) -> _Tasks:
        told = _told(story)
        kept = _CURVES.setdefault(self.fight, {})
        if self.viewer not in kept or kept[self.viewer][0] != told:
            kept[self.viewer] = told, {}
        return kept[self.viewer][1]

    async def _in_a_job(self, key: object, work: Callable[[], Result]) -> Result:
        return await _once(self._tasks, (key, self.viewer), lambda: Job().run(work))


def _told(story: Story) -> object:
    """All that its curve depends on."""
    return [each.step.events for each in story.course.pieces], len(story.moments)


def _is_final(found: Curve) -> bool:
    return not found.cut_short


async def _once(
    tasks: _Tasks,
    key: object,
    begin: Callable[[], Awaitable[Result]],
    is_final: Callable[[Result], bool] = lambda _: True,
) -> Result:
    """It goes on if the request ends. Neither a failure is kept, nor a result that is not final."""

    def forget_unless_final(task: asyncio.Future[Any]) -> None:
        if task.cancelled() or task.exception() or not is_final(task.result()):
            del tasks[key]

    if key not in tasks:
        # In a context of its own, since the request's would keep the fight in memory.
        tasks[key] = Context().run(asyncio.ensure_future, begin())
        tasks[key].add_done_callback(forget_unless_final)
    result: Result = await asyncio.shield(tasks[key])
    return result
