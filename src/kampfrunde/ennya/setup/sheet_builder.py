"""Makes Ennya sheets from a file's entries and the catalogue."""

from collections.abc import Iterable, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any

from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory, Value
from kampfrunde.core.base.records import AnyRecord, Data, Label, updated
from kampfrunde.core.content import catalogue
from kampfrunde.core.schema.validation import read
from kampfrunde.core.system.sheet_builder import Ambush, SheetBuilder
from kampfrunde.ennya.model.effects import ALL_PARTS
from kampfrunde.ennya.model.equipment import (
    Anatomy,
    CarriedShield,
    CarriedWeapon,
    Gear,
    WornArmour,
    share_of_life,
)
from kampfrunde.ennya.model.file_model import (
    TOTAL,
    EnnyaFighterEntry,
    EnnyaFile,
    GearEntry,
    StarterData,
    WeaponEntry,
)
from kampfrunde.ennya.model.levels import DICE, DODGE, level_text
from kampfrunde.ennya.model.sheets import BY_HAND, EnnyaSheet, EnnyaSnapshot, Traits

_EVERYONE_HAS = {"Faust": "arm", "Fuß": "leg"}


@cache
def starter() -> StarterData:
    return read(StarterData, catalogue.starter_data("kampfrunde.ennya"))


class EnnyaSheetBuilder(SheetBuilder):
    has_ambush = True
    rules_on_a_map = MappingProxyType({"distance": "map"})  # S1

    def __init__(self, file: EnnyaFile) -> None:
        house = starter()
        self._file = file
        self.templates = catalogue.template_directory(house.opponents, file.opponents)
        self.weapons = catalogue.directory("what.weapon", "weapons", house.weapons, file.weapons)
        self.armours = catalogue.directory("what.armour", "armours", house.armours, file.armours)
        self.shields = catalogue.directory("what.shield", "shields", house.shields, file.shields)
        self._anatomies = catalogue.directory(
            "what.anatomy", "anatomies", house.anatomies, file.anatomies
        )
        self._skills = catalogue.skill_directory(self.weapons, house.weapons, DODGE)
        self.effects = catalogue.effect_catalogue(
            house, file, self._skills, _part_keys(self._anatomies)
        )

    def first_snapshot(self, shared: dict[str, Any]) -> EnnyaSnapshot:
        tables = {
            "critical_table": self._file.critical_table or starter().critical_table,
            "fumble_table": self._file.fumble_table or starter().fumble_table,
        }
        return read(EnnyaSnapshot, shared | tables | {"rules": self._file.rules})

    def sheet(self, entry: EnnyaFighterEntry, shared: dict[str, Any]) -> EnnyaSheet:
        with located("place.key", name="anatomy"):
            anatomy = self._anatomies.find(entry.anatomy)
        with located("place.key", name="weapons"):
            weapons = self._weapons(entry, anatomy)
        with located("place.key", name="skills"):
            skills = catalogue.by_skill(entry.skills, self._skills)
        with located("place.key", name="experience"):
            experience = catalogue.by_skill(entry.experience, self._skills)
        with located("place.key", name="shield"):
            shield = entry.shield and _carried(CarriedShield, self.shields, entry.shield)
        with located("place.key", name="wounds"):
            wounds = _by_part(entry.wounds, anatomy, TOTAL)
        with located("place.key", name="abilities"):
            for known in shared["abilities"]:
                with located("place.entry", name=known.name):
                    _by_part(dict.fromkeys(filter(None, [known.definition.needs])), anatomy)
        dodge = catalogue.take_dodge(skills, entry.dodge, DODGE.de)
        dying = {
            "minutes_to_live": entry.minutes_to_live,
            "first_aid_minutes": entry.first_aid_minutes,
        }
        if entry.status != "down" and any(dying.values()):
            raise InputError("error.dying_but_not_down")
        values = {key: getattr(entry, key) for key in Traits.model_fields} | {
            "life": max(0, shared["max_life"] - wounds.get(TOTAL, sum(wounds.values()))),
            "ready_made": entry.name if entry.source == "house" else None,
            "skills": skills,
            "dodge": dodge,
            "experience": experience,
            "anatomy": {"name": anatomy.name, "source": anatomy.source},
            "parts": self._parts(entry, anatomy, shared["max_life"], wounds),
            "weapons": weapons,
            "shield": shield,
            "extra_turn_in": 1 if entry.abilities else None,
            "ready_in": self._file.rules.first_ready_round(weapons[0].ak, 0),
        }
        return read(EnnyaSheet, shared | values | dying)

    def with_shares(self, sheet: EnnyaSheet) -> EnnyaSheet:
        """For a sheet of format 1, whose parts do not say which share they follow."""
        anatomy = self._anatomies.get(sheet.anatomy.name.de)
        if anatomy is None:
            return sheet
        shares = {part.key: part.share for part in anatomy.parts}
        parts = []
        for part in sheet.parts:
            share = shares.get(part.key, BY_HAND)
            if anatomy.mark(f"parts.{part.key}.share") == "house":
                follows = part.mark("max_life") == "house"
            else:
                follows = part.max_life == share_of_life(sheet.max_life, share)
            found = {"share": share if follows else BY_HAND}
            parts.append(updated(part, found) if part.share is None else part)
        return updated(sheet, {"parts": tuple(parts)})

    def gear(self) -> dict[str, Directory[Any]]:
        return super().gear() | {"armours": self.armours, "shields": self.shields}

    def inherited(self, own: dict[str, Any], template: EnnyaFighterEntry) -> dict[str, Any]:
        return catalogue.inherited_skills(own, template)

    def vocabulary(self) -> dict[str, Sequence[Label]]:
        return {
            "skills": [catalogue.skill_of(weapon, self._skills) for weapon in self.weapons],
            "levels": [Label.plain(level_text(sides, 0)) for sides in DICE],
            "whole_body": [Label.plain(ALL_PARTS)],
        }

    def with_ambush(self, file: Data, ambush: Ambush) -> Data:
        fighters = [each | {"unaware": each["side"] != ambush.side} for each in file["fighters"]]
        return file | {"fighters": fighters}

    def fitted(self, entry: EnnyaFighterEntry) -> EnnyaFighterEntry:
        gear = {
            "weapons": tuple(_within_ha(each, self.weapons) for each in entry.weapons),
            "shield": entry.shield and _within_ha(entry.shield, self.shields),
            "armour": {key: _within_ha(each, self.armours) for key, each in entry.armour.items()},
        }
        return entry.model_copy(update={key: gear[key] for key in gear if getattr(entry, key)})

    def weapon(self, name: str) -> CarriedWeapon:
        return self._weapon(read(WeaponEntry, {"name": name}))

    def _weapon(self, entry: WeaponEntry) -> CarriedWeapon:
        weapon = self.weapons.find(entry.name)
        values: dict[str, Any] = {"skill": catalogue.skill_of(weapon, self._skills)}
        if entry.ammunition is not None:
            values["ammunition"] = entry.ammunition
        for name, limb in _EVERYONE_HAS.items():
            if weapon is self.weapons.find(name):
                values["natural"] = weapon.natural or limb
        return _carried(CarriedWeapon, self.weapons, entry, **values)

    def _weapons(self, entry: EnnyaFighterEntry, anatomy: Anatomy) -> list[CarriedWeapon]:
        weapons = [self._weapon(each) for each in entry.weapons]
        limbs = {part.role for part in anatomy.parts}
        for name, limb in _EVERYONE_HAS.items():
            natural = self.weapon(name)
            if limb in limbs and all(weapon.name != natural.name for weapon in weapons):
                weapons.append(natural)
        if not weapons:
            raise InputError("error.empty")
        return weapons

    def _parts(
        self, entry: EnnyaFighterEntry, anatomy: Anatomy, life: int, wounds: dict[str, int]
    ) -> list[dict[str, Any]]:
        with located("place.key", name="parts"):
            given_life = _by_part(entry.parts, anatomy)
        with located("place.key", name="armour"):
            armours = {
                key: _carried(WornArmour, self.armours, piece)
                for key, piece in _by_part(entry.armour, anatomy, ALL_PARTS).items()
            }
        with located("place.key", name="bandaged"):
            bandaged = _by_part(dict.fromkeys(entry.bandaged), anatomy)
        parts = []
        for part in anatomy.parts:
            max_life = given_life.get(part.key, share_of_life(life, part.share))
            origins = {"aim": "aim"} | ({} if part.key in given_life else {"max_life": "share"})
            values = {
                "name": part.name or Label.plain(part.key),
                "max_life": max_life,
                "share": BY_HAND if part.key in given_life else part.share,
                "life": max(0, max_life - wounds.get(part.key, 0)),
                "house": [
                    key
                    for key, origin in origins.items()
                    if anatomy.mark(f"parts.{part.key}.{origin}") == "house"
                ],
                "bandaged": part.key in bandaged,
                "armour": armours.get(part.key, armours.get(ALL_PARTS)),
            }
            parts.append(part.model_dump() | values)
        return parts


def _part_keys(anatomies: Iterable[Anatomy]) -> Directory[str]:
    keys: Directory[str] = Directory("what.part")
    for part in (part for anatomy in anatomies for part in anatomy.parts):
        keys.add([*(part.name.spellings() if part.name else ()), part.key], part.key)
    return keys


def _by_part(given: dict[str, Value], anatomy: Anatomy, *others: str) -> dict[str, Value]:
    keys = _part_keys([anatomy])
    for other in others:
        keys.add([other], other)
    found: dict[str, Value] = {}
    for name, value in given.items():
        if (key := keys.find(name)) in found:
            raise InputError("error.twice", name=key)
        found[key] = value
    return found


def _within_ha(entry: GearEntry, known: Directory[Any]) -> GearEntry:
    gear = known.get(entry.name)
    too_good = gear and entry.ha is not None and (gear.ha is None or entry.ha > gear.ha)
    return entry.model_copy(update={"ha": None}) if too_good else entry


def _carried(
    model: type[AnyRecord], known: Directory[Any], entry: GearEntry, **values: Any
) -> AnyRecord:
    gear: Gear = known.find(entry.name)
    durability = {"max_ha": gear.ha, "ha": gear.ha if entry.ha is None else entry.ha}
    with located("place.entry", name=gear.name):
        return read(model, dict(gear) | durability | values)
