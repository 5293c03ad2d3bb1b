"""What a fighter declares: a deed (T8) and a move (T12)."""

from __future__ import annotations

from enum import StrEnum
from typing import Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.records import updated
from kampfrunde.trauma.sheets import DeclarationRecord, MoveRecord

NONE: Final = -1


class Deed(StrEnum):
    ATTACK = "attack"
    DRAW = "draw"
    LOAD = "load"
    WAIT = "wait"
    FLEE = "flee"
    YIELD = "yield"
    OTHER = "other"


@final
@mypyc_attr(acyclic=True)
class Declaration:
    """`weapon` and `target` are places in their lists, or NONE."""

    def __init__(
        self,
        deed: Deed,
        weapon: int = NONE,
        target: int = NONE,
        manner: str = "",
        modifier: int = 0,
    ) -> None:
        self.deed: Final = deed
        self.weapon: Final = weapon
        self.target: Final = target
        self.manner: Final = manner
        self.modifier: Final = modifier
        self._record: DeclarationRecord | None = None  # A crowd's snapshots ask for it often.

    @staticmethod
    def restore(record: DeclarationRecord | None) -> Declaration | None:
        if record is None:
            return None
        weapon = NONE if record.weapon is None else record.weapon
        target = NONE if record.target is None else record.target
        restored = Declaration(Deed(record.deed), weapon, target, record.manner, record.modifier)
        restored._record = record
        return restored

    def record(self) -> DeclarationRecord:
        self._record = self._record or DeclarationRecord(
            deed=self.deed.value,
            weapon=None if self.weapon == NONE else self.weapon,
            target=None if self.target == NONE else self.target,
            manner=self.manner,
            modifier=self.modifier,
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
        # Each moment of the third that was last moved: when it began, and where the figure was.
        self.trail: list[tuple[int, int]] = []
        self._record: MoveRecord | None = None

    @staticmethod
    def restore(record: MoveRecord | None) -> Move | None:
        if record is None:
            return None
        move = Move(record.speed, list(record.path), record.facing)
        move.steps_taken = record.steps_taken
        move.trail = list(record.trail)
        move._record = record
        return move

    def copy(self) -> Move:
        move = Move(self.speed, self.path, self.facing)
        move.steps_taken = self.steps_taken
        move.trail = list(self.trail)
        return move

    def record(self) -> MoveRecord:
        progress = {"steps_taken": self.steps_taken, "trail": tuple(self.trail)}
        if self._record is None:
            plan = {"speed": self.speed, "path": tuple(self.path), "facing": self.facing}
            self._record = MoveRecord.model_validate(plan | progress)
        self._record = updated(self._record, progress)
        return self._record
