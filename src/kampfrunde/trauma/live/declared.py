"""What a fighter declares: a deed (T8) and a move (T12)."""

from __future__ import annotations

from enum import StrEnum
from typing import Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE, Grid
from kampfrunde.core.live.holdings import Use
from kampfrunde.trauma.model.sheets import DeclarationRecord, Footprint, MoveRecord

NONE: Final = -1
# Times are whole ticks, so fine that two different fractions i/n of a round never share one.
TICKS_PER_THIRD: Final = 1_000_000
_TICKS_PER_ROUND: Final = 3 * TICKS_PER_THIRD


class Deed(StrEnum):
    ATTACK = "attack"
    DRAW = "draw"
    LOAD = "load"
    WAIT = "wait"
    FLEE = "flee"
    YIELD = "yield"
    OTHER = "other"
    USE = "use"


@final
@mypyc_attr(acyclic=True)
class Declaration:
    """`weapon` and `target` are indexes in their lists, or NONE."""

    def __init__(
        self,
        deed: Deed,
        weapon: int = NONE,
        target: int = NONE,
        manner: str = "",
        modifier: int = 0,
        use: Use | None = None,
    ) -> None:
        self.deed: Final = deed
        self.weapon: Final = weapon
        self.target: Final = target
        self.manner: Final = manner
        self.modifier: Final = modifier
        self.use: Final = use
        self._record: DeclarationRecord | None = None  # kept, since every snapshot needs it

    @staticmethod
    def restore(record: DeclarationRecord | None) -> Declaration | None:
        if record is None:
            return None
        weapon = NONE if record.weapon is None else record.weapon
        target = NONE if record.target is None else record.target
        use = Use.restore(record.use)
        restored = Declaration(
            Deed(record.deed), weapon, target, record.manner, record.modifier, use
        )
        restored._record = record
        return restored

    def record(self) -> DeclarationRecord:
        self._record = self._record or DeclarationRecord(
            deed=self.deed.value,
            weapon=None if self.weapon == NONE else self.weapon,
            target=None if self.target == NONE else self.target,
            manner=self.manner,
            modifier=self.modifier,
            use=None if self.use is None else self.use.record(),
        )
        return self._record


WAITING: Final = Declaration(Deed.WAIT)


@final
@mypyc_attr(acyclic=True)
class Move:
    """A new speed and a heading for each step. `facing` is the heading at the end."""

    def __init__(self, speed: int, path: list[int], facing: int) -> None:
        self.speed: Final = speed
        self.path: Final = path
        self.facing: Final = facing
        self.steps_taken = 0
        # The cells passed in the latest third of the round, as (time of arrival, cell).
        self.trail: list[tuple[int, int]] = []
        self._record: MoveRecord | None = None

    def time_at(self, metre: int) -> int:
        """T14: metre i of n is taken at the time i/n."""
        return metre * _TICKS_PER_ROUND // self.speed if metre else 0

    def copy(self) -> Move:
        move = Move(self.speed, self.path, self.facing)
        move.steps_taken = self.steps_taken
        move.trail = list(self.trail)
        return move

    @staticmethod
    def restore(record: MoveRecord | None, board: Board | None) -> Move | None:
        if record is None or board is None:
            return None
        grid = board.grid
        path = [grid.headings.index(heading) for heading in record.path]
        move = Move(record.speed, path, grid.headings.index(record.heading))
        move.steps_taken = record.steps_taken
        trail = [
            (move.time_at(each.metre), grid.cell(each.position[0], each.position[1]))
            for each in record.trail
        ]
        if all(cell != NOWHERE for _, cell in trail):  # The GM may have cropped the map.
            move.trail = trail
            move._record = record
        return move

    def record(self, grid: Grid) -> MoveRecord:
        """The same object while nothing has changed, so that snapshots share it."""
        known = self._record
        if known is None or not self._is_unchanged(known, grid):
            known = self._record = MoveRecord(
                speed=self.speed,
                path=tuple([grid.headings[step] for step in self.path]),
                heading=grid.headings[self.facing],
                steps_taken=self.steps_taken,
                trail=tuple([self._footprint(grid, time, cell) for time, cell in self.trail]),
            )
        return known

    def _is_unchanged(self, known: MoveRecord, grid: Grid) -> bool:
        passed = [grid.position(cell) for _, cell in self.trail]
        same_trail = passed == [each.position for each in known.trail]
        return same_trail and known.steps_taken == self.steps_taken

    def _footprint(self, grid: Grid, time: int, cell: int) -> Footprint:
        metre = -(-time * self.speed // _TICKS_PER_ROUND)
        return Footprint(position=grid.position(cell), metre=metre)
