"""`[map.image]`: a map's picture inside a TOML file, so that one file can be handed on."""

import base64
from typing import Any

from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import fold, match_keys
from kampfrunde.core.battlemap.model import Picture
from kampfrunde.core.schema.validation import read, value_at
from kampfrunde.formats.pictures import CleanPicture, from_base64, read_picture

Keys = dict[str, Any]


def embedded(map_keys: Keys, data: bytes | None) -> Keys:
    """The keys with the picture's bytes in place of its id, or without the picture."""
    keys = dict(map_keys)
    box = {key: each for key, each in keys.pop("picture").items() if key != "id"}
    return keys | ({"image": box | {"data": base64.b64encode(data).decode()}} if data else {})


def without_image(map_keys: Keys) -> Keys:
    return {key: each for key, each in map_keys.items() if fold(key) != "image"}


def read_image(map_keys: Keys) -> tuple[Picture, CleanPicture] | None:
    image = value_at(map_keys, "image")
    if image is None:
        return None
    with located("place.key", name="image"):
        if not isinstance(image, dict):
            raise InputError("error.not_picture")
        box = match_keys(image, ("x", "y", "width", "height", "data"))
        picture = read_picture(from_base64(box.pop("data", "")), keep_clean=True)
        return read(Picture, box | {"id": picture.id}), picture
