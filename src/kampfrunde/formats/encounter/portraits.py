"""`[portraits]`: the fighters' portraits inside a TOML file, each once, in base64."""

import base64
from collections.abc import Iterator, Mapping
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory, fold, quoted
from kampfrunde.core.schema.validation import value_at
from kampfrunde.formats.pictures import CleanPicture, from_base64, read_portrait, within

Keys = dict[str, Any]

_MOST_BYTES = limits.FILE_BYTES // 2  # for all of them, before base64 adds a third


def _portrayed(data: Keys) -> Iterator[tuple[Keys, str]]:
    """Each entry that names a portrait, with that key as it is spelt."""
    for entries in (value_at(data, "fighters"), value_at(data, "opponents")):
        for entry in entries if isinstance(entries, list) else ():
            for key, value in entry.items() if isinstance(entry, dict) else ():
                if fold(key) == "portrait" and isinstance(value, str):
                    yield entry, key


def embed_portraits(data: Keys, stored: Mapping[str, bytes]) -> None:
    """They shrink if the file could not be read otherwise. One that is not at hand is left out."""
    is_too_much = sum(map(len, stored.values())) > _MOST_BYTES
    for entry, key in list(_portrayed(data)):
        if entry[key] not in stored:
            del entry[key]
        elif entry[key] not in data.setdefault("portraits", {}):
            found = stored[entry[key]]
            fitting = within(found, _MOST_BYTES // len(stored)) if is_too_much else found
            data["portraits"][entry[key]] = base64.b64encode(fitting).decode()


def take_portraits(data: Keys) -> list[CleanPicture]:
    """Takes the table out, and makes the entries name its pictures by their ids."""
    table = data.pop(next((each for each in data if fold(each) == "portraits"), "portraits"), {})
    named, used = Directory[CleanPicture]("what.key"), {}
    with located("place.key", name="portraits"):
        if not isinstance(table, dict):
            raise InputError("error.not_picture")
        if len(table) > limits.FIGHTERS:
            raise InputError("error.too_many", limit=limits.FIGHTERS)
        for name, text in table.items():
            with located("place.key", name=quoted(name)):
                named.add([name], read_portrait(from_base64(text)))
        for entry, key in _portrayed(data):
            if not table:
                raise InputError("portrait.not_in_file", name=quoted(entry[key]))
            picture = named.find(entry[key])
            entry[key], used[picture.id] = picture.id, picture
    return list(used.values())
