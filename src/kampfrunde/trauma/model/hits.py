"""X8: how a group's own tables settle a hit, and what they need to know of a fighter."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Final, Literal

from pydantic import AfterValidator, Field

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import UnknownName
from kampfrunde.core.base.names import fold, unknown
from kampfrunde.core.base.records import Data
from kampfrunde.core.schema.field_tags import PickedFrom, Tag
from kampfrunde.core.schema.field_types import (
    ONE_OR_MANY,
    WHOLE,
    Count,
    Flag,
    Name,
    Number,
    OneOf,
    Source,
    TextLabel,
)
from kampfrunde.core.schema.validation import Entry

HIT_GRADES: Final = ("E", "Ee", "EE")
_THE_REST = "all"


def _check_grades(by_grade: dict[str, int]) -> dict[str, int]:
    """Letter case is all that tells two of them apart."""
    for grade in by_grade:
        if grade not in HIT_GRADES:
            raise UnknownName(unknown("what.grade", grade, HIT_GRADES))
    return by_grade


class WoundRule(Entry):
    """A `zone` or a `type` that is left out fits all."""

    SHORTHAND = "table"

    zone: Name | None = None
    type: Name | None = None
    table: Annotated[Name, PickedFrom("tables")]

    def covers(self, other: "WoundRule") -> bool:
        """Whether it fits every hit that the other fits."""
        pairs = (self.zone, other.zone), (self.type, other.type)
        return all(own is None or fold(own) == fold(theirs or "") for own, theirs in pairs)


class Hits(Entry):
    """`dead_at` is a percentage of the full life."""

    GRADES: ClassVar[tuple[str, ...]] = HIT_GRADES

    source: Source = "own"
    defence: OneOf[Literal["house", "none", "gm"]] = "house"
    zones: Annotated[Name | None, PickedFrom("tables")] = None
    add: Annotated[dict[Name, Number], AfterValidator(_check_grades), Tag.CASED_KEYS] = {}
    multiply: Annotated[dict[Name, Count], AfterValidator(_check_grades), Tag.CASED_KEYS] = {}
    wounds: Annotated[tuple[WoundRule, ...], Field(max_length=limits.KEYS), ONE_OR_MANY] = ()
    life: Flag = True
    dead_at: Annotated[int, Field(ge=-10_000, le=0), WHOLE] | None = None

    def unreached(self) -> list[int]:
        """The places of the wound rules that never apply, since the first that fits does."""
        listed = enumerate(self.wounds)
        return [at for at, rule in listed if any(it.covers(rule) for it in self.wounds[:at])]

    def wounds_with(self, new: WoundRule) -> tuple[WoundRule, ...]:
        """It comes before the first rule that is wider, and after those that are the same."""
        if new in self.wounds:
            return self.wounds
        wider = (at for at, it in enumerate(self.wounds) if it.covers(new) and not new.covers(it))
        at = next(wider, len(self.wounds))
        return (*self.wounds[:at], new, *self.wounds[at:])


class Protection(Entry):
    """Armour in one `zone`, or against one `type` of weapon, or both."""

    zone: Name | None = None
    type: Name | None = None
    armour: Count


class Injury(Entry):
    """The text of a wound table's row, and where the hit landed."""

    SHORTHAND = "text"

    text: TextLabel
    zone: TextLabel | None = None


def split_armour(by_zone: dict[Any, Any]) -> Data:
    """A table by zone and type, as the number for the rest and a row for each other value."""
    rows = [row for zone, value in by_zone.items() for row in _rows(zone, value)]
    usual = [row for row in rows if row.keys() == {"armour"}]
    protection = [row for row in rows if row not in usual]
    return {"armour": usual[0]["armour"] if usual else 0, "protection": protection}


def with_armour_at(usual: int, rows: Sequence[Protection], path: str, value: object) -> Data:
    """`path` is such as "Kopf", "Kopf.Stich", "all" or "all.Stich". Other values stay."""
    zone, _, kind = ("" if fold(it) == _THE_REST else it for it in path.partition("."))
    if not zone and not kind:
        return {"armour": value, "protection": rows}
    place = fold(zone), fold(kind)
    others = [it for it in rows if (fold(it.zone or ""), fold(it.type or "")) != place]
    changed = {"zone": zone or None, "type": kind or None, "armour": value}
    # It comes first, and so outranks a row that has the zone's name in the other language.
    return {"armour": usual, "protection": [changed, *others]}


def _rows(zone: Any, value: Any) -> Iterator[Data]:
    where = {} if fold(str(zone)) == _THE_REST else {"zone": zone}
    by_type = value if isinstance(value, dict) else {_THE_REST: value}
    if _THE_REST not in (fold(str(kind)) for kind in by_type):
        yield where | {"armour": 0}
    for kind, armour in by_type.items():
        yield where | ({} if fold(str(kind)) == _THE_REST else {"type": kind}) | {"armour": armour}
