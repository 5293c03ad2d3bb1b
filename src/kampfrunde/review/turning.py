"""The moments on which a fight turned."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Literal

from kampfrunde.review.curve import Curve, Point
from kampfrunde.review.deeds import KnownDeed, deeds_of
from kampfrunde.review.moments import Moment, Story

HOW_MANY = 3
_SMALLEST_SWING = 0.05
_NOISE = 1.5  # times the 95 % margin of a difference, since the largest of many is picked
_WEIGHTS = {"fall": 4.0, "critical": 2.0, "fumble": 1.0}

Reason = Literal["fall", "critical", "fumble", "blow", "other"]


@dataclass(frozen=True)
class Turn:
    """Tell it with the `events` or `seen` of its `moment`. `reason` is the most striking of them.

    `by` and `on` are the shown names of those in that deed. With a curve, the chance went from
    `before` to `after`; where the curve is thinned out, that took from the moment `since` on.
    """

    moment: Moment
    reason: Reason
    by: str | None
    on: str | None
    before: float | None = None
    after: float | None = None
    since: int | None = None


def turning_moments(story: Story, curve: Curve | None = None) -> tuple[Turn, ...]:
    """At most three, in order; fewer if the fight had no more.

    With a curve they are its largest swings. What the viewer knows makes up the number:
    falls, criticals and the hardest blows.
    """
    weighed = _weighed(story)
    swings = _by_swings(story, weighed, curve) if curve else []
    told = {at for it in swings for at in range((it.since or 0) + 1, it.moment.number + 1)}
    deeds = _by_deeds(story, {at: each for at, each in weighed.items() if at not in told})
    turns = [*swings, *deeds][:HOW_MANY]
    return tuple(sorted(turns, key=lambda each: each.moment.number))


Weighed = dict[int, list[tuple[float, KnownDeed]]]


def _weighed(story: Story) -> Weighed:
    """By moment. The hardest blow weighs as much as a critical, and a player's fall most."""
    deeds, sheets = deeds_of(story), story.knowledge.sheets
    hardest = max((each.damage or 0 for each in deeds), default=0)
    found: Weighed = defaultdict(list)
    for deed in deeds:
        weight = _WEIGHTS.get(deed.kind, 0.0)
        if deed.kind == "fall":
            weight += sheets[deed.on or ""].player
        elif deed.kind == "harm" and deed.damage != 0:
            weight = _WEIGHTS["critical"] * deed.damage / hardest if deed.damage else 0.5
        if weight:
            found[deed.moment].append((weight, deed))
    return found


def _weight(weighed: Weighed, moment: int) -> float:
    return sum(weight for weight, _ in weighed.get(moment, ()))


def _by_deeds(story: Story, weighed: Weighed) -> list[Turn]:
    heaviest = sorted(weighed, key=lambda each: -_weight(weighed, each))[:HOW_MANY]
    return [_turn(story, weighed, each) for each in heaviest]


def _by_swings(story: Story, weighed: Weighed, curve: Curve) -> list[Turn]:
    """A swing that goes on from a larger one, in the same round, is part of that."""
    swings = [each for each in pairwise(curve.points) if _is_beyond_noise(*each)]
    swings.sort(key=lambda each: -abs(each[1].chance - each[0].chance))
    taken: list[tuple[Point, Point]] = []

    def continues(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
        same_way = (one[1].chance > one[0].chance) == (other[1].chance > other[0].chance)
        rounds = {story.moments[each[1].moment].round for each in (one, other)}
        return same_way and len(rounds) == 1 and bool(set(one) & set(other))

    for swing in swings:
        if len(taken) < HOW_MANY and not any(continues(swing, each) for each in taken):
            taken.append(swing)
    turns = []
    for before, after in taken:
        between = range(after.moment, before.moment, -1)
        rises = after.chance > before.chance
        causes = {
            at: [each for each in weighed.get(at, ()) if _helps_the_party(story, each[1]) == rises]
            for at in between
        }
        moment = max(between, key=partial(_weight, causes))
        turns.append(_turn(story, causes, moment, before.chance, after.chance, before.moment))
    return turns


def _helps_the_party(story: Story, deed: KnownDeed) -> bool:
    whose = deed.by if deed.kind in ("critical", "fumble") else deed.on
    is_the_partys = story.knowledge.sheets[whose or ""].side == story.party
    return is_the_partys == (deed.kind == "critical")


def _is_beyond_noise(before: Point, after: Point) -> bool:
    margin = math.hypot(before.high - before.low, after.high - after.low) / 2
    return abs(after.chance - before.chance) >= max(_SMALLEST_SWING, _NOISE * margin)


def _turn(
    story: Story,
    weighed: Weighed,
    moment: int,
    before: float | None = None,
    after: float | None = None,
    since: int | None = None,
) -> Turn:
    reason: Reason = "other"
    by = on = None
    if deeds := weighed.get(moment):
        deed = max(deeds, key=lambda each: each[0])[1]
        reason = deed.kind if deed.kind in ("fall", "critical", "fumble") else "blow"
        by, on = (story.knowledge.names.get(each or "") for each in (deed.by, deed.on))
    return Turn(story.moments[moment], reason, by, on, before, after, since)
