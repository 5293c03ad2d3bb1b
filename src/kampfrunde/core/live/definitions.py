"""Effects, conditions, abilities and tables in the form that the rules read quickly."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final, final

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.dice.notation import parse_dice
from kampfrunde.core.model import abilities, conditions, effects, tables

NEVER: Final = 1 << 28


@final
class Effect:
    def __init__(self, record: effects.Effect, *, ruled: bool = False) -> None:
        """A `ruled` one is the GM's own, and may set `applies` and `note` for a modifier."""
        self.record: Final = record
        self.ruled: Final = ruled
        self.kind: Final = record.kind
        self.harms: Final = record.harms()
        self.on_self: Final = record.who == "self"
        self.on_opponent: Final = record.who == "opponent"
        self.name: Final = fold(record.name or "")
        self.dice: Final = parse_dice(record.dice or "0")
        self.has_dice: Final = record.dice is not None
        self.armour: Final = bool(record.armour)
        self.part: Final = fold(getattr(record, "part", None) or "")
        self.rounds: Final = record.rounds or 0
        self.amount: Final = 1 if record.amount is None else record.amount
        self.value: Final = record.value or 0
        self.applies = "all"
        self.note: Label | None = None


def live_effects(records: Iterable[effects.Effect]) -> list[Effect]:
    return [Effect(record) for record in records]


@final
class Condition:
    def __init__(self, record: conditions.Condition) -> None:
        self.record: Final = record
        self.name: Final = record.name
        self.key: Final = record.name.de
        self.rounds: Final = record.rounds or 0
        self.every: Final = record.every
        self.on_tick: Final = live_effects(record.on_tick)
        self.on_end: Final = live_effects(record.on_end)
        self.modifier: Final = record.modifier
        self.applies: Final = record.applies
        self.prevents_acting: Final = "acting" in record.prevents
        self.prevents_defending: Final = "defending" in record.prevents
        self.prevents_moving: Final = "moving" in record.prevents
        self.renews: Final = record.again == "renew"
        self.stacks: Final = record.again == "stack"
        self.ended_by: Final[list[str]] = list(record.ended_by)
        self.lasting: Final = record.lasting
        self.secret: Final = record.secret


@final
class Ability:
    def __init__(self, record: abilities.Ability) -> None:
        self.record: Final = record
        self.name: Final = record.name
        self.effects: Final = live_effects(record.effects)
        self.at_enemies: Final = record.at == "enemy"
        self.at_self: Final = record.at == "self"
        self.targets: Final = record.targets
        self.rounds: Final = record.rounds
        self.recharge: Final = record.recharge
        self.range: Final = record.range or NEVER
        self.radius: Final = record.radius or 0


@final
class Row:
    def __init__(self, record: tables.Row, source: str) -> None:
        self.source: Final[str] = record.source or source
        self.last: Final = record.range[1]
        self.text: Final = record.text
        self.spellings: Final = [fold(record.text.de), fold(record.text.en)]
        self.when: Final[list[str]] = list(record.when)
        self.effects: Final = live_effects(record.effects)


@final
class Table:
    def __init__(
        self, name: Label, dice: str | None, rows: Sequence[tables.Row], source: str
    ) -> None:
        self.name: Final = name
        self.dice: Final = parse_dice(dice or "0")
        self.rows: Final = [Row(row, source) for row in sorted(rows, key=lambda row: row.range)]
        self.ends: Final = [row.last for row in self.rows]

    def row(self, number: int) -> Row:
        """X7: a number beyond either end takes the nearest row."""
        low, high = 0, len(self.rows) - 1
        while low < high:
            middle = (low + high) // 2
            if self.rows[middle].last < number:
                low = middle + 1
            else:
                high = middle
        return self.rows[low]
