"""The cells of a spreadsheet as text, whatever they were read from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import Message, message
from kampfrunde.formats.spreadsheets.corrections import Doubt
from kampfrunde.formats.spreadsheets.csv_safety import without_apostrophe

FAILED_FORMULA = re.compile(r"#(?:[A-ZÜ/0]{2,9}[!?]|N/A|NV|#+)|(?:Err|Fehler):5[0-9]{2}")
_BLANK = re.compile(r"[-–—−]*")
_INVISIBLE = "\u200b\u2060\ufeff"
LONGEST_CELL = 10 * limits.TEXT_CHARACTERS

Line = tuple[int, list[str]]


@dataclass
class Grid:
    """The rows that are not empty, each with its number."""

    lines: list[Line]
    notes: list[Message] = field(default_factory=list)
    workbook: bool = False
    sheets: list[str] = field(default_factory=list)  # a workbook's, if it has several
    sheet: str | None = None  # the one of them that this is
    die: str | None = None  # if the file states it
    headings: list[Line] = field(default_factory=list)  # of a text, outside of its tables
    separator: str | None = None  # of CSV
    doubts: dict[int, Doubt] = field(default_factory=dict)  # rows that read two ways


def is_blank(cell: str) -> bool:
    """Books print a dash where there is no value."""
    return _BLANK.fullmatch(cell) is not None


def numbered(rows: Iterable[Sequence[str]]) -> list[Line]:
    lines: list[Line] = []
    for number, row in enumerate(rows, 1):
        if not any(row):
            continue
        with located("place.row", number=number):
            if any(row[limits.SHEET_COLUMNS :]):
                raise InputError("error.import_columns", limit=limits.SHEET_COLUMNS)
            if max(map(len, row)) > LONGEST_CELL:
                raise InputError("error.text_too_long", limit=limits.TEXT_CHARACTERS)
        cells = [cleaned(cell) for cell in row[: limits.SHEET_COLUMNS]]
        if not all(map(is_blank, cells)):
            lines.append((number, cells))
        if len(lines) > limits.SHEET_ROWS:
            raise InputError("error.import_rows", limit=limits.SHEET_ROWS)
    return lines


def check_line_count(text: str) -> None:
    """Before a slow parser runs. Empty lines and prose get twice as much room as the rows."""
    if text.count("\n") > 3 * limits.SHEET_ROWS:
        raise InputError("error.import_rows", limit=limits.SHEET_ROWS)


def skipped(number: int, cells: Sequence[str]) -> Message:
    return message("importing.skipped", row=number, text=quoted(" ".join(" ".join(cells).split())))


def cleaned(cell: str) -> str:
    return cell and without_apostrophe(cell.strip().strip(_INVISIBLE).strip())
