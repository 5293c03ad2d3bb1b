"""The critical and fumble tables in play, and what their effects know of the blow."""

from __future__ import annotations

from functools import lru_cache
from typing import Final, Literal, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.base.records import Label
from kampfrunde.core.live.definitions import Table
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part
from kampfrunde.ennya.model.result_tables import ResultTable
from kampfrunde.ennya.model.sheets import PendingResult

_MAY_LEAD_TO_HARM: Final = ("condition", "table", "ask")


@lru_cache(maxsize=16)
def live_table(record: ResultTable) -> tuple[Table, bool]:
    """And whether any of its rows can wound, or open armour to wounds."""
    wounds = any(it.harms() or it.kind in _MAY_LEAD_TO_HARM for it in record.all_effects())
    return Table(Label.plain("W100"), None, record.rows, record.source), wounds


@final
@mypyc_attr(acyclic=True)
class PendingRoll:
    """A W100 that is still to be rolled, as `sheets.PendingResult` stores it."""

    def __init__(
        self, roller: Fighter, opponent: Fighter, *, critical: bool, with_shield: bool = False
    ) -> None:
        self.critical: Final = critical
        self.roller: Final = roller
        self.opponent: Final = opponent
        self.with_shield: Final = with_shield
        self.part: Part | None = None
        self.stopped_by_armour = 0
        self.armour_to_spare = 0
        self.armour_worn = False

    def note_armour(self, part: Part, *, stopped: int, to_spare: int, worn: bool) -> None:
        """Where the critical blow landed, and how much more its armour could have stopped."""
        self.part = part
        self.stopped_by_armour = stopped
        self.armour_to_spare = to_spare
        self.armour_worn = worn

    def table_name(self) -> Literal["critical", "fumble"]:
        return "critical" if self.critical else "fumble"

    def rule(self) -> str:
        return "E18" if self.critical else "E19"

    def record(self) -> PendingResult:
        return PendingResult(
            table=self.table_name(),
            roller=self.roller.index,
            opponent=self.opponent.index,
            with_shield=self.with_shield,
            part=None if self.part is None else self.part.number,
            stopped_by_armour=self.stopped_by_armour,
            armour_to_spare=self.armour_to_spare,
            armour_worn=self.armour_worn,
        )

    @staticmethod
    def restore(record: PendingResult, fighters: list[Fighter]) -> PendingRoll:
        roller, opponent = fighters[record.roller], fighters[record.opponent]
        critical = record.table == "critical"
        pending = PendingRoll(roller, opponent, critical=critical, with_shield=record.with_shield)
        if record.part is not None:
            pending.note_armour(
                opponent.parts[record.part],
                stopped=record.stopped_by_armour,
                to_spare=record.armour_to_spare,
                worn=record.armour_worn,
            )
        return pending


@final
@mypyc_attr(acyclic=True)
class AfterBlow(Occasion):
    """Effects fall on the target of a hit, or on the one who fumbled."""

    def __init__(self, blow: PendingRoll, source: Label, rule: str) -> None:
        super().__init__(blow.roller, blow.opponent if blow.critical else blow.roller, source, rule)
        self.opponent = blow.opponent
        self.blow: Final = blow
