"""The part of a snapshot that every system shares."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import fold, stem
from kampfrunde.core.base.records import Label, Message, updated
from kampfrunde.core.battlemap import meeting
from kampfrunde.core.battlemap.model import Heading, Map, Position
from kampfrunde.core.geometry.grid import Grid
from kampfrunde.core.model.abilities import Ability, KnownAbility, Pool
from kampfrunde.core.model.conditions import BorneCondition, Condition
from kampfrunde.core.model.effects import Effect, Trigger
from kampfrunde.core.model.tables import Table
from kampfrunde.core.schema.field_tags import Tag
from kampfrunde.core.schema.field_types import (
    WHOLE,
    Arrival,
    Flag,
    Name,
    Number,
    OneOf,
    Positive,
    Text,
    TextLabel,
    text,
)
from kampfrunde.core.schema.validation import Entry


def _portrait_id(value: object) -> str:
    if not (isinstance(value, str) and re.fullmatch("[0-9a-f]{64}", value)):
        raise InputError("portrait.unknown")
    return value


StatusWord = Literal["fighting", "down", "dead", "fled", "yielded", "removed", "awaited"]
Total = Annotated[int, Field(ge=0), WHOLE]
Size = Annotated[int, Field(ge=1, le=limits.SIZE), WHOLE]
PortraitId = Annotated[str, BeforeValidator(_portrait_id)]  # among the campaign's pictures
Body = Literal["human", "four_legged", "winged", "other"]
Morale = Annotated[int, Field(ge=1, le=100), WHOLE]  # a percentage; see core/live/morale.py


class ModifierRecord(Entry):
    """`until` is the last round in which it counts. "all" covers every roll but damage."""

    value: Number
    applies: OneOf[Literal["all", "attack", "defence", "damage", "initiative"]] = "all"
    until: Total | None = None
    note: TextLabel | None = None


class Sheet(Entry):
    """A fighter with every value that the fight uses, so no catalogue can alter it later."""

    id: Annotated[str, Tag.FIXED]
    name: Annotated[str, BeforeValidator(text), Field(min_length=1)]
    side: Name
    alias: Text | None = None
    portrait: Annotated[PortraitId | None, Tag.FIXED] = None
    player: Flag = False
    hidden: Flag = False
    open: Flag = False  # the players may read this sheet
    tactics: str = "balanced"
    morale: Morale | None = None
    status: OneOf[StatusWord] = "fighting"
    # The GM put the fighter in this status, so life points do not undo it.
    status_ruled: Annotated[Flag, Tag.FIXED] = False
    arrives: Arrival | None = None  # S5: kept until they do, so also if they are called off
    max_life: Positive
    life: Number
    modifiers: tuple[ModifierRecord, ...] = ()
    conditions: Annotated[tuple[BorneCondition, ...], Tag.FIXED_LIST] = ()
    abilities: Annotated[tuple[KnownAbility, ...], Tag.FIXED_LIST] = ()
    pools: Annotated[tuple[Pool, ...], Tag.FIXED_LIST] = ()
    notes: Text | None = None  # for the GM alone
    position: Annotated[Position | None, Tag.ON_MAP] = None
    heading: Annotated[Heading, Tag.ON_MAP] = "E"
    size: Size = 1
    damage_dealt: Annotated[Total, Tag.FIXED] = 0
    damage_taken: Annotated[Total, Tag.FIXED] = 0
    # What `balanced` remembers, for the GM alone: the ids of whom they fight, and whom after that.
    foe: Annotated[str | None, Tag.FIXED, Tag.RUNNING] = None
    next_foe: Annotated[str | None, Tag.FIXED, Tag.RUNNING] = None

    @model_validator(mode="after")
    def _check_life(self) -> "Sheet":
        if self.life > self.max_life:
            raise InputError("error.above_maximum", found=self.life, limit=self.max_life)
        return self

    @model_validator(mode="after")
    def _check_arrival(self) -> "Sheet":
        if self.status != "removed" and (self.status == "awaited") == self.has_arrived():
            raise InputError("error.arrival_and_status")
        return self

    def has_arrived(self) -> bool:
        """Players know nothing of the others."""
        return self.arrives is None

    def takes_part(self) -> bool:
        return self.status not in ("removed", "awaited")

    def area_abilities(self) -> list[Label]:
        """The names of those that can be aimed at a cell."""
        return [each.name for each in self.abilities if each.definition.radius]

    def with_value(self, key: str, value: object) -> dict[str, Any]:
        data = super().with_value(key, value)
        if key == "status":
            data["status_ruled"] = fold(str(value)) != "fighting"
        return data

    def completed_by(self, sheet_builder: Any) -> "Sheet":
        """With the values that an older release did not store, as its system's builder has them."""
        return self

    def joining_in(self, snapshot: "Snapshot") -> "Sheet":
        """The sheet of a latecomer to this fight, whose conditions count from now."""
        conditions = tuple(each.later_by(snapshot.round) for each in self.conditions)
        return updated(self, {"conditions": conditions})

    def carried_over(self, old: Map | None, new: Map | None, in_place: bool) -> "Sheet":
        """The sheet on another map. `in_place`: the kind of grid and the cell are as they were."""
        return self

    def overlaps(self, other: "Sheet", grid: Grid) -> bool:
        """S4: whether two figures would stand inside each other."""
        if self.size == other.size == 1 or not (self.position and other.position):
            return self.position == other.position
        own, theirs = grid.cell(*self.position), grid.cell(*other.position)
        return grid.overlap(own, self.size, theirs, other.size)

    def is_wound(self, modifier: ModifierRecord) -> bool:
        """Whether one of the fighter's modifiers stands for a wound, which anyone can see."""
        return False

    def is_hurt(self) -> bool:
        return self.life < self.max_life or any(map(self.is_wound, self.modifiers))

    def injuries_shown(self) -> list[Message]:
        """The named wounds, which anyone can see."""
        return []

    def can_cut_in(self, snapshot: "Snapshot") -> bool:
        """X6, S3: whether they can be given a turn between their own, for an ability or to walk."""
        return False

    def weapon_shown(self) -> Label | None:
        """The weapon that anyone can see in the fighter's hand."""
        return None

    def body_shown(self) -> Body:
        return "human"

    def would_use_weapon_in_hand(self, details: Mapping[str, object]) -> bool:
        """Whether an answer with these details does. Odds and reach are known for no other."""
        return True

    def skill_label(self, name: str) -> Label:
        """Sheets list their skills under the German names."""
        skills = (weapon.skill for weapon in getattr(self, "weapons", ()))
        return next((each for each in skills if each and each.de == name), Label.plain(name))

    def untrained_abilities(self) -> list[KnownAbility]:
        """X5: those whose skill the fighter lacks."""
        skills = ((each, each.definition.skill) for each in self.abilities)
        return [each for each, skill in skills if skill and not self.is_trained_in(skill)]

    def is_trained_in(self, skill: Label) -> bool:
        return True

    def armour_keys(self, path: str, value: object) -> dict[str, Any] | None:
        """An entry's keys for this armour with one value changed, if that takes more than one."""
        return None

    def is_mounted(self) -> bool:
        return False

    def speed_shown(self) -> int:
        return 0

    def stands_on_map(self) -> bool:
        """Those who are down do not block a cell, and those who left have none."""
        return self.status in ("fighting", "yielded")


class Snapshot(Entry):
    """A whole fight between two steps, including whose turn it is."""

    system: Annotated[str, Tag.FIXED]
    title: TextLabel
    round: Annotated[int, Tag.FIXED] = 0
    begun: Annotated[bool, Tag.FIXED] = False
    over: Annotated[Flag, Tag.FIXED] = False
    winner: Annotated[Name | None, Tag.FIXED] = None
    # The GM has ruled that the fight goes on although it looks stuck: do not ask before this round.
    patient_until: Annotated[int, Tag.FIXED] = 0
    open_rolls: Flag = False  # the players see the opponents' dice
    map: Map | None = None
    fighters: Annotated[tuple[Sheet, ...], Tag.FIXED]
    # Those that its effects can name, under the folded names by which they do.
    conditions: Annotated[Mapping[str, Condition], Tag.FIXED] = {}
    tables: Annotated[Mapping[str, Table], Tag.FIXED] = {}

    @model_validator(mode="after")
    def _check_fighters(self) -> "Snapshot":
        present = [sheet for sheet in self.fighters if sheet.status != "removed"]
        if len(present) > limits.FIGHTERS:
            raise InputError("error.too_many_fighters", found=len(present), limit=limits.FIGHTERS)
        for sheet in self.fighters:
            with located("place.fighter", name=sheet.name):
                self._check_on_map(sheet)
        return self

    def _check_on_map(self, sheet: Sheet) -> None:
        if (self.map is None) != (sheet.position is None):
            raise InputError("error.no_map" if self.map is None else "error.no_position")
        if self.map is not None and sheet.position is not None:
            self.map.check_inside(sheet.position)
            self.map.check_heading(sheet.heading)

    def own_effects(self) -> Iterable[tuple[str, Trigger, Sequence[Effect]]]:
        """The effects that belong to no fighter, each list with its key and what sets it off."""
        return ()

    def own_tables(self) -> Iterable[tuple[str, Trigger]]:
        """The names of the tables that the rules themselves look up."""
        return ()

    def effect_definitions(self) -> list[Ability | Condition | Table]:
        """The abilities, conditions and tables that can come into play, each once."""
        found: list[Ability | Condition | Table] = [
            *(each.definition for sheet in self.fighters for each in sheet.abilities),
            *(each.definition for sheet in self.fighters for each in sheet.conditions),
            *self.conditions.values(),
            *self.tables.values(),
        ]
        return list({(type(each), each.name): each for each in found}.values())

    def of_the_same_kind(self, sheet: Sheet) -> list[Sheet]:
        """Every "Ork" for "Ork 2". A player's character is one of a kind."""
        kind = stem(sheet.name)
        return [each for each in self.fighters if stem(each.name) == kind and not each.player]

    def names(self) -> dict[str, str]:
        return {sheet.id: sheet.name for sheet in self.fighters}

    def sides(self) -> list[str]:
        return list(dict.fromkeys(sheet.side for sheet in self.fighters))

    def waves(self) -> list[list[Sheet]]:
        """S5: those who are awaited, by side and arrival; the earliest first, the GM's last."""
        found: dict[tuple[float, str], list[Sheet]] = {}
        for sheet in self.fighters:
            if sheet.status == "awaited":
                due = sheet.arrives if isinstance(sheet.arrives, int) else math.inf
                found.setdefault((due, sheet.side), []).append(sheet)
        return [found[key] for key in sorted(found, key=lambda key: key[0])]

    def sides_cut_off(self) -> list[str]:
        """Those from whose fighters no way leads to an enemy."""
        figures = [
            (each.side, each.position)
            for each in self.fighters
            if each.position and each.status == "fighting"
        ]
        return meeting.sides_cut_off(self.map, figures) if self.map else []

    def stuck_in_walls(self, sheets: Iterable[Sheet]) -> list[Sheet]:
        """Those on whose cell a wall or a closed door leaves no step. A file may have some."""
        battle_map = self.map
        if battle_map is None:
            return []
        return [each for each in sheets if each.position and battle_map.is_in_wall(each.position)]

    def counts_distance(self) -> bool:
        """Whether the map decides anything, or only shows positions."""
        return self.map is not None

    def check_room_for(self, newcomers: Iterable[Sheet]) -> None:
        """Refuse to put someone on an obstacle, in a chasm or on another figure.

        Not a rule for every snapshot: someone who comes to may find a figure standing over them.
        """
        if self.map is None:
            return
        obstacles, chasm, grid = set(self.map.obstacles), set(self.map.chasm), self.map.cells()
        standing = [sheet for sheet in self.fighters if sheet.stands_on_map()]
        sized = self.counts_distance()  # S1: older files may have a troll beside its victim.
        for sheet in filter(Sheet.stands_on_map, newcomers):
            with located("place.fighter", name=sheet.name):
                if sheet.position in obstacles:
                    raise InputError("error.on_obstacle", position=sheet.position)
                if sheet.position in chasm:
                    raise InputError("error.in_chasm", position=sheet.position)
                for other in standing:
                    clash = (
                        sheet.overlaps(other, grid) if sized else sheet.position == other.position
                    )
                    if clash and other.id != sheet.id:
                        raise InputError(
                            "error.cell_taken", position=sheet.position, name=other.name
                        )


def party_side(sheets: Sequence[Sheet]) -> str:
    """The side with the most player characters, else the first."""
    sides = [each.side for each in sheets if each.player] or [each.side for each in sheets[:1]]
    return max(sides, key=sides.count, default="")


def with_tactics(snapshot: Snapshot, tactics: Mapping[str, str]) -> Snapshot:
    """`tactics` are by id. The same object if they change nothing."""
    sheets = tuple(
        updated(each, {"tactics": tactics.get(each.id, each.tactics)}) for each in snapshot.fighters
    )
    return updated(snapshot, {"fighters": sheets})
