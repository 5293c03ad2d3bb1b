"""A spreadsheet during an import: the meaning of each column, and the problems and notes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from kampfrunde.core.base.errors import InputError, KampfrundeError
from kampfrunde.core.base.names import nearest, quoted, shortened, unknown
from kampfrunde.core.base.records import LANGUAGES, Message, message
from kampfrunde.formats.spreadsheets.cells import Grid, Line, skipped
from kampfrunde.formats.spreadsheets.corrections import Corrections, Reading, corrected, unsettled
from kampfrunde.formats.spreadsheets.headers import FROM, RANGE, TEXT, Column, Layout, is_range
from kampfrunde.formats.spreadsheets.page_numbers import page_numbers
from kampfrunde.formats.spreadsheets.surplus_cells import (
    begins_second_table,
    cut_text,
    left_over,
    may_cut_texts,
    second_table,
)
from kampfrunde.formats.spreadsheets.units import foreign_unit, unknown_remark
from kampfrunde.formats.spreadsheets.vocabulary import squeezed

_MOST_SHOWN = 50


@dataclass(frozen=True)
class Problem:
    """`row` is as the spreadsheet numbers it. The error's places name the row and the column."""

    row: int | None
    column: int | None  # from 0
    error: KampfrundeError
    readings: Sequence[Reading] = ()

    def beside_readings(self) -> KampfrundeError:
        """The error without its advice on changing the file, if readings take its place."""
        if not self.readings:
            return self.error
        error = InputError(self.error.message.key, **{**self.error.message.values, "advice": False})
        error.places[:] = self.error.places
        return error


class Worksheet:
    def __init__(
        self, grid: Grid, layout: Layout, assigned: Mapping[int, str], corrections: Corrections
    ) -> None:
        """`assigned` has meanings by column from 0, which outrank the headers. "" is unused."""
        found = layout.find_header(grid.lines)
        header = found or layout.unknown_header(grid.lines)
        if header is None:
            raise _no_header(layout)
        self.grid, self.layout, self.language = grid, layout, layout.language(header)
        self.problems: list[Problem] = []
        self.notes: list[Message] = list(grid.notes)
        self._readings: dict[tuple[str, int, str], tuple[dict[str, Any], list[int]]] = {}
        self._corrections = corrections
        self.doubts = unsettled(grid.doubts, corrections)
        self.written: dict[int, list[str]] = {}  # the cells of each of the `data_rows`
        self._header_row, self._header_cells = grid.lines[header.index]
        self._assumed = header.assumed
        below = grid.lines[header.index + (not header.assumed) :]
        pages = page_numbers(below, layout.is_roll_table)
        self._lines = [line for line in below if line[0] not in pages]
        self.body = corrected(self._lines, corrections)
        named = self._with_assigned(header.columns, assigned)
        self.columns = layout.guessed(named, self.body, assigned)
        self.titles = grid.lines[: header.index]
        self.notes += [skipped(*line) for line in self.titles]
        self.headings = [*grid.headings, *self.titles]  # and the rows that are skipped
        self._note_pages([line for line in below if line[0] in pages])
        if found or assigned:
            repeated = self._free_repeated_columns(assigned)
            self._note_columns(named, assigned)
            self._check_columns()
            self._check_units(assigned)
            self._check_unnamed_columns(assigned, repeated)
        else:
            self.add_problem(None, None, _no_header(layout))

    def add_problem(
        self,
        row: int | None,
        index: int | None,
        error: KampfrundeError,
        readings: Sequence[Reading] = (),
    ) -> None:
        error.places[:0] = [
            *([message("place.row", number=row)] if row else []),
            *([] if index is None else [self._place(index)]),
        ]
        if len(self.problems) < _MOST_SHOWN:
            self.problems.append(Problem(row or None, index, error, readings))

    def note_reading(self, key: str, row: int, index: int, found: Any, **more: Any) -> None:
        """Rows that were read alike share one note."""
        values = {"found": found, **more}
        self._readings.setdefault((key, index, str(values)), (values, []))[1].append(row)

    def all_notes(self) -> list[Message]:
        notes = self.notes + [
            message(key, rows=shortened(rows), count=len(rows), name=self._name(index), **values)
            for (key, index, _), (values, rows) in self._readings.items()
        ]
        more = len(notes) - _MOST_SHOWN
        return notes[:_MOST_SHOWN] + [message("importing.more_notes", count=more)] * (more > 0)

    def title(self, index: int) -> str:
        """The header, or else the column's number. Only a workbook shows letters for them."""
        return self._header(index) or (_letters(index) if self.grid.workbook else str(index + 1))

    def said(self, key: str) -> dict[str, str]:
        return {each: self.layout.vocabulary.keys.say(key, each) for each in LANGUAGES}

    def _header(self, index: int) -> str:
        header = self.columns[index].header if index < len(self.columns) else ""
        return quoted(" ".join(header.split()))

    def _name(self, index: int) -> str | dict[str, str]:
        """A column without a header goes by what it holds. Empty if that is unknown too."""
        key = self.columns[index].key if index < len(self.columns) else None
        return self._header(index) or (self.said(key) if key else "")

    def _place(self, index: int) -> Message:
        if name := self._name(index):
            return message("place.column", name=name)
        return message("place.column_number", number=self.title(index))

    def _note_pages(self, pages: list[Line]) -> None:
        self.notes += [
            message("importing.page_number", row=number, text=cells[0]) for number, cells in pages
        ]

    def _free_repeated_columns(self, assigned: Mapping[int, str]) -> bool:
        """Whether a roll table's headers repeat after its text, for a second table beside it."""
        text = self.index_of(TEXT)
        if not self.layout.is_roll_table or text is None:
            return False
        left = [each.header for each in self.columns[: text + 1] if each.header]
        right = [each.header for each in self.columns[text + 1 :] if each.header]
        if len(left) < 2 or not right or right != left * (len(right) // len(left)):
            return False
        for index in set(range(text + 1, len(self.columns))) - assigned.keys():
            self.columns[index] = Column("")
        return True

    def index_of(self, key: object, cells: list[str] | None = None) -> int | None:
        """The key's column; of several, one that is filled."""
        keys = (RANGE, FROM) if key == RANGE else (key,)
        found = [index for index, each in enumerate(self.columns) if key and each.key in keys]
        filled = [index for index in found if cells and cells[index]]
        return next(iter(filled or found), None)

    def _with_assigned(self, columns: list[Column], assigned: Mapping[int, str]) -> list[Column]:
        """A column loses what its header says if another is assigned that, unless both can."""
        chosen = {}
        for index, meaning in assigned.items():
            key, _, part = meaning.partition(".")
            if key and key not in self.layout.shapes:
                raise InputError(unknown("what.key", key, self.layout.shapes))
            if part and not (key and self._has_part(key, part)):
                raise InputError("error.invalid", found=quoted(meaning))
            if 0 <= index < len(columns):
                chosen[index] = Column(columns[index].header, key or None, part or None)
        taken = {each.meaning for each in chosen.values() if self._is_unique(each)}
        return [
            chosen.get(index, Column(each.header) if each.meaning in taken else each)
            for index, each in enumerate(columns)
        ]

    def _has_part(self, key: str, part: str) -> bool:
        in_parts = self.layout.shapes[key].form in ("label", "mapping")
        return in_parts or f"{key}.{part}" in self.layout.meanings(part)

    def _is_unique(self, column: Column) -> bool:
        """Several columns may add to one list or mapping."""
        return bool(column.key and (column.part or not self.layout.shapes[column.key].inner))

    def _note_columns(self, named: list[Column], assigned: Mapping[int, str]) -> None:
        keys = self.layout.vocabulary.keys
        for index, column in enumerate(self.columns):
            used = any(index < len(cells) and cells[index] for _, cells in self.body)
            name = self.title(index)
            if column.key is None:
                if used and index not in assigned:
                    guess = nearest(column.header, keys.all_of(self.layout.shapes), 0.8)
                    key = "importing.unused" if column.header else "importing.unused_number"
                    self.notes.append(message(key, name=name, guess=guess))
                continue
            if index not in assigned and (self._assumed or column != named[index]):
                key = "importing.assumed" if column.header else "importing.assumed_number"
                self.notes.append(message(key, name=name, meaning=self.said(column.key)))
            # Where the value decides what the column means, the rows tell whether the note holds.
            if used and (note := keys[column.key].note) and not keys[column.key].if_small:
                self.notes.append(message(note, name=name))
        for key in self.layout.shapes:
            if (note := keys[key].if_absent) and self.index_of(key) is None:
                self.notes.append(message(note, name=keys.say(key, self.language)))

    def _check_columns(self) -> None:
        seen: dict[str | None, int] = {}
        for index, column in enumerate(self.columns):
            first = seen.setdefault(column.meaning, index)
            if first != index and self._is_unique(column):
                error = InputError("error.import_same_column", other=self.title(first))
                self.add_problem(self._header_row, index, error)
        for key in self.layout.missing(self.columns):
            names = list(dict.fromkeys(self.layout.vocabulary.keys.all_of([key])))
            self.add_problem(self._header_row, None, InputError("error.import_column", names=names))

    def _check_units(self, assigned: Mapping[int, str]) -> None:
        for index, column in enumerate(self.columns):
            if found := foreign_unit(column, self.layout):
                unit = self.layout.vocabulary.words[
                    self.layout.vocabulary.keys[column.key or ""].unit or ""
                ]
                wanted = {each: unit.listed(each)[0] for each in LANGUAGES}
                error = InputError("error.import_unit", found=quoted(found), unit=wanted)
                self.add_problem(self._header_row, index, error)
            elif index not in assigned:
                self._check_remark(index)

    def _check_remark(self, index: int) -> None:
        cells = [each[index] for _, each in self.body if each[index:]]
        remark = unknown_remark(self.columns[index], self.layout, cells)
        if remark and remark.may_be_unit:
            error = InputError(
                "error.import_unit_or_remark", found=quoted(remark.text), advice=True
            )
            meanings = {index: self.columns[index].meaning or ""}
            metres = Reading(message("reading.metres"), columns=meanings)
            self.add_problem(self._header_row, index, error, [metres])
        elif remark:
            note = message("importing.remark", name=self.title(index), found=quoted(remark.text))
            self.notes.append(note)

    def _check_unnamed_columns(self, assigned: Mapping[int, str], repeated: bool) -> None:
        """After a roll table's text, they may hold the rest of that text, or a second table."""
        text = self.index_of(TEXT)
        if not self.layout.is_roll_table or text is None or text + 1 >= len(self.columns):
            return
        index = text + 1
        if self.columns[index].header or self.columns[index].key or index in assigned:
            return
        lines = [line for line in self.body if any(line[1][index:])]
        if lines and (repeated or begins_second_table(lines[0][1][index:], self.body)):
            last_row = max([self.grid.lines[-1][0], *self._corrections])
            doubt = second_table(
                lines, self.index_of(RANGE) or 0, text, last_row, self.grid.separator
            )
        elif lines and may_cut_texts(self.grid.separator, self.body, text):
            doubt = cut_text(lines, text, self.grid.separator)
        else:
            return
        # The readings would move the cells of later columns too.
        is_last = not any(each.key or each.header for each in self.columns[index:])
        self.add_problem(lines[0][0], index, doubt.error, doubt.readings if is_last else ())

    def data_rows(self) -> list[Line]:
        """As corrected, and each as wide as the header."""
        rows = self._without_headings()
        self._note_corrections(dict(rows))
        width = len(self.columns)
        for number, cells in corrected(rows, self._corrections):
            self.written[number] = cells + [""] * (width - len(cells))
            if doubt := self.doubts.get(number):
                self.add_problem(number, None, doubt.error, doubt.readings)
            if any(cells[width:]):
                self._refuse_surplus(number, cells)
        return [(number, cells[:width]) for number, cells in self.written.items()]

    def _without_headings(self) -> list[Line]:
        """Nor repeated headers and footnotes. A line that continues a text has joined it."""
        rows: list[Line] = []
        for number, cells in self._lines:
            if rows and self._continue_text(rows[-1][1], cells):
                self.notes.append(message("importing.continued", rows=[number], count=1))
            elif self._is_heading_or_footnote(cells) or self._is_sum(number, cells):
                self.notes.append(skipped(number, cells))
                self.headings.append((number, cells))
            else:
                rows.append((number, cells + [""] * (len(self.columns) - len(cells))))
        return rows

    def _note_corrections(self, before: Mapping[int, list[str]]) -> None:
        for number, cells in sorted(self._corrections.items()):
            if not any(map(str.strip, cells)) and number in before:
                text = quoted(" ".join(" ".join(before[number]).split()))
                self.notes.append(message("importing.left_out", row=number, text=text))

    def _refuse_surplus(self, number: int, cells: list[str]) -> None:
        width = len(self.columns)
        if any((each.row, bool(each.readings)) == (number, True) for each in self.problems):
            return  # One question about a row is enough.
        first = next(index for index in range(width, len(cells)) if cells[index])
        if self.columns[-1].key == TEXT:
            doubt = cut_text([(number, cells)], width - 1, self.grid.separator)
        else:
            doubt = left_over(number, cells, width)
        self.add_problem(number, first, doubt.error, doubt.readings)

    def _continue_text(self, above: list[str], cells: list[str]) -> bool:
        """Adds a lone cell that begins in mid-sentence to the text of a roll table's row."""
        text, filled = self.index_of(TEXT), [cell for cell in cells if cell]
        if text is None or len(filled) != 1 or not filled[0][0].islower() or is_range(filled[0]):
            return False
        if not self.layout.is_roll_table or cells.index(filled[0]) > text:
            return False
        if cells.index(filled[0]) < text and filled[0].isalpha():
            return False  # One word in the first column is a subheading.
        if " " not in above[text] or above[text][-1] in ".!?" or "://" in filled[0]:
            return False
        above[text] += f" {filled[0]}"
        return True

    def _repeats_header(self, cells: list[str]) -> bool:
        """A section's header may have a title of its own above the names."""
        title = self.index_of(self.layout.title)
        pairs = enumerate(zip_longest(self._header_cells, cells, fillvalue=""))
        same = all(squeezed(one) == squeezed(other) for at, (one, other) in pairs if at != title)
        return same and any(
            each.key and each.header for each in self.columns if each.key != self.layout.title
        )

    def _is_sum(self, number: int, cells: list[str]) -> bool:
        ends_a_list = number == self._lines[-1][0] != self._lines[0][0]
        first = next(filter(None, cells), "")
        return ends_a_list and bool(self.layout.vocabulary.words.find(first, ["sum"]))

    def _is_heading_or_footnote(self, cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        repeated = filled == [cell for cell in self._header_cells if cell]
        if not self._assumed and (repeated or self._repeats_header(cells)):
            return True
        first = next((index for index, each in enumerate(self.columns) if each.key), 0)
        if len(filled) != 1 or cells.index(filled[0]) > first:
            return False
        if self.layout.is_roll_table:
            return not filled[0][0].isdigit() and not is_range(filled[0])
        if len(self.layout.required) == 1:
            return False  # A name alone is an entry.
        # With only two columns, a lone name is more likely an entry that lacks its value.
        return sum(each.key is not None for each in self.columns) > 2


def _no_header(layout: Layout) -> InputError:
    keys = layout.vocabulary.keys
    needed = [{"de": keys.say(key, "de"), "en": keys.say(key, "en")} for key in layout.required]
    return InputError("error.import_no_header", names=needed)


def _letters(index: int) -> str:
    before, letter = divmod(index, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + letter)
