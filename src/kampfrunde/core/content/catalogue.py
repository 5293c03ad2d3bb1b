"""Looking up definitions: the file's own first, then the starter data."""

import tomllib
from collections import ChainMap
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any, TypeVar

from kampfrunde.core.base.errors import InputError, MissingValue, located
from kampfrunde.core.base.names import Directory, fold, nearest, quoted
from kampfrunde.core.base.records import Label
from kampfrunde.core.schema.validation import Definition
from kampfrunde.core.system.effect_catalogue import EffectCatalogue

AnyDefinition = TypeVar("AnyDefinition", bound=Definition)
Rating = TypeVar("Rating")

_LIKENESS_OF_A_TYPO = 0.82


def starter_data(package: str) -> dict[str, Any]:
    """All the TOML files in a system's `data` folder, as one table."""
    data: dict[str, Any] = {}
    for file in (files(package) / "data").iterdir():
        if file.name.endswith(".toml"):
            data |= tomllib.loads(file.read_text(encoding="utf-8"))
    return data


def directory(
    what: str, key: str, starter: Iterable[AnyDefinition], own: Iterable[AnyDefinition]
) -> Directory[AnyDefinition]:
    entries: Directory[AnyDefinition] = Directory(what)
    for definition in starter:
        entries.add(definition.name.spellings(), definition)
    defined: set[str] = set()
    for definition in own:
        replaced = entries.get(definition.name.de) or entries.get(definition.name.en)
        # A replacement answers to both names of what it replaces.
        spellings = (*(replaced.name.spellings() if replaced else ()), *definition.name.spellings())
        folded = {fold(spelling) for spelling in spellings}
        if folded & defined:
            with located("place.key", name=key):
                raise InputError("error.twice", name=definition.name.de)
        defined |= folded
        entries.add(spellings, definition)
    return entries


def effect_catalogue(
    starter: Any, file: Any, skills: Directory[str], parts: Directory[str]
) -> EffectCatalogue:
    directories = (
        directory("what.condition", "conditions", starter.conditions, file.conditions),
        directory("what.ability", "abilities", starter.abilities, file.abilities),
        directory("what.table", "tables", starter.tables, file.tables),
    )
    return EffectCatalogue(file, directories, skills, parts)


def skill_directory(
    weapons: Directory[Any], starter: Iterable[Any], *others: Label
) -> Directory[str]:
    """Every name under which a skill may be listed, among them its weapons' names."""
    skills: Directory[str] = Directory("what.skill")
    for label in (*(weapon.skill or weapon.name for weapon in starter), *others):
        skills.add(label.spellings(), label.de)
    for weapon in weapons:
        label = weapon.skill or weapon.name
        skills.add(label.spellings(), skills.get(label.de) or label.de)
    # A catalogue weapon that the file gives another skill leaves its old skill unused.
    in_use = {skills.find((weapon.skill or weapon.name).de) for weapon in weapons}
    in_use |= {label.de for label in others}
    for spelling in weapons.spellings():
        if skills.get(spelling) not in in_use:
            weapon = weapons.find(spelling)
            skills.add([spelling], skills.find((weapon.skill or weapon.name).de))
    return skills


def by_skill(given: Mapping[str, Rating], skills: Directory[str]) -> dict[str, Rating]:
    """Ratings under their skills' German names.

    A skill that no weapon uses is kept, but one that looks like a misspelt weapon skill is
    refused: it would silently leave the fighter untrained. A ChainMap holds a fighter's own
    skills over a template's, which may be spelt differently.
    """
    if isinstance(given, ChainMap):
        return dict(ChainMap(*(by_skill(layer, skills) for layer in given.maps)))
    ratings: dict[str, Rating] = {}
    seen: set[str] = set()
    for name, rating in given.items():
        skill = skills.get(name)
        if skill is None and nearest(name, skills.spellings(), _LIKENESS_OF_A_TYPO):
            skills.find(name)
        if fold(skill or name) in seen:
            raise InputError("error.twice", name=quoted(skill or name))
        seen.add(fold(skill or name))
        ratings[skill or name] = rating
    return ratings


def inherited_skills(own: dict[str, Any], template: Any) -> dict[str, Any]:
    """For `SheetBuilder.inherited`: an entry's skills replace its template's one by one."""
    if "skills" not in own:
        return {}
    skills = ChainMap(own["skills"], template.skills)
    if "dodge" in own or template.dodge is None:
        return {"skills": skills}
    # The entry may list dodging among its skills, so the template's value becomes one too.
    skills.maps.append({"dodge": template.dodge})
    return {"skills": skills, "dodge": None}


def with_known_skills(
    given: Mapping[str, Rating], weapons: Iterable[Any], *others: Label
) -> dict[str, Rating]:
    """Skills that the GM has just changed, where a weapon's name stands for its skill."""
    skills: Directory[str] = Directory("what.skill")
    for label in others:
        skills.add(label.spellings(), label.de)
    for weapon in weapons:
        skills.add([*weapon.name.spellings(), *weapon.skill.spellings()], weapon.skill.de)
    return {
        skills.get(name) or name: rating for name, rating in given.items() if rating is not None
    }


def skill_of(weapon: Any, skills: Directory[str]) -> Label:
    """The weapon's skill, under the name by which sheets list it."""
    label: Label = weapon.skill or weapon.name
    return Label(de=skills.find(label.de), en=label.en)


def template_directory(house: Iterable[Any], own: Iterable[Any]) -> Directory[Any]:
    with located("place.key", name="opponents"):
        for number, opponent in enumerate(own, 1):
            with located("place.number", number=number):
                if opponent.name is None:
                    raise MissingValue(name="name")
                if opponent.template is not None:
                    raise InputError("error.template_of_template")
    return directory("what.template", "opponents", house, own)


def take_dodge(skills: dict[str, Rating], dodge: Rating | None, name: str) -> Rating | None:
    """Dodging has a key of its own, but people also list it among the skills."""
    if dodge is not None and name in skills:
        raise InputError("error.either_or", one="dodge", other=f"skills.{name}")
    return skills.pop(name, dodge)
