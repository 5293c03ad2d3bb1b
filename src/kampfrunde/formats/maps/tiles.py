"""A map's picture in tiles that hold nothing of what lies under the fog.

Pictures are stored so that a pixel depends only on its own block of 8 by 8. A block is kept if all
around it is uncovered, and the colours of the kept ones are drawn out to the edge of the fog.
"""

import hashlib
import io
import math
from typing import NamedTuple

from PIL import Image, ImageDraw

from kampfrunde.core.battlemap import fog
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.geometry.grid import MILLIMETRES

Box = tuple[int, int, int, int]  # left, top, right and bottom, the last two not included

_SIDE, _BLOCK, _MARGIN = 512, 8, 64  # in pixels; a tile is worked out with a margin around it
_OVERLAP = 2  # or hairlines would show between tiles
# How many pixels the fog is taken to reach further. Shrinking blends 2, and the blocks of an
# uploaded JPEG 18. On a coarse picture that would leave nothing, so it is at most a quarter metre.
_LEAST_REACH, _MOST_REACH = 2, 18
_BEHIND_GLASS = (236, 232, 224, 255)


class Tile(NamedTuple):
    box: Box
    covered: tuple[Box, ...]  # in blocks, from the top left of its margin

    def name(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:20]


def decoded(data: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(data), formats=("JPEG", "WEBP", "PNG"))
    if not image.has_transparency_data:
        return image.convert("RGB")
    behind = Image.new("RGBA", image.size, _BEHIND_GLASS)
    return Image.alpha_composite(behind, image.convert("RGBA")).convert("RGB")


def tiles_of(battle_map: Map, size: tuple[int, int]) -> list[Tile]:
    """Those that show an uncovered cell. `size` is that of the map's picture in pixels."""
    rows = fog.fog_rows(battle_map)
    clear_blocks = fog.as_blocks(map(int.__xor__, rows, fog.all_cells(battle_map)))
    clear = _in_pixels(battle_map, size, clear_blocks, beyond=False)
    covered = _in_pixels(battle_map, size, battle_map.fog, beyond=True)
    tiles = []
    for top in range(0, size[1], _SIDE):
        for left in range(0, size[0], _SIDE):
            far = _SIDE + _OVERLAP
            box = left, top, min(left + far, size[0]), min(top + far, size[1])
            if any(_within(each, box) for each in clear):
                x, y, *_ = wide = _with_margin(box)
                parts = filter(None, (_within(each, wide) for each in covered))
                tiles.append(Tile(box, tuple(_in_blocks(each, x, y) for each in parts)))
    return tiles


def _in_pixels(
    battle_map: Map, size: tuple[int, int], blocks: tuple[Box, ...], beyond: bool
) -> list[Box]:
    """With `beyond`, also the fog's further reach, and all that lies off the map."""
    picture, grid = battle_map.picture, battle_map.cells()
    assert picture
    across, down = size[0] / picture.width, size[1] / picture.height
    reach = min(max(int(across / 4), _LEAST_REACH), _MOST_REACH) if beyond else 0
    pitch, height = grid.row_pitch() / MILLIMETRES, 2 * grid.centre(0)[1] / MILLIMETRES
    width = 1.5 if grid.hexagons else 1

    def box(left: int, top: int, right: int, bottom: int) -> Box:
        return (
            math.floor((left - picture.x) * across) - reach,
            math.floor((top * pitch - picture.y) * down) - reach,
            math.ceil((right + width - picture.x) * across) + reach,
            math.ceil((bottom * pitch + height - picture.y) * down) + reach,
        )

    boxes = [box(*each) for each in blocks]
    if beyond:
        left, top, right, bottom = box(0, 0, grid.width - 1, grid.height - 1)
        boxes += [(0, 0, left + reach, size[1]), (right - reach, 0, *size)]
        boxes += [(0, 0, size[0], top + reach), (0, bottom - reach, *size)]
    return boxes


def _within(box: Box, frame: Box) -> Box | None:
    left, top = max(box[0], frame[0]), max(box[1], frame[1])
    right, bottom = min(box[2], frame[2]), min(box[3], frame[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def _with_margin(box: Box) -> Box:
    left, top = box[:2]
    return left - _MARGIN, top - _MARGIN, left + _SIDE + _MARGIN, top + _SIDE + _MARGIN


def _in_blocks(box: Box, x: int, y: int) -> Box:
    """Every block that it touches."""
    left, top, right, bottom = box[0] - x, box[1] - y, box[2] - x, box[3] - y
    return left // _BLOCK, top // _BLOCK, -(-right // _BLOCK), -(-bottom // _BLOCK)


def drawn(picture: Image.Image, tile: Tile) -> bytes:
    """As a JPEG, which is many times as quick to write as a WebP."""
    left, top, right, bottom = tile.box
    wide = picture.crop(_with_margin(tile.box))
    if tile.covered:
        wide = _without(wide, tile.covered)
    written = io.BytesIO()
    own = _MARGIN, _MARGIN, _MARGIN + right - left, _MARGIN + bottom - top
    wide.crop(own).save(written, "JPEG", quality=85)
    return written.getvalue()


def _without(image: Image.Image, covered: tuple[Box, ...]) -> Image.Image:
    colours = image.reduce(_BLOCK)
    mask = Image.new("L", colours.size, 255)
    for left, top, right, bottom in covered:
        ImageDraw.Draw(mask).rectangle((left, top, right - 1, bottom - 1), fill=0)
    kept = Image.new("RGBA", colours.size)
    kept.paste(colours, mask=mask)
    for _ in range(_MARGIN // _BLOCK - 1):
        for offset in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            shifted = Image.new("RGBA", kept.size)
            shifted.paste(kept, offset)
            kept = Image.alpha_composite(shifted, kept)
    rim = kept.convert("RGB").resize(image.size, Image.Resampling.BILINEAR)
    rim.paste(image, mask=mask.resize(image.size, Image.Resampling.NEAREST))
    return rim
