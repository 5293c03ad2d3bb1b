"""A map's picture for a review: one small image, made only of the tiles that players may have."""

import io
from typing import NamedTuple

from PIL import Image

from kampfrunde.core.battlemap.model import Map
from kampfrunde.formats.maps import tiles

MEDIA_TYPE = "image/webp"
_LONGEST_SIDE = 1600  # pixels
_QUALITY = 70


class Backdrop(NamedTuple):
    """`picture_id` is the true one, which stays on the server. `seen` is the viewer's map."""

    picture_id: str
    seen: Map

    def drawn(self, data: bytes) -> bytes:
        image = tiles.decoded(data)
        if self.seen.fog:
            whole, image = image, Image.new("RGB", image.size)
            for tile in tiles.tiles_of(self.seen, whole.size):
                image.paste(tiles.decoded(tiles.drawn(whole, tile)), tile.box[:2])
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        written = io.BytesIO()
        image.save(written, "WEBP", quality=_QUALITY, method=2)
        return written.getvalue()
