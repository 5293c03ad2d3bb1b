"""The kinds of thing that a group can define, and how its definitions lie under a file's."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from kampfrunde.core.base.names import fold
from kampfrunde.core.model.file_model import EncounterFile
from kampfrunde.core.schema.field_tags import shapes_of
from kampfrunde.core.schema.validation import Definition, Entry, read
from kampfrunde.core.system.contract import System

CHARACTERS = "characters"
OPPONENTS = "opponents"
RULES = "rules"
ABILITIES, CONDITIONS, TABLES = "abilities", "conditions", "tables"


@dataclass(frozen=True)
class Kind:
    """`key` is its key in an encounter file, if it is not CHARACTERS. A `single` has no name."""

    key: str
    model: type[Entry]
    single: bool
    house: tuple[Entry, ...]


@cache
def kinds_of(system: System) -> dict[str, Kind]:
    shapes = shapes_of(system.file_model)
    kinds = [Kind(CHARACTERS, system.fighter_model, False, ())]
    for key, house in sorted(system.starter(), key=lambda item: item[0] != OPPONENTS):
        if shape := shapes.get(key):
            single = shape.inner is None
            kinds.append(Kind(key, shape.item().model, single, (house,) if single else house))
    switches = system.file_model.model_fields[RULES].default
    return {kind.key: kind for kind in (*kinds, Kind(RULES, type(switches), True, (switches,)))}


def names_of(record: Entry) -> set[str]:
    """Two entries of a kind are the same thing if they share one of these. Singles always are."""
    name = getattr(record, "name", None)
    return {fold(each) for each in name.spellings()} if name else {""}


def parts_of(record: Entry) -> set[str]:
    """The folded names of an anatomy's parts. An effect may name one without its anatomy."""
    parts = vars(record).get("parts") if isinstance(record, Definition) else None
    named = ((it.key, *(it.name.spellings() if it.name else ())) for it in parts or ())
    return {fold(each) for names in named for each in names}


def over_definitions(file: EncounterFile, own: Mapping[str, Any]) -> EncounterFile:
    """The file with a group's definitions, which count wherever it has none of that name."""
    merged: dict[str, Any] = {}
    for key, theirs in own.items():
        given = getattr(file, key)
        if key == RULES:
            chosen = {each: getattr(given, each) for each in given.model_fields_set}
            kept = {each: getattr(theirs, each) for each in theirs.model_fields_set}
            merged[key] = read(type(theirs), kept | chosen)
        elif isinstance(theirs, tuple):
            taken = {name for each in given for name in names_of(each)}
            merged[key] = (*(each for each in theirs if taken.isdisjoint(names_of(each))), *given)
        else:
            merged[key] = given or theirs
    return file.model_copy(update=merged)
