"""The party's win chance over the moments of a fight."""

import time
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from kampfrunde.analysis.batches import BatchContext
from kampfrunde.analysis.doors import with_a_way_through
from kampfrunde.analysis.results import share
from kampfrunde.analysis.simulation import Situation, simulate
from kampfrunde.review.moments import Moment, Story

SEED = 1  # at every point, so that two points differ by the fight and little by the dice
SECONDS = 3.0
FIGHTS = 1000
_FEWEST_FIGHTS = 100
_FEWEST_POINTS = 12
_POINTS_PLANNED = 16  # times the first point's seconds; later points have shorter fights


class Job(Protocol):
    """The web's `SimulationJob` is one."""

    @property
    def pool(self) -> Executor | None: ...

    @property
    def around_batch(self) -> BatchContext: ...

    def is_over_after_waiting(self) -> bool: ...


@dataclass(frozen=True)
class Point:
    """`low` and `high` bound the 95 % interval. The end of a fight is exact."""

    moment: int
    chance: float
    low: float
    high: float


@dataclass(frozen=True)
class Curve:
    """The `points` are in order. A long fight has fewer than moments, and a draw none at its end.

    Each is from so many `fights`. A job that was stopped at once gives no points.
    """

    side: str
    points: tuple[Point, ...]
    fights: int
    doors_opened: bool  # since tactics open none
    left_out: tuple[str, ...]  # for the GM: the waves that only come when the GM says
    cut_short: bool = False  # The job ended before it had the points that it wanted.


def curve(
    story: Story, job: Job, seconds: float = SECONDS, fights: int = FIGHTS, most_points: int = 60
) -> Curve:
    """Run it as `forecaster.in_spare_time(partial(curve, story), limit)`.

    It plans for `seconds` of its own work, which a slow fight exceeds for its first twelve points.
    Once the job is over, it ends with what it has.
    The chances are the true ones, with all that is hidden: the GM chooses whether players see them.
    """
    moments = story.moments
    sampler = _Sampler(story.party, job, fights, seconds / _POINTS_PLANNED)
    points: dict[int, Point] = {}
    end = moments[-1].snapshot
    if end.over and end.winner is None:
        moments = moments[:-1]
    wanted, cut_short = _next_moment(points, len(moments)), False
    while wanted is not None and len(points) < most_points:
        point = sampler.point(moments[wanted])
        if point is None:
            cut_short = True
            break
        points[wanted] = point
        wanted = _next_moment(points, len(moments))
        if sampler.seconds > seconds and len(points) >= _FEWEST_POINTS:
            break
    left_out = tuple(sampler.left_out) if story.knowledge.viewer.gm else ()
    opened = sampler.doors_opened and story.knowledge.viewer.gm
    ordered = tuple(points[each] for each in sorted(points))
    return Curve(story.party, ordered, sampler.fights, opened, left_out, cut_short)


def _next_moment(points: dict[int, Point], count: int) -> int | None:
    """Both ends, and then the middle of the gap that is widest or has the largest swing."""
    for end in (0, count - 1) if count else ():
        if end not in points:
            return end
    gaps = [
        (abs(points[right].chance - points[left].chance) + (right - left) / count, left, right)
        for left, right in pairwise(sorted(points))
        if right - left > 1
    ]
    return sum(max(gaps)[1:]) // 2 if gaps else None


class _Sampler:
    """The first point settles how many fights each is from. Pauses are not in its `seconds`."""

    def __init__(self, side: str, job: Job, fights: int, seconds_at_first: float) -> None:
        self._side, self._job = side, job
        self._seconds_at_first: float | None = seconds_at_first
        self.fights = fights
        self.seconds = 0.0
        self.doors_opened = False
        self.left_out: dict[str, None] = {}

    def point(self, moment: Moment) -> Point | None:
        """None if the job ended first."""
        if self._job.is_over_after_waiting():
            return None
        snapshot = moment.snapshot
        if snapshot.over:
            won = float(snapshot.winner == self._side)
            return Point(moment.number, won, won, won)
        situation = with_a_way_through(Situation(snapshot))
        self.doors_opened |= situation.snapshot is not snapshot
        done, limit = [0], self._seconds_at_first
        since: list[float] = []

        def stop() -> bool:
            # The clock starts after the first batch, for which the worker may have had to start.
            if since:
                self.seconds += time.monotonic() - since[0]
            is_enough = limit is not None and self.seconds > limit and done[-1] >= _FEWEST_FIGHTS
            is_over = self._job.is_over_after_waiting()
            since[:] = [time.monotonic()]
            return is_over or is_enough

        job = self._job
        since += [time.monotonic()] if limit is None else []
        result = simulate(
            situation, self.fights, SEED, job.pool, done.append, stop, job.around_batch
        )
        if result.fights < (self.fights if limit is None else min(self.fights, _FEWEST_FIGHTS)):
            return None
        self.fights, self._seconds_at_first = result.fights, None
        self.left_out |= dict.fromkeys(result.left_out)
        side = result.sides.get(self._side)
        wins = share(side.wins if side else 0, result.fights)
        return Point(moment.number, wins.chance, wins.low, wins.high)
