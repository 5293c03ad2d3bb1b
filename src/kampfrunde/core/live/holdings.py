"""The conditions, abilities and pools that one fighter has, and the use of an ability."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import updated
from kampfrunde.core.live.definitions import NEVER, Ability, Condition
from kampfrunde.core.model import abilities
from kampfrunde.core.model.conditions import BorneCondition

UNCOUNTED: Final = -1  # uses
ROLLED: Final = 0  # the amount of a cost that a die decides


@final
@mypyc_attr(acyclic=True)
class Borne:
    """A condition on one fighter. It never changes, so copies of a fight can share it."""

    def __init__(self, condition: Condition, until: int, tick_in: int, cause: str | None) -> None:
        self.condition: Final = condition
        self.until: Final = until
        self.tick_in: Final = tick_in
        self.cause: Final = cause
        self._record: BorneCondition | None = None

    def next_tick(self) -> int:
        return self.tick_in if self.tick_in <= self.until else NEVER

    def later_by(self, rounds: int) -> Borne:
        until, tick_in = min(NEVER, self.until + rounds), min(NEVER, self.tick_in + rounds)
        return Borne(self.condition, until, tick_in, self.cause)

    @staticmethod
    def restore(record: BorneCondition) -> Borne:
        until = NEVER if record.until is None else record.until
        tick_in = NEVER if record.tick_in is None else record.tick_in
        borne = Borne(Condition(record.definition), until, tick_in, record.cause)
        borne._record = record
        return borne

    def record(self) -> BorneCondition:
        self._record = self._record or BorneCondition(
            definition=self.condition.record,
            until=None if self.until >= NEVER else self.until,
            tick_in=None if self.tick_in >= NEVER else self.tick_in,
            cause=self.cause,
        )
        return self._record


@final
class Pool:
    def __init__(self, record: abilities.Pool) -> None:
        self._record = record
        self.name: Final = record.name
        self.key: Final = fold(record.name)
        self.full: Final = record.full
        self.left = record.left

    def record(self) -> abilities.Pool:
        self._record = updated(self._record, {"left": self.left})
        return self._record


@final
class Cost:
    def __init__(self, pool: Pool, amount: int) -> None:
        self.pool: Final = pool
        self.amount: Final = amount


@final
class Known:
    """An ability of one fighter. `number` is its place in their list."""

    def __init__(self, record: abilities.KnownAbility, number: int, pools: list[Pool]) -> None:
        self._record = record
        self.number: Final = number
        self.ability: Final = Ability(record.definition)
        self.key: Final = record.name.de
        self.untargeted: Final = Use(number, [], None)
        self.costs: Final = [
            Cost(pool, amount if isinstance(amount, int) else ROLLED)
            for name, amount in record.definition.cost.items()
            for pool in pools
            if pool.key == fold(name)
        ]
        self.uses: Final = UNCOUNTED if record.uses is None else record.uses
        self.left = self.uses if record.left is None else record.left
        self.ready_in = record.ready_in
        self.begun = record.begun
        self.prepared = record.prepared

    def unpaid_cost(self) -> Cost | None:
        """X6: a rolled cost needs 1 point."""
        for cost in self.costs:
            if cost.pool.left < max(1, cost.amount):
                return cost
        return None

    def rewind(self, start: Known) -> None:
        self.left = start.left
        self.ready_in = start.ready_in
        self.begun = start.begun
        self.prepared = start.prepared

    def record(self) -> abilities.KnownAbility:
        values = {
            "left": None if self.left == UNCOUNTED else self.left,
            "ready_in": self.ready_in,
            "begun": self.begun,
            "prepared": self.prepared,
        }
        self._record = updated(self._record, values)
        return self._record


@final
@mypyc_attr(acyclic=True)
class Use:
    """An ability by its place, with its targets' ids or its cell. With neither, tactics choose."""

    def __init__(self, ability: int, targets: list[str], cell: tuple[int, int] | None) -> None:
        self.ability: Final = ability
        self.targets: Final = targets
        self.cell: Final = cell

    @staticmethod
    def restore(record: abilities.UseRecord | None) -> Use | None:
        return None if record is None else Use(record.ability, list(record.targets), record.cell)

    def record(self) -> abilities.UseRecord:
        return abilities.UseRecord(
            ability=self.ability, targets=tuple(self.targets), cell=self.cell
        )
