"""From a file's content to the cells of one table. The content tells the format."""

from dataclasses import replace

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory, quoted, shortened
from kampfrunde.core.base.records import message
from kampfrunde.formats.spreadsheets.headers import Layout
from kampfrunde.formats.spreadsheets.readers import cells
from kampfrunde.formats.spreadsheets.readers.cells import Grid
from kampfrunde.formats.spreadsheets.readers.foundry import foundry_grid, is_json
from kampfrunde.formats.spreadsheets.readers.workbooks import Workbook, is_workbook
from kampfrunde.formats.text import check_size, decode


def read_grid(content: bytes, layout: Layout, sheet: str | None) -> Grid:
    """Where there is a choice of sheets or separators, the `layout` decides."""
    check_size(content, limits.FILE_BYTES)
    if is_workbook(content):
        grid = _best_sheet(Workbook(content), layout, sheet)
    else:
        grid = _text_grid(decode(content), layout)
    if not grid.lines:
        raise InputError("error.import_empty")
    return grid


def _best_sheet(book: Workbook, layout: Layout, wanted: str | None) -> Grid:
    """Unless one is wanted, the first that has all required columns."""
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


def _text_grid(text: str, layout: Layout) -> Grid:
    if is_json(text):
        grid = foundry_grid(text)
        if not layout.is_lookup:
            raise InputError("error.import_foundry_kind")
        return grid
    separator, text = cells.stated_separator(text)
    if not text.strip(cells.SEPARATORS + " \n"):
        return Grid([])
    # The header tells the separator: the rows may be full of decimal commas.
    starts = {each: cells.first_lines(text, each) for each in separator or cells.SEPARATORS}
    fits = {each: layout.fit(lines) for each, lines in starts.items()}
    best = max(fits, key=lambda each: (fits[each], _cut_lines(starts[each])))
    if not fits[best].known:
        if layout.is_lookup and (listed := cells.list_grid(text)):
            return listed
        if layout.fit(cells.spaced_grid(_first_line(text)).lines).complete:
            return cells.spaced_grid(text)
    return cells.text_grid(text, best)


def _first_line(text: str) -> str:
    return text.lstrip().partition("\n")[0][: limits.TEXT_CHARACTERS]


def _cut_lines(lines: list[cells.Line]) -> int:
    return sum(len(cells) > 1 for _, cells in lines)
