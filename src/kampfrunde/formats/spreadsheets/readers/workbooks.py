"""The sheets of an xlsx or ods file."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.limits import SHEET_CELLS
from kampfrunde.formats.spreadsheets.cells import Grid, numbered
from kampfrunde.formats.spreadsheets.readers.workbook_precheck import Precheck

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06", _OLD_OR_LOCKED))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (*_DAMAGE, LookupError, ValueError, RuntimeError, OverflowError):
        raise InputError("error.import_workbook") from None
    except BaseException as failure:
        # A panic in calamine has no class that could be imported.
        if type(failure).__name__ != "PanicException":
            raise
        raise InputError("error.import_workbook") from None


class Workbook:
    def __init__(self, content: bytes) -> None:
        if content.startswith(_OLD_OR_LOCKED):
            raise InputError("error.import_old_workbook")
        with _refusing_damage():
            self._precheck = Precheck(zipfile.ZipFile(io.BytesIO(content)))
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        listed = self._book.sheets_metadata
        self.sheets = [each.name for each in listed if each.typ == SheetTypeEnum.WorkSheet]
        if not self.sheets:
            raise InputError("error.import_empty")

    def grid(self, name: str) -> Grid:
        with _refusing_damage():
            found = self._precheck.findings(name)
            sheet = self._book.get_sheet_by_name(name)
            rows = [
                [_text(cell, (row, at) in found.percentages) for at, cell in enumerate(cells)]
                for row, cells in enumerate(sheet.to_python(skip_empty_area=False))
            ]
            merged = sheet.merged_cell_ranges or found.merged
        for (row, column), shown in found.failed.items():
            rows += [[] for _ in range(row + 1 - len(rows))]
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = shown
        if sum(max(0, min(end[0], len(rows)) - start[0]) for start, end in merged) > SHEET_CELLS:
            raise InputError("error.import_cells", limit=SHEET_CELLS)
        # A cell that is merged downwards holds for each of its rows.
        for (top, column), (bottom, _) in merged:
            for below in rows[top + 1 : bottom + 1]:
                if column < min(len(below), len(rows[top])):
                    below[column] = rows[top][column]
        return Grid(numbered(rows), workbook=True)


def _text(cell: Any, percentage: bool) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if percentage and isinstance(cell, int | float):
        return f"{cell * 100:.12g}%"
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)
