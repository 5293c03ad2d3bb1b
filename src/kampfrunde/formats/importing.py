"""Imports entries from CSV, pasted cells, xlsx, ods and Foundry; the content tells the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kampfrunde.core import limits
from kampfrunde.core.errors import InputError, located
from kampfrunde.core.kinds import kinds_of, names_of
from kampfrunde.core.names import Directory, quoted
from kampfrunde.core.reading import Entry, read
from kampfrunde.core.records import Message, message
from kampfrunde.core.system import System
from kampfrunde.core.writing import as_written
from kampfrunde.formats import grids
from kampfrunde.formats.coverage import cover
from kampfrunde.formats.exporting import export_csv
from kampfrunde.formats.foundry import foundry_grid, is_json
from kampfrunde.formats.grids import Grid
from kampfrunde.formats.headers import FROM, RANGE, TEXT, TO, Header, Layout, die_in
from kampfrunde.formats.import_rows import MOST_PROBLEMS, Problem, RowReader
from kampfrunde.formats.layouts import (
    ROWS,
    importable,
    layout_of,
    model_of,
    row_model,
    table_keys,
    with_own_names,
)
from kampfrunde.formats.text import check_size, decode
from kampfrunde.formats.vocabulary import TABLE
from kampfrunde.formats.workbooks import Workbook, is_workbook

__all__ = ["Imported", "Problem", "export_csv", "importable", "read_import", "read_lookup_table"]


@dataclass(frozen=True)
class Imported:
    """Any problem bars the import, and leaves `entries` empty.

    Otherwise they are as in an encounter file: one for each row of `preview`, or one whole table.
    """

    entries: list[dict[str, Any]]
    columns: list[tuple[str, str | None]]  # each header as found, and the key it was taken for
    preview: list[tuple[int, list[str]]]  # each row's number, and what was understood
    problems: list[Problem]
    notes: list[Message]  # whatever was skipped, ignored or assumed
    fix: Message | None  # what `mend` would do, if that solves all problems
    sheets: list[str]  # a workbook's, if it has several
    sheet: str | None = None  # the one of them that was read
    die: str | None = None  # what a lookup table was written for


@dataclass
class _Found:
    entries: list[dict[str, Any]] = field(default_factory=list)
    records: dict[int, Any] = field(default_factory=dict)  # by row
    fix: Message | None = None
    die: str | None = None


def read_import(
    content: bytes,
    system: System,
    kind: str,
    *,
    mend: bool = False,
    sheet: str | None = None,
    own: Mapping[str, Any] | None = None,
) -> Imported:
    """`own` has the group's definitions. Raises InputError if the content is no table at all."""
    return _read(content, system, kind, mend, sheet, own or {})


def read_lookup_table(content: bytes, *, mend: bool = False, sheet: str | None = None) -> Imported:
    """Ranges and texts for any die."""
    return _read(content, None, TABLE, mend, sheet, {})


def _read(
    content: bytes,
    system: System | None,
    kind: str,
    mend: bool,
    sheet: str | None,
    own: Mapping[str, Any],
) -> Imported:
    layout, model = with_own_names(layout_of(system, kind), own), model_of(system, kind)
    check_size(content, limits.FILE_BYTES)
    sheets: list[str] = []
    if is_workbook(content):
        book = Workbook(content)
        sheet, grid = _best_sheet(book, layout, sheet)
        if len(book.sheets) > 1:
            sheets = book.sheets
            others = [quoted(each) for each in sheets if each != sheet]
            grid.notes.append(message("importing.sheet", name=quoted(sheet), others=others))
    else:
        grid = _text_grid(decode(content), layout)
    reader = RowReader(grid, layout, _header(grid, layout))
    readable = not reader.problems
    rows = reader.data_rows()
    found = _Found()
    if readable and not rows:
        raise InputError("error.import_no_rows")
    if readable and layout.is_lookup:
        found = _read_table(reader, rows, system, kind, grid.die, mend)
    elif readable:
        found = _read_entries(reader, rows, model)
    notes = reader.notes[:MOST_PROBLEMS]
    if more := len(reader.notes) - len(notes):
        notes.append(message("importing.more_notes", count=more))
    return Imported(
        entries=[] if reader.problems else found.entries,
        columns=[(column.header, column.key) for column in reader.columns],
        preview=[(row, reader.understood(found.records.get(row), cells)) for row, cells in rows],
        problems=sorted(reader.problems, key=lambda problem: problem.row or 0),
        notes=notes,
        fix=found.fix,
        sheets=sheets,
        sheet=sheet if sheets else None,
        die=found.die,
    )


def _rank(lines: list[grids.Line], layout: Layout) -> tuple[bool, bool, int]:
    header = layout.find_header(lines)
    return header.rank() if header else (False, False, 0)


def _best_sheet(book: Workbook, layout: Layout, wanted: str | None) -> tuple[str, Grid]:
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
        tried.append((rank := _rank(grid.lines, layout), name, grid))
        if rank[:2] == (True, True):
            break
    return max(tried, key=lambda each: each[0])[1:]


def _text_grid(text: str, layout: Layout) -> Grid:
    if is_json(text):
        grid = foundry_grid(text)
        if not layout.is_lookup:
            raise InputError("error.import_foundry_kind")
        return grid
    separator, text = grids.stated_separator(text)
    if not text.strip(grids.SEPARATORS + " \n"):
        return Grid([])
    # The header tells the separator: the rows may be full of decimal commas.
    tried = separator or grids.SEPARATORS
    ranks = {each: _rank(grids.first_lines(text, each), layout) for each in tried}
    best = max(ranks, key=ranks.__getitem__)
    if layout.is_lookup and not ranks[best][2]:
        return grids.list_grid(text)
    return grids.text_grid(text, best)


def _header(grid: Grid, layout: Layout) -> Header:
    if not grid.lines:
        raise InputError("error.import_empty")
    header = layout.find_header(grid.lines)
    if header is None:
        keys = layout.vocabulary.keys
        needed = [{"de": keys.say(key, "de"), "en": keys.say(key, "en")} for key in layout.required]
        raise InputError("error.import_no_header", names=needed)
    return header


def _read_entries(reader: RowReader, rows: list[grids.Line], model: type[Entry]) -> _Found:
    found = _Found()
    rows_by_name: dict[str, int] = {}
    for number, cells in rows:
        data, failed = reader.values(number, cells)
        # A fighter's side is settled in each fight, and a template may give the rest.
        needed = ["name"] if "template" in data else getattr(model, "REQUIRED", ())
        for key in (each for each in needed if each not in (*data, *failed, "side")):
            index = reader.index_of(key)
            names = list(dict.fromkeys(reader.layout.vocabulary.keys.all_of([key])))
            problem = "error.import_column" if index is None else "error.import_empty_cell"
            reader.complain(number, index, InputError(problem, names=names))
            failed.add(key)
        if record := reader.record(model, number, cells, data, failed):
            names_here = names_of(record)
            if earlier := [rows_by_name[each] for each in names_here if each in rows_by_name]:
                error = InputError("error.import_same_name", name=record.name, row=min(earlier))
                reader.complain(number, reader.index_of("name"), error)
            rows_by_name |= dict.fromkeys(names_here, number)
            found.records[number] = record
            found.entries.append(as_written(record))
    return found


def _read_table(
    reader: RowReader,
    rows: list[grids.Line],
    system: System | None,
    kind: str,
    die: str | None,
    mend: bool,
) -> _Found:
    model = model_of(system, kind)
    found = _Found()
    whole: dict[str, Any] = {}
    ranges = {}
    for number, cells in rows:
        data, failed = reader.values(number, cells)
        for column, key in table_keys(model).items():
            if column in data and whole.setdefault(key, value := data.pop(column)) != value:
                error = InputError("error.import_one_value")
                reader.complain(number, reader.index_of(column), error)
        if RANGE in data and RANGE not in failed:
            ranges[number] = data[RANGE]
        if record := reader.record(row_model(model), number, cells, data, failed):
            found.records[number] = record
            _check_use(reader, system, kind, number, record)
    if len(ranges) < len(rows):
        return found
    headers = (each.header for each in reader.columns if each.key in (RANGE, FROM, TO))
    stated = die or next(filter(None, map(die_in, headers)), None)
    coverage = cover(ranges, stated, _sides(system, kind))
    reader.notes += coverage.notes
    found.die, fix = coverage.die, None if reader.problems else coverage.fix
    if mend and fix:
        reader.notes.insert(0, message("importing.mended", fix=fix))
    elif coverage.faults or reader.problems:
        found.fix = fix
        for row, error in coverage.faults:
            reader.complain(row, reader.index_of(RANGE) if row else None, error)
        return found
    found.records = {
        row: found.records[row].model_copy(update={RANGE: faces})
        for row, faces in coverage.ranges.items()
    }
    filler = reader.layout.vocabulary.words["filler"]
    added: list[Any] = [
        {RANGE: gap, TEXT: {"de": filler.de, "en": filler.en}} for gap in coverage.gaps
    ]
    kept = [as_written(found.records[row]) for row, _ in rows if row in found.records]
    listed = sorted([*kept, *added], key=lambda row: row[RANGE][0]) if added else kept
    found.entries = [as_written(read(model, whole | {ROWS: listed}))]
    return found


def _house_rows(system: System, kind: str) -> Any:
    return dict(kinds_of(system)[kind].house[0])[ROWS]


def _sides(system: System | None, kind: str) -> int | None:
    return max(row.range[1] for row in _house_rows(system, kind)) if system else None


def _check_use(reader: RowReader, system: System | None, kind: str, number: int, row: Any) -> None:
    """A row that is sound in itself may still not fit this table."""
    try:
        if system:
            row.check_fit_for(kind)
    except InputError as error:
        reader.complain(number, reader.index_of("effects"), error)
