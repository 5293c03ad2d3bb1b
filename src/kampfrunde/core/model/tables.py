"""X7: a group's own tables, as they are written and stored."""

from typing import Annotated

from pydantic import Field, model_validator

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import located
from kampfrunde.core.model.effects import Effect, Effects
from kampfrunde.core.schema.field_tags import Prominent
from kampfrunde.core.schema.field_types import DiceText, Source, TextLabel
from kampfrunde.core.schema.roll_tables import Range, check_unbroken
from kampfrunde.core.schema.validation import Definition, Entry


class Row(Entry):
    """Without a `source` it has its table's. It fits only if all of `when` holds."""

    source: Source | None = None
    range: Range
    text: TextLabel
    when: tuple[str, ...] = ()
    effects: Effects[Effect] = ()

    def check_fit_for(self, table: str) -> None:
        """`table` is the key in a file under which the row stands. Most take any effect."""


ROWS = Field(min_length=1, max_length=limits.TABLE_ROWS)


class Table(Definition):
    """Without `dice` it can only be looked up, as a wound table is."""

    dice: Annotated[DiceText | None, Prominent(1)] = None
    rows: Annotated[tuple[Row, ...], ROWS]

    @model_validator(mode="after")
    def _check_rows(self) -> "Table":
        with located("place.key", name="rows"):
            check_unbroken([row.range for row in self.rows])
        return self
