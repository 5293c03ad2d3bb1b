"""The keys that encounter files of every system share."""

from collections.abc import Sized
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, field_validator, model_validator

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted
from kampfrunde.core.battlemap import walls
from kampfrunde.core.battlemap.model import Heading, Map, Position
from kampfrunde.core.model.snapshot import ModifierRecord
from kampfrunde.core.schema.field_types import (
    WHOLE,
    Flag,
    Name,
    NameLabel,
    Positive,
    TextLabel,
    one_of,
)
from kampfrunde.core.schema.validation import Entry, Sourced

FORMAT = 1
_OF_ONE_FIGURE = ("id", "count", "position", "positions", "heading")
_StatusWord = Literal["fighting", "down", "dead"]


class FighterEntry(Sourced):
    """`name`, `side` and `life` are required, unless a `template` gives them."""

    REQUIRED: ClassVar[tuple[str, ...]] = ("name", "side", "life")
    # These hold for one fight, so a ready-made opponent has none of them.
    OF_A_SCENE: ClassVar[tuple[str, ...]] = (*_OF_ONE_FIGURE, "side", "player", "hidden")
    # Where this one fighter stands and how they fare, which a latecomer of the same kind lacks.
    NOT_COPIED: ClassVar[tuple[str, ...]] = (*_OF_ONE_FIGURE, "status")

    template: Name | None = None
    name: NameLabel | None = None
    side: NameLabel | None = None
    life: Positive | None = None
    id: Name | None = None
    count: Annotated[int, Field(ge=1, le=limits.FIGHTERS), WHOLE] = 1
    player: Flag = False
    hidden: Flag = False
    alias: NameLabel | None = None
    tactics: Name = "balanced"
    position: Position | None = None
    positions: Annotated[tuple[Position, ...], Field(fail_fast=True)] | None = None
    heading: Heading | None = None
    status: Annotated[_StatusWord, one_of(_StatusWord)] = "fighting"
    modifiers: tuple[ModifierRecord, ...] = ()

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

    def with_value(self, key: str, value: object) -> dict[str, Any]:
        """Keys that were left out stay so, for a template to fill."""
        return {each: getattr(self, each) for each in self.model_fields_set} | {key: value}

    def given_positions(self) -> tuple[tuple[int, int], ...]:
        return (self.position,) if self.position else self.positions or ()


def _check_size(key: str, entries: Sized) -> None:
    if len(entries) > limits.KEYS:
        with located("place.key", name=quoted(key)):
            raise InputError("error.too_many", limit=limits.KEYS)


class EncounterFile(Entry):
    # Keys of a system's own that refer to the file's fighters.
    SCENE_KEYS: ClassVar[tuple[str, ...]] = ()

    format: Annotated[int, WHOLE] = FORMAT
    system: Name
    title: TextLabel | None = None
    description: TextLabel | None = None
    map: Map | None = None
    fighters: Annotated[tuple[Any, ...], Field(min_length=1)]

    @field_validator("opponents", check_fields=False)
    @classmethod
    def _check_opponents(cls, entries: tuple[FighterEntry, ...]) -> tuple[FighterEntry, ...]:
        for number, entry in enumerate(entries, 1):
            for key in sorted(entry.model_fields_set.intersection(entry.OF_A_SCENE)):
                with located("place.entry", name=entry.name or number):
                    raise InputError("error.of_a_scene", name=key)
        return entries

    @field_validator("map")
    @classmethod
    def _check_walls(cls, battle_map: Map | None) -> Map | None:
        if battle_map:
            walls.check_amount(battle_map.lines())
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
