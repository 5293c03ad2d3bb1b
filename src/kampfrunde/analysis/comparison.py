"""Two runs with the same dice, compared fight by fight."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kampfrunde.analysis.results import Z_95, Simulation


@dataclass(frozen=True)
class Ending:
    """Of one fight. `down` has the ids of those who are down or dead."""

    winner: str | None
    rounds: int
    down: tuple[str, ...]


@dataclass(frozen=True)
class Played:
    """A run, with the ending of each of its fights in their order."""

    result: Simulation
    endings: Sequence[Ending]


@dataclass(frozen=True)
class Difference:
    """Two means. Chance alone keeps them within `noise` of each other 19 times in 20.

    `more` and `fewer` count the fights in which the figure rose and fell.
    """

    before: float
    after: float
    noise: float
    more: int
    fewer: int

    @property
    def change(self) -> float:
        return self.after - self.before

    def is_noise(self) -> bool:
        return abs(self.change) <= self.noise


def difference(before: Sequence[int], after: Sequence[int]) -> Difference:
    """If the change did nothing, each fight's step would as likely go up as down.

    The steps' sum then has the sum of their squares for its variance. For yes or no this is
    McNemar's test; the 1 is its correction for continuity, without which four fights would count.
    """
    steps = [new - old for old, new in zip(before, after, strict=True)]
    fights = len(steps)
    noise = (Z_95 * math.sqrt(sum(step * step for step in steps)) + 1) / fights
    more, fewer = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    return Difference(sum(before) / fights, sum(after) / fights, noise, more, fewer)


@dataclass(frozen=True)
class Comparison:
    """`down` is by name, for those of the side who are in both fights."""

    fights: int
    is_identical: bool
    wins: Difference
    anyone_down: Difference
    down: dict[str, Difference]
    rounds: Difference


def compare(before: Played, after: Played, side: str) -> Comparison:
    """Over the fights that both runs have played, which must have the same seed."""
    fights = min(len(before.endings), len(after.endings))
    old, new = before.endings[:fights], after.endings[:fights]

    def of(figure: Callable[[Ending], int]) -> Difference:
        return difference([*map(figure, old)], [*map(figure, new)])

    def falling(ids: set[str]) -> Difference:
        return of(lambda each: not ids.isdisjoint(each.down))

    first, second = (
        {key: each.name for key, each in run.result.fighters.items() if each.side == side}
        for run in (before, after)
    )
    return Comparison(
        fights=fights,
        is_identical=old == new,
        wins=of(lambda each: each.winner == side),
        anyone_down=falling({*first, *second}),
        down={name: falling({key}) for key, name in first.items() if key in second},
        rounds=of(lambda each: each.rounds),
    )
