"""Imports a roll table: reads its rows, finds gaps and overlaps, and mends them on request."""

from typing import Any

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.content.kinds import kinds_of
from kampfrunde.core.schema.validation import as_written, problems, read
from kampfrunde.core.system.contract import System
from kampfrunde.formats.spreadsheets.cells import Line
from kampfrunde.formats.spreadsheets.columns import ROWS, WHOLE, model_of, row_model, table_keys
from kampfrunde.formats.spreadsheets.coverage import Coverage, Faces, cover
from kampfrunde.formats.spreadsheets.headers import (
    FROM,
    RANGE,
    TEXT,
    TO,
    die_in,
    formula_in,
)
from kampfrunde.formats.spreadsheets.import_rows import PreviewRow, RowReader
from kampfrunde.formats.spreadsheets.worksheet import Worksheet

_ADDED = "+"  # in place of the number of a row that the file does not have


class TableReader:
    """Without a `system` it is a plain table for any die."""

    def __init__(self, sheet: Worksheet, system: System | None, kind: str) -> None:
        self._sheet, self._system, self._kind = sheet, system, kind
        self._reader = RowReader(sheet)
        self._model = model_of(system, kind)
        self._whole: dict[str, Any] = {}
        self._ranges: dict[int, Faces] = {}
        self.fix: Message | None = None
        self.die: str | None = None

    def read(self, rows: list[Line], mend: bool) -> tuple[list[dict[str, Any]], list[PreviewRow]]:
        """The table as the only entry, or none if it is faulty, and its preview."""
        self._reader.join_prose(rows)
        return self._table(rows, mend)

    def _table(self, rows: list[Line], mend: bool) -> tuple[list[dict[str, Any]], list[PreviewRow]]:
        found: list[tuple[int | str, list[str], Any]] = [
            (number, cells, self._row(number, cells)) for number, cells in rows
        ]
        entries = []
        # While a row is in doubt, so is the die.
        settled = len(self._ranges) == len(rows) and not self._sheet.doubts
        if settled and (coverage := self._covered(mend)) and not self._sheet.problems:
            found = [
                (number, cells, row.model_copy(update={RANGE: coverage.ranges[number]}))
                for number, cells, row in found
                if isinstance(number, int) and number in coverage.ranges
            ]
            if coverage.gaps:
                found += map(self._filler, coverage.gaps)
                found.sort(key=lambda each: each[2].range)
            listed = [as_written(row) for _, _, row in found]
            entries = self._entries(self._whole | {ROWS: listed}, rows[0])
        preview = [(at, self._reader.understood(row, cells)) for at, cells, row in found]
        if not entries:
            self._show_open_ends(rows, preview)
        return entries, preview

    def _show_open_ends(self, rows: list[Line], preview: list[PreviewRow]) -> None:
        """Until the table is whole, `12+` is held as 12, so it is shown as it was written."""
        written = {number: cells for number, cells in rows if number in self._reader.open_ends}
        ends = [at for at, each in enumerate(self._sheet.columns) if each.key in (RANGE, FROM, TO)]
        for number, shown in preview:
            if isinstance(number, int) and number in written:
                for index in ends:
                    shown[index] = written[number][index]

    def _entries(self, data: dict[str, Any], first: Line) -> list[dict[str, Any]]:
        for at, error in problems(self._model, data):
            index = self._sheet.index_of(f"{WHOLE}{at[0]}", first[1]) if at else None
            self._sheet.add_problem(None if index is None else first[0], index, error)
            return []
        return [as_written(read(self._model, data))]

    def _row(self, number: int, cells: list[str]) -> Any:
        sheet = self._sheet
        data, failed = self._reader.values(number, cells)
        for column, key in table_keys(self._model).items():
            if column in data and self._whole.setdefault(key, value := data.pop(column)) != value:
                sheet.add_problem(
                    number, sheet.index_of(column), InputError("error.import_one_value")
                )
        if RANGE in data and RANGE not in failed:
            self._ranges[number] = data[RANGE]
        row = self._reader.record(row_model(self._model), number, cells, data, failed)
        try:
            if row and self._system:
                row.check_fit_for(self._kind)
        except InputError as error:
            sheet.add_problem(number, sheet.index_of("effects"), error)
        return row

    def _covered(self, mend: bool) -> Coverage | None:
        """None if a problem is left that was not mended."""
        sheet, coverage = self._sheet, self._coverage()
        sheet.notes += coverage.notes
        self.die, fix = coverage.die or None, None if sheet.problems else coverage.fix
        if mend and fix:
            sheet.notes.insert(0, message("importing.mended", fix=fix))
            return coverage
        self.fix = self.fix or fix
        for row, error in coverage.faults:
            sheet.add_problem(row, sheet.index_of(RANGE) if row else None, error)
        return None if sheet.problems else coverage

    def _range_headers(self) -> list[str]:
        return [each.header for each in self._sheet.columns if each.key in (RANGE, FROM, TO)]

    def _coverage(self) -> Coverage:
        sheet, headers = self._sheet, self._range_headers()
        stated = sheet.grid.die or next(filter(None, map(die_in, headers)), None)
        titles = [*headers, *(" ".join(cells) for _, cells in sheet.titles)]
        in_titles = list(filter(None, map(formula_in, titles)))
        return cover(self._ranges, self._reader.open_ends, stated, in_titles, self._sides())

    def _sides(self) -> int | None:
        if self._system is None:
            return None
        house = dict(kinds_of(self._system)[self._kind].house[0])
        return int(max(row.range[1] for row in house[ROWS]))

    def _filler(self, gap: Faces) -> tuple[str, list[str], Any]:
        sheet = self._sheet
        words = sheet.layout.vocabulary.words["filler"]
        texts = {"de": words.de, "en": words.en}
        cells = [
            texts.get(each.part or sheet.language, "") if each.key == TEXT else ""
            for each in sheet.columns
        ]
        return _ADDED, cells, read(row_model(self._model), {RANGE: gap, TEXT: texts})
