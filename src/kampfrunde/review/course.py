"""A fight from its start to its end as even pieces, whoever looks at it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise

from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.history.recorded_steps import tell_again
from kampfrunde.campaign.history.shared_snapshots import with_own_start
from kampfrunde.campaign.history.steps import Checkpoint, Step
from kampfrunde.core.base.errors import KampfrundeError
from kampfrunde.core.hosts.asking import Waiting
from kampfrunde.core.hosts.automatic import AutomaticHost
from kampfrunde.core.model.events import Ended
from kampfrunde.core.model.snapshot import Snapshot, with_tactics
from kampfrunde.core.system.contract import System
from kampfrunde.review.played_out import Replayed, is_same, single_steps


@dataclass(frozen=True, eq=False)
class Piece:
    """A step, or the overrides before one. `step` has its events, and leads to the piece before.

    `after` works out the snapshot that it left. That of `step` may be an earlier one.
    """

    step: Step
    after: Callable[[], Snapshot]
    by_the_gm: bool = False


@dataclass(frozen=True, eq=False)
class Course:
    """It never changes, so any thread may read it. Make it once, for all viewers.

    The first of its `pieces` is what the GM did before the first step. Care after the end is in
    no piece, but in `now`.
    """

    system: System
    pieces: tuple[Piece, ...]
    now: Checkpoint

    def has_gaps(self) -> bool:
        """Whether a part was played out in one go, and cannot be played again exactly."""
        return any(each.step.played_out for each in self.pieces)


def course_of(journal: Journal) -> Course:
    """Of a fight that still runs, it has the finished steps."""
    system, now = journal.encounter.system, journal.checkpoint
    pieces: list[Piece] = []
    for piece in _pieces(system, now, journal.seed):
        previous = pieces[-1].step if pieces else None
        step = replace(piece.step, previous=previous, number=len(pieces), overrides=())
        pieces.append(Piece(step, cache(piece.after), piece.by_the_gm))
    ends = [each for each in pieces if any(isinstance(it, Ended) for it in each.step.events)]
    if ends and now.snapshot.over:
        del pieces[ends[-1].step.number + 1 :]
    last = replace(now.step, previous=pieces[-1].step, events=(), answers=())
    return Course(system, tuple(pieces), replace(now, step=last))


def _pieces(system: System, now: Checkpoint, seed: int) -> Iterator[Piece]:
    steps = list(now.step.backwards())[::-1]
    yield _overrides(steps[0])
    for step, following in pairwise(steps):
        if step.played_out and (found := single_steps(system, step, seed, now.dice_position)):
            for each, later in zip(found, [*(it.step for it in found[1:]), None], strict=True):
                yield Piece(each.step, partial(_after_replayed, system, step, each, later))
        elif step.played_out:
            yield Piece(step, partial(_start_of, system, following))
        elif step.events or step.answers:
            again = partial(_run_again, system, step, following)
            yield Piece(step, partial(_after, step, following, again))
        if following.overrides:
            yield _overrides(following)


def _overrides(step: Step) -> Piece:
    events = tuple(event for each in step.overrides for event in each.events)
    return Piece(
        Step(None, 0, -1 - step.number, "", step.start, events=events), lambda: step.start, True
    )


def _after(step: Step, following: Step | None, work_out: Callable[[], Snapshot]) -> Snapshot:
    """The next step's start will do only if nothing lies between the two."""
    is_next = following and following.number == step.number + 1
    if following and is_next and not (following.behind or following.overrides):
        return following.start
    return work_out()


def _after_replayed(
    system: System, whole: Step, replayed: Replayed, later: Step | None
) -> Snapshot:
    """With the tactics as they are stored, so that the curve has the same ones throughout."""
    after = _after(replayed.step, later, partial(_played_again, system, replayed))
    return with_tactics(after, {each.id: each.tactics for each in whole.start.fighters})


def _played_again(system: System, replayed: Replayed) -> Snapshot:
    fight, host = system.restore(replayed.step.start), AutomaticHost(replayed.dice.copy())
    for _ in range(replayed.step.behind + 1):
        fight.step(host)
    return fight.snapshot()


def _run_again(system: System, step: Step, following: Step) -> Snapshot:
    """A step that a release with other rules has played is known by the next one's start."""
    with suppress(Waiting, KampfrundeError):
        fight = system.restore(with_own_start(system, step).start)
        told = tell_again(fight, step.answers)
        if len(told) == len(step.events) and all(map(is_same, told, step.events)):
            return fight.snapshot()
    return _start_of(system, following)


def _start_of(system: System, step: Step) -> Snapshot:
    with suppress(KampfrundeError):
        return with_own_start(system, step).start
    return step.start
