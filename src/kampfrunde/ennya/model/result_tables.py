"""The critical and fumble tables as they are written and stored."""

from typing import Annotated, Any, Final, Literal

from pydantic import model_validator

from kampfrunde.core.base.errors import InputError, MissingValue, located
from kampfrunde.core.schema.field_types import (
    ONE_OR_MANY,
    DiceText,
    Number,
    OneOf,
    Positive,
    Source,
    TextLabel,
)
from kampfrunde.core.schema.roll_tables import Range, check_ranges
from kampfrunde.core.schema.validation import Entry

TABLE_DIE: Final = 100

ConditionWord = Literal["melee", "missile", "armoured", "ally_near", "held", "shield"]
KindWord = Literal[
    "extra_damage",
    "ignore_armour",
    "lose_rounds",
    "drop_weapon",
    "wear",
    "break",
    "prone",
    "modifier",
    "wound_self",
    "hit_companion",
]

# For each kind: the keys that it needs, and those that it may have.
_KEYS: dict[str, tuple[set[str], set[str]]] = {
    "extra_damage": ({"dice"}, set()),
    "ignore_armour": (set(), set()),
    "lose_rounds": ({"rounds"}, {"who"}),
    "drop_weapon": (set(), {"who"}),
    "wear": ({"item"}, {"amount", "who"}),
    "break": ({"item"}, {"who"}),
    "prone": ({"rounds"}, {"value", "who"}),
    "modifier": ({"value", "rounds"}, {"who"}),
    "wound_self": (set(), {"dice"}),
    "hit_companion": (set(), {"dice"}),
}
_NEED_A_HIT = ("extra_damage", "ignore_armour")


class Effect(Entry):
    """Without `who` it falls on the target of a critical, or on the one who fumbled."""

    SHORTHAND = "kind"

    kind: OneOf[KindWord]
    who: OneOf[Literal["self", "opponent"]] | None = None
    dice: DiceText | None = None
    rounds: Positive | None = None
    item: OneOf[Literal["weapon", "shield", "armour"]] | None = None
    amount: Positive | None = None
    value: Number | None = None

    @classmethod
    def keys_by_kind(cls) -> dict[str, set[str]]:
        return {kind: needed | optional for kind, (needed, optional) in _KEYS.items()}

    @model_validator(mode="after")
    def _check_keys(self) -> "Effect":
        needed, optional = _KEYS[self.kind]
        given = {key for key, value in self if value is not None} - {"kind"}
        for key in sorted(needed - given):
            raise MissingValue(name=key)
        for key in sorted(given - needed - optional):
            raise InputError("error.effect_key", name=key, kind=self.kind)
        return self


class Row(Entry):
    """Without a `source` it has its table's."""

    source: Source | None = None
    range: Range
    text: TextLabel
    when: Annotated[tuple[OneOf[ConditionWord], ...], ONE_OR_MANY] = ()
    effects: Annotated[tuple[Effect, ...], ONE_OR_MANY] = ()

    def check_fit_for(self, table: str) -> None:
        for effect in self.effects:
            if table == "fumble_table" and effect.kind in _NEED_A_HIT:
                raise InputError("error.effect_needs_hit", kind=effect.kind)


class ResultTable(Entry):
    source: Source = "own"
    rows: tuple[Row, ...]

    @model_validator(mode="before")
    @classmethod
    def _from_rows(cls, data: Any) -> Any:
        return {"rows": data} if isinstance(data, list) else data

    @model_validator(mode="after")
    def _check_rows(self) -> "ResultTable":
        check_ranges([row.range for row in self.rows], TABLE_DIE)
        return self

    def check_fit_for_fumbles(self) -> None:
        for number, row in enumerate(self.rows, 1):
            with located("place.key", name="fumble_table"), located("place.number", number=number):
                row.check_fit_for("fumble_table")
