"""Fog is written as blocks of cells. For calculating it is a number for each row, a bit a cell."""

import re
from collections.abc import Iterable
from functools import lru_cache

from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap.model import Block, Map, board_of
from kampfrunde.core.geometry.grid import NOWHERE

Rows = tuple[int, ...]


def fog_rows(battle_map: Map) -> Rows:
    return _rows_of(battle_map.fog, battle_map.height)


@lru_cache(maxsize=16)
def _rows_of(blocks: tuple[Block, ...], height: int) -> Rows:
    rows = [0] * height
    for left, top, right, bottom in blocks:
        bits = (2 << right) - (1 << left)
        for row in range(top, bottom + 1):
            rows[row] |= bits
    return tuple(rows)


def is_set(rows: Rows, position: tuple[int, int]) -> bool:
    return bool(rows[position[1]] >> position[0] & 1)


def runs(bits: int) -> list[tuple[int, int]]:
    """The first and the last column of each."""
    return [(each.start(), each.end() - 1) for each in re.finditer("1+", f"{bits:b}"[::-1])]


def as_blocks(rows: Iterable[int]) -> tuple[Block, ...]:
    """The same cells always give the same blocks."""
    blocks: list[Block] = []
    tops: dict[tuple[int, int], int] = {}
    for row, bits in enumerate((*rows, 0)):
        now = {run: tops.pop(run, row) for run in runs(bits)}
        blocks += [(left, top, right, row - 1) for (left, right), top in tops.items()]
        tops = now
    return tuple(sorted(blocks))


def all_cells(battle_map: Map) -> Rows:
    return ((1 << battle_map.width) - 1,) * battle_map.height


def of_cells(battle_map: Map, cells: Iterable[tuple[int, int]]) -> Rows:
    rows = [0] * battle_map.height
    for column, row in cells:
        rows[row] |= 1 << column
    return tuple(rows)


def room_at(battle_map: Map, position: tuple[int, int]) -> Rows:
    """As far as walls, windows, obstacles and doors, open or not. Its obstacles belong to it."""
    grid = battle_map.cells()
    kept = {
        key: getattr(battle_map, key) for key in ("grid", "width", "height", "walls", "windows")
    }
    bare = Map.model_construct(**kept, doors=battle_map.doors).with_doors(closed=True)
    regions = board_of(updated(bare, {"obstacles": battle_map.obstacles})).regions()
    room, board = regions[grid.cell(*position)], board_of(bare)
    inside = ["1" if region == room else "0" for region in regions]
    for cell in (grid.cell(*each) for each in battle_map.obstacles):
        around = (board.step(cell, heading) for heading in range(grid.directions))
        if any(each != NOWHERE and regions[each] == room for each in around):
            inside[cell] = "1"
    starts = range(0, grid.size, grid.width)
    return tuple(int("".join(inside[start : start + grid.width])[::-1], 2) for start in starts)
