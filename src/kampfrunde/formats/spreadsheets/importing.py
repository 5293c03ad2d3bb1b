"""Imports entries from CSV, pasted cells, xlsx, ods and Foundry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kampfrunde.core.base.errors import InputError, KampfrundeError
from kampfrunde.core.base.records import Message
from kampfrunde.core.content.kinds import names_of
from kampfrunde.core.schema.validation import Entry, as_written
from kampfrunde.core.system.contract import System
from kampfrunde.formats.spreadsheets.cells import Grid, Line
from kampfrunde.formats.spreadsheets.columns import (
    for_armour,
    importable,
    layout_of,
    model_of,
    with_own_names,
)
from kampfrunde.formats.spreadsheets.corrections import Corrections
from kampfrunde.formats.spreadsheets.doubtful_columns import to_leave_unused
from kampfrunde.formats.spreadsheets.exporting import export_csv
from kampfrunde.formats.spreadsheets.import_named_tables import NamedTablesReader, TableChoices
from kampfrunde.formats.spreadsheets.import_roll_table import TableReader
from kampfrunde.formats.spreadsheets.import_rows import PreviewRow, RowReader
from kampfrunde.formats.spreadsheets.readers.detect_format import read_grid
from kampfrunde.formats.spreadsheets.vocabulary import TABLE
from kampfrunde.formats.spreadsheets.worksheet import Problem, Worksheet

__all__ = [
    "Imported",
    "Problem",
    "TableChoices",
    "export_csv",
    "importable",
    "read_import",
    "read_roll_table",
]


@dataclass(frozen=True)
class Imported:
    """Any problem prevents the import, and leaves `entries` empty.

    Otherwise they are as in an encounter file: one for each row of `preview`, or whole tables.
    """

    entries: list[dict[str, Any]]
    columns: list[tuple[str, str | None]]  # each header or number, and what it was taken for
    headed: set[int]  # the columns that have a header
    preview: list[PreviewRow]
    written: dict[int, list[str]]  # by row, the cells that a correction starts from
    problems: list[Problem]
    notes: list[Message]  # whatever was skipped, ignored or assumed
    fix: Message | None  # what `mend` would do, if that solves all problems
    sheets: list[str]  # a workbook's, if it has several
    sheet: str | None  # the one of them that was read
    die: str | None  # what a roll table was written for
    tables: list[tuple[Any, str | None]]  # the name and dice of each of a group's own tables
    better_kinds: Sequence[str] = ()  # those that the headers suit better
    refusal: KampfrundeError | None = None  # of the entries, by the catalogue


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
    table: TableChoices | None = None,
    only_armour: bool = False,
    strict: bool = False,
    check: Callable[[Imported], None] | None = None,
) -> Imported:
    """Raises InputError if the content cannot be read as cells at all.

    `assigned` has meanings for columns, counted from 0, and `own` the group's definitions.
    `check` raises what the catalogue would refuse. Unless it is `strict`, a doubtful column is
    left unused.
    """
    own, assigned, corrections = own or {}, assigned or {}, corrections or {}
    layout = with_own_names(layout_of(system, kind), own)
    layout = for_armour(layout) if only_armour else layout
    grid = read_grid(content, layout, sheet)
    better_kinds = _better_kinds(grid, system, kind) if system and not assigned else []
    by_hand = {meaning.partition(".")[0] for meaning in assigned.values()}
    unused: dict[str, Message] = {}
    before: Imported | None = None
    while True:
        worksheet = Worksheet(grid, layout.without(unused), assigned, corrections)
        reader: TableReader | None = None
        if system and layout.is_named_table:
            taken = {name for each in own.get(kind, ()) for name in names_of(each)}
            reader = NamedTablesReader(worksheet, system, table or TableChoices(), taken)
        elif layout.is_roll_table:
            reader = TableReader(worksheet, system, kind)
        imported = _read(worksheet, reader, model_of(system, kind), mend, bool(corrections))
        refusal = None
        try:
            if check and imported.entries:
                check(imported)
        except KampfrundeError as error:
            refusal = error
        if refusal and before and before.refusal and before.refusal.message == refusal.message:
            return before  # The columns were not the cause.
        notes = [*unused.values(), *imported.notes]
        before = replace(imported, notes=notes, refusal=refusal, better_kinds=better_kinds)
        if strict or not (more := to_leave_unused(worksheet, by_hand, refusal)):
            return before
        unused |= more


def _read(
    sheet: Worksheet, table: TableReader | None, model: type[Entry], mend: bool, corrected: bool
) -> Imported:
    readable = not sheet.problems
    rows = sheet.data_rows()
    entries: list[dict[str, Any]] = []
    preview: list[PreviewRow] = list(rows)
    if readable and not rows:
        if not corrected:
            raise InputError("error.import_no_rows")
        sheet.add_problem(None, None, InputError("error.import_all_left_out"))
    elif readable:
        entries, preview = table.read(rows, mend) if table else _read_entries(sheet, rows, model)
    return Imported(
        entries=[] if sheet.problems else entries,
        columns=[(sheet.title(at), each.meaning) for at, each in enumerate(sheet.columns)],
        headed={at for at, each in enumerate(sheet.columns) if each.header},
        preview=preview,
        written=sheet.written,
        problems=sorted(sheet.problems, key=lambda each: (each.row or 0, each.column or 0)),
        notes=sheet.all_notes(),
        fix=table.fix if table else None,
        sheets=sheet.grid.sheets,
        sheet=sheet.grid.sheet,
        die=table.die if table else None,
        tables=table.heads if isinstance(table, NamedTablesReader) else [],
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
    reader.join_prose(rows)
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
