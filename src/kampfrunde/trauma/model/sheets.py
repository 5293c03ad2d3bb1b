"""TRAUMA's switches, sheets and snapshots."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Final, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from kampfrunde.core.base.errors import InputError, MissingValue, located
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label, Message, Record, message, updated
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.content.catalogue import with_known_skills
from kampfrunde.core.model.abilities import KnownAbility, UseRecord
from kampfrunde.core.model.conditions import BorneCondition
from kampfrunde.core.model.effects import Trigger
from kampfrunde.core.model.snapshot import ModifierRecord, Sheet, Snapshot
from kampfrunde.core.schema.field_tags import OwnSkill, PlaceIn, Prominent, Tag
from kampfrunde.core.schema.field_types import (
    ONE_OR_MANY,
    Count,
    Flag,
    Name,
    NameLabel,
    Number,
    OneOf,
    Positive,
)
from kampfrunde.core.schema.validation import Entry, defined_by, value_at
from kampfrunde.trauma.model.effects import (
    TraumaAbility,
    TraumaCondition,
    TraumaEffect,
    TraumaTable,
)
from kampfrunde.trauma.model.equipment import CarriedWeapon, Gait, Mount, Speed
from kampfrunde.trauma.model.hits import Hits, Injury, Protection, split_armour, with_armour_at

PHASES: Final = (0, 1, 2, 3)  # T6
ATTRIBUTES = ("RA", "SE")  # those that the rules need
SEARCH = Label(de="Suchen/Verstecken", en="Search/Hide")
DODGE = Label(de="Ausweichen", en="Dodge")

TacticsWord = Literal["balanced", "ruthless", "aggressive"]
MovementWord = Literal["end", "thirds"]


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
    special: OneOf[Literal["tenth", "doubles"]] = "tenth"
    untrained: Number = 20
    round_seconds: Annotated[float, Field(ge=1, le=2), BeforeValidator(_decimal_point)] = 1.5
    declarations: OneOf[Literal["merged", "separate"]] = "merged"
    movement: OneOf[MovementWord] = "end"
    resolution: OneOf[Literal["house", "gm", "tables"]] = "house"


class DeclarationRecord(Record):
    """`weapon` and `target` are places in their lists, counted from 0."""

    deed: str
    weapon: int | None = None
    target: int | None = None
    manner: str = ""
    modifier: int = 0
    use: UseRecord | None = None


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


class ComingEffect(Record):
    """One that waits for the end of the phase. `faces` is what its dice showed."""

    effect: TraumaEffect
    faces: int
    cause: int  # a place in the list of fighters
    source: Label | None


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
    coming_effects: tuple[ComingEffect, ...] = ()
    coming_injuries: tuple[Injury, ...] = ()
    struck: bool = False  # by damage that costs no life points


class Traits(Entry):
    """What users write of a fighter, and the sheet has under the same key."""

    attributes: Annotated[Attributes, Tag.LASTING, Prominent(2)] = {}
    skills: Annotated[dict[Name, Number], Tag.LASTING, Tag.BY_SKILL, Prominent(5)] = {}
    dodge: Annotated[Number | None, Tag.LASTING, OwnSkill(DODGE), Prominent(3)] = None
    armour: Annotated[Count, Tag.LASTING, Prominent(6)] = 0
    # Where `armour` differs.
    protection: Annotated[tuple[Protection, ...], ONE_OR_MANY, Tag.LASTING] = ()
    overview: Number | None = None
    lookout: Annotated[Flag, Tag.NOT_EDITED, Tag.IF_AMBUSHED] = False
    surprised: Annotated[Flag, Tag.NOT_EDITED] = False
    speed: Annotated[Speed, Tag.NOT_EDITED, Tag.ON_MAP] = 0

    @model_validator(mode="before")
    @classmethod
    def _split_armour(cls, data: Any) -> Any:
        """X8: `armour` may be a table by zone and type."""
        armour = value_at(data, "armour")
        if not isinstance(armour, dict):
            return data
        others = {key: it for key, it in data.items() if fold(key) not in ("armour", "protection")}
        return others | split_armour(armour)


class TraumaSheet(Traits, Sheet, Gait):
    tactics: OneOf[TacticsWord] = "balanced"
    ready_made: Annotated[NameLabel | None, Tag.FIXED] = None  # its name, if a house entry
    attributes: Attributes
    conditions: tuple[Annotated[BorneCondition, defined_by(TraumaCondition)], ...] = ()
    abilities: tuple[Annotated[KnownAbility, defined_by(TraumaAbility)], ...] = ()
    mount: Mount | None = None
    weapons: Annotated[tuple[CarriedWeapon, ...], Tag.FIXED_LIST]
    in_hand: Annotated[Positive, PlaceIn("weapons")] = 1
    dropped: Annotated[Positive | None, Tag.FIXED] = None  # the weapon that an effect took away
    injuries: tuple[Injury, ...] = ()
    lurking: Annotated[Flag, Tag.FIXED, Tag.RUNNING] = False
    # T16: those of the modifiers that stand for a wound.
    ruled_wounds: Annotated[tuple[ModifierRecord, ...], Tag.FIXED] = ()
    this_round: Annotated[RoundRecord, Tag.FIXED] = RoundRecord()
    last_declaration: Annotated[DeclarationRecord | None, Tag.FIXED] = None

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
        data = super().with_value(key, value)
        if key == "modifiers" and isinstance(value, tuple):  # A wound that is edited stays one.
            edited = zip(self.modifiers, value, strict=False)
            data["ruled_wounds"] = tuple(new for old, new in edited if self.is_wound(old))
        return data

    def is_wound(self, modifier: ModifierRecord) -> bool:
        return modifier in self.ruled_wounds

    def is_hurt(self) -> bool:
        return super().is_hurt() or bool(self.injuries)

    def injuries_shown(self) -> list[Message]:
        return [message("summary.injury", **dict(each)) for each in self.injuries]

    def carried_over(self, old: Map | None, new: Map | None, in_place: bool) -> "TraumaSheet":
        """A figure that had to be put somewhere else stands still there."""
        if in_place:
            return self
        return updated(self, {"speed": 0, "this_round": updated(self.this_round, {"move": None})})

    def skill_with(self, weapon: CarriedWeapon) -> int | None:
        """None if the fighter is untrained in it."""
        return self.skills.get((weapon.skill or weapon.name).de)

    def rated(self, names: Iterable[str]) -> int | None:
        """In the skill or attribute with one of these names. None if the fighter is untrained."""
        dodge = dict.fromkeys(DODGE.spellings(), self.dodge)
        ratings = {fold(name): it for name, it in (self.attributes | self.skills | dodge).items()}
        return next((ratings[fold(name)] for name in names if fold(name) in ratings), None)

    def armour_keys(self, path: str, value: object) -> dict[str, Any]:
        """X8: `path` is a zone, or a zone and a type; without one, all the armour is replaced."""
        if not path:
            return {"armour": value, "protection": ()}
        return with_armour_at(self.armour, self.protection, path, value)

    def is_trained_in(self, skill: Label) -> bool:
        return self.rated(skill.spellings()) is not None

    def skill_label(self, name: str) -> Label:
        return SEARCH if name == SEARCH.de else super().skill_label(name)

    def weapon_shown(self) -> Label | None:
        return self.weapons[self.in_hand - 1].name

    def would_use_weapon_in_hand(self, details: Mapping[str, object]) -> bool:
        return details.get("weapon", str(self.in_hand)) == str(self.in_hand)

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
    ATTACK_PHASES: ClassVar[tuple[int, ...]] = PHASES

    fighters: tuple[TraumaSheet, ...]
    rules: Switches
    conditions: Mapping[str, TraumaCondition] = {}
    tables: Mapping[str, TraumaTable] = {}
    hits: Hits = Hits()
    ambush: Annotated[AmbushRecord | None, Tag.FIXED] = None
    worst_hiding: Annotated[str | None, Tag.FIXED] = None  # a grade
    stage: Annotated[str, Tag.FIXED] = "start"
    phase: Annotated[int, Tag.FIXED] = 0
    # Places in the list of fighters: who is still to come, and whom the GM takes out of order.
    queue: Annotated[tuple[int, ...], Tag.FIXED] = ()
    called: Annotated[int | None, Tag.FIXED] = None
    thirds_moved: Annotated[int, Tag.FIXED] = 0
    movement_now: Annotated[MovementWord | None, Tag.FIXED] = None  # for this round only

    def still_to_act(self) -> list[TraumaSheet]:
        return [self.fighters[place] for place in self.queue]

    def own_tables(self) -> Iterable[tuple[str, Trigger]]:
        if self.rules.resolution != "tables":
            return ()
        names = self.hits.zones, *(rule.table for rule in self.hits.wounds)
        return [(name, Trigger.HIT) for name in names if name]
