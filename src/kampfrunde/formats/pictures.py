"""A user's picture, checked and written afresh: upright, small enough, and without metadata."""

import hashlib
import io
import re
import struct
from dataclasses import dataclass

from PIL import Image, ImageFile, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from kampfrunde.core import limits
from kampfrunde.core.errors import InputError

MEDIA_TYPE = "image/webp"
LONGEST_SIDE = 4096  # in pixels; what every phone can still draw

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


def _reader(content: bytes) -> type[ImageFile.ImageFile] | None:
    return next((each for start, each in _READERS.items() if re.match(start, content)), None)


def is_picture(content: bytes) -> bool:
    return _reader(content) is not None


def read_picture(content: bytes) -> CleanPicture:
    reader = _reader(content)
    if reader is None:
        raise InputError("error.not_picture")
    try:
        with reader(io.BytesIO(content)) as image:
            if image.width * image.height > limits.PICTURE_PIXELS:
                limit = limits.PICTURE_PIXELS // 1_000_000
                raise InputError(
                    "error.too_many_pixels", width=image.width, height=image.height, limit=limit
                )
            small = _upright(_shrunk(image))
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError, struct.error):
        raise InputError("error.picture_damaged") from None
    small.info.clear()
    written = io.BytesIO()
    small.save(written, "WEBP", quality=85, method=2)
    data = written.getvalue()
    return CleanPicture(data, hashlib.sha256(data).hexdigest(), small.width / small.height)


def _shrunk(image: Image.Image) -> Image.Image:
    scale = min(1, LONGEST_SIDE / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft(None, size)  # A JPEG can be decoded at a fraction of its size.
    image.load()
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would cut off at 255
        image = image.point(lambda value: value / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def _upright(image: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(image)
    except (OSError, SyntaxError, ValueError, TypeError, struct.error):
        return image  # Garbled metadata does not spoil the picture.
