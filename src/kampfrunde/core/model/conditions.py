"""X2: conditions, as they are defined, as an entry lists them and as a sheet bears them."""

from typing import Annotated, Literal

from pydantic import Field, SerializeAsAny, model_validator

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Label, updated
from kampfrunde.core.model.effects import Effect, Effects
from kampfrunde.core.schema.field_tags import Prominent, Tag
from kampfrunde.core.schema.field_types import (
    ONE_OR_MANY,
    WHOLE,
    Count,
    Flag,
    Name,
    Number,
    OneOf,
    Positive,
    TextLabel,
)
from kampfrunde.core.schema.validation import Definition, Entry

_Prevented = OneOf[Literal["acting", "defending", "moving"]]
_Ending = OneOf[Literal["first_aid", "bandage", "heal", "damage"]]
_Round = Annotated[int, Field(ge=0), WHOLE]


class Condition(Definition):
    """Without `rounds` it lasts until it is ended."""

    text: TextLabel | None = None
    rounds: Annotated[Positive | None, Prominent(1)] = None
    modifier: Annotated[Number, Prominent(2)] = 0
    applies: str = "all"
    prevents: Annotated[tuple[_Prevented, ...], ONE_OR_MANY] = ()
    every: Positive = 1
    on_tick: Effects[Effect] = ()
    on_end: Effects[Effect] = ()
    again: OneOf[Literal["renew", "stack", "ignore"]] = "renew"
    ended_by: Annotated[tuple[_Ending, ...], ONE_OR_MANY] = ()
    lasting: Flag = False
    secret: Flag = False

    @model_validator(mode="after")
    def _check_rhythm(self) -> "Condition":
        if self.on_tick and self.rounds is not None and self.every > self.rounds:
            raise InputError("error.never_ticks", every=self.every, rounds=self.rounds)
        return self


class ConditionEntry(Entry):
    """One that a fighter begins with. `rounds` are those left, and `tick_in` its first tick."""

    SHORTHAND = "name"

    name: Name
    rounds: Count | None = None
    tick_in: Annotated[Positive | None, Tag.NOT_EDITED] = None


class BorneCondition(Entry):
    """`until` is its last round, `tick_in` that of its next tick, and `cause` a fighter's id."""

    definition: Annotated[SerializeAsAny[Condition], Tag.FIXED]
    until: _Round | None = None
    tick_in: _Round | None = None
    cause: Annotated[str | None, Tag.FIXED, Tag.RUNNING] = None

    @property
    def name(self) -> Label:
        return self.definition.name

    def later_by(self, rounds: int) -> "BorneCondition":
        clocks = {"until": self.until, "tick_in": self.tick_in}
        return updated(self, {key: it + rounds for key, it in clocks.items() if it is not None})
