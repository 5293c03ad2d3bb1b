"""Serving the players the uncovered parts of a picture. The pixels are worked on in one thread."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import Any

from kampfrunde.campaign.storage.pictures import Pictures
from kampfrunde.core.base.errors import NotFound
from kampfrunde.core.battlemap.model import Map
from kampfrunde.formats.maps import tiles

_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="map-tiles")
# Only the one that is shown, by its true id: it takes up to 64 MB.
_shown: dict[str, Future["_Decoded"]] = {}


class _Decoded:
    """All phones ask for the same tiles, and after the next stroke most are still the same."""

    def __init__(self, data: bytes) -> None:
        image = tiles.decoded(data)
        self.size = size = image.size
        self.tiles = lru_cache(4)(lambda seen: {it.name(): it for it in tiles.tiles_of(seen, size)})
        self.drawn = lru_cache(256)(lambda tile: tiles.drawn(image, tile))


async def _decoded(pictures: Pictures, picture_id: str) -> _Decoded:
    if picture_id not in _shown:
        if (found := pictures.get(picture_id)) is None:
            raise NotFound("error.no_such_page")
        _shown.clear()
        _shown[picture_id] = _worker.submit(_Decoded, found[1])
    return await asyncio.shield(asyncio.wrap_future(_shown[picture_id]))


async def listed(pictures: Pictures, picture_id: str, seen: Map) -> list[dict[str, Any]]:
    """Each tile's name and its place in metres. `seen` is the map as the players have it."""
    picture = seen.picture
    assert picture
    try:
        decoded = await _decoded(pictures, picture_id)
    except (NotFound, OSError):  # The map is still of use without its picture.
        return []
    found = await asyncio.wrap_future(_worker.submit(decoded.tiles, seen))
    across, down = picture.width / decoded.size[0], picture.height / decoded.size[1]
    return [
        {
            "name": name,
            "x": picture.x + left * across,
            "y": picture.y + top * down,
            "width": (right - left) * across,
            "height": (bottom - top) * down,
        }
        for name, ((left, top, right, bottom), _) in found.items()
    ]


async def tile(pictures: Pictures, picture_id: str, seen: Map, name: str) -> bytes:
    """Only one of the fog as it lies now."""
    decoded = await _decoded(pictures, picture_id)

    def draw() -> bytes:
        if (found := decoded.tiles(seen).get(name)) is None:
            raise NotFound("error.no_such_page")
        return decoded.drawn(found)

    return await asyncio.wrap_future(_worker.submit(draw))
