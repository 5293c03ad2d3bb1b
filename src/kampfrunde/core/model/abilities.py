"""X5: abilities and pools, as they are defined, as an entry lists them and as a sheet has them."""

from typing import Annotated, Final, Literal

from pydantic import Field, PlainValidator, SerializeAsAny, model_validator

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.model.effects import Effect, Effects
from kampfrunde.core.schema.field_tags import Prominent, Tag
from kampfrunde.core.schema.field_types import (
    WHOLE,
    Count,
    Flag,
    Name,
    NameLabel,
    OneOf,
    Positive,
    TextLabel,
    within,
)
from kampfrunde.core.schema.validation import Definition, Entry

BY_ROLL: Final = "roll"  # a cost: what the GM's die shows


def _cost(value: object) -> int | str:
    return BY_ROLL if fold(str(value)) in (BY_ROLL, "wurf") else within(value, 1, limits.NUMBER)


_Cost = Annotated[str | int, PlainValidator(_cost, json_schema_input_type=str | int)]
_Rounds = Annotated[int, Field(ge=0, le=limits.ROUNDS), WHOLE]


class Ability(Definition):
    """Without a `skill` it always works. Without a `range` it reaches whoever is in sight."""

    text: TextLabel | None = None
    effects: Effects[Effect] = ()
    at: Annotated[OneOf[Literal["enemy", "ally", "self"]], Prominent(1)] = "enemy"
    targets: Annotated[int, Field(ge=1, le=limits.FIGHTERS), WHOLE] = 1
    rounds: Annotated[_Rounds, Prominent(2)] = 0
    skill: NameLabel | None = None
    against: Name | None = None
    cost: Annotated[dict[Name, _Cost], Field(max_length=limits.POOLS)] = {}
    uses: Positive | None = None
    recharge: _Rounds = 0
    range: Positive | None = None
    radius: Positive | None = None

    @model_validator(mode="after")
    def _check_use(self) -> "Ability":
        if self.against is not None and self.skill is None:
            with located("place.key", name="against"):
                raise InputError("error.against_needs_skill")
        if self.at == "self" and (self.targets > 1 or self.radius):
            with located("place.key", name="radius" if self.radius else "targets"):
                raise InputError("error.only_oneself")
        return self


class AbilityEntry(Entry):
    """Its `uses` replace those of the definition."""

    SHORTHAND = "name"

    name: Name
    uses: Positive | None = None


class KnownAbility(Entry):
    """`left` of the `uses`, if they are counted. It can be begun from the round `ready_in` on."""

    definition: Annotated[SerializeAsAny[Ability], Tag.FIXED]
    uses: Positive | None = None
    left: Count | None = None
    ready_in: Annotated[Count, Tag.RUNNING] = 0
    # In a system where one that is paid for can be left and taken up again:
    begun: Annotated[Flag, Tag.FIXED, Tag.RUNNING] = False
    prepared: Annotated[Count, Tag.FIXED, Tag.RUNNING] = 0  # rounds

    @property
    def name(self) -> Label:
        return self.definition.name

    @model_validator(mode="after")
    def _check_uses(self) -> "KnownAbility":
        if self.left is not None and self.uses is not None and self.left > self.uses:
            raise InputError("error.above_maximum", found=self.left, limit=self.uses)
        return self


class Pool(Entry):
    name: Annotated[Name, Tag.FIXED]
    left: Count
    full: Count

    @model_validator(mode="after")
    def _check_amount(self) -> "Pool":
        if self.left > self.full:
            raise InputError("error.above_maximum", found=self.left, limit=self.full)
        return self


class UseRecord(Entry):
    """`ability` is a place in the fighter's list, counted from 0, and `targets` are ids."""

    ability: int
    targets: tuple[str, ...] = ()
    cell: tuple[int, int] | None = None
