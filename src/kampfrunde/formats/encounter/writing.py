"""Writing an encounter file that gives the same fight in any campaign."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import tomli_w

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import CHARACTERS, RULES, Kind, kinds_of, names_of
from kampfrunde.core.model.file_model import FORMAT
from kampfrunde.core.schema.validation import as_written
from kampfrunde.formats.encounter.reading import build_encounter


def encounter_toml(encounter: Encounter) -> str:
    """House entries and switches are written too, or another campaign's would take their place."""
    lean = _data(encounter, unused_too=False)
    with suppress(InputError):
        if build_encounter(lean, "", encounter.language).start == encounter.start:
            return tomli_w.dumps(lean)
    # A weapon that nobody carries can still decide what a skill is called.
    return tomli_w.dumps(_data(encounter, unused_too=True))


def _data(encounter: Encounter, unused_too: bool) -> dict[str, Any]:
    file, start = encounter.file, encounter.start
    kinds = {key: kind for key, kind in kinds_of(encounter.system).items() if key != CHARACTERS}
    data = {"format": FORMAT, "system": start.system, "title": as_written(start.title)}
    data[RULES] = as_written({key: each for key, each in getattr(file, RULES) if each is not None})
    data |= {key: each for key, each in as_written(file).items() if key not in (*data, *kinds)}
    mentioned = set(_texts(data["fighters"]))
    mentioned.update(_texts([sheet.model_dump() for sheet in start.fighters]))
    # Opponents come first, and may mention more.
    for key, kind in kinds.items():
        own = getattr(file, key)
        if kind.single:
            data.setdefault(key, as_written(own or kind.house[0]))
        elif needed := _needed(kind, own, mentioned, unused_too):
            data[key] = as_written(needed)
            mentioned.update(_texts(data[key]))
    return data


def _needed(kind: Kind, own: tuple[Any, ...], mentioned: set[str], unused_too: bool) -> list[Any]:
    """An own entry also answers to the names of the house entry that it replaces."""
    house = [each for each in kind.house if names_of(each) & mentioned]
    wanted = mentioned.union(*map(names_of, house))
    replaced = set[str]().union(*map(names_of, own))
    return [
        *(each for each in house if not names_of(each) & replaced),
        *(each for each in own if unused_too or names_of(each) & wanted),
    ]


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield fold(value)
    elif isinstance(value, dict):
        yield from _texts(list(value.items()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _texts(each)
