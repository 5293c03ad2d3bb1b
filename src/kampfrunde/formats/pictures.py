"""A user's picture, checked and written afresh: upright, small enough, and without metadata."""

import base64
import hashlib
import io
import re
import struct
from dataclasses import dataclass
from typing import Any

from PIL import Image, ImageFile, ImageOps
from PIL.JpegImagePlugin import JpegImageFile, get_sampling
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError

LONGEST_SIDE = 4096  # in pixels; what every phone can still draw
PORTRAIT_SIDE = 256
_CROPPED_FROM = 1536  # the longest side; a sixth of it still fills a portrait
_LONGEST_READ = 65_535  # as in a JPEG; shrinking a longer strip can take gigabytes
_MILLION_PIXELS = limits.PICTURE_PIXELS // 1_000_000
_PNG_METADATA = (b"tEXt", b"zTXt", b"iTXt", b"iCCP")
_BAND = 256  # rows of pixels

# Not `Image.open`, which knows many more formats, and has a limit of its own.
_READERS: dict[bytes, type[ImageFile.ImageFile]] = {
    rb"\x89PNG": PngImageFile,
    rb"\xff\xd8\xff": JpegImageFile,
    rb"(?s)RIFF....WEBP": WebPImageFile,
}


@dataclass(frozen=True)
class CleanPicture:
    data: bytes
    id: str
    aspect: float  # the width over the height

    @property
    def media_type(self) -> str:
        return "image/jpeg" if _reader(self.data) is JpegImageFile else "image/webp"


def _reader(content: bytes) -> type[ImageFile.ImageFile] | None:
    return next((each for start, each in _READERS.items() if re.match(start, content)), None)


def is_picture(content: bytes) -> bool:
    return _reader(content) is not None


def from_base64(text: Any) -> bytes:
    """A picture's bytes, as a TOML file holds them."""
    try:
        return base64.b64decode(text)
    except (TypeError, ValueError):
        raise InputError("error.picture_damaged") from None


def read_picture(content: bytes, keep_clean: bool = False) -> CleanPicture:
    """`keep_clean` spares a picture that we exported the loss of being written again."""
    return _written(_read(content, LONGEST_SIDE), content if keep_clean else None)


def read_for_cropping(content: bytes) -> CleanPicture:
    return _written(_read(content, _CROPPED_FROM), None)


def read_portrait(content: bytes) -> CleanPicture:
    """The square in its middle. One that we wrote stays as it is, and so keeps its id."""
    size = PORTRAIT_SIDE, PORTRAIT_SIDE
    image = _read(content, _CROPPED_FROM)
    if image.size == size:
        return _written(image, content)
    return _written(ImageOps.fit(image, size, Image.Resampling.LANCZOS), None)


def _read(content: bytes, longest: int) -> Image.Image:
    reader = _reader(content)
    if reader is None:
        raise InputError("error.not_picture")
    try:
        small = _decoded(reader, content, longest)
    except InputError:
        raise
    except Image.DecompressionBombError:  # The WebP reader looks at the size before we can.
        raise InputError("error.picture_too_large", limit=_MILLION_PIXELS) from None
    except (OSError, SyntaxError, ValueError, EOFError, struct.error):
        raise InputError("error.picture_damaged") from None
    small.info.clear()
    return small


def _written(small: Image.Image, original: bytes | None) -> CleanPicture:
    data = original if original and _is_clean(original, small) else _encoded(small)
    return CleanPicture(data, hashlib.sha256(data).hexdigest(), small.width / small.height)


def within(data: bytes, most_bytes: int) -> bytes:
    """A stored picture, shrunk if it takes more bytes than that."""
    while len(data) > most_bytes:
        with Image.open(io.BytesIO(data)) as image:
            if max(image.size) == 1:
                break
            scale = 0.95 * (most_bytes / len(data)) ** 0.5
            size = max(1, int(image.width * scale)), max(1, int(image.height * scale))
            data = _encoded(image.resize(size))
    return data


def _encoded(image: Image.Image) -> bytes:
    """Never a lossy WebP: there each pixel depends on all others, also on those under fog."""
    written = io.BytesIO()
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        image.save(written, "WEBP", lossless=True, quality=0, method=1)
    else:
        image.convert("RGB").save(written, "JPEG", quality=85, subsampling=0)
    return written.getvalue()


def _is_clean(content: bytes, decoded: Image.Image) -> bool:
    """Whether it is written as ours are, is of a fit size, and holds nothing but pixels."""
    if _reader(content) is JpegImageFile:
        with JpegImageFile(io.BytesIO(content)) as photo:
            is_bare = [(name, len(data)) for name, data in photo.applist] == [("APP0", 14)]
            is_ours = is_bare and get_sampling(photo) == 0 and photo.size == decoded.size
        return is_ours and content.find(b"\xff\xd9") == len(content) - 2
    length = int.from_bytes(content[16:20], "little")
    if content[8:16] != b"WEBPVP8L" or len(content) != 20 + length + length % 2:
        return False
    with WebPImageFile(io.BytesIO(content)) as image:
        return image.size == decoded.size


def _decoded(reader: type[ImageFile.ImageFile], content: bytes, longest: int) -> Image.Image:
    try:
        with reader(io.BytesIO(content)) as image:
            _check_size(*image.size)
            return _upright(_shrunk(image, longest))
    except InputError:
        raise
    except ValueError:
        # Pillow refuses a PNG with much metadata. A little is read, since it may say what is up.
        bare = _without_png_metadata(content) if reader is PngImageFile else content
        if bare == content:
            raise
    return _decoded(reader, bare, longest)


def _without_png_metadata(content: bytes) -> bytes:
    kept, start = bytearray(content[:8]), 8
    while start < len(content):
        end = start + 12 + int.from_bytes(content[start : start + 4])
        if content[start + 4 : start + 8] not in _PNG_METADATA:
            kept += content[start:end]
        start = end
    return bytes(kept)


def _check_size(width: int, height: int) -> None:
    if width * height > limits.PICTURE_PIXELS:
        raise InputError("error.too_many_pixels", width=width, height=height, limit=_MILLION_PIXELS)
    if max(width, height) > _LONGEST_READ:
        raise InputError("error.picture_too_long", width=width, height=height, limit=_LONGEST_READ)


def _shrunk(image: Image.Image, longest: int) -> Image.Image:
    scale = min(1, longest / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft(None, size)  # A JPEG can be decoded at a fraction of its size.
    image.load()
    small = Image.new("RGBA" if image.has_transparency_data else "RGB", size)
    small.info = image.info
    rows_each = image.height / small.height
    # Band by band, since converting and resizing each take a copy of all they are given.
    for top in range(0, small.height, _BAND):
        rows = min(_BAND, small.height - top)
        begins, ends = top * rows_each, min(image.height, (top + rows) * rows_each)
        margin = 2 * rows_each + 1  # what the filter reaches for
        first, last = int(max(0, begins - margin)), int(min(image.height, ends + margin))
        band = _in_mode(image.crop((0, first, image.width, last)), small.mode)
        box = 0, begins - first, image.width, ends - first
        small.paste(band.resize((small.width, rows), Image.Resampling.BICUBIC, box), (0, top))
    return small


def _in_mode(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would cut off at 255
        image = image.point(lambda value: value / 256).convert("L")
    return image.convert(mode)


def _upright(image: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(image)
    except (OSError, SyntaxError, ValueError, TypeError, struct.error):
        return image  # Garbled metadata does not spoil the picture.
