"""An uploaded picture, Universal VTT file or TOML map, as the details of the override `map`."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import match_keys
from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap.model import TERRAINS, Map, Picture
from kampfrunde.core.battlemap.rescaling import scaling_between
from kampfrunde.core.geometry.grid import MILLIMETRES
from kampfrunde.core.schema.validation import read, value_at
from kampfrunde.formats.maps import uvtt
from kampfrunde.formats.maps.embedded_picture import read_image, without_image
from kampfrunde.formats.maps.in_encounter import MAP_KEYS, map_section
from kampfrunde.formats.pictures import CleanPicture, is_picture, read_picture
from kampfrunde.formats.text import check_size, decode
from kampfrunde.formats.toml import parse_toml

_TOML_MAP = re.compile(r"(?im)^[ \t]*(?:\[map\]|(?:grid|map)[ \t]*=)")
_FIRST_METRES = 30  # a picture's longer side, until the GM has scaled it


@dataclass(frozen=True)
class Upload:
    """`about` has the `title` and the `notes` of an encounter file, unchecked."""

    details: dict[str, Any]
    picture: CleanPicture | None
    about: dict[str, Any] = field(default_factory=dict)


def read_upload(
    content: bytes,
    current: Map | None,
    grid: str,
    metres: float,
    open_portals: uvtt.OpenPortals = "doors",
) -> Upload:
    """The content tells the kind of file. A picture goes under the current map, if there is one."""
    check_size(content, limits.MAP_FILE_BYTES)
    if is_picture(content):
        return _picture_alone(read_picture(content), current, grid)
    try:
        text = decode(content).lstrip()
    except InputError:
        text = ""
    if not text.startswith("{") and _TOML_MAP.search(text):
        check_size(content, limits.FILE_BYTES)
        data = parse_toml(text)
        about = {key: value_at(data, key) for key in ("title", "notes")}
        return replace(_toml_map(map_section(data)), about=about)
    if not text.startswith("{"):
        raise InputError("error.not_map_file" if content else "error.empty_map_file")
    return _whole_map(uvtt.read_drawing(text, metres), current, grid, open_portals)


def _toml_map(section: dict[str, Any]) -> Upload:
    battle_map = read(Map, match_keys(without_image(section), MAP_KEYS))
    placement, picture = read_image(section) or (None, None)
    return Upload(dict(battle_map) | {"picture": dict(placement) if placement else "none"}, picture)


def _picture_alone(picture: CleanPicture, current: Map | None, grid: str) -> Upload:
    across = current.width if current else _FIRST_METRES
    down = current.height * current.cells().row_pitch() / MILLIMETRES if current else _FIRST_METRES
    width = min(across, down * picture.aspect)
    height = width / picture.aspect
    details: dict[str, Any] = {"picture": _placement(picture, width, height)}
    if current is None:
        size = uvtt.cells_within(width, height, grid)
        details |= {"grid": grid} | {key: max(1, cells) for key, cells in size.items()}
    return Upload(details, picture)


def _placement(picture: CleanPicture, width: float, height: float) -> dict[str, Any]:
    size = {"width": max(0.1, round(width, 3)), "height": max(0.1, round(height, 3))}
    return {"id": picture.id, "x": 0, "y": 0} | size


def _whole_map(
    drawing: uvtt.Drawing, current: Map | None, grid: str, open_portals: uvtt.OpenPortals
) -> Upload:
    keys = drawing.map_keys(grid, open_portals)
    with located("place.key", name="image"):
        content = drawing.picture()
        picture = None if content is None else read_picture(content)
    battle_map = read(Map, {"grid": grid} | keys)
    battle_map.new_board()  # Caches which steps the walls block, before the fight needs it.
    placement = _placement(picture, drawing.width, drawing.height) if picture else "none"
    details = dict(battle_map) | {"picture": placement}
    if picture:
        battle_map = updated(battle_map, {"picture": read(Picture, placement)})
    if current and scaling_between(current, battle_map):  # The same map keeps what was painted.
        details = {key: value for key, value in details.items() if key not in TERRAINS}
    return Upload(details, picture)
