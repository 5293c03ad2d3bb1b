"""X1, X2, X5 and X7 with TRAUMA's own keys."""

from typing import Annotated, Literal

from pydantic import model_validator

from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.model.abilities import BY_ROLL, Ability
from kampfrunde.core.model.conditions import Condition
from kampfrunde.core.model.effects import Effect, Effects, SharedKind
from kampfrunde.core.model.tables import ROWS, Row, Table
from kampfrunde.core.schema.field_types import ONE_OR_MANY, OneOf, Penalty

_WhenWord = Literal["melee", "missile", "armoured", "ally_near", "held"]


class TraumaEffect(Effect):
    kind: OneOf[SharedKind]


class TraumaCondition(Condition):
    applies: OneOf[Literal["all", "attack", "defence", "damage", "initiative"]] = "all"
    on_tick: Effects[TraumaEffect] = ()
    on_end: Effects[TraumaEffect] = ()


class TraumaAbility(Ability):
    """`skill` and `against` each name a skill or an attribute."""

    effects: Effects[TraumaEffect] = ()
    delay: Penalty = 0

    @model_validator(mode="after")
    def _check_cost(self) -> "TraumaAbility":
        if BY_ROLL in self.cost.values():
            with located("place.key", name="cost"):
                raise InputError("error.not_whole", found=BY_ROLL)
        return self


class TraumaRow(Row):
    when: Annotated[tuple[OneOf[_WhenWord], ...], ONE_OR_MANY] = ()
    effects: Effects[TraumaEffect] = ()


class TraumaTable(Table):
    rows: Annotated[tuple[TraumaRow, ...], ROWS]
