"""X1, X2, X5 and X7 with Ennya's own kinds and keys."""

import re
from typing import Annotated, Final, Literal

from pydantic import model_validator

from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import fold
from kampfrunde.core.model.abilities import BY_ROLL, Ability
from kampfrunde.core.model.conditions import Condition
from kampfrunde.core.model.effects import SHARED_KEYS, Effect, Effects, SharedKind, Trigger
from kampfrunde.core.model.tables import ROWS, Row, Table
from kampfrunde.core.schema.field_types import ONE_OR_MANY, Flag, Name, OneOf
from kampfrunde.ennya.model.levels import is_level, parse_level

NO_PART: Final = "none"
ROLLED_PART: Final = "rolled"
HIT_PART: Final = "hit"
ALL_PARTS: Final = "all"

_OwnKind = Literal[
    "extra_damage",
    "ignore_armour",
    "lose_rounds",
    "wear",
    "break",
    "prone",
    "wound_self",
    "hit_companion",
]
_WhenWord = Literal["melee", "missile", "armoured", "ally_near", "held", "shield"]
_WORSENING = ("extra_damage", "ignore_armour")
_STRAY_BLOWS = ("wound_self", "hit_companion")
_PART_WORDS = {"damage": (NO_PART, ROLLED_PART, HIT_PART), "heal": (ALL_PARTS, HIT_PART)}


class EnnyaEffect(Effect):
    """In the W100 tables it falls on the target of a critical, or on the one who fumbled."""

    KEYS = SHARED_KEYS | {
        "damage": ({"dice"}, {"armour", "part", "who"}),
        "heal": ({"dice"}, {"part", "who"}),
        "extra_damage": ({"dice"}, set()),
        "ignore_armour": (set(), set()),
        "lose_rounds": ({"rounds"}, {"who"}),
        "wear": ({"item"}, {"amount", "who"}),
        "break": ({"item"}, {"who"}),
        "prone": ({"rounds"}, {"value", "who"}),
        "wound_self": (set(), {"dice"}),
        "hit_companion": (set(), {"dice"}),
    }

    kind: OneOf[Literal[SharedKind, _OwnKind]]
    part: Name | None = None
    item: OneOf[Literal["weapon", "shield", "armour"]] | None = None

    @model_validator(mode="after")
    def _check_values(self) -> "EnnyaEffect":
        if self.kind == "wear" and self.amount is not None and self.amount < 1:
            with located("place.key", name="amount"):
                raise InputError("error.too_small", found=self.amount, limit=1)
        if self.armour and fold(self.part or NO_PART) == NO_PART:
            with located("place.key", name="part"):
                raise InputError("error.armour_needs_part")
        return self

    def harms(self) -> bool:
        """Also by opening armour to wounds."""
        return super().harms() or self.kind in _WORSENING + _STRAY_BLOWS or self.item == "armour"

    def named_part(self) -> str | None:
        return None if fold(self.part or "") in _PART_WORDS.get(self.kind, ()) else self.part

    def check_fit_for(self, trigger: Trigger) -> None:
        super().check_fit_for(trigger)
        on_the_wound = fold(self.part or "") == HIT_PART
        if (self.kind in _WORSENING or on_the_wound) and trigger is not Trigger.HIT:
            raise InputError("error.effect_needs_hit", kind=self.kind)
        if on_the_wound and self.who == "self":
            raise InputError("error.own_part_not_hit")
        if self.kind in _STRAY_BLOWS and trigger is Trigger.CONDITION:
            raise InputError("error.effect_needs_opponent", kind=self.kind)


class EnnyaCondition(Condition):
    applies: OneOf[Literal["all", "attack", "defence", "damage"]] = "all"
    on_tick: Effects[EnnyaEffect] = ()
    on_end: Effects[EnnyaEffect] = ()


class EnnyaAbility(Ability):
    """`against` is a level, which the GM rolls, or a skill, which each target rolls."""

    effects: Effects[EnnyaEffect] = ()
    swing: Flag = False
    needs: Name | None = None

    @model_validator(mode="after")
    def _check_pace_and_roll(self) -> "EnnyaAbility":
        if not (self.rounds or self.recharge or self.swing):
            raise InputError("error.ability_needs_pace")
        against = self.against or ""
        if re.match(r"(?i)[0-9]*\s*[wd]\s*[0-9]", against):
            with located("place.key", name="against"):
                parse_level(against)  # A die that is no level must not pass for a skill.
        if BY_ROLL in self.cost.values() and not is_level(against):
            with located("place.key", name="cost"):
                raise InputError("error.cost_needs_level")
        return self


class EnnyaRow(Row):
    when: Annotated[tuple[OneOf[_WhenWord], ...], ONE_OR_MANY] = ()
    effects: Effects[EnnyaEffect] = ()


class EnnyaTable(Table):
    rows: Annotated[tuple[EnnyaRow, ...], ROWS]
