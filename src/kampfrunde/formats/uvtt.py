"""The geometry of a Universal VTT map: its size, walls and doors."""

import json
import math
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, FailFast, Field

from kampfrunde.core import limits
from kampfrunde.core.errors import InputError, located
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


def read_uvtt(text: str, hexagons: bool) -> dict[str, Any]:
    """The keys of a `[map]`, with one cell of the picture as one metre."""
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

    def shifted(line: list[_Point]) -> list[tuple[float, float]]:
        return [(round(point.x - origin.x, 3), round(point.y - origin.y, 3)) for point in line]

    lines = foreign.line_of_sight + foreign.objects_line_of_sight
    return {
        "width": math.ceil(size.x),
        "height": math.ceil(size.y / (math.sqrt(3) / 2) if hexagons else size.y),
        "walls": [shifted(line) for line in lines if len(line) > 1],
        "doors": [
            {"bounds": shifted(door.bounds), "closed": door.closed} for door in foreign.portals
        ],
    }
