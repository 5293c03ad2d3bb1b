"""Reading a text file, however it was saved."""

import codecs
import stat
from pathlib import Path

from kampfrunde.core.base.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise InputError("error.is_folder")
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError("error.no_file") from None
    except OSError as error:
        raise InputError("error.unreadable", cause=error.strerror) from None
    check_size(content, limit)
    return content


def check_size(content: bytes, limit: int) -> None:
    if len(content) > limit:
        raise InputError("error.file_too_large", limit=limit // 1_000_000)


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte order mark, with any line ends."""
    try:
        text = _decoded(content)
    except UnicodeDecodeError:
        raise InputError("error.not_text_file") from None
    if "\0" in text:
        raise InputError("error.not_text_file")
    # DOS editors end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decoded(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding)
    if content[1:2] == b"\0" or content[:1] == b"\0":
        return content.decode("utf-16-le" if content[0] else "utf-16-be")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        return _line_by_line(content.removeprefix(codecs.BOM_UTF8))


def _line_by_line(content: bytes) -> str:
    """A file that two editors have worked on can mix both encodings."""
    lines = []
    for line in content.splitlines(keepends=True):
        try:
            lines.append(line.decode("utf-8"))
        except UnicodeDecodeError:
            lines.append(line.decode("cp1252"))
    return "".join(lines)
