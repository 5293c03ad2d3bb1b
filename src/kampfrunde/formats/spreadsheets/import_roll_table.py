"""Imports a roll table: reads its rows, finds gaps and overlaps, and mends them on request."""

import re
from typing import Any

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.content.kinds import kinds_of
from kampfrunde.core.schema.validation import as_written, problems, read
from kampfrunde.core.system.contract import System
from kampfrunde.formats.spreadsheets.cells import Line, is_blank
from kampfrunde.formats.spreadsheets.columns import ROWS, model_of, row_model, table_keys
from kampfrunde.formats.spreadsheets.coverage import Coverage, Faces, cover
from kampfrunde.formats.spreadsheets.headers import (
    EFFECTS,
    FROM,
    RANGE,
    TEXT,
    TO,
    die_in,
    formula_in,
)
from kampfrunde.formats.spreadsheets.import_rows import PreviewRow, RowReader
from kampfrunde.formats.spreadsheets.worksheet import Worksheet

_SENTENCE = re.compile(r"\S+(?:\s+\S+)+[.!?…]|[^\s,(]+(?:\s+[^\s,(]+){4,}")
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
        self._join_prose(rows)
        found: list[tuple[int | str, list[str], Any]] = [
            (number, cells, self._row(number, cells)) for number, cells in rows
        ]
        entries = []
        # While a row is in doubt, so is the die.
        settled = len(self._ranges) == len(rows) and not self._sheet.doubts
        if settled and (coverage := self._covered(mend)):
            found = [
                (number, cells, row.model_copy(update={RANGE: coverage.ranges[number]}))
                for number, cells, row in found
                if isinstance(number, int) and number in coverage.ranges
            ]
            if coverage.gaps:
                found += map(self._filler, coverage.gaps)
                found.sort(key=lambda each: each[2].range)
            listed = [as_written(row) for _, _, row in found]
            entries = [as_written(read(self._model, self._whole | {ROWS: listed}))]
        return entries, [(at, self._reader.understood(row, cells)) for at, cells, row in found]

    def _join_prose(self, rows: list[Line]) -> None:
        """Moves sentences from a column of effects to the text, where they are read out."""
        sheet = self._sheet
        texts = [at for at, each in enumerate(sheet.columns) if each.key == TEXT]
        for index in (at for at, each in enumerate(sheet.columns) if each.key == EFFECTS):
            filled = [line for line in rows if not is_blank(line[1][index])]
            unread = [line for line in filled if not self._are_effects(line[1][index])]
            prose = [line for line in unread if _SENTENCE.fullmatch(line[1][index][:1000])]
            # Among real effects, a few unknown words are more likely a mistyped one.
            for number, cells in unread if prose and len(unread) == len(filled) else prose:
                for at in [each for each in texts if not is_blank(cells[each])] or texts[:1]:
                    text = "" if is_blank(cells[at]) else cells[at]
                    colon = ":" if text and text[-1] not in ".!?:" else ""
                    cells[at] = f"{text}{colon} {cells[index]}".strip()
                cells[index] = ""
                sheet.note_reading("importing.prose", number, index, "")

    def _are_effects(self, cell: str) -> bool:
        try:
            effects = self._reader.syntax.read(cell, EFFECTS, self._sheet.layout.shapes[EFFECTS])
        except InputError:
            return False
        return not problems(row_model(self._model), {RANGE: 1, TEXT: cell[:1], EFFECTS: effects})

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
        sheet = self._sheet
        headers = [each.header for each in sheet.columns if each.key in (RANGE, FROM, TO)]
        stated = sheet.grid.die or next(filter(None, map(die_in, headers)), None)
        titles = [*headers, *(" ".join(cells) for _, cells in sheet.titles)]
        in_titles = list(filter(None, map(formula_in, titles)))
        coverage = cover(self._ranges, self._reader.open_ends, stated, in_titles, self._sides())
        sheet.notes += coverage.notes
        self.die, fix = coverage.die, None if sheet.problems else coverage.fix
        if mend and fix:
            sheet.notes.insert(0, message("importing.mended", fix=fix))
            return coverage
        self.fix = fix
        for row, error in coverage.faults:
            sheet.add_problem(row, sheet.index_of(RANGE) if row else None, error)
        return None if sheet.problems else coverage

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
