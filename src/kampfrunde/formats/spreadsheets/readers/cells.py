"""Cells as text, and how CSV and pasted cells are cut into them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.records import Message, message
from kampfrunde.formats.spreadsheets.csv_safety import without_apostrophe

SEPARATORS = "\t;,|"
FAILED_FORMULA = re.compile(r"#(?:[A-ZÜ/0]{2,9}[!?]|N/A|NV|#+)|(?:Err|Fehler):5[0-9]{2}")
_STATED = re.compile(r'"?sep=(.)"?[;,\t ]*\n', re.IGNORECASE)
_BLANK = re.compile(r"[-–—−]*")
_RANGE_AND_TEXT = re.compile(r"\s*([0-9]+(?:\s?(?:[-–—]|bis|to)\s?[0-9]+)?)[.:)]?\s+(.*)")
_LOOSE_SIGN = re.compile(r"(?<=[0-9]) (\+) (?=[0-9])")
_WORD = re.compile(r"(?:\([0-9]+\) )?\S+(?: [%m](?!\S))?")  # `(2) -20 %` is one
_INVISIBLE = "\u200b\u2060\ufeff"
_LONGEST_CELL = 10 * limits.TEXT_CHARACTERS

Line = tuple[int, list[str]]


@dataclass
class Grid:
    """The rows that hold anything, each with its number."""

    lines: list[Line]
    notes: list[Message] = field(default_factory=list)
    workbook: bool = False
    sheets: list[str] = field(default_factory=list)  # a workbook's, if it has several
    sheet: str | None = None  # the one of them that this is
    die: str | None = None  # if the file states it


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
            if max(map(len, row)) > _LONGEST_CELL:
                raise InputError("error.text_too_long", limit=limits.TEXT_CHARACTERS)
        cells = [_cleaned(cell) for cell in row[: limits.SHEET_COLUMNS]]
        if not all(map(is_blank, cells)):
            lines.append((number, cells))
        if len(lines) > limits.SHEET_ROWS:
            raise InputError("error.import_rows", limit=limits.SHEET_ROWS)
    return lines


def _cleaned(cell: str) -> str:
    return cell and without_apostrophe(cell.strip().strip(_INVISIBLE).strip())


def stated_separator(text: str) -> tuple[str | None, str]:
    """Excel obeys a first line such as `sep=;`, and does not show it."""
    match = _STATED.match(text)
    return (match[1], text[match.end() :]) if match and match[1] in SEPARATORS else (None, text)


def first_lines(text: str, separator: str) -> list[Line]:
    """Enough to look for a header, whatever is wrong further down."""
    start = io.StringIO(text.lstrip()[:100_000])
    rows = csv.reader(start, delimiter=separator, skipinitialspace=True)
    filled = ([_cleaned(cell) for cell in row[: limits.SHEET_COLUMNS]] for row in rows if any(row))
    return list(enumerate(filled, 1))


def text_grid(text: str, separator: str) -> Grid:
    try:
        return Grid(numbered(_rows(text, separator, '"')))
    except InputError:
        if separator == "\t":
            # Copied cells keep their own quotation marks as they are.
            return Grid(numbered(_rows(text, separator, None)))
        padded = re.compile(rf'" +(?=[{separator}\n]|$)')
        return Grid(numbered(_rows(padded.sub('"', text), separator, '"')))


def list_grid(text: str) -> Grid | None:
    """A lookup table as it is copied from a book, if it is one: only a space follows each range."""
    matches = ((_RANGE_AND_TEXT.fullmatch(line), line) for line in text.split("\n"))
    lines = numbered(match.groups() if match else [line] for match, line in matches)
    return Grid(lines) if any(len(cells) > 1 for _, cells in lines) else None


def spaced_grid(text: str) -> Grid:
    """A table as it is copied from a PDF. Only the name in front can have several words."""
    rows = [_WORD.findall(line) for line in _LOOSE_SIGN.sub(r"\1", text).split("\n")]
    width = next((len(words) for words in rows if len(words) > 1), 1)
    for words in rows:
        surplus = max(0, len(words) - width)
        words[: surplus + 1] = [" ".join(words[: surplus + 1])]
    return Grid(numbered(rows), [message("importing.spaced")])


def _rows(text: str, separator: str, marks: str | None) -> Iterable[list[str]]:
    rows = csv.reader(
        io.StringIO(text), delimiter=separator, quotechar=marks, skipinitialspace=True, strict=True
    )
    number = 1
    try:
        for row in rows:
            yield row
            number += 1
    except csv.Error:
        with located("place.row", number=number):
            raise InputError("error.import_quotes") from None
