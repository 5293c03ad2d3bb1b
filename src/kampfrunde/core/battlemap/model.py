"""The map as it is written and stored."""

import re
from functools import lru_cache
from threading import get_ident
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, model_validator

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, UnknownName, located
from kampfrunde.core.base.names import quoted, unknown
from kampfrunde.core.base.records import updated
from kampfrunde.core.geometry.board import Board, Line
from kampfrunde.core.geometry.grid import HEX_HEADINGS, SQUARE_HEADINGS, Grid, grid_of
from kampfrunde.core.schema.field_tags import Tag
from kampfrunde.core.schema.field_types import WHOLE, Flag, Number, OneOf, pair, text
from kampfrunde.core.schema.validation import Entry


def compass_point(word: str) -> str:
    """German compasses have O (Ost) for E."""
    return word.upper().replace("O", "E")


def _read_heading(value: object) -> str:
    heading = compass_point(text(value))
    if heading not in SQUARE_HEADINGS:
        raise UnknownName(unknown("what.heading", str(value), SQUARE_HEADINGS))
    return heading


def _read_metres(value: object) -> object:
    if isinstance(value, bool):
        raise InputError("error.not_number", found=quoted(value))
    return value


TERRAINS = ("cover", "obstacles", "danger", "chasm")
GridWord = Literal["hex", "square"]
Extent = Annotated[int, Field(ge=1, le=limits.MAP_CELLS), WHOLE]
Position = Annotated[tuple[Number, Number], BeforeValidator(pair)]
Heading = Annotated[str, BeforeValidator(_read_heading)]
_Metres = Annotated[
    float,
    Field(ge=-limits.NUMBER, le=limits.NUMBER, allow_inf_nan=False),
    BeforeValidator(_read_metres),
]
Point = Annotated[tuple[_Metres, _Metres], BeforeValidator(pair)]
Wall = Annotated[tuple[Point, ...], Field(min_length=2, fail_fast=True)]


def _read_block(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 4:
        raise InputError("error.not_block", found=quoted(value))
    return value


# The column and row of its top left cell, and those of its bottom right one.
Block = Annotated[tuple[Number, Number, Number, Number], BeforeValidator(_read_block)]


class Door(Entry):
    bounds: Annotated[tuple[Point, ...], Field(min_length=2, max_length=2)]
    closed: Flag = True


def _read_picture_id(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch("[0-9a-f]{64}", value):
        raise InputError("error.invalid", found=quoted(value))
    return value


class Picture(Entry):
    """What lies under the grid, in metres from the top left. `id` is the hash of its bytes."""

    id: Annotated[str, BeforeValidator(_read_picture_id)]
    x: _Metres = 0
    y: _Metres = 0
    width: Annotated[_Metres, Field(ge=0.1)]
    height: Annotated[_Metres, Field(ge=0.1)]


class Map(Entry):
    """Cells are [column, row]. Walls, doors and windows join points, in metres from top left."""

    grid: Annotated[OneOf[GridWord], Tag.FIXED]
    width: Annotated[Extent, Tag.FIXED]
    height: Annotated[Extent, Tag.FIXED]
    cover: tuple[Position, ...] = ()
    obstacles: tuple[Position, ...] = ()
    danger: tuple[Position, ...] = ()
    chasm: tuple[Position, ...] = ()
    walls: tuple[Wall, ...] = ()
    doors: tuple[Door, ...] = ()
    windows: tuple[Wall, ...] = ()
    picture: Picture | None = None
    fog: tuple[Block, ...] = ()

    @model_validator(mode="after")
    def _check_cells(self) -> "Map":
        for key in TERRAINS:
            with located("place.key", name=key):
                for position in getattr(self, key):
                    self.check_inside(position)
        with located("place.key", name="fog"):
            for block in self.fog:
                self.check_inside(block[:2])
                self.check_inside(block[2:])
                if block[0] > block[2] or block[1] > block[3]:
                    raise InputError("error.not_block", found=quoted(list(block)))
        return self

    def cells(self) -> Grid:
        return grid_of(self.grid, self.width, self.height)

    def lines(self) -> list[Line]:
        """The walls, the doors and the windows."""
        return [*self.walls, *(door.bounds for door in self.doors), *self.windows]

    def has_lines(self) -> bool:
        return bool(self.walls or self.doors or self.windows)

    def with_doors(self, closed: bool) -> "Map":
        doors = tuple(updated(door, {"closed": closed}) for door in self.doors)
        return updated(self, {"doors": doors})

    def impassable(self) -> set[tuple[int, int]]:
        """The cells on which nobody can stand."""
        return {*self.obstacles, *self.chasm}

    def new_board(self) -> Board:
        terrain = self.cover, self.obstacles, self.danger
        doors = tuple((door.bounds, door.closed) for door in self.doors)
        return Board(self.cells(), *terrain, list(self.walls), self.windows, doors, self.chasm)

    def holds(self, position: tuple[int, int]) -> bool:
        return 0 <= position[0] < self.width and 0 <= position[1] < self.height

    def is_in_wall(self, position: tuple[int, int]) -> bool:
        return self.has_lines() and board_of(self).is_in_wall(self.cells().cell(*position))

    def check_inside(self, position: tuple[int, int]) -> None:
        if not self.holds(position):
            raise InputError(
                "error.off_map", position=position, columns=self.width - 1, rows=self.height - 1
            )

    def check_heading(self, heading: str) -> None:
        if self.grid == "hex" and heading not in HEX_HEADINGS:
            raise InputError("error.hex_heading", found=heading, known=HEX_HEADINGS)


def board_of(record: Map) -> Board:
    """All copies of a fight share one board and the paths it has found. Threads do not."""
    return _shared_board(updated(record, {"fog": ()}), get_ident())


@lru_cache(maxsize=8)
def _shared_board(record: Map, thread: int) -> Board:
    return record.new_board()
