"""Reading an encounter file or a bundled example."""

from collections.abc import Callable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomli_w

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory, nearest, quoted
from kampfrunde.core.base.records import Language
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import over_definitions
from kampfrunde.core.model.file_model import FORMAT
from kampfrunde.core.schema.field_types import name as read_name
from kampfrunde.core.schema.field_types import whole_number
from kampfrunde.core.schema.validation import read, value_at
from kampfrunde.core.system.contract import System
from kampfrunde.formats.encounter.portraits import take_portraits
from kampfrunde.formats.maps.embedded_picture import embedded, read_image
from kampfrunde.formats.maps.in_encounter import with_map_file, with_picture
from kampfrunde.formats.pictures import CleanPicture
from kampfrunde.formats.text import IsFolder, NoSuchFile, decode, read_bytes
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


def example_with_picture(name: str) -> str:
    """Its text, with the picture that lies beside it, if any, stretched over the whole map."""
    bundled = examples()
    text = bundled.find(name)
    stem = next(each for each in bundled.spellings() if bundled.find(each) == text)
    file = files("kampfrunde") / "examples" / f"{stem}.webp"
    if not file.is_file():
        return text
    ground = parse_toml(text)["map"]
    box = {"width": ground["width"], "height": ground["height"]}
    return f"{text}\n{tomli_w.dumps({'map': embedded({'picture': box}, file.read_bytes())})}"


def load_encounter(source: str | Path, language: Language) -> Encounter:
    """`source` is a file, or else the name of a bundled example."""
    path, name = Path(source), str(source)
    with located("place.file", name=name):
        try:
            text = decode(read_bytes(path, limits.FILE_BYTES))
        except (NoSuchFile, IsFolder) as error:
            bundled = examples()
            if example := bundled.get(name):
                text = example
            elif isinstance(error, NoSuchFile) and path.name == name:
                guess = nearest(name, bundled.spellings())
                raise InputError("error.no_file_or_example", guess=guess) from None
            else:
                raise
        return parse_encounter(text, path.stem, language, path.parent)


def parse_encounter(
    text: str,
    title: str,
    language: Language,
    folder: Path | None = None,
    own: Own | None = None,
    keep_picture: Callable[[CleanPicture], None] | None = None,
) -> Encounter:
    """`folder` is where a map file is looked for. Without `keep_picture` the map has none."""
    written = parse_toml(text)
    _check_format(written)
    portraits = take_portraits(written)
    data, section = with_map_file(written, folder), value_at(written, "map")
    with located("place.key", name="map"):
        image = read_image(section) if keep_picture and isinstance(section, dict) else None
    data = with_picture(data, image[0]) if image else data
    encounter = build_encounter(data, title, language, own)
    if keep_picture:
        for picture in [*portraits, image[1]] if image else portraits:
            keep_picture(picture)
    return encounter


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


def _check_format(data: dict[str, Any]) -> None:
    """Checked first, since a later format may have keys and systems that are unknown here."""
    given = value_at(data, "format")
    with located("place.key", name="format"):
        if given is not None and (number := whole_number(given)) != FORMAT:
            raise InputError("error.format", found=quoted(number), known=FORMAT)


def blank_encounter(system: System, language: Language) -> Encounter:
    """An encounter of two placeholder fighters, for work that needs only the catalogue."""
    fighters = [system.starter().arenas[0].fighter | {"name": side, "side": side} for side in "AB"]
    return build_encounter({"system": system.name, "fighters": fighters}, system.name, language)
