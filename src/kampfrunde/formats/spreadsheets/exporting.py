"""Entries as CSV that German Excel opens properly, and that imports to the same data."""

from collections.abc import Sequence
from typing import Any

from kampfrunde.core.base.records import Language
from kampfrunde.core.schema.roll_tables import OPEN_END, span
from kampfrunde.core.schema.validation import Entry, as_written
from kampfrunde.core.system.contract import System
from kampfrunde.formats.spreadsheets.cell_syntax import CellSyntax
from kampfrunde.formats.spreadsheets.columns import ROWS, WHOLE, layout_of
from kampfrunde.formats.spreadsheets.csv_safety import csv_bytes, kept_as_text
from kampfrunde.formats.spreadsheets.headers import (
    FROM,
    RANGE,
    TABLE_DICE,
    TABLE_NAME,
    TEXT,
    TO,
    Layout,
)

_LAST = ("source", "own", "published")


def export_csv(system: System, kind: str, records: Sequence[Entry], language: Language) -> bytes:
    """Only keys that some record has get a column. Without records all do, as a form to fill."""
    layout = layout_of(system, kind)
    syntax = CellSyntax(layout.vocabulary, language)
    rows = [row for record in records for row in _rows(as_written(record), layout)]
    other = "en" if language == "de" else "de"
    columns: list[list[str]] = []
    for key in _keys(layout, rows):
        header, shape = layout.vocabulary.keys.say(key, language), layout.shapes[key]
        values = [row.get(key) for row in rows]
        by_header = {header: values}
        if shape.form == "label" and any(isinstance(each, dict) for each in values):
            by_header = {
                header: [each[language] if isinstance(each, dict) else each for each in values],
                f"{header} ({other})": [
                    each[other] if isinstance(each, dict) else None for each in values
                ],
            }
        for title, listed in by_header.items():
            cells = ("" if each is None else syntax.write(each, key, shape) for each in listed)
            if key in ("name", TABLE_NAME):
                cells = (_quoted_if_sum(each, layout) for each in cells)
            columns.append([title, *map(kept_as_text, cells)])
    return csv_bytes(zip(*columns, strict=True), language)


def _quoted_if_sum(name: str, layout: Layout) -> str:
    """The import skips a last row that is called "Summe"."""
    return f'"{name}"' if layout.vocabulary.words.find(name, ["sum"]) else name


def _rows(data: dict[str, Any], layout: Layout) -> list[dict[str, Any]]:
    if not layout.is_roll_table:
        return [data]
    rows = data.pop(ROWS)
    whole = {WHOLE + key: value for key, value in data.items()}
    return [whole | _ends(*row.pop(RANGE)) | row for row in rows]


def _ends(first: int, last: int) -> dict[str, Any]:
    return {FROM: span(first, last)} if last == OPEN_END else {FROM: first, TO: last}


def _keys(layout: Layout, rows: list[dict[str, Any]]) -> list[str]:
    """The order of the columns: the name or range, required keys, the rest, the source."""
    first = [FROM, TO, layout.title] if layout.is_roll_table else list(layout.required)
    if layout.is_named_table:
        first = [TABLE_NAME, TABLE_DICE, *first]
    elif len(first) == 1:
        first.append(TEXT)  # A single column would not show the separator.
    used = [key for key in layout.shapes if not rows or any(key in row for row in rows)]
    rest = [key for key in used if key not in first and not (layout.is_roll_table and key == RANGE)]
    return [*first, *sorted(rest, key=lambda key: key in _LAST)]
