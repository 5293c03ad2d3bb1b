"""`[portraits]`: the fighters' portraits inside a TOML file, each once, in base64."""

import base64
from collections.abc import Iterator, Mapping
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted
from kampfrunde.formats.maps.pictures import CleanPicture, read_portrait

Keys = dict[str, Any]


def _portrayed(data: Keys) -> Iterator[Keys]:
    for entries in (data.get("fighters"), data.get("opponents")):
        for entry in entries if isinstance(entries, list) else ():
            if isinstance(entry, dict) and isinstance(entry.get("portrait"), str):
                yield entry


def embed_portraits(data: Keys, stored: Mapping[str, bytes]) -> None:
    """An entry whose portrait is not at hand goes without."""
    for entry in _portrayed(data):
        if found := stored.get(entry["portrait"]):
            text = base64.b64encode(found).decode()
            data.setdefault("portraits", {})[entry["portrait"]] = text
        else:
            del entry["portrait"]


def take_portraits(data: Keys) -> list[CleanPicture]:
    """Takes the table out, and makes the entries name its pictures by their ids."""
    table, pictures = data.pop("portraits", {}), {}
    with located("place.key", name="portraits"):
        if not isinstance(table, dict):
            raise InputError("error.not_picture")
        if len(table) > limits.FIGHTERS:
            raise InputError("error.too_many", limit=limits.FIGHTERS)
        for name, text in table.items():
            with located("place.key", name=quoted(name)):
                try:
                    content = base64.b64decode(text)
                except (TypeError, ValueError):
                    raise InputError("error.picture_damaged") from None
                pictures[name] = read_portrait(content)
    for entry in _portrayed(data):
        if entry["portrait"] in pictures:
            entry["portrait"] = pictures[entry["portrait"]].id
    return list(pictures.values())
