"""Cutting pasted text or CSV into cells."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import replace

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.formats.spreadsheets.cells import Grid, Line, cleaned, numbered
from kampfrunde.formats.spreadsheets.headers import Layout
from kampfrunde.formats.spreadsheets.readers.pdf_roll_table import list_grid
from kampfrunde.formats.spreadsheets.readers.pdf_rows import spaced_grid

_SEPARATORS = "\t;,|"
_STATED = re.compile(r'"?sep=(.)"?[;,\t ]*\n', re.IGNORECASE)


def text_grid(text: str, layout: Layout) -> Grid:
    separators = _SEPARATORS
    # Excel obeys a first line such as `sep=;`, and does not show it.
    if (stated := _STATED.match(text)) and stated[1] in _SEPARATORS:
        separators, text = stated[1], text[stated.end() :]
    if not text.strip(_SEPARATORS + " \n"):
        return Grid([])
    # The header tells the separator: the rows may be full of decimal commas.
    starts = {each: _first_lines(text, each) for each in separators}
    fits = {each: layout.fit(lines) for each, lines in starts.items()}
    lines_cut = {each: sum(len(cells) > 1 for _, cells in lines) for each, lines in starts.items()}
    best = max(fits, key=lambda each: (fits[each], lines_cut[each]))
    if not fits[best].known:
        if layout.is_roll_table and (listed := list_grid(text)):
            return listed
        if spaced := spaced_grid(text, layout):
            return spaced
    return replace(_csv_grid(text, best), separator=best)


def _first_lines(text: str, separator: str) -> list[Line]:
    """Enough to look for a header, whatever is wrong further down."""
    start = io.StringIO(text.lstrip()[:100_000])
    rows = csv.reader(start, delimiter=separator, skipinitialspace=True)
    filled = ([cleaned(cell) for cell in row[: limits.SHEET_COLUMNS]] for row in rows if any(row))
    return list(enumerate(filled, 1))


def _csv_grid(text: str, separator: str) -> Grid:
    try:
        return Grid(numbered(_rows(text, separator, '"')))
    except InputError:
        if separator == "\t":
            # Copied cells keep their own quotation marks as they are.
            return Grid(numbered(_rows(text, separator, None)))
        padded = re.compile(rf'" +(?=[{separator}\n]|$)')
        return Grid(numbered(_rows(padded.sub('"', text), separator, '"')))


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
