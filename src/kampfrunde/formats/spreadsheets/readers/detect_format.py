"""Tells a file's format from its content, and calls the reader for it."""

import re
from dataclasses import replace

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory, quoted, shortened
from kampfrunde.core.base.records import message
from kampfrunde.formats.spreadsheets.cells import Grid
from kampfrunde.formats.spreadsheets.headers import Layout
from kampfrunde.formats.spreadsheets.readers.csv_and_pasted import text_grid
from kampfrunde.formats.spreadsheets.readers.dokuwiki import dokuwiki_grid
from kampfrunde.formats.spreadsheets.readers.foundry import foundry_grid, is_json
from kampfrunde.formats.spreadsheets.readers.markdown import markdown_grid
from kampfrunde.formats.spreadsheets.readers.workbooks import Workbook, is_workbook
from kampfrunde.formats.text import check_size, decode

_FENCE = re.compile(r"^```[a-z]*$", re.MULTILINE)  # around what is copied from a chat


def read_grid(content: bytes, layout: Layout, sheet: str | None) -> Grid:
    """Where there is a choice of sheets or separators, the `layout` decides."""
    check_size(content, limits.FILE_BYTES)
    if is_workbook(content):
        grid = _best_sheet(Workbook(content), layout, sheet)
    elif is_json(text := _FENCE.sub("", decode(content))):
        grid = foundry_grid(text)
        if not layout.is_roll_table:
            raise InputError("error.import_foundry_kind")
    else:
        marked_up = markdown_grid(text) or dokuwiki_grid(text, keep_footnotes=layout.is_roll_table)
        grid = marked_up or text_grid(text, layout)
    if not grid.lines:
        raise InputError("error.import_empty")
    return grid


def _best_sheet(book: Workbook, layout: Layout, wanted: str | None) -> Grid:
    """The `wanted` sheet, or else the first that has all required columns."""
    names = book.sheets
    if wanted:
        known: Directory[str] = Directory("what.sheet")
        for name in names:
            known.add([name], name)
        names = [wanted if wanted in names else known.find(wanted)]
    tried = []
    for name in names:
        with located("place.sheet", name=quoted(name)):
            grid = book.grid(name)
        tried.append((fit := layout.fit(grid.lines), name, grid))
        if fit.complete and fit.named:
            break
    _, name, grid = max(tried, key=lambda each: (each[0], bool(each[2].lines)))
    if len(book.sheets) == 1:
        return grid
    others = [quoted(each) for each in book.sheets if each != name]
    note = message("importing.sheet", name=quoted(name), others=shortened(others))
    return replace(grid, notes=[note], sheets=book.sheets, sheet=name)
