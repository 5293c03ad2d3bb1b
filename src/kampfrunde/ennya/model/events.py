"""What happens in an Ennya fight. Kinds and fields are public: docs/ennya.md lists them."""

from collections.abc import Callable
from typing import Literal

from kampfrunde.core.base.records import Label, Record
from kampfrunde.core.model.events import Event, Knowledge, SubEvent

WalkEnd = Literal["arrived", "blocked", "target_gone", "danger"]

_DAMAGE_DICE = ("dice", "faces", "dice_bonus")


class Thrown(Record):
    sides: int
    face: int
    bonus: int
    total: int

    def __sub__(self, modifier: int) -> "Thrown":
        bonus = self.bonus - modifier
        return Thrown(sides=self.sides, face=self.face, bonus=bonus, total=self.face + bonus)


# The exchange


class Attack(Event):
    OUTCOME = ("weapon", "aim")
    kind: str = "attack"
    weapon: Label
    aim: Label | None


class Contest(SubEvent):
    OUTCOME = ("outcome", "defended_by", "aim_outcome")
    DETAILS = {
        "rolls": ("attack",),
        "other_rolls": ("defence",),
        "open_rolls": ("defence_outcome",),
    }
    kind: str = "contest"
    rule: str | None = "E8"
    attack: Thrown
    defence: Thrown | None
    defended_by: Literal["parry", "shield", "dodge", "none"]
    outcome: Literal["fumble", "critical", "hit", "stopped", "wide"]
    defence_outcome: Literal["fumble", "critical"] | None
    aim_outcome: Literal["held", "failed"] | None
    aim_penalty: int | None


class Ammunition(SubEvent):
    NEEDS = "sheet"
    DETAILS = {"sheet": ("weapon", "left")}
    kind: str = "ammunition"
    rule: str | None = "E10"
    weapon: Label
    left: int


class Experience(SubEvent):
    NEEDS = "sheet"
    DETAILS = {"sheet": ("skill", "outcome", "points", "sides")}
    kind: str = "experience"
    rule: str | None = "E20"
    skill: Label
    outcome: Literal["earned", "offered", "risen"]
    points: int
    sides: int


# Wounds and wear


class GmDamage(Event):
    """Heads the `hit` of the command `damage`, as an attack heads its own."""

    OUTCOME = ()
    kind: str = "gm_damage"


class Hit(SubEvent):
    OUTCOME = ("part",)
    DETAILS = {
        "wounds": ("damage",),
        "other_rolls": ("location_face", *_DAMAGE_DICE, "damage_bonus"),
        "open_rolls": ("location_face", *_DAMAGE_DICE, "damage_bonus", "rs", "damage"),
    }
    kind: str = "hit"
    rule: str | None = "E12"
    rolled_by: str
    part: Label
    location_face: int | None
    dice: str | None
    faces: int
    dice_bonus: int
    damage_bonus: int
    rs: int
    damage: int

    def other_roller(self) -> str | None:
        return self.rolled_by


class LifeLeft(SubEvent):
    NEEDS = "wounds"
    DETAILS = {"wounds": ("life", "max_life", "part", "part_life", "part_max_life")}
    SHOWS_LIFE = True
    kind: str = "life_left"
    rule: str | None = "E11"
    life: int
    max_life: int
    part: Label
    part_life: int
    part_max_life: int


class Disabled(SubEvent):
    OUTCOME = ("part", "role")
    SHOWS_LIFE = True
    kind: str = "disabled"
    rule: str | None = "E16"
    part: Label
    role: str


class Durability(SubEvent):
    OUTCOME = ("item", "part", "outcome")
    DETAILS = {"sheet": ("ha", "max_ha")}
    kind: str = "durability"
    item: Label
    part: Label | None
    outcome: Literal["worn", "destroyed", "repaired"]
    ha: int
    max_ha: int

    def is_public(self) -> bool:
        return self.outcome == "destroyed"

    def is_told(self, knows: Callable[[Knowledge], bool]) -> bool:
        return self.is_public() or knows("sheet")


class DeathClock(SubEvent):
    NEEDS = "wounds"
    DETAILS = {"wounds": ("outcome", "minutes_to_live", "first_aid_minutes")}
    SHOWS_LIFE = True
    kind: str = "death_clock"
    rule: str | None = "E17"
    outcome: Literal["dying", "first_aid", "out_of_danger"]
    minutes_to_live: int | None
    first_aid_minutes: int


class Healed(Event):
    OUTCOME = ("part",)
    DETAILS = {"wounds": ("amount", "life", "max_life")}
    SHOWS_LIFE = True
    kind: str = "healed"
    rule: str | None = "E17"
    amount: int
    part: Label | None
    life: int
    max_life: int


class Bandaged(Event):
    OUTCOME = ("part",)
    kind: str = "bandaged"
    rule: str | None = "E16"
    part: Label


# The W100 tables and their effects


class TableRoll(SubEvent):
    OUTCOME = ("table", "result", "source")
    DETAILS = {"rolls": ("face",)}
    kind: str = "table_roll"
    table: Literal["critical", "fumble"]
    face: int
    result: Label
    source: str


class ResultDropped(SubEvent):
    OUTCOME = ("fits",)
    kind: str = "result_dropped"
    fits: bool


class Mishap(SubEvent):
    OUTCOME = ("note",)
    kind: str = "mishap"
    rule: str | None = "E19"
    note: str | None


class Worsened(SubEvent):
    NEEDS = "wounds"
    DETAILS = {"wounds": ("part", "effect", "damage"), "open_rolls": (*_DAMAGE_DICE, "rs")}
    kind: str = "worsened"
    rule: str | None = "E18"
    part: Label
    effect: Literal["extra_damage", "ignore_armour"]
    dice: str | None
    faces: int
    dice_bonus: int
    rs: int
    damage: int


class WeaponDropped(SubEvent):
    OUTCOME = ("weapon",)
    kind: str = "weapon_dropped"
    weapon: Label


class LostRounds(SubEvent):
    NEEDS = "plans"
    DETAILS = {"plans": ("rounds",)}
    kind: str = "lost_rounds"
    rounds: int


class Prone(SubEvent):
    OUTCOME = ()
    DETAILS = {"plans": ("until",)}
    kind: str = "prone"
    until: int


# Other actions


class Held(Event):
    NEEDS = "plans"
    DETAILS = {"plans": ("until",)}
    kind: str = "held"
    rule: str | None = "E3"
    until: int | None


class SetOut(Event):
    """To attack a `target`, or else `to` a cell."""

    NEEDS = "plans"
    DETAILS = {"plans": ("to",)}
    kind: str = "set_out"
    rule: str | None = "S3"
    to: tuple[int, int] | None


class Walked(Event):
    """Only where a walk ends. The map shows the rest."""

    NEEDS = "plans"
    DETAILS = {"plans": ("to", "outcome")}
    kind: str = "walked"
    rule: str | None = "S3"
    to: tuple[int, int]
    outcome: WalkEnd


class WeaponDrawn(Event):
    OUTCOME = ("weapon", "outcome")
    DETAILS = {"plans": ("ready_in",)}
    kind: str = "weapon_drawn"
    rule: str | None = "E3"
    weapon: Label
    outcome: Literal["drawn", "natural", "other_hand"]
    ready_in: int


class ActionBegun(Event):
    OUTCOME = ()
    DETAILS = {"plans": ("name", "done_in", "target")}
    kind: str = "action_begun"
    rule: str | None = "E21"
    name: str
    done_in: int


class ActionDone(Event):
    OUTCOME = ("name",)
    kind: str = "action_done"
    rule: str | None = "E21"
    name: str


class Opposed(Event):
    OUTCOME = ("outcome",)
    DETAILS = {"rolls": ("attack",), "other_rolls": ("defence",)}
    kind: str = "opposed"
    rule: str | None = "E21"
    attack: Thrown
    defence: Thrown | None
    outcome: Literal["won", "lost"]


class AbilityCheck(SubEvent):
    """For one `target`, against their `defence` or the GM's `difficulty`."""

    OUTCOME = ("outcome",)
    DETAILS = {
        "rolls": ("attack",),
        "other_rolls": ("defence",),
        "open_rolls": ("difficulty", "defence_outcome"),
    }
    kind: str = "ability_check"
    rule: str | None = "X6"
    attack: Thrown
    defence: Thrown | None
    difficulty: Thrown | None
    outcome: Literal["works", "fails"]
    defence_outcome: Literal["fumble", "critical"] | None = None
