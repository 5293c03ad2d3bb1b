"""Which of the catalogue's entries a fight uses, so that it needs to copy only those."""

from collections.abc import Iterator
from typing import Any

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Record
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import (
    CHARACTERS,
    CONDITIONS,
    OPPONENTS,
    kinds_of,
    names_of,
    parts_of,
)
from kampfrunde.core.model.snapshot import Snapshot

Definitions = dict[str, Any]  # by their keys in an encounter file


def used_definitions(encounter: Encounter, *users: object) -> Definitions:
    """The entries that `users` name anywhere, be they the file's or house entries."""
    mentioned = set(texts_in(users))
    while True:  # What is used may mention more, as an ability does a condition.
        used = _mentioned(encounter, mentioned)
        if (more := set(texts_in(list(used.values())))) <= mentioned:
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
        # An effect may name a part of a body that nobody in the fight has.
        parts = mentioned.difference(*map(parts_of, kind.house))
        chosen = [each for each in own if names_of(each) & wanted or parts_of(each) & parts]
        replaced = set[str]().union(*map(names_of, chosen))
        if found := (*(each for each in house if not names_of(each) & replaced), *chosen):
            used[key] = found
    return used


def used_at_the_start(encounter: Encounter, *more: object) -> Definitions:
    start = encounter.start
    # A single, such as TRAUMA's hits, is checked even while the rules do not use it.
    kinds = kinds_of(encounter.system).values()
    singles = [getattr(encounter.file, kind.key) for kind in kinds if kind.single]
    named = list(start.conditions), list(start.tables), singles
    return used_definitions(encounter, encounter.file.fighters, start.fighters, named, more)


def used_by_override(
    encounter: Encounter, details: object, before: Snapshot, after: Snapshot
) -> Definitions:
    """A condition that the GM typed in is among them, so that no later entry takes its place."""
    conditions = {key: it for key, it in after.conditions.items() if key not in before.conditions}
    tables = list(after.tables.keys() - before.tables.keys())
    newcomers = after.fighters[len(before.fighters) :]
    used = used_definitions(encounter, details, newcomers, list(conditions), tables)
    listed = used.get(CONDITIONS, ())
    known = set[str]().union(*map(names_of, listed))
    typed = [each for each in conditions.values() if known.isdisjoint(names_of(each))]
    return used | {CONDITIONS: (*listed, *typed)} if typed else used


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


def texts_in(value: object) -> Iterator[str]:
    """All that is written anywhere in a record or its data, folded."""
    if isinstance(value, str):
        yield fold(value)
    elif isinstance(value, Record):
        yield from texts_in(list(vars(value).values()))
    elif isinstance(value, dict):
        yield from texts_in(list(value.items()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from texts_in(each)
