"""TRAUMA's switches, sheets and snapshots."""

from typing import Annotated, Any, ClassVar, Final, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from kampfrunde.core.base.errors import InputError, MissingValue, located
from kampfrunde.core.base.records import Label, Record, updated
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.content.catalogue import with_known_skills
from kampfrunde.core.model.snapshot import ModifierRecord, Sheet, Snapshot
from kampfrunde.core.schema.field_types import (
    Count,
    Flag,
    Name,
    NameLabel,
    Number,
    Positive,
    one_of,
)
from kampfrunde.core.schema.validation import Entry
from kampfrunde.trauma.model.equipment import CarriedWeapon, Gait, Mount, Speed

PHASES: Final = (0, 1, 2, 3)  # T6
ATTRIBUTES = ("RA", "SE")  # those that the rules need
SEARCH = Label(de="Suchen/Verstecken", en="Search/Hide")
DODGE = Label(de="Ausweichen", en="Dodge")

TacticsWord = Literal["balanced", "aggressive"]
MovementWord = Literal["end", "thirds"]
_Special = Literal["tenth", "doubles"]
_Declarations = Literal["merged", "separate"]
_Resolution = Literal["house", "gm"]


def _upper_case(attributes: dict[str, int]) -> dict[str, int]:
    by_code: dict[str, int] = {}
    for code, value in attributes.items():
        if code.upper() in by_code:
            raise InputError("error.twice", name=code.upper())
        by_code[code.upper()] = value
    return by_code


def _decimal_point(value: object) -> object:
    return value.replace(",", ".") if isinstance(value, str) else value


Attributes = Annotated[dict[Name, Number], AfterValidator(_upper_case)]


class Switches(Entry):
    special: Annotated[_Special, one_of(_Special)] = "tenth"
    untrained: Number = 20
    round_seconds: Annotated[float, Field(ge=1, le=2), BeforeValidator(_decimal_point)] = 1.5
    declarations: Annotated[_Declarations, one_of(_Declarations)] = "merged"
    movement: Annotated[MovementWord, one_of(MovementWord)] = "end"
    resolution: Annotated[_Resolution, one_of(_Resolution)] = "house"


class DeclarationRecord(Record):
    """`weapon` and `target` are places in their lists, counted from 0."""

    deed: str
    weapon: int | None = None
    target: int | None = None
    manner: str = ""
    modifier: int = 0


class Footprint(Record):
    """A cell, and the metre of the path with which it was entered: 0 where a third began."""

    position: tuple[int, int]
    metre: int


class MoveRecord(Record):
    """`path` has a compass point for each step, and `heading` the one at its end.

    `trail` has the cells of the third that was last moved.
    """

    speed: int
    path: tuple[str, ...]
    heading: str
    steps_taken: int
    trail: tuple[Footprint, ...]


class RoundRecord(Record):
    """What a fighter has declared, rolled and suffered in the current round."""

    declaration: DeclarationRecord | None = None
    move: MoveRecord | None = None
    initiative: str | None = None
    phases: tuple[int, ...] = ()
    attacks_left: int = 0
    defended: bool = False
    spotter: bool = False
    opened: bool = False
    coming_damage: int = 0
    coming_status: str | None = None
    coming_modifiers: tuple[ModifierRecord, ...] = ()


class TraumaSheet(Sheet, Gait):
    FIXED = (*Sheet.FIXED, "ready_made", "lurking", "this_round", "last_declaration")
    RUNNING = ("lurking",)
    FIXED_LISTS = ("weapons",)
    ON_A_MAP = (*Sheet.ON_A_MAP, "speed", *Gait.model_fields)

    tactics: Annotated[TacticsWord, one_of(TacticsWord)] = "balanced"
    ready_made: NameLabel | None = None  # the entry's name, if it has house values
    attributes: Attributes
    skills: dict[Name, Number] = {}
    dodge: Number | None = None
    armour: Count = 0
    overview: Number | None = None
    lookout: Flag = False
    mount: Mount | None = None
    speed: Speed = 0
    weapons: tuple[CarriedWeapon, ...]
    in_hand: Positive = 1  # counts from 1
    surprised: Flag = False
    lurking: Flag = False
    this_round: RoundRecord = RoundRecord()
    last_declaration: DeclarationRecord | None = None

    @model_validator(mode="after")
    def _check_attributes_and_hand(self) -> "TraumaSheet":
        for code in ATTRIBUTES:
            if code not in self.attributes:
                with located("place.key", name="attributes"):
                    raise MissingValue(name=code)
        if self.in_hand > len(self.weapons):
            with located("place.key", name="in_hand"):
                raise InputError("error.too_large", found=self.in_hand, limit=len(self.weapons))
        return self

    def with_value(self, key: str, value: object) -> dict[str, Any]:
        if key == "skills" and isinstance(value, dict):
            value = with_known_skills(value, self.weapons, SEARCH)
        return super().with_value(key, value)

    def carried_over(self, old: Map | None, new: Map | None, in_place: bool) -> "TraumaSheet":
        """A figure that had to be put somewhere else stands still there."""
        if in_place:
            return self
        return updated(self, {"speed": 0, "this_round": updated(self.this_round, {"move": None})})

    def skill_with(self, weapon: CarriedWeapon) -> int | None:
        """None if the fighter is untrained in it."""
        return self.skills.get((weapon.skill or weapon.name).de)

    def skill_label(self, name: str) -> Label:
        return SEARCH if name == SEARCH.de else super().skill_label(name)

    def weapon_shown(self) -> Label | None:
        return self.weapons[self.in_hand - 1].name

    def gait(self) -> Gait:
        return self.mount or self

    def is_mounted(self) -> bool:
        return self.mount is not None

    def speed_shown(self) -> int:
        return self.speed


class AmbushRecord(Record):
    """`opener` and `target` are fighters' ids."""

    side: str
    opener: str | None
    target: str | None
    spotting: bool


class TraumaSnapshot(Snapshot):
    FIXED = (
        *Snapshot.FIXED,
        *("ambush", "worst_hiding", "stage", "phase", "queue", "called"),
        *("thirds_moved", "movement_now"),
    )
    ATTACK_PHASES: ClassVar[tuple[int, ...]] = PHASES

    fighters: tuple[TraumaSheet, ...]
    rules: Switches
    ambush: AmbushRecord | None = None
    worst_hiding: str | None = None  # a grade
    stage: str = "start"
    phase: int = 0
    # Places in the list of fighters: who is still to come, and whom the GM takes out of order.
    queue: tuple[int, ...] = ()
    called: int | None = None
    thirds_moved: int = 0
    movement_now: MovementWord | None = None  # outranks the switch for this round
