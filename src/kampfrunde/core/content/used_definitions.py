"""Which of the catalogue's entries a fight uses, so that it needs to copy only those."""

from collections.abc import Iterator
from typing import Any

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Record
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import CHARACTERS, OPPONENTS, kinds_of, names_of

Definitions = dict[str, Any]  # by their keys in an encounter file


def used_definitions(encounter: Encounter, *users: object) -> Definitions:
    """The entries that `users` name anywhere, be they the file's or house entries."""
    mentioned = set(_texts(users))
    while True:  # What is used may mention more, as an ability does a condition.
        used = _mentioned(encounter, mentioned)
        if (more := set(_texts(list(used.values())))) <= mentioned:
            return used
        mentioned |= more


def _mentioned(encounter: Encounter, mentioned: set[str]) -> Definitions:
    used = {}
    for key, kind in kinds_of(encounter.system).items():
        if key == CHARACTERS or kind.single:
            continue
        own = getattr(encounter.file, key)
        house = [each for each in kind.house if names_of(each) & mentioned]
        # An own entry also answers to the names of the house entry that it replaces.
        wanted = mentioned.union(*map(names_of, house))
        chosen = [each for each in own if names_of(each) & wanted]
        replaced = set[str]().union(*map(names_of, chosen))
        if found := (*(each for each in house if not names_of(each) & replaced), *chosen):
            used[key] = found
    return used


def used_at_the_start(encounter: Encounter, *more: object) -> Definitions:
    start = encounter.start
    named = list(start.conditions), list(start.tables)
    return used_definitions(encounter, encounter.file.fighters, start.fighters, named, more)


def without_unused(encounter: Encounter, catalogue: Definitions) -> Encounter:
    """Of the catalogue's entries only the used ones stay. What the file itself defines all does."""
    of_the_file: dict[str, list[Any]] = {}
    for key, kind in kinds_of(encounter.system).items():
        if key != CHARACTERS and not kind.single:
            by_name = {each.name: each for each in catalogue.get(key, ())}
            listed = getattr(encounter.file, key)
            of_the_file[key] = [each for each in listed if by_name.get(each.name) != each]
    # The file's own definitions are checked whenever it is opened, so all that they name stays.
    with_effects = [it for key, own in of_the_file.items() if key != OPPONENTS for it in own]
    used, lean = used_at_the_start(encounter, with_effects), {}
    for key in of_the_file.keys() & catalogue.keys():
        needed = {id(each) for each in (*used.get(key, ()), *of_the_file[key])}
        lean[key] = tuple(each for each in getattr(encounter.file, key) if id(each) in needed)
    return encounter.with_definitions(encounter.file.model_copy(update=lean)) if lean else encounter


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield fold(value)
    elif isinstance(value, Record):
        yield from _texts(list(vars(value).values()))
    elif isinstance(value, dict):
        yield from _texts(list(value.items()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _texts(each)
