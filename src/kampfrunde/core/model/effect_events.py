"""What conditions, abilities and tables tell, in every system. Kinds and fields are public."""

from typing import Literal

from kampfrunde.core.base.records import Label
from kampfrunde.core.model.events import Event, SubEvent

Ending = Literal["time", "ended", "first_aid", "bandage", "heal", "damage"]


class ConditionGained(SubEvent):
    OUTCOME = ("name", "outcome")
    DETAILS = {"wounds": ("until",)}
    kind: str = "condition_gained"
    rule: str | None = "X2"
    name: Label
    outcome: Literal["gained", "renewed", "ignored"]
    until: int | None


class ConditionEnded(Event):
    OUTCOME = ("name", "outcome")
    kind: str = "condition_ended"
    rule: str | None = "X2"
    name: Label
    outcome: Ending

    def indent(self) -> int:
        """One that damage or healing ends is a detail of that."""
        return 2 if self.outcome in ("damage", "heal") else 1


class Ticked(Event):
    OUTCOME = ("name",)
    kind: str = "ticked"
    rule: str | None = "X3"
    name: Label


class EffectDamage(SubEvent):
    """To `fighter`. `faces` is the sum that the dice show, or a fixed amount."""

    OUTCOME = ()
    DETAILS = {
        "wounds": ("damage",),
        "other_rolls": ("dice", "faces", "dice_bonus"),
        "open_rolls": ("dice", "faces", "dice_bonus", "armour", "damage"),
    }
    kind: str = "effect_damage"
    rule: str | None = "X1"
    rolled_by: str
    dice: str | None
    faces: int
    dice_bonus: int
    armour: int
    damage: int

    def other_roller(self) -> str | None:
        return self.rolled_by


class LifeNow(SubEvent):
    NEEDS = "wounds"
    DETAILS = {"wounds": ("life", "max_life")}
    SHOWS_LIFE = True
    kind: str = "life_now"
    life: int
    max_life: int


class PoolChanged(SubEvent):
    NEEDS = "sheet"
    DETAILS = {"sheet": ("name", "amount", "left", "full")}
    kind: str = "pool_changed"
    rule: str | None = "X5"
    name: str
    amount: int
    left: int
    full: int


class UsesLeft(SubEvent):
    NEEDS = "sheet"
    DETAILS = {"sheet": ("name", "left", "uses")}
    kind: str = "uses_left"
    rule: str | None = "X5"
    name: Label
    left: int
    uses: int | None


class AbilityBegun(Event):
    """It takes effect after `rounds` rounds."""

    OUTCOME = ()
    DETAILS = {"plans": ("name", "rounds")}
    kind: str = "ability_begun"
    rule: str | None = "X6"
    name: Label
    rounds: int


class AbilityUsed(Event):
    OUTCOME = ("name",)
    kind: str = "ability_used"
    rule: str | None = "X6"
    name: Label


class AbilityLost(SubEvent):
    NEEDS = "plans"
    DETAILS = {"plans": ("name", "outcome")}
    kind: str = "ability_lost"
    rule: str | None = "X6"
    name: Label
    outcome: Literal["no_target", "interrupted", "shortfall"]


class AbilityResult(SubEvent):
    """For one `target`."""

    OUTCOME = ("outcome",)
    kind: str = "ability_result"
    rule: str | None = "X6"
    outcome: Literal["works", "fails"]


class TableResult(SubEvent):
    """`number` is what was looked up. The effects of a row that does not `fit` are left out."""

    OUTCOME = ("name", "result", "fits")
    DETAILS = {"rolls": ("dice", "number")}
    kind: str = "table_result"
    rule: str | None = "X7"
    name: Label
    dice: str | None
    number: int
    result: Label
    fits: bool


class TableVoid(SubEvent):
    kind: str = "table_void"
    rule: str | None = "X7"
    name: Label


class GmTableRoll(Event):
    """Heads the result of the command `table`."""

    kind: str = "gm_table_roll"
    rule: str | None = "X7"
    name: Label


class LeftToTheGm(SubEvent):
    kind: str = "left_to_the_gm"
    rule: str | None = "X1"
    note: Label
