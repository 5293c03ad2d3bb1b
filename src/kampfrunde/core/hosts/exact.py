"""The exact host: runs a rule once for every way in which its dice can fall."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from typing import Final, TypeVar, final

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.dice.notation import Dice, parse_dice
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.host import Host

Outcome = TypeVar("Outcome", bound=Hashable)


@final
class Spread:
    """In how many `ways`, out of `total`, dice show each of the `sums`."""

    def __init__(self, sums: list[int], ways: list[int]) -> None:
        self.sums: Final = sums
        self.ways: Final = ways
        self.total: Final = sum(ways)

    def by_spans(self, ends: list[int], offset: int) -> Spread:
        """The first sum in each span stands for all. The last span has no end."""
        sums: list[int] = []
        ways: list[int] = []
        current = -1
        for index, shown in enumerate(self.sums):
            span = min(bisect_left(ends, shown + offset), len(ends) - 1)
            if span != current:
                current = span
                sums.append(shown)
                ways.append(0)
            ways[-1] += self.ways[index]
        return Spread(sums, ways)


def _with_one_more_die(ways: list[int], sides: int) -> list[int]:
    sums: list[int] = []
    window = 0
    for index in range(len(ways) + sides - 1):
        window += ways[index] if index < len(ways) else 0
        window -= ways[index - sides] if index >= sides else 0
        sums.append(window)
    return sums


@lru_cache(maxsize=64)
def _spread(notation: str) -> Spread:
    dice = parse_dice(notation)
    if dice.maximum - dice.minimum >= limits.DAMAGE_RESULTS:
        raise InputError("error.too_many_results", dice=notation, limit=limits.DAMAGE_RESULTS)
    ways, lowest = [1], 0
    for term in dice.terms:
        for _ in range(term.count):
            ways = _with_one_more_die(ways, term.sides)
            lowest += 1 if term.sign > 0 else -term.sides
    return Spread(list(range(lowest, lowest + len(ways))), ways)


@final
class ExactHost(Host):
    def __init__(self, attended: bool = False, most_rolls: int = NEVER) -> None:
        """It gives up with an error when one call of `chances` has made `most_rolls`."""
        super().__init__(False, False, attended)
        self._most_rolls = most_rolls
        self._spans: dict[str, tuple[list[int], int]] = {}  # by purpose
        # The rolls of the current run, and which of its sums each one shows.
        self._spreads: list[Spread] = []
        self._shown: list[int] = []
        self._depth = 0

    def chances(self, run: Callable[[], Outcome]) -> dict[Outcome, Fraction]:
        """The chance of each outcome of `run`, which must depend on the dice alone."""
        ways_by_total: dict[tuple[Outcome, int], int] = {}
        self._spreads, self._shown, rolls = [], [], 0
        while True:
            self._depth = 0
            outcome = run()
            rolls += self._depth
            if rolls > self._most_rolls:
                raise InputError("error.too_many_outcomes")
            ways = total = 1
            for depth, spread in enumerate(self._spreads):
                ways *= spread.ways[self._shown[depth]]
                total *= spread.total
            ways_by_total[outcome, total] = ways_by_total.get((outcome, total), 0) + ways
            if not self._turn_to_next():
                break
        chances: dict[Outcome, Fraction] = {}
        for (outcome, total), ways in ways_by_total.items():
            chances[outcome] = chances.get(outcome, Fraction(0)) + Fraction(ways, total)
        return chances

    def chances_by_spans(self, run: Callable[[], Outcome]) -> dict[Outcome, Fraction]:
        """Like `chances`, with a few runs in place of one for each sum.

        `run` must make exactly one roll, and give each outcome for an unbroken span of its sums.
        """
        self._spreads, self._shown, self._depth = [], [], 0
        outcome = run()
        (spread,) = self._spreads
        chances: dict[Outcome, Fraction] = {}
        start, size = 0, len(spread.ways)
        while start < size:
            # The span of `outcome` holds `last`, and not `end`, whose outcome is `following`.
            last, end, following, tried = start, size, outcome, size - 1
            while end - last > 1:
                self._depth, self._shown[0] = 0, tried
                found = run()
                if found == outcome:
                    last = tried
                else:
                    end, following = tried, found
                tried = (last + end) // 2
            chances[outcome] = Fraction(sum(spread.ways[start:end]), spread.total)
            start, outcome = end, following
        return chances

    def _turn_to_next(self) -> bool:
        """Like an odometer. The rolls after the one that turns may be other ones next time."""
        while self._shown and self._shown[-1] == len(self._spreads[-1].ways) - 1:
            self._shown.pop()
            self._spreads.pop()
        if self._shown:
            self._shown[-1] += 1
        return len(self._shown) > 0

    def roll(self, who: Combatant, purpose: str, count: int, sides: int) -> int:
        if self._depth == len(self._shown):
            self._begin(purpose, _spread(f"{count}W{sides}"))
        return self._next_sum()

    def roll_faces(self, who: Combatant, purpose: str, dice: Dice) -> int:
        if self._depth == len(self._shown):
            self._begin(purpose, _spread(dice.notation()))
        return self._next_sum()

    def lot(self, choices: int) -> int:
        if self._depth == len(self._shown):
            self._begin("lot", _spread(f"1W{choices}"))
        return self._next_sum() - 1

    def expect_spans(self, purpose: str, ends: list[int], offset: int) -> None:
        self._spans[purpose] = ends, offset

    def _begin(self, purpose: str, spread: Spread) -> None:
        spans = self._spans.get(purpose)
        self._spreads.append(spread if spans is None else spread.by_spans(spans[0], spans[1]))
        self._shown.append(0)

    def _next_sum(self) -> int:
        self._depth += 1
        return self._spreads[self._depth - 1].sums[self._shown[self._depth - 1]]
