"""The geometry of a Universal VTT map: its size, walls and doors."""

import json
import math
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from kampfrunde.core.errors import InputError
from kampfrunde.core.reading import read
from kampfrunde.core.records import Record

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")


class _Foreign(Record):
    model_config = ConfigDict(extra="ignore", allow_inf_nan=False)


class _Point(_Foreign):
    x: float
    y: float


class _Resolution(_Foreign):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(_Foreign):
    bounds: Annotated[list[_Point], Field(min_length=2, max_length=2)]
    closed: bool = True


class _Map(_Foreign):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] = []
    objects_line_of_sight: list[list[_Point]] = []
    portals: list[_Portal] = []


def read_uvtt(text: str, hexagons: bool) -> dict[str, Any]:
    """The keys of a `[map]`, with one cell of the picture as one metre."""
    try:
        data = json.loads(text)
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
