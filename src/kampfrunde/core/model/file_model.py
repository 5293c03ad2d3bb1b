"""The keys that encounter files of every system share."""

from collections.abc import Sized
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator, model_validator

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted
from kampfrunde.core.battlemap import wall_editing
from kampfrunde.core.battlemap.model import Heading, Map, Position
from kampfrunde.core.model.abilities import AbilityEntry
from kampfrunde.core.model.conditions import ConditionEntry
from kampfrunde.core.model.snapshot import ModifierRecord, Morale, PortraitId, Size
from kampfrunde.core.schema.field_tags import PickedFrom, Prominent, Tag, tagged
from kampfrunde.core.schema.field_types import (
    ONE_OR_MANY,
    WHOLE,
    Arrival,
    Count,
    Flag,
    Lines,
    Name,
    NameLabel,
    OneOf,
    Positive,
    Text,
    TextLabel,
)
from kampfrunde.core.schema.validation import Entry, Sourced

FORMAT = 1
_Positions = Annotated[tuple[Position, ...], Field(fail_fast=True)]
_Copies = Annotated[int, Field(ge=1, le=limits.FIGHTERS), WHOLE]
_StatusWord = Literal["fighting", "down", "dead"]


class FighterEntry(Sourced):
    """A fighter as users write one: in a file, or as a character or opponent of a campaign."""

    template: Annotated[Name | None, Tag.NOT_EDITED] = None
    name: Annotated[NameLabel | None, Tag.NEEDED, Tag.IDENTITY, Prominent(0)] = None
    side: Annotated[NameLabel | None, Tag.NEEDED, Tag.ONE_FIGHT] = None
    life: Annotated[Positive | None, Tag.NEEDED, Prominent(1)] = None
    id: Annotated[Name | None, Tag.IDENTITY, Tag.ONE_FIGHT, Tag.NOT_COPIED] = None
    count: Annotated[_Copies, Tag.ONE_FIGHT, Tag.NOT_COPIED] = 1
    player: Annotated[Flag, Tag.ONE_FIGHT] = False
    hidden: Annotated[Flag, Tag.ONE_FIGHT] = False
    arrives: Annotated[Arrival | None, Tag.ONE_FIGHT, Tag.NOT_COPIED] = None
    alias: Annotated[NameLabel | None, Tag.IDENTITY] = None
    portrait: Annotated[PortraitId | None, Tag.LASTING] = None
    tactics: Name = "balanced"
    morale: Morale | None = None
    size: Size = 1
    position: Annotated[Position | None, Tag.ONE_FIGHT, Tag.NOT_COPIED] = None
    positions: Annotated[_Positions | None, Tag.ONE_FIGHT, Tag.NOT_COPIED] = None
    heading: Annotated[Heading | None, Tag.ONE_FIGHT, Tag.NOT_COPIED] = None
    status: Annotated[OneOf[_StatusWord], Tag.NOT_EDITED, Tag.NOT_COPIED] = "fighting"
    modifiers: Annotated[tuple[ModifierRecord, ...], Tag.NOT_EDITED] = ()
    abilities: Annotated[tuple[AbilityEntry, ...], ONE_OR_MANY, PickedFrom("abilities")] = ()
    pools: Annotated[dict[Name, Count], Field(max_length=limits.POOLS)] = {}
    used: Annotated[dict[Name, Count], Tag.NOT_EDITED, Tag.NOT_COPIED] = {}  # by ability
    spent: Annotated[dict[Name, Count], Tag.NOT_EDITED, Tag.NOT_COPIED] = {}  # by pool
    conditions: Annotated[tuple[ConditionEntry, ...], ONE_OR_MANY, PickedFrom("conditions")] = ()
    notes: Text | None = None  # for the GM alone

    @model_validator(mode="before")
    @classmethod
    def _check_table_sizes(cls, data: Any) -> Any:
        for key, value in data.items() if isinstance(data, dict) else ():
            if isinstance(value, dict):
                _check_size(key, value)
        return data

    @model_validator(mode="after")
    def _check_list_sizes(self) -> "FighterEntry":
        """Each numbered copy gets all of them."""
        for key, value in self:
            if isinstance(value, tuple) and key != "positions":
                _check_size(key, value)
        return self

    @model_validator(mode="after")
    def _check_positions(self) -> "FighterEntry":
        if self.position is not None and self.positions is not None:
            raise InputError("error.either_or", one="position", other="positions")
        given = len(self.given_positions())
        if (given or self.positions is not None) and given != self.count:
            raise InputError("error.position_count", found=given, count=self.count)
        return self

    @model_validator(mode="after")
    def _check_arrival(self) -> "FighterEntry":
        if self.arrives and self.status != "fighting":
            raise InputError("error.either_or", one="arrives", other="status")
        return self

    def with_value(self, key: str, value: object) -> dict[str, Any]:
        """Keys that were left out stay so, for a template to fill."""
        return {each: getattr(self, each) for each in self.model_fields_set} | {key: value}

    def given_positions(self) -> tuple[tuple[int, int], ...]:
        """S5: one `position` serves a whole wave, which spreads out as it comes in."""
        if self.position:
            return (self.position,) * (self.count if self.arrives else 1)
        return self.positions or ()


def _check_size(key: str, entries: Sized) -> None:
    if len(entries) > limits.KEYS:
        with located("place.key", name=quoted(key)):
            raise InputError("error.too_many", limit=limits.KEYS)


class EncounterFile(Entry):
    format: Annotated[int, WHOLE] = FORMAT
    system: Name
    title: TextLabel | None = None
    description: TextLabel | None = None
    notes: Lines | None = None  # for the GM alone
    map: Map | None = None
    fighters: Annotated[tuple[Any, ...], Field(min_length=1)]

    @field_validator("opponents", check_fields=False)
    @classmethod
    def _check_opponents(cls, entries: tuple[FighterEntry, ...]) -> tuple[FighterEntry, ...]:
        for number, entry in enumerate(entries, 1):
            for key in sorted(
                entry.model_fields_set.intersection(tagged(type(entry), Tag.ONE_FIGHT))
            ):
                with located("place.entry", name=entry.name or number):
                    raise InputError("error.of_a_scene", name=key)
        return entries

    @field_validator("map")
    @classmethod
    def _check_walls(cls, battle_map: Map | None) -> Map | None:
        if battle_map:
            wall_editing.check_amount(battle_map.lines())
        return battle_map

    @field_validator("fighters", mode="before")
    @classmethod
    def _check_number(cls, entries: Any) -> Any:
        if isinstance(entries, list) and len(entries) > limits.FIGHTERS:
            raise InputError("error.too_many_fighters", found=len(entries), limit=limits.FIGHTERS)
        return entries

    def lurking_side(self) -> str | None:
        return None


class Arena(Entry):
    """A setting in which weapons are compared: two of `fighter`, each with `skill` in one."""

    name: NameLabel
    skill: str | int
    fighter: dict[str, Any]
    map: Map | None = None
    positions: tuple[Position | None, Position | None] = (None, None)
