"""The exact host: runs a rule once for every way in which its dice can fall."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from typing import Final, TypeVar, final

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.dice.notation import Dice, Term, parse_dice
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.host import Host

Outcome = TypeVar("Outcome", bound=Hashable)


@final
class Spread:
    """In how many ways, out of `total`, dice show each sum from `lowest` on."""

    def __init__(self, terms: list[Term]) -> None:
        ways, lowest, total = [1], 0, 1
        for term in terms:
            for _ in range(term.count):
                ways = _with_one_more_die(ways, term.sides)
                lowest += 1 if term.sign > 0 else -term.sides
                total *= term.sides
        self.ways: Final = ways
        self.lowest: Final = lowest
        self.total: Final = total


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
    return Spread(dice.terms)


@final
class ExactHost(Host):
    def __init__(self) -> None:
        super().__init__(False, False, False)
        # The rolls of the current run, and which of its sums each one shows.
        self._spreads: list[Spread] = []
        self._shown: list[int] = []
        self._depth = 0

    def chances(self, run: Callable[[], Outcome]) -> dict[Outcome, Fraction]:
        """The chance of each outcome of `run`, which must depend on the dice alone."""
        ways_by_total: dict[tuple[Outcome, int], int] = {}
        while True:
            self._depth = 0
            outcome = run()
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
        self._depth = 0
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
        self._spreads.clear()
        self._shown.clear()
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
            self._begin(_spread(f"{count}W{sides}"))
        return self._next_sum()

    def roll_faces(self, who: Combatant, purpose: str, dice: Dice) -> int:
        if self._depth == len(self._shown):
            self._begin(_spread(dice.notation()))
        return self._next_sum()

    def _begin(self, spread: Spread) -> None:
        self._spreads.append(spread)
        self._shown.append(0)

    def _next_sum(self) -> int:
        self._depth += 1
        return self._spreads[self._depth - 1].lowest + self._shown[self._depth - 1]
