"""Ennya's switches, sheets and snapshots."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any, Final, Literal

from pydantic import BeforeValidator, Field, model_validator

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label, Message, Record, message, updated
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.content.catalogue import with_known_skills
from kampfrunde.core.model.abilities import KnownAbility, UseRecord
from kampfrunde.core.model.conditions import BorneCondition
from kampfrunde.core.model.effects import Effect, Trigger
from kampfrunde.core.model.snapshot import Body, Sheet, Snapshot, Total
from kampfrunde.core.schema.field_tags import OwnSkill, PlaceIn, Prominent, Tag
from kampfrunde.core.schema.field_types import (
    WHOLE,
    Count,
    Flag,
    Name,
    NameLabel,
    Number,
    OneOf,
    Penalty,
    Positive,
    within,
)
from kampfrunde.core.schema.validation import Definition, Entry, defined_by
from kampfrunde.ennya.model.effects import EnnyaAbility, EnnyaCondition, EnnyaTable
from kampfrunde.ennya.model.equipment import (
    CarriedShield,
    CarriedWeapon,
    WornArmour,
    Zone,
    check_zones,
    share_of_life,
)
from kampfrunde.ennya.model.levels import DODGE, read_level
from kampfrunde.ennya.model.result_tables import ResultTable

Level = Annotated[str, BeforeValidator(read_level), Tag.LEVEL]
TacticsWord = Literal["balanced", "ruthless", "aggressive", "guarded"]
BY_HAND: Final = 0


class Switches(Entry):
    first_ready: OneOf[Literal["after_ak", "at_once"]] = "after_ak"
    defence_declared: OneOf[Literal["before_roll", "after_roll"]] = "before_roll"
    critical_clash: OneOf[Literal["attacker", "defender"]] = "attacker"
    defender_critical: Flag = True
    failed_aim: OneOf[Literal["random_part", "miss"]] = "random_part"
    table_results: OneOf[Literal["ask", "apply", "ignore"]] = "ask"
    distance: OneOf[Literal["ignore", "map"]] = "ignore"
    cover_penalty: Penalty = 2

    @model_validator(mode="after")
    def _check_criticals(self) -> "Switches":
        if self.critical_clash == "defender" and not self.defender_critical:
            raise InputError("error.critical_switches")
        return self

    def first_ready_round(self, ak: int, rounds_gone: int) -> int:
        """E3: when the weapon in hand is first ready."""
        return rounds_gone + (ak if self.first_ready == "after_ak" else 1)


class PartSheet(Zone):
    name: NameLabel
    house: Annotated[tuple[str, ...], Tag.FIXED] = ()  # the keys whose values are our stand-ins
    max_life: Positive
    life: Count
    bandaged: Flag = False
    armour: WornArmour | None = None
    # The percentage of the total that `max_life` follows, or BY_HAND. Format 1 did not store it.
    share: Annotated[int | None, Tag.FIXED, Tag.RUNNING] = None

    @model_validator(mode="after")
    def _check_life(self) -> "PartSheet":
        if self.life > self.max_life:
            raise InputError("error.above_maximum", found=self.life, limit=self.max_life)
        return self

    def mark(self, path: str) -> str:
        return "house" if path in self.house else "own"

    def with_value(self, key: str, value: object) -> dict[str, Any]:
        house = tuple(each for each in self.house if each != key)
        share = BY_HAND if key == "max_life" else self.share
        return super().with_value(key, value) | {"house": house, "share": share}

    def with_total(self, total: int) -> "PartSheet":
        """E11: for a fighter with this many life points. The part keeps its wounds."""
        if not self.share:
            return self
        max_life = share_of_life(total, self.share)
        life = max(0, self.life + max_life - self.max_life)
        bandaged = self.bandaged and life == 0
        return updated(self, {"max_life": max_life, "life": life, "bandaged": bandaged})


class TimedAction(Entry):
    name: Name
    done_in: Total
    target: str | None = None
    use: Annotated[UseRecord | None, Tag.FIXED] = None  # if it is an ability


class WalkRecord(Record):
    """S3: up to a `target`, to attack once `in_reach`; or else `to` a cell."""

    target: str | None
    aim: str | None
    to: tuple[int, int] | None
    in_reach: bool

    def in_words(self, target_name: str | None) -> Message:
        key = "summary.will_attack" if self.in_reach else "summary.walks"
        return message(key, name=target_name, to=self.to)


class Traits(Entry):
    """What users write of a fighter, and the sheet has under the same key."""

    level: Annotated[Level, Tag.LASTING, Prominent(2)] = "W8"
    skills: Annotated[dict[Name, Level], Tag.LASTING, Tag.BY_SKILL, Prominent(5)] = {}
    dodge: Annotated[Level | None, Tag.LASTING, OwnSkill(DODGE), Prominent(3)] = None
    experience: Annotated[dict[Name, Count], Tag.BY_SKILL, Tag.NOT_EDITED] = {}
    toughness_bonus: Annotated[Number, Tag.LASTING] = 0
    damage_bonus: Annotated[Number, Tag.LASTING] = 0
    left_handed: Annotated[Flag, Tag.LASTING] = False
    pace: Annotated[int, Field(ge=0, le=limits.SPEED), WHOLE, Tag.LASTING, Tag.ON_MAP] = 2
    unaware: Annotated[Flag, Tag.NOT_EDITED] = False


class EnnyaSheet(Traits, Sheet):
    tactics: OneOf[TacticsWord] = "balanced"
    ready_made: Annotated[NameLabel | None, Tag.FIXED] = None  # its name, if a house entry
    life: Count
    level: Level
    conditions: tuple[Annotated[BorneCondition, defined_by(EnnyaCondition)], ...] = ()
    abilities: tuple[Annotated[KnownAbility, defined_by(EnnyaAbility)], ...] = ()
    anatomy: Annotated[Definition, Tag.FIXED]  # only its name and source
    parts: Annotated[tuple[PartSheet, ...], Tag.FIXED_LIST]
    weapons: Annotated[tuple[CarriedWeapon, ...], Tag.FIXED_LIST]
    in_hand: Annotated[Positive | None, PlaceIn("weapons")] = 1  # None once it is dropped
    changed_hands: Annotated[Flag, Tag.RUNNING] = False
    shield: CarriedShield | None = None
    ready_in: Total = 0
    paused_until: Annotated[Total, Tag.RUNNING] = 0  # no turn before this round
    holding_until: Annotated[Total, Tag.RUNNING] = 0  # the same, unless attacked
    holding: Annotated[Flag, Tag.RUNNING] = False  # no turn until attacked
    watching: Annotated[Flag, Tag.FIXED] = False  # or until an enemy shows or the GM steps in
    prone_until: Annotated[Total, Tag.RUNNING] = 0  # the last round on the ground
    called_in: Annotated[Total, Tag.FIXED] = 0  # the round in which the GM gives a turn
    # X6, S3: the round of a turn that needs no ready weapon, for an ability or to walk.
    extra_turn_in: Annotated[Total | None, Tag.FIXED, Tag.RUNNING] = None
    uses_this_turn: Annotated[int, Tag.FIXED] = 0  # after which it went on; they name its steps
    action: Annotated[TimedAction | None, Tag.RUNNING] = None
    walk: Annotated[WalkRecord | None, Tag.FIXED] = None
    walked_in: Annotated[int, Tag.FIXED] = -1  # the last round in which the figure moved
    trail: Annotated[tuple[tuple[int, int], ...], Tag.FIXED] = ()  # the cells that it passed then
    minutes_to_live: Total | None = None
    first_aid_minutes: Total = 0
    last_target: Annotated[str | None, Tag.FIXED] = None
    last_aim: Annotated[str | None, Tag.FIXED] = None
    last_use: Annotated[UseRecord | None, Tag.FIXED] = None  # unless an attack has come since

    @model_validator(mode="after")
    def _check_body_and_hand(self) -> "EnnyaSheet":
        check_zones(self.parts)
        if self.in_hand is not None and self.in_hand > len(self.weapons):
            with located("place.key", name="in_hand"):
                raise InputError("error.too_large", found=self.in_hand, limit=len(self.weapons))
        return self

    def with_value(self, key: str, value: object) -> dict[str, Any]:
        if key == "skills" and isinstance(value, dict):
            skills = with_known_skills(value, self.weapons, DODGE)
            dodge = skills.pop(DODGE.de, self.dodge)
            return super().with_value(key, skills) | {"dodge": dodge}
        data = super().with_value(key, value)
        if key == "max_life" and value is not None:
            with located("place.key", name=key):
                total = within(value, 1, limits.NUMBER)
            data["parts"] = tuple(part.with_total(total) for part in self.parts)
        return data

    def completed_by(self, sheet_builder: Any) -> Sheet:
        lacks_shares = any(part.share is None for part in self.parts)
        return sheet_builder.with_shares(self) if lacks_shares else self

    def is_trained_in(self, skill: Label) -> bool:
        trained = [*self.skills, *(DODGE.spellings() if self.dodge else ())]
        return not set(map(fold, skill.spellings())).isdisjoint(map(fold, trained))

    def skill_label(self, name: str) -> Label:
        return DODGE if name == DODGE.de else super().skill_label(name)

    def can_cut_in(self, snapshot: Snapshot) -> bool:
        is_free = self.status == "fighting" and not (self.action or self.called_in)
        return is_free and (bool(self.abilities) or snapshot.counts_distance())

    def body_shown(self) -> Body:
        return _body(tuple(map(_NAMES_AND_ROLE, self.parts)))

    def weapon_shown(self) -> Label | None:
        return self.weapons[self.in_hand - 1].name if self.in_hand else None

    def joining_in(self, snapshot: Snapshot) -> Sheet:
        assert isinstance(snapshot, EnnyaSnapshot)
        ready_in = snapshot.rules.first_ready_round(self.weapons[0].ak, snapshot.round)
        walks = {"extra_turn_in": snapshot.round + 1} if snapshot.counts_distance() else {}
        return super().joining_in(snapshot).model_copy(update={"ready_in": ready_in} | walks)

    def carried_over(self, old: Map | None, new: Map | None, in_place: bool) -> "EnnyaSheet":
        """A figure that had to be put somewhere else has lost its way."""
        return self if in_place else updated(self, {"walk": None, "trail": ()})


class PendingResult(Record):
    """A W100 that is still to be rolled, and what its effects need to know of the exchange."""

    table: Literal["critical", "fumble"]
    roller: int
    opponent: int
    with_shield: bool
    part: int | None
    stopped_by_armour: int
    armour_to_spare: int
    armour_worn: bool


class EnnyaSnapshot(Snapshot):
    fighters: tuple[EnnyaSheet, ...]
    rules: Switches
    conditions: Mapping[str, EnnyaCondition] = {}
    tables: Mapping[str, EnnyaTable] = {}
    critical_table: ResultTable
    fumble_table: ResultTable
    queue: Annotated[tuple[int, ...], Tag.FIXED] = ()  # who still has a turn in this round
    pending: Annotated[tuple[PendingResult, ...], Tag.FIXED] = ()
    last_deed_in: Annotated[int, Tag.FIXED] = 0
    stirred_in: Annotated[int, Tag.FIXED] = 0  # S3: the last round in which a figure moved or fell
    walks_next: Annotated[bool, Tag.FIXED] = False  # the round has begun, and its movement has not

    def counts_distance(self) -> bool:
        return self.rules.distance == "map" and self.map is not None

    @model_validator(mode="after")
    def _check_fumbles(self) -> "EnnyaSnapshot":
        self.fumble_table.check_fit_for_fumbles()
        return self

    def own_effects(self) -> Iterable[tuple[str, Trigger, Sequence[Effect]]]:
        yield "critical_table", Trigger.HIT, self.critical_table.all_effects()
        yield "fumble_table", Trigger.FUMBLE, self.fumble_table.all_effects()

    @staticmethod
    def seconds_after(rounds: int) -> float:
        """E1: a round is half a second."""
        return rounds / 2


_NAMES_AND_ROLE = attrgetter("key", "name.de", "name.en", "role")


@lru_cache(maxsize=256)  # Every screen asks it of every fighter.
def _body(parts: tuple[tuple[str, ...], ...]) -> Body:
    names = " ".join(name for part in parts for name in part[:-1])
    if re.search(r"flügel|schwinge|\bwing", names.lower()):
        return "winged"
    roles = [part[-1] for part in parts]
    if roles.count("leg") == 4:
        return "four_legged"
    return "human" if "arm" in roles else "other"
