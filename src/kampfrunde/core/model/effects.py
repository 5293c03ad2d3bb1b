"""X1: an effect, as it is written and stored. Each system adds its own kinds and keys."""

from enum import StrEnum
from typing import Annotated, Any, ClassVar, Final, Literal, TypeVar

from pydantic import Field, model_validator

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, MissingValue
from kampfrunde.core.schema.field_types import (
    ONE_OR_MANY,
    DiceText,
    Flag,
    Name,
    Number,
    OneOf,
    Positive,
    TextLabel,
)
from kampfrunde.core.schema.validation import Entry

SharedKind = Literal[
    "damage",
    "heal",
    "condition",
    "end",
    "status",
    "pool",
    "table",
    "ask",
    "modifier",
    "drop_weapon",
]
KeysByKind = dict[str, tuple[set[str], set[str]]]  # those that it needs, and those that it may have

SHARED_KEYS: Final[KeysByKind] = {
    "damage": ({"dice"}, {"armour", "who"}),
    "heal": ({"dice"}, {"who"}),
    "condition": ({"name"}, {"rounds", "who"}),
    "end": ({"name"}, {"who"}),
    "status": ({"to"}, {"who"}),
    "pool": ({"name", "amount"}, {"who"}),
    "table": ({"name"}, {"who"}),
    "ask": ({"text"}, {"who"}),
    "modifier": ({"value", "rounds"}, {"who"}),
    "drop_weapon": (set(), {"who"}),
}


class Trigger(StrEnum):
    """What sets a list of effects off. It decides which of them make sense."""

    ABILITY = "ability"
    CONDITION = "condition"
    HIT = "hit"
    FUMBLE = "fumble"
    GM = "gm"


class Effect(Entry):
    """Without `who` it falls on the one who is hit, targeted or bearing the condition."""

    SHORTHAND = "kind"
    KEYS: ClassVar[KeysByKind] = SHARED_KEYS

    kind: str
    who: OneOf[Literal["self", "opponent"]] | None = None
    name: Name | None = None
    dice: DiceText | None = None
    armour: Flag | None = None
    to: OneOf[Literal["down", "dead"]] | None = None
    amount: Number | None = None
    value: Number | None = None
    rounds: Positive | None = None
    text: TextLabel | None = None

    @classmethod
    def keys_by_kind(cls) -> dict[str, set[str]]:
        return {kind: needed | optional for kind, (needed, optional) in cls.KEYS.items()}

    @model_validator(mode="after")
    def _check_keys(self) -> "Effect":
        needed, optional = self.KEYS[self.kind]
        given = {key for key, value in self if value is not None and value is not False} - {"kind"}
        for key in sorted(needed - given):
            raise MissingValue(name=key)
        for key in sorted(given - needed - optional):
            raise InputError("error.effect_key", name=key, kind=self.kind)
        return self

    def harms(self) -> bool:
        """X3: whether it can help to decide a fight by itself."""
        return self.kind in ("damage", "status")

    def named_part(self) -> str | None:
        """The body part that it names, in a system that has them."""
        return None

    def check_fit_for(self, trigger: Trigger) -> None:
        if self.who == "opponent" and trigger is Trigger.CONDITION:
            raise InputError("error.effect_needs_opponent", kind=self.kind)


_AnyEffect = TypeVar("_AnyEffect", bound=Any)
Effects = Annotated[tuple[_AnyEffect, ...], Field(max_length=limits.EFFECTS), ONE_OR_MANY]
