"""A Universal VTT map: its size, walls, doors and picture."""

import base64
import json
import math
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, FailFast, Field

from kampfrunde.core import limits
from kampfrunde.core.errors import InputError, located
from kampfrunde.core.maps import Line
from kampfrunde.core.reading import read
from kampfrunde.core.records import Record

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")

_Cells = Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER)]


class _Foreign(Record):
    model_config = ConfigDict(extra="ignore", allow_inf_nan=False)


class _Point(_Foreign):
    x: _Cells
    y: _Cells


_Line = Annotated[list[_Point], FailFast()]
_NULL_IS_EMPTY = BeforeValidator(lambda value: [] if value is None else value)


class _Resolution(_Foreign):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(_Foreign):
    bounds: Annotated[_Line, Field(min_length=2, max_length=2)]
    closed: bool = True


class _Map(_Foreign):
    resolution: _Resolution
    line_of_sight: Annotated[list[_Line], FailFast(), _NULL_IS_EMPTY] = []
    objects_line_of_sight: Annotated[list[_Line], FailFast(), _NULL_IS_EMPTY] = []
    portals: Annotated[list[_Portal], FailFast(), _NULL_IS_EMPTY] = []


@dataclass(frozen=True)
class Drawing:
    """In metres from the picture's top left corner. `image` is as the file has it."""

    width: float
    height: float
    walls: list[Line]
    doors: list[tuple[Line, bool]]  # with whether each is closed
    image: object

    def picture(self) -> bytes | None:
        if not self.image:
            return None
        if not isinstance(self.image, str):
            raise InputError("error.not_picture")
        try:
            # Some programs write a data URL, and some leave out the padding.
            return base64.b64decode(self.image.rpartition(",")[2] + "==")
        except ValueError:
            raise InputError("error.picture_damaged") from None


def read_uvtt(text: str, hexagons: bool) -> dict[str, Any]:
    """The keys of a `[map]`, with one cell of the picture as one metre."""
    drawing = read_drawing(text, 1)
    return {
        "width": math.ceil(drawing.width),
        "height": math.ceil(drawing.height / (math.sqrt(3) / 2) if hexagons else drawing.height),
        "walls": drawing.walls,
        "doors": [{"bounds": bounds, "closed": closed} for bounds, closed in drawing.doors],
    }


def read_drawing(text: str, metres: float) -> Drawing:
    """`metres` is the length of one cell of the picture."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        with located("place.line", number=error.lineno):
            raise InputError("error.not_json", column=error.colno) from None
    except (ValueError, RecursionError):
        raise InputError("error.not_uvtt") from None
    if not isinstance(data, dict) or "resolution" not in data:
        raise InputError("error.not_uvtt")
    foreign = read(_Map, data)
    origin, size = foreign.resolution.map_origin, foreign.resolution.map_size

    def shifted(line: list[_Point]) -> Line:
        return tuple(
            (round((point.x - origin.x) * metres, 3), round((point.y - origin.y) * metres, 3))
            for point in line
        )

    lines = foreign.line_of_sight + foreign.objects_line_of_sight
    return Drawing(
        width=size.x * metres,
        height=size.y * metres,
        walls=[shifted(line) for line in lines if len(line) > 1],
        doors=[(shifted(door.bounds), door.closed) for door in foreign.portals],
        image=data.get("image"),
    )
