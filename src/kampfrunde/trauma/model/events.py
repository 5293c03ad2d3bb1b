"""What happens in a TRAUMA fight, with its arithmetic.

Campaigns store these and `play --json` prints them, so their names are permanent. They speak in
fighters' ids, `[column, row]`, compass points, metres and the grades' names.
"""

from collections.abc import Callable
from typing import Literal

from kampfrunde.core.base.records import Label
from kampfrunde.core.model.events import Event, Knowledge, SubEvent

Purpose = Literal[
    "hide", "search", "sight", "initiative", "hit", "parry", "dodge", "ability", "resist"
]
Spotted = Literal["unnoticed", "some", "all"]
Lapse = Literal["target_gone", "out_of_reach"]
Miss = Literal["missed", "warded_off"]
Harm = Literal["wound", "down", "dead"]
Obstruction = Literal["obstacle", "figure", "danger"]


class Secretive(Event):
    """T7: the GM's declarations and initiative become known only by being carried out."""

    secret: bool

    def is_public(self) -> bool:
        return not self.secret


class Check(Secretive):
    """`value` is the sum of the three before it. `roll` is missing where a grade was given."""

    OUTCOME = ("purpose",)
    NEEDS = "rolls"
    DETAILS = {"rolls": ("roll", "grade"), "wounds": ("skill", "situation", "condition", "value")}
    INDENT = 2
    kind: str = "check"
    rule: str | None = "T1"
    purpose: Purpose
    skill: int
    situation: int  # the weapon's delay, or cover, range and the manner of an attack
    condition: int  # wounds and the GM's modifiers
    value: int
    roll: int | None
    grade: str


class AmbushLaid(Event):
    """The grades that it takes to spot it."""

    kind: str = "ambush_laid"
    rule: str | None = "T3"
    search_grade: str
    sight_grade: str


class AmbushSprung(Event):
    kind: str = "ambush_sprung"
    rule: str | None = "T4"
    outcome: Spotted
    spotters: tuple[str, ...]
    surprised: tuple[str, ...]


class RoundBegan(Event):
    OUTCOME = ("seconds",)
    INDENT = 0
    kind: str = "round_began"
    rule: str | None = "T2"
    seconds: float  # since the fight began


class MoveDeclared(Secretive):
    """`to` is where the path ends, or where it is `obstructed` by terrain or the map's edge."""

    OUTCOME = ("speed", "path", "to", "obstructed", "heading")
    kind: str = "move_declared"
    rule: str | None = "T12"
    speed: int
    path: tuple[str, ...]
    to: tuple[int, int]
    obstructed: bool
    heading: str


class Declared(Secretive):
    """For the deed "other", `manner` says what it is. For "use", `weapon` is the ability."""

    OUTCOME = ("deed", "weapon", "manner", "modifier")
    kind: str = "declared"
    rule: str | None = "T8"
    deed: Literal["attack", "draw", "load", "wait", "flee", "yield", "other", "use"]
    weapon: Label | None
    manner: str | None
    modifier: int


class AttackOrder(Event):
    """Who acts in each of the phases 0 to 3, and who has rolled FF."""

    kind: str = "attack_order"
    rule: str | None = "T9"
    phases: tuple[tuple[str, ...], ...]
    left_out: tuple[str, ...]


class PhaseBegan(Event):
    INDENT = 0
    kind: str = "phase_began"
    rule: str | None = "T10"
    phase: int


class Strike(Event):
    OUTCOME = ("weapon", "manner", "position_modifier")
    kind: str = "strike"
    rule: str | None = "T16"
    weapon: Label
    manner: str | None
    position_modifier: int


class Lapsed(Event):
    NEEDS = "plans"
    DETAILS = {"plans": ("outcome",)}
    kind: str = "lapsed"
    rule: str | None = "T10"
    outcome: Lapse


class NoHit(SubEvent):
    OUTCOME = ("outcome",)
    kind: str = "no_hit"
    outcome: Miss


class Damage(SubEvent):
    """To `fighter`. `faces` is the sum that the dice show."""

    OUTCOME = ()
    DETAILS = {
        "wounds": ("damage",),
        "other_rolls": ("dice", "faces", "bonus"),
        "open_rolls": ("dice", "faces", "bonus", "doubled", "armour", "damage"),
    }
    kind: str = "damage"
    rule: str | None = "T18"
    rolled_by: str
    dice: str | None
    faces: int
    bonus: int
    doubled: bool
    armour: int
    damage: int

    def other_roller(self) -> str | None:
        return self.rolled_by


class TableHit(SubEvent):
    """To `fighter`. The wound is looked up with the damage plus `wound_roll`."""

    OUTCOME = ("zone", "wound")
    DETAILS = {
        "wounds": ("damage",),
        "other_rolls": ("zone_roll", "dice", "faces", "bonus"),
        "open_rolls": (
            *("zone_roll", "dice", "faces", "bonus", "add", "multiply", "armour", "pierce"),
            *("damage", "wound_dice", "wound_roll"),
        ),
    }
    kind: str = "table_hit"
    rule: str | None = "X8"
    rolled_by: str
    zone_roll: int | None
    zone: Label | None
    dice: str | None
    faces: int
    bonus: int
    add: int
    multiply: int
    armour: int
    pierce: int
    damage: int
    wound_dice: str | None
    wound_roll: int
    wound: Label | None

    def other_roller(self) -> str | None:
        return self.rolled_by


class InjuryGone(Event):
    OUTCOME = ("wound", "zone")
    kind: str = "injury_gone"
    rule: str | None = "X8"
    wound: Label
    zone: Label | None


class Regained(Event):
    OUTCOME = ()
    DETAILS = {"wounds": ("amount",)}
    kind: str = "regained"
    rule: str | None = "X1"
    amount: int


class Disarmed(Event):
    OUTCOME = ("weapon",)
    kind: str = "disarmed"
    rule: str | None = "X1"
    weapon: Label


class Preparing(Event):
    OUTCOME = ()
    DETAILS = {"plans": ("name", "rounds", "needed")}
    kind: str = "preparing"
    rule: str | None = "X6"
    name: Label
    rounds: int
    needed: int


class LifeChanged(Event):
    NEEDS = "wounds"
    DETAILS = {"wounds": ("life", "max_life", "penalty")}
    SHOWS_LIFE = True
    kind: str = "life_changed"
    rule: str | None = "T18"
    life: int
    max_life: int
    penalty: int


class Ruled(SubEvent):
    OUTCOME = ("outcome",)
    DETAILS = {"wounds": ("note", "modifier", "damage")}
    kind: str = "ruled"
    rule: str | None = "T16"
    outcome: Harm
    note: str | None
    modifier: int | None
    damage: int | None


class Acted(Event):
    OUTCOME = ("manner",)
    kind: str = "acted"
    rule: str | None = "T8"
    manner: str


class Readied(Event):
    OUTCOME = ("weapon",)
    kind: str = "readied"
    rule: str | None = "T8"
    weapon: Label


class Loading(Event):
    OUTCOME = ("weapon", "loaded")
    DETAILS = {"plans": ("rounds", "needed")}
    kind: str = "loading"
    rule: str | None = "T11"
    weapon: Label
    loaded: bool
    rounds: int
    needed: int


class MovementSet(Event):
    OUTCOME = ("mode",)
    kind: str = "movement_set"
    rule: str | None = "T13"
    mode: Literal["end", "thirds"]  # for this round


class Moved(Event):
    OUTCOME = ("to", "heading", "speed", "stopped_by")
    kind: str = "moved"
    rule: str | None = "T13"
    to: tuple[int, int]
    heading: str
    speed: int
    stopped_by: Obstruction | None

    def is_told(self, knows: Callable[[Knowledge], bool]) -> bool:
        """The map shows an ordinary move, and a line for each would bury the attacks."""
        return self.stopped_by is not None


class Fell(SubEvent):
    OUTCOME = ("mount",)
    kind: str = "fell"
    rule: str | None = "T13"
    mount: Label
