"""An encounter file's `[map]`, and the map file that it may name."""

import os
from pathlib import Path
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import fold, match_keys, quoted
from kampfrunde.core.battlemap.model import Map, Picture
from kampfrunde.core.schema.field_types import OneOf
from kampfrunde.core.schema.validation import Entry, read, value_at
from kampfrunde.formats.maps import uvtt
from kampfrunde.formats.maps.embedded_picture import without_image
from kampfrunde.formats.text import decode, read_bytes
from kampfrunde.formats.toml import parse_toml

# Pictures are stored in a campaign, so no file can name one. It may hold one as `image`.
MAP_KEYS = tuple(key for key in Map.model_fields if key != "picture")


class _Reading(Entry):
    """The keys that say how to read a Universal VTT file."""

    open_portals: OneOf[uvtt.OpenPortals] = "doors"


def with_map_file(data: dict[str, Any], folder: Path | None) -> dict[str, Any]:
    """The map file's keys are copied in, so that the fight no longer depends on it."""
    section = value_at(data, "map")
    if not isinstance(section, dict):
        return data
    section = without_image(section)
    with located("place.key", name="map"):
        own = match_keys(section, ("file", "open_portals", *MAP_KEYS))
        if "file" not in own:
            return _with_map(data, section)
        file = own.pop("file")
        with located("place.key", name="file"):
            path = _path_within(folder, file)
        reading = _Reading()
        if "open_portals" in own and path.suffix.lower() in uvtt.SUFFIXES:
            reading = read(_Reading, {"open_portals": own.pop("open_portals")})
        with located("place.file", name=quoted(file)):
            merged = _read_map_file(path, own, reading.open_portals)
    for key, value in own.items():
        both_lists = isinstance(value, list) and isinstance(merged.get(key), list)
        merged[key] = merged[key] + value if both_lists else value
    return _with_map(data, merged)


def with_picture(data: dict[str, Any], picture: Picture) -> dict[str, Any]:
    section: Any = value_at(data, "map")
    return _with_map(data, section | {"picture": picture})


def _with_map(data: dict[str, Any], section: dict[str, Any]) -> dict[str, Any]:
    return {key: section if fold(key) == "map" else value for key, value in data.items()}


def _read_map_file(
    path: Path, own: dict[str, Any], open_portals: uvtt.OpenPortals
) -> dict[str, Any]:
    """The map's keys, checked here so that a message names the file that is at fault."""
    if path.suffix.lower() in uvtt.SUFFIXES:
        text = decode(read_bytes(path, limits.MAP_FILE_BYTES))
        grid = "hex" if fold(str(own.get("grid"))) == "hex" else "square"
        loaded = uvtt.read_drawing(text, 1).map_keys(grid, open_portals)
    elif path.suffix.lower() == ".toml":
        section = map_section(parse_toml(decode(read_bytes(path, limits.FILE_BYTES))))
        loaded = match_keys(without_image(section), MAP_KEYS)
    else:
        raise InputError("error.map_kind", known=(".toml", *uvtt.SUFFIXES))
    largest = {"grid": "square", "width": limits.MAP_CELLS, "height": limits.MAP_CELLS}
    for key in own.keys() & largest.keys():
        loaded.pop(key, None)
    read(Map, largest | loaded)
    return loaded


def map_section(data: dict[str, Any]) -> dict[str, Any]:
    """A TOML map has its keys at the top or under `[map]`, which may be another encounter's."""
    section = value_at(data, "map")
    if not isinstance(section, dict):
        return data
    if value_at(data, "system") is None:
        match_keys(data, ("map",))
    return section


def _path_within(folder: Path | None, name: object) -> Path:
    if not isinstance(name, str) or not name.strip():
        raise InputError("error.empty" if name == "" else "error.not_text", found=quoted(name))
    # In double quotes "maps\tower.toml" is valid TOML, with a tab in it.
    if any(char < " " for char in name):
        raise InputError("hint.backslash")
    if folder is not None:
        path = Path(os.path.realpath(folder / name.strip().replace("\\", "/")))
        if path.is_relative_to(os.path.realpath(folder)):
            return path
    raise InputError("error.not_beside")
