"""TRAUMA's weapons and mounts, as they are defined and as a sheet carries them."""

import re
from typing import Annotated, Any

from pydantic import Field, model_validator

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold
from kampfrunde.core.model.effects import Effects
from kampfrunde.core.schema.field_tags import Prominent, Tag
from kampfrunde.core.schema.field_types import (
    ONE_OR_MANY,
    WHOLE,
    Count,
    DiceText,
    Flag,
    Name,
    NameLabel,
    Number,
    Penalty,
    Positive,
    whole_number,
)
from kampfrunde.core.schema.validation import Definition, Entry, value_at
from kampfrunde.trauma.model.effects import TraumaEffect

_LOAD_AND_DELAY = re.compile(r"\s*\(\s*([0-9]{1,9})\s*\)(.*)")

Speed = Annotated[int, Field(ge=0, le=limits.SPEED), WHOLE]
Brake = Annotated[int, Field(ge=1, le=limits.SPEED), WHOLE]


class Mode(Entry):
    """X8: a manner of striking. What it leaves out is as the weapon has it."""

    SHORTHAND = "name"

    name: NameLabel
    damage: DiceText | None = None
    type: Name | None = None
    delay: Penalty | None = None
    pierce: Count | None = None


class Weapon(Definition):
    """A `range` makes it a missile weapon; any other has a `reach`, by default 1 m."""

    delay: Penalty = 0
    load: Count = 0
    damage: Annotated[DiceText, Prominent(1)]
    skill: NameLabel | None = None
    reach: Positive | None = None
    range: Positive | None = None
    natural: Flag = False
    ammunition: Count | None = None
    type: Name | None = None
    pierce: Count = 0
    parry: Number = 0
    modes: Annotated[tuple[Mode, ...], Field(max_length=limits.MODES), ONE_OR_MANY] = ()
    on_hit: Effects[TraumaEffect] = ()

    @model_validator(mode="before")
    @classmethod
    def _split_delay(cls, data: Any) -> Any:
        """T11: the book writes "(2) -20" for a load time of 2 and a delay of 20."""
        delay = value_at(data, "delay")
        match = _LOAD_AND_DELAY.fullmatch(delay) if isinstance(delay, str) else None
        if match is None:
            return data
        load = value_at(data, "load")
        if load is not None and whole_number(load) not in (0, int(match[1])):
            raise InputError("error.load_twice", load=whole_number(load), other=int(match[1]))
        others = {key: value for key, value in data.items() if fold(key) not in ("delay", "load")}
        return others | {"load": int(match[1]), "delay": match[2].strip() or 0}

    @model_validator(mode="after")
    def _check_kind(self) -> "Weapon":
        if self.reach is not None and self.range is not None:
            raise InputError("error.either_or", one="reach", other="range")
        if self.natural and self.delay:
            raise InputError("error.natural_delay")
        for key in ("load", "ammunition"):
            if getattr(self, key) and self.range is None:
                raise InputError("error.not_missile", name=self.name, key=key, other="range")
        names = [fold(mode.name.de) for mode in self.modes]
        for mode in self.modes:
            if names.count(fold(mode.name.de)) > 1:
                raise InputError("error.twice", name=mode.name)
        return self

    def metres(self) -> int:
        return self.range or self.reach or 1


class CarriedWeapon(Weapon):
    loaded: Flag = True
    rounds_loading: Count = 0


class Gait(Entry):
    """T12: in metres per round."""

    top_speed: Annotated[Speed, Tag.ON_MAP]
    accelerate: Annotated[Speed, Tag.ON_MAP]
    brake: Annotated[Brake, Tag.ON_MAP]


class Mount(Definition, Gait):
    pass
