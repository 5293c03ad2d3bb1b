"""The critical and fumble tables in play, and a roll on them that is still to come."""

from __future__ import annotations

from enum import StrEnum
from functools import lru_cache
from typing import Final, Literal, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.dice.notation import parse_dice
from kampfrunde.core.schema.roll_tables import rows_by_face
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Part
from kampfrunde.ennya.model import result_tables
from kampfrunde.ennya.model.sheets import PendingResult


class Kind(StrEnum):
    EXTRA_DAMAGE = "extra_damage"
    IGNORE_ARMOUR = "ignore_armour"
    LOSE_ROUNDS = "lose_rounds"
    DROP_WEAPON = "drop_weapon"
    WEAR = "wear"
    BREAK = "break"
    PRONE = "prone"
    MODIFIER = "modifier"
    WOUND_SELF = "wound_self"
    HIT_COMPANION = "hit_companion"


@final
class Effect:
    def __init__(self, record: result_tables.Effect) -> None:
        self.kind: Final = Kind(record.kind)
        self.on_self: Final = record.who == "self"
        self.on_opponent: Final = record.who == "opponent"
        self.dice: Final = None if record.dice is None else parse_dice(record.dice)
        self.rounds: Final = record.rounds or 0
        self.item: Final[str] = record.item or ""
        self.amount: Final = record.amount or 1
        self.value: Final = record.value or 0

    def can_wound(self) -> bool:
        wounding = Kind.EXTRA_DAMAGE, Kind.IGNORE_ARMOUR, Kind.WOUND_SELF, Kind.HIT_COMPANION
        return self.kind in wounding or self.item == "armour"


@final
class Row:
    def __init__(self, record: result_tables.Row, source: str) -> None:
        self.source: Final[str] = record.source or source
        self.text: Final = record.text
        self.conditions: Final[list[str]] = list(record.when)
        self.effects: Final = [Effect(effect) for effect in record.effects]


@final
class Table:
    def __init__(self, record: result_tables.ResultTable) -> None:
        rows = [Row(row, record.source) for row in record.rows]
        numbers = rows_by_face(tuple([row.range for row in record.rows]))
        self._by_face: Final = [rows[number] for number in numbers]
        self.can_wound: Final = any(effect.can_wound() for row in rows for effect in row.effects)

    def row(self, face: int) -> Row:
        return self._by_face[face - 1]


@lru_cache(maxsize=16)
def live_table(record: result_tables.ResultTable) -> Table:
    return Table(record)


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

    def subject(self) -> Fighter:
        """Whom the result affects, unless an effect says otherwise."""
        return self.opponent if self.critical else self.roller

    def affected_by(self, effect: Effect) -> Fighter:
        if effect.on_self:
            return self.roller
        return self.opponent if effect.on_opponent else self.subject()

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
