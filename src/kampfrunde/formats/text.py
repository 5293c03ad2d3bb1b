"""Reading a text file, however it was saved."""

import stat
from pathlib import Path

import chardet

from kampfrunde.core.base.errors import InputError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


class NoSuchFile(InputError):
    """The path leads nowhere."""


class IsFolder(InputError):
    """The path leads to a folder."""


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise IsFolder("error.is_folder")
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        raise NoSuchFile("error.no_file") from None
    except OSError as error:
        raise InputError("error.unreadable", cause=error.strerror) from None
    check_size(content, limit)
    return content


def check_size(content: bytes, limit: int) -> None:
    if len(content) > limit:
        raise InputError("error.file_too_large", limit=limit // 1_000_000)


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte order mark, with any line ends."""
    # DOS editors end a file with Ctrl-Z, which would make a short one look binary.
    found = chardet.detect(
        content.removesuffix(b"\x1a"), max_bytes=len(content) + 1, include_encodings=_ENCODINGS
    )
    try:
        text = content.decode(found["encoding"]) if found["encoding"] else None
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise InputError("error.not_text_file")
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")
