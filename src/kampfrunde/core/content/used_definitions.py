"""Which of the catalogue's entries a fight uses, so that it needs to copy only those."""

from collections.abc import Iterator
from typing import Any

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Record
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import CHARACTERS, kinds_of, names_of

Definitions = dict[str, Any]  # by their keys in an encounter file


def used_definitions(encounter: Encounter, *users: object) -> Definitions:
    """The entries that `users` name anywhere, be they the file's or house entries."""
    mentioned, used = set(_texts(users)), {}
    # Opponents come first, and may mention more.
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
            mentioned.update(_texts(found))
    return used


def used_at_the_start(encounter: Encounter) -> Definitions:
    return used_definitions(encounter, encounter.file.fighters, encounter.start.fighters)


def without_unused(encounter: Encounter, catalogue: Definitions) -> Encounter:
    """Of the catalogue's entries only the used ones stay. What the file itself defines all does."""
    used, lean = used_at_the_start(encounter), {}
    for key, listed in catalogue.items():
        if isinstance(listed, tuple):
            by_name = {each.name: each for each in listed}
            needed = {id(each) for each in used.get(key, ())}
            own = getattr(encounter.file, key)
            lean[key] = tuple(it for it in own if id(it) in needed or by_name.get(it.name) != it)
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
