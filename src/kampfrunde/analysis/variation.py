"""An encounter with one thing changed: `Ork.count`, `Hedda.weapon`, `rules.failed_aim`."""

from collections import ChainMap
from collections.abc import Callable
from typing import Any

from kampfrunde.core import limits
from kampfrunde.core.encounter import Encounter
from kampfrunde.core.entries import FighterEntry
from kampfrunde.core.errors import InputError, located
from kampfrunde.core.names import Directory, fold, quoted, unknown
from kampfrunde.core.patching import patched
from kampfrunde.core.reading import read
from kampfrunde.core.roster import entry_name
from kampfrunde.core.values import within


def varied(encounter: Encounter, key: str, value: object) -> Encounter:
    """`key` begins with `rules`, an entry of the file, a side, `all`, or a weapon's name."""
    subject, _, path = key.partition(".")
    with located("place.setting", name=quoted(key)):
        if not path:
            raise InputError("error.not_a_setting")
        file: Any = encounter.file
        if fold(subject) == "rules":
            return encounter.with_keys(rules=patched(file.rules, path, value)[0])
        entries = entry_directory(encounter)
        if places := entries.get(subject):
            return _with_entries(encounter, places, _change(encounter, path, value))
        weapon = encounter.outfitter.weapons.get(subject)
        if weapon is None:
            known = [*entries.spellings(), "rules", *encounter.outfitter.weapons.spellings()]
            raise InputError(unknown("what.subject", subject, known))
        others = tuple(each for each in file.weapons if each is not weapon)
        return encounter.with_keys(weapons=(*others, patched(weapon, path, value)[0]))


def entry_directory(encounter: Encounter) -> Directory[list[int]]:
    """The places of the file's entries, by `all`, by side, and by name, which outranks a side."""
    entries = list(enumerate(encounter.file.fighters))
    found: Directory[list[int]] = Directory("what.fighter")
    found.add(["all", "alle"], [place for place, _ in entries])
    for labels in (
        [each.side for _, each in entries],
        [entry_name(each, encounter.outfitter) for _, each in entries],
    ):
        for label in labels:
            same = [place for place, other in enumerate(labels) if fold(other.de) == fold(label.de)]
            found.add(label.spellings(), same)
    return found


def _with_entries(
    encounter: Encounter, places: list[int], change: Callable[[FighterEntry, Any], FighterEntry]
) -> Encounter:
    entries, first_sheet = [], 0
    for place, entry in enumerate(encounter.file.fighters):
        sheet = encounter.start.fighters[first_sheet]
        entries.append(change(entry, sheet) if place in places else entry)
        first_sheet += entry.count
    return encounter.with_keys(fighters=tuple(entries))


def _change(
    encounter: Encounter, path: str, value: object
) -> Callable[[FighterEntry, Any], FighterEntry]:
    key = fold(path.partition(".")[0])

    def change(entry: FighterEntry, sheet: Any) -> FighterEntry:
        if key == "count":
            # Copies beyond the file's positions are placed with their side.
            count = within(value, 1, limits.FIGHTERS)
            positions = entry.given_positions()[:count] or None
            return entry.model_copy(
                update={"count": count, "position": None, "positions": positions}
            )
        if key == "weapon":
            return _rearmed(encounter, entry, sheet, str(value))
        # A blank entry checks the value, whatever else has been changed in this one.
        current = (
            {}
            if key == "skills"
            else {
                each: getattr(entry, each) for each in entry.model_fields_set if fold(each) == key
            }
        )
        checked = patched(entry.model_construct(**current), path, value)[0]
        values = {each: getattr(checked, each) for each in checked.model_fields_set}
        return (
            _with_skills(entry, values["skills"])
            if key == "skills"
            else entry.model_copy(update=values)
        )

    return change


def _rearmed(encounter: Encounter, entry: FighterEntry, sheet: Any, name: str) -> FighterEntry:
    """Another weapon in hand, wielded with the skill of the old one unless it is trained itself."""
    new: Any = encounter.outfitter.weapon(name)
    spare = [
        each.name.de for each in sheet.weapons[1:] if not each.natural and each.name != new.name
    ]
    weapons: Any = read(type(entry), {"weapons": [name, *spare]})
    entry = entry.model_copy(update={"weapons": weapons.weapons})
    skill = sheet.skills.get(new.skill.de, sheet.skills.get(sheet.weapons[0].skill.de))
    return entry if skill is None else _with_skills(entry, {new.skill.de: skill})


def _with_skills(entry: Any, skills: dict[str, Any]) -> FighterEntry:
    """They outrank the entry's own, in whichever language those are named."""
    changed: FighterEntry = entry.model_copy(update={"skills": ChainMap(skills, entry.skills)})
    return changed
