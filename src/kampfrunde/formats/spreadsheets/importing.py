"""Imports entries from CSV, pasted cells, xlsx, ods and Foundry."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Message
from kampfrunde.core.content.kinds import names_of
from kampfrunde.core.schema.validation import Entry, as_written
from kampfrunde.core.system.contract import System
from kampfrunde.formats.spreadsheets.cells import Grid, Line
from kampfrunde.formats.spreadsheets.columns import importable, layout_of, model_of, with_own_names
from kampfrunde.formats.spreadsheets.corrections import Corrections
from kampfrunde.formats.spreadsheets.exporting import export_csv
from kampfrunde.formats.spreadsheets.import_roll_table import TableReader
from kampfrunde.formats.spreadsheets.import_rows import PreviewRow, RowReader
from kampfrunde.formats.spreadsheets.readers.detect_format import read_grid
from kampfrunde.formats.spreadsheets.vocabulary import TABLE
from kampfrunde.formats.spreadsheets.worksheet import Problem, Worksheet

__all__ = ["Imported", "Problem", "export_csv", "importable", "read_import", "read_roll_table"]


@dataclass(frozen=True)
class Imported:
    """Any problem prevents the import, and leaves `entries` empty.

    Otherwise they are as in an encounter file: one for each row of `preview`, or one whole table.
    """

    entries: list[dict[str, Any]]
    columns: list[tuple[str, str | None]]  # each header or number, and what it was taken for
    headed: set[int]  # the columns that have a header
    preview: list[PreviewRow]
    written: dict[int, list[str]]  # by row, the cells that a correction starts from
    problems: list[Problem]
    notes: list[Message]  # whatever was skipped, ignored or assumed
    fix: Message | None  # what `mend` would do, if that solves all problems
    better_kinds: list[str]  # those that the headers suit better
    sheets: list[str]  # a workbook's, if it has several
    sheet: str | None  # the one of them that was read
    die: str | None  # what a roll table was written for


def read_import(
    content: bytes,
    system: System | None,
    kind: str,
    *,
    mend: bool = False,
    sheet: str | None = None,
    assigned: Mapping[int, str] | None = None,
    corrections: Corrections | None = None,
    own: Mapping[str, Any] | None = None,
) -> Imported:
    """Raises InputError if the content cannot be read as cells at all.

    `assigned` has meanings for columns, counted from 0, and `own` the group's definitions.
    """
    layout = with_own_names(layout_of(system, kind), own or {})
    grid = read_grid(content, layout, sheet)
    worksheet = Worksheet(grid, layout, assigned or {}, corrections or {})
    readable = not worksheet.problems
    rows = worksheet.data_rows()
    entries: list[dict[str, Any]] = []
    preview: list[PreviewRow] = list(rows)
    fix = die = None
    if readable and not rows:
        if not corrections:
            raise InputError("error.import_no_rows")
        worksheet.add_problem(None, None, InputError("error.import_all_left_out"))
    elif readable and layout.is_roll_table:
        table = TableReader(worksheet, system, kind)
        entries, preview = table.read(rows, mend)
        fix, die = table.fix, table.die
    elif readable:
        entries, preview = _read_entries(worksheet, rows, model_of(system, kind))
    return Imported(
        entries=[] if worksheet.problems else entries,
        columns=[(worksheet.title(at), each.meaning) for at, each in enumerate(worksheet.columns)],
        headed={at for at, each in enumerate(worksheet.columns) if each.header},
        preview=preview,
        written=worksheet.written,
        problems=sorted(worksheet.problems, key=lambda each: (each.row or 0, each.column or 0)),
        notes=worksheet.all_notes(),
        fix=fix,
        better_kinds=_better_kinds(grid, system, kind) if system and not assigned else [],
        sheets=grid.sheets,
        sheet=grid.sheet,
        die=die,
    )


def read_roll_table(content: bytes, *, mend: bool = False, sheet: str | None = None) -> Imported:
    """Ranges and texts for any die."""
    return read_import(content, None, TABLE, mend=mend, sheet=sheet)


def _better_kinds(grid: Grid, system: System, kind: str) -> list[str]:
    """The kinds that suit the headers best, unless `kind` suits them as well."""
    fits = {each: layout_of(system, each).fit(grid.lines) for each in importable(system)}
    best = max((fit.known for fit in fits.values() if fit.complete), default=0)
    if best < 2 or fits[kind].known + fits[kind].complete > best:
        return []
    return [each for each, fit in fits.items() if fit.complete and fit.known == best]


def _read_entries(
    sheet: Worksheet, rows: list[Line], model: type[Entry]
) -> tuple[list[dict[str, Any]], list[PreviewRow]]:
    reader = RowReader(sheet)
    entries = []
    preview: list[PreviewRow] = []
    rows_by_name: dict[str, int] = {}
    for number, cells in rows:
        data, failed = reader.values(number, cells)
        for key in (each for each in sheet.layout.required if each not in (*data, *failed)):
            sheet.add_problem(number, sheet.index_of(key), InputError("error.import_empty_cell"))
            failed.add(key)
        if record := reader.record(model, number, cells, data, failed):
            names = names_of(record)
            if earlier := [rows_by_name[each] for each in names if each in rows_by_name]:
                error = InputError("error.import_same_name", name=record.name, row=min(earlier))
                sheet.add_problem(number, sheet.index_of("name"), error)
            rows_by_name |= dict.fromkeys(names, number)
            entries.append(as_written(record))
        preview.append((number, reader.understood(record, cells)))
    return entries, preview
