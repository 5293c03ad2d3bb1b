"""Encounter files, and the bundled examples."""

import os
from collections.abc import Callable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from kampfrunde.core import limits
from kampfrunde.core.encounter import Encounter
from kampfrunde.core.errors import InputError, located
from kampfrunde.core.kinds import over_definitions
from kampfrunde.core.maps import Map
from kampfrunde.core.names import Directory, fold, match_keys, nearest, quoted
from kampfrunde.core.reading import read, value_at
from kampfrunde.core.records import Language
from kampfrunde.core.system import System
from kampfrunde.core.values import name as read_name
from kampfrunde.formats import uvtt
from kampfrunde.formats.text import decode, read_bytes
from kampfrunde.formats.toml import parse_toml
from kampfrunde.systems import SYSTEMS

# Gives a group's own definitions for the system of this name.
Own = Callable[[str], Mapping[str, Any]]


def examples() -> Directory[str]:
    """The text of each bundled example, by its name."""
    found: Directory[str] = Directory("what.example")
    for file in sorted((files("kampfrunde") / "examples").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            found.add([file.name.removesuffix(".toml")], file.read_text(encoding="utf-8"))
    return found


def load_encounter(source: str | Path, language: Language) -> Encounter:
    """`source` is a file, or else the name of a bundled example."""
    path = Path(source)
    with located("place.file", name=str(source)):
        try:
            text = decode(read_bytes(path, limits.FILE_BYTES))
        except InputError as error:
            if error.message.key not in ("error.no_file", "error.is_folder"):
                raise
            text = _example(str(source), error)
        return parse_encounter(text, path.stem, language, path.parent)


def _example(name: str, not_a_file: InputError) -> str:
    bundled = examples()
    if text := bundled.get(name):
        return text
    if not_a_file.message.key == "error.no_file" and Path(name).name == name:
        raise InputError("error.no_file_or_example", guess=nearest(name, bundled.spellings()))
    raise not_a_file


def parse_encounter(
    text: str, title: str, language: Language, folder: Path | None = None, own: Own | None = None
) -> Encounter:
    """`folder` is where a map file is looked for."""
    return build_encounter(_with_map_file(parse_toml(text), folder), title, language, own)


def build_encounter(
    data: dict[str, Any], title: str, language: Language, own: Own | None = None
) -> Encounter:
    name = value_at(data, "system")
    if name is None:
        raise InputError("error.no_system", known=SYSTEMS.spellings())
    with located("place.key", name="system"):
        system = SYSTEMS.find(read_name(name))
    file = read(system.file_model, data)
    if own:
        file = over_definitions(file, own(system.name))
    return Encounter(system, file, quoted(title).strip() or system.name, language)


def _with_map_file(data: dict[str, Any], folder: Path | None) -> dict[str, Any]:
    """The map file's keys are copied in, so that the fight no longer depends on it."""
    table = value_at(data, "map")
    if not isinstance(table, dict):
        return data
    with located("place.key", name="map"):
        own = match_keys(table, ("file", *Map.model_fields))
        if "file" not in own:
            return data
        file = own.pop("file")
        with located("place.key", name="file"):
            path = _beside(folder, file)
        with located("place.file", name=quoted(file)):
            merged = _read_map_file(path, own)
    for key, value in own.items():
        both_lists = isinstance(value, list) and isinstance(merged.get(key), list)
        merged[key] = merged[key] + value if both_lists else value
    return {key: merged if fold(key) == "map" else value for key, value in data.items()}


def _read_map_file(path: Path, own: dict[str, Any]) -> dict[str, Any]:
    """Its keys, checked here so that a message names the file that is at fault."""
    if path.suffix.lower() in uvtt.SUFFIXES:
        text = decode(read_bytes(path, limits.MAP_FILE_BYTES))
        grid = "hex" if fold(str(own.get("grid"))) == "hex" else "square"
        loaded = uvtt.read_drawing(text, 1).map_keys(grid)
    elif path.suffix.lower() == ".toml":
        loaded = _map_table(parse_toml(decode(read_bytes(path, limits.FILE_BYTES))))
    else:
        raise InputError("error.map_kind", known=(".toml", *uvtt.SUFFIXES))
    roomiest = {"grid": "square", "width": limits.MAP_CELLS, "height": limits.MAP_CELLS}
    for key in own.keys() & roomiest.keys():
        loaded.pop(key, None)
    read(Map, roomiest | loaded)
    return loaded


def _map_table(data: dict[str, Any]) -> dict[str, Any]:
    """A TOML map has its keys at the top or under `[map]`, which may be another encounter's."""
    table = value_at(data, "map")
    if not isinstance(table, dict):
        return match_keys(data, Map.model_fields)
    if value_at(data, "system") is None:
        match_keys(data, ("map",))
    return match_keys(table, Map.model_fields)


def _beside(folder: Path | None, name: object) -> Path:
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


def blank_encounter(system: System, language: Language) -> Encounter:
    """Two nobodies, for work that needs only the system's catalogue."""
    fighters = [system.arenas()[0].fighter | {"name": side, "side": side} for side in "AB"]
    return build_encounter({"system": system.name, "fighters": fighters}, system.name, language)
