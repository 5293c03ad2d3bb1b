"""A Universal VTT map: its size, walls, doors, windows and picture."""

import base64
import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, FailFast, Field

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.records import Record
from kampfrunde.core.battlemap import wall_editing
from kampfrunde.core.geometry.board import Line
from kampfrunde.core.geometry.grid import MILLIMETRES, grid_of
from kampfrunde.core.schema.validation import read

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
# What a portal with `closed: false` is. Dungeondraft means a window, Arkenforge an open door.
OpenPortals = Literal["doors", "windows"]
# Parsed, 50 MB of brackets would fill gigabytes. A point of a wall takes three such marks.
_MOST_JSON_MARKS = 12 * limits.WALL_SEGMENTS

_Cells = Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER)]


class _Lenient(Record):
    model_config = ConfigDict(extra="ignore", allow_inf_nan=False)


class _Point(_Lenient):
    x: _Cells
    y: _Cells


_Line = Annotated[list[_Point], FailFast()]
_NULL_IS_EMPTY = BeforeValidator(lambda value: [] if value is None else value)


class _Resolution(_Lenient):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(_Lenient):
    bounds: Annotated[_Line, Field(min_length=2, max_length=2)]
    closed: bool = True


class _Map(_Lenient):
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

    def map_keys(self, grid: str, open_portals: OpenPortals = "doors") -> dict[str, Any]:
        """The size, and the walls, doors and windows that lie on the picture."""
        size = cells_within(self.width, self.height, grid)
        if not all(1 <= cells <= limits.MAP_CELLS for cells in size.values()):
            raise InputError("error.map_size", limit=limits.MAP_CELLS, **size)
        lines = wall_editing.within(self.walls, self.width, self.height)
        doors = [
            door for door in self.doors if wall_editing.within([door[0]], self.width, self.height)
        ]
        wall_editing.check_amount([*lines, *(bounds for bounds, _ in doors)])
        as_doors = open_portals == "doors"
        return size | {
            "walls": lines,
            "doors": [{"bounds": at, "closed": shut} for at, shut in doors if shut or as_doors],
            "windows": [at for at, shut in doors if not (shut or as_doors)],
        }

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


def cells_within(width: float, height: float, grid: str) -> dict[str, int]:
    """Only cells whose centre is on the picture, so that none lies beyond the end of a wall."""
    corner = grid_of(grid, 1, 2)
    (x, _), (_, y) = corner.centre(1), corner.centre(0)
    return {
        "width": (round(width * MILLIMETRES) - x) // MILLIMETRES + 1,
        "height": (round(height * MILLIMETRES) - y) // corner.row_pitch() + 1,
    }


def read_drawing(text: str, metres: float) -> Drawing:
    """`metres` is the length of one cell of the picture."""
    if sum(map(text.count, "{[,")) > _MOST_JSON_MARKS:
        raise InputError("error.map_too_intricate", limit=limits.WALL_SEGMENTS)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        with located("place.line", number=error.lineno):
            raise InputError("error.not_json", column=error.colno) from None
    except (ValueError, RecursionError):
        raise InputError("error.not_uvtt") from None
    if not isinstance(data, dict) or "resolution" not in data:
        raise InputError("error.not_uvtt")
    parsed = read(_Map, data)
    origin, size = parsed.resolution.map_origin, parsed.resolution.map_size

    def shifted(line: list[_Point]) -> Line:
        return tuple(
            (round((point.x - origin.x) * metres, 3), round((point.y - origin.y) * metres, 3))
            for point in line
        )

    lines = parsed.line_of_sight + parsed.objects_line_of_sight
    return Drawing(
        width=size.x * metres,
        height=size.y * metres,
        walls=[shifted(line) for line in lines if len(line) > 1],
        doors=[(shifted(door.bounds), door.closed) for door in parsed.portals],
        image=data.get("image"),
    )
