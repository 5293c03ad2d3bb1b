"""The critical and fumble tables as they are written and stored."""

from typing import Annotated, Any, Final

from pydantic import model_validator

from kampfrunde.core.base.errors import located
from kampfrunde.core.model.effects import Trigger
from kampfrunde.core.schema.field_types import ONE_OR_MANY, Source
from kampfrunde.core.schema.roll_tables import check_ranges
from kampfrunde.core.schema.validation import Entry
from kampfrunde.ennya.model.effects import EnnyaEffect, EnnyaRow

TABLE_DIE: Final = 100


class ResultRow(EnnyaRow):
    # Without the limit of other lists of effects, since release 0.1.0 took any number.
    effects: Annotated[tuple[EnnyaEffect, ...], ONE_OR_MANY] = ()

    def check_fit_for(self, table: str) -> None:
        for effect in self.effects if table == "fumble_table" else ():
            effect.check_fit_for(Trigger.FUMBLE)


class ResultTable(Entry):
    source: Source = "own"
    rows: tuple[ResultRow, ...]

    @model_validator(mode="before")
    @classmethod
    def _from_rows(cls, data: Any) -> Any:
        return {"rows": data} if isinstance(data, list) else data

    @model_validator(mode="after")
    def _check_rows(self) -> "ResultTable":
        check_ranges([row.range for row in self.rows], TABLE_DIE)
        return self

    def all_effects(self) -> list[EnnyaEffect]:
        return [effect for row in self.rows for effect in row.effects]

    def check_fit_for_fumbles(self) -> None:
        for number, row in enumerate(self.rows, 1):
            with located("place.key", name="fumble_table"), located("place.number", number=number):
                row.check_fit_for("fumble_table")
