"""X8: a group's rules for hits, and the armour that a hit meets."""

from __future__ import annotations

from typing import Final, final

from kampfrunde.core.base.names import fold
from kampfrunde.core.live.definitions import Row
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.model import hits


@final
class Filter:
    """A zone and a type of weapon, folded. An empty one fits all."""

    def __init__(self, zone: str | None, kind: str | None) -> None:
        self.zone: Final = fold(zone or "")
        self.type: Final = fold(kind or "")

    def fits(self, zone: Row | None, kind: str) -> bool:
        in_zone = not self.zone or (zone is not None and self.zone in zone.spellings)
        return in_zone and (not self.type or self.type == kind)


@final
class HitRules:
    def __init__(self, record: hits.Hits) -> None:
        self.defence: Final[str] = record.defence
        self.zones: Final = fold(record.zones or "")
        self.add: Final = [record.add.get(grade, 0) for grade in grades.NAMES]
        self.multiply: Final = [record.multiply.get(grade, 1) for grade in grades.NAMES]
        self.life: Final = record.life
        self._filters: Final = [Filter(rule.zone, rule.type) for rule in record.wounds]
        self._tables: Final = [fold(rule.table) for rule in record.wounds]

    def damage(self, force: int, grade: int, armour: int) -> int:
        return max(0, (force + self.add[grade]) * self.multiply[grade] - armour)

    def wound_table(self, zone: Row | None, kind: str) -> str:
        """The first that fits, or an empty name."""
        for number in range(len(self._filters)):
            if self._filters[number].fits(zone, kind):
                return self._tables[number]
        return ""


@final
class Armour:
    def __init__(self, usual: int, protection: tuple[hits.Protection, ...]) -> None:
        """A value for the zone outranks one for the type, and one for both outranks either."""
        rows = sorted(protection, key=lambda each: (each.zone is None, each.type is None))
        self._usual: Final = usual
        self._filters: Final = [Filter(each.zone, each.type) for each in rows]
        self._values: Final = [each.armour for each in rows]

    def against(self, zone: Row | None, kind: str) -> int:
        for number in range(len(self._filters)):
            if self._filters[number].fits(zone, kind):
                return self._values[number]
        return self._usual
