"""Makes TRAUMA sheets from a file's entries and the catalogue."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from typing import Any

from kampfrunde.core.base.errors import InputError, MissingValue, located
from kampfrunde.core.base.names import Directory, fold
from kampfrunde.core.base.records import Data, Label
from kampfrunde.core.content import catalogue
from kampfrunde.core.content.roster import file_directory
from kampfrunde.core.model.snapshot import ModifierRecord, Snapshot
from kampfrunde.core.schema.validation import read
from kampfrunde.core.system.sheet_builder import Ambush, SheetBuilder
from kampfrunde.trauma.model.equipment import CarriedWeapon
from kampfrunde.trauma.model.file_model import (
    AmbushEntry,
    StarterData,
    TraumaFighterEntry,
    TraumaFile,
    WeaponEntry,
)
from kampfrunde.trauma.model.hits import HIT_GRADES, Hits
from kampfrunde.trauma.model.sheets import (
    ATTRIBUTES,
    DODGE,
    SEARCH,
    AmbushRecord,
    Traits,
    TraumaSheet,
    TraumaSnapshot,
)
from kampfrunde.trauma.setup.hit_tables import check_hits

_EVERYONE_HAS = "Faust"


@cache
def starter() -> StarterData:
    return read(StarterData, catalogue.starter_data("kampfrunde.trauma"))


def _is_old_wound(modifier: ModifierRecord) -> bool:
    """T16: a character keeps a ruled wound as a lasting modifier to all rolls."""
    return modifier.until is None and modifier.applies == "all" and modifier.value <= 0


class TraumaSheetBuilder(SheetBuilder):
    has_ambush = has_opener = True

    def __init__(self, file: TraumaFile) -> None:
        house = starter()
        self._file = file
        self.templates = catalogue.template_directory(house.opponents, file.opponents)
        self.weapons = catalogue.directory("what.weapon", "weapons", house.weapons, file.weapons)
        self.mounts = catalogue.directory("what.mount", "mounts", house.mounts, file.mounts)
        self._skills = catalogue.skill_directory(self.weapons, house.weapons, DODGE, SEARCH)
        self.effects = catalogue.effect_catalogue(house, file, self._skills, Directory("what.part"))

    def check_definitions(self) -> None:
        super().check_definitions()
        assert self.effects
        if self._file.hits:
            check_hits(self._file.hits, self.effects.tables.find)

    def completed(self, snapshot: Snapshot) -> Snapshot:
        assert isinstance(snapshot, TraumaSnapshot)
        assert self.effects
        with_tables = self.effects.completed(snapshot)
        if snapshot.rules.resolution == "tables":
            check_hits(
                snapshot.hits, lambda name: with_tables.tables[fold(name)], snapshot.fighters
            )
        return with_tables

    def first_snapshot(self, shared: dict[str, Any]) -> TraumaSnapshot:
        values: dict[str, Any] = {"rules": self._file.rules, "hits": self._file.hits or Hits()}
        if self._file.ambush:
            with located("place.key", name="ambush"):
                ambush = self._ambush(self._file.ambush, shared["fighters"])
            lurking = {"hidden": True, "lurking": True}
            values["ambush"] = ambush
            values["fighters"] = [
                sheet.model_copy(update=lurking)
                if sheet.side == ambush.side and sheet.has_arrived()
                else sheet
                for sheet in shared["fighters"]
            ]
        return read(TraumaSnapshot, shared | values)

    def _ambush(self, entry: AmbushEntry, sheets: tuple[TraumaSheet, ...]) -> AmbushRecord:
        sides: Directory[str] = Directory("what.side")
        for sheet in sheets:
            sides.add([sheet.side], sheet.side)
        for label in (fighter.side for fighter in self._file.fighters if fighter.side):
            sides.add(label.spellings(), sides.get(label.de) or sides.find(label.en))
        with located("place.key", name="side"):
            side = sides.find(entry.side)
        if entry.opener is None and (entry.target or not entry.spotting):
            raise MissingValue(name="opener")
        ids: dict[str, str | None] = {"opener": None, "target": None}
        for key, name in (("opener", entry.opener), ("target", entry.target)):
            if name is not None:
                with located("place.key", name=key):
                    found = file_directory(self._file.fighters, sheets, self).find(name)
                    if not found.has_arrived():
                        raise InputError("error.not_arrived", name=found.name)
                    if (found.side == side) != (key == "opener"):
                        raise InputError(f"error.ambush_{key}", name=found.name, side=side)
                ids[key] = found.id
        return AmbushRecord(
            side=side, spotting=entry.spotting, opener=ids["opener"], target=ids["target"]
        )

    def sheet(self, entry: TraumaFighterEntry, shared: dict[str, Any]) -> TraumaSheet:
        with located("place.key", name="weapons"):
            weapons = [self._weapon(each) for each in entry.weapons]
        fist = self.weapon(_EVERYONE_HAS)
        if all(weapon.name != fist.name for weapon in weapons):
            weapons.append(fist)
        with located("place.key", name="skills"):
            skills = catalogue.by_skill(entry.skills, self._skills)
        with located("place.key", name="mount"):
            mount = self.mounts.find(entry.mount) if entry.mount else None
        dodge = catalogue.take_dodge(skills, entry.dodge, DODGE.de)
        own_limits = entry.model_dump(
            include={"top_speed", "accelerate", "brake"}, exclude_none=True
        )
        gait = dict(starter().on_foot) | own_limits
        top_speed = mount.top_speed if mount else gait["top_speed"]
        if entry.speed > top_speed:
            with located("place.key", name="speed"):
                raise InputError("error.too_large", found=entry.speed, limit=top_speed)
        by_the_book = self._file.rules.resolution == "gm"
        down_by_life = entry.wounds >= shared["max_life"] and not by_the_book
        values = {key: getattr(entry, key) for key in Traits.model_fields} | {
            "life": shared["max_life"] - entry.wounds,
            "status_ruled": shared["status_ruled"] or (entry.status == "down" and not down_by_life),
            "ruled_wounds": tuple(filter(_is_old_wound, entry.modifiers)) if entry.player else (),
            "ready_made": entry.name if entry.source == "house" else None,
            "skills": skills,
            "dodge": dodge,
            "weapons": weapons,
            "mount": mount,
            "injuries": entry.injuries,
        }
        return read(TraumaSheet, shared | gait | values)

    def gear(self) -> dict[str, Directory[Any]]:
        return super().gear() | {"mounts": self.mounts}

    def inherited(self, own: dict[str, Any], template: TraumaFighterEntry) -> dict[str, Any]:
        attributes = template.attributes | own.get("attributes", {})
        armour = {"protection": own.get("protection", ())} if "armour" in own else {}
        return catalogue.inherited_skills(own, template) | {"attributes": attributes} | armour

    def with_ambush(self, file: Data, ambush: Ambush) -> Data:
        return file | {"ambush": {key: it for key, it in asdict(ambush).items() if it is not None}}

    def vocabulary(self) -> dict[str, Sequence[Label]]:
        skills = [catalogue.skill_of(weapon, self._skills) for weapon in self.weapons]
        return {
            "skills": [*skills, SEARCH],
            "attributes": [*map(Label.plain, ATTRIBUTES)],
            "grades": [*map(Label.plain, HIT_GRADES)],
        }

    def weapon(self, name: str) -> CarriedWeapon:
        return self._weapon(read(WeaponEntry, {"name": name}))

    def _weapon(self, entry: WeaponEntry) -> CarriedWeapon:
        weapon = self.weapons.find(entry.name)
        if not entry.loaded and not weapon.load:
            raise InputError("error.needs_no_loading", name=weapon.name)
        values = entry.model_dump(exclude={"name"}, exclude_none=True)
        values["skill"] = catalogue.skill_of(weapon, self._skills)
        return read(CarriedWeapon, dict(weapon) | values)
