"""A spreadsheet during an import: the meaning of each column, and the problems and notes."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest

from kampfrunde.core.base.errors import InputError, KampfrundeError
from kampfrunde.core.base.names import nearest, quoted, shortened, unknown
from kampfrunde.core.base.records import LANGUAGES, Message, message
from kampfrunde.formats.spreadsheets.cells import Grid, Line, skipped
from kampfrunde.formats.spreadsheets.faces import read_faces
from kampfrunde.formats.spreadsheets.headers import FROM, RANGE, TEXT, Column, Layout, is_range
from kampfrunde.formats.spreadsheets.units import foreign_unit
from kampfrunde.formats.spreadsheets.vocabulary import squeezed

_MOST_SHOWN = 50


@dataclass(frozen=True)
class Problem:
    """`row` is as the spreadsheet numbers it. The error's places name the row and the column."""

    row: int | None
    column: int | None  # from 0
    error: KampfrundeError


class Worksheet:
    def __init__(self, grid: Grid, layout: Layout, assigned: Mapping[int, str]) -> None:
        """`assigned` has meanings by column from 0, which outrank the headers. "" is unused."""
        found = layout.find_header(grid.lines)
        header = found or layout.unknown_header(grid.lines)
        if header is None:
            raise _no_header(layout)
        self.grid, self.layout, self.language = grid, layout, layout.language(header)
        self.problems: list[Problem] = []
        self.notes: list[Message] = list(grid.notes)
        self._readings: dict[tuple[str, int, str], list[int]] = {}
        self._header_row, self._header_cells = grid.lines[header.index]
        self._assumed = header.assumed
        self.body = grid.lines[header.index + (not header.assumed) :]
        named = self._with_assigned(header.columns, assigned)
        self.columns = layout.guessed(named, self.body, assigned)
        self.titles = grid.lines[: header.index]
        self.notes += [skipped(*line) for line in self.titles]
        if found or assigned:
            self._note_columns(named, assigned)
            self._check_columns()
            self._check_units(assigned)
            self._check_unnamed_columns(assigned)
        else:
            self.add_problem(None, None, _no_header(layout))

    def add_problem(self, row: int | None, index: int | None, error: KampfrundeError) -> None:
        column = None if index is None else self.title(index)
        error.places[:0] = [
            *([message("place.row", number=row)] if row else []),
            *([message("place.column", name=column)] if column else []),
        ]
        if len(self.problems) < _MOST_SHOWN:
            self.problems.append(Problem(row or None, index, error))

    def note_reading(self, key: str, row: int, index: int, found: str) -> None:
        """Rows that were read alike share one note."""
        self._readings.setdefault((key, index, found), []).append(row)

    def all_notes(self) -> list[Message]:
        notes = self.notes + [
            message(key, rows=shortened(rows), count=len(rows), name=self.title(index), found=found)
            for (key, index, found), rows in self._readings.items()
        ]
        more = len(notes) - _MOST_SHOWN
        return notes[:_MOST_SHOWN] + [message("importing.more_notes", count=more)] * (more > 0)

    def title(self, index: int) -> str:
        header = self.columns[index].header if index < len(self.columns) else ""
        return quoted(" ".join(header.split())) or _letters(index)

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
            if part and (not key or self.layout.shapes[key].form not in ("label", "mapping")):
                raise InputError("error.invalid", found=quoted(meaning))
            if 0 <= index < len(columns):
                chosen[index] = Column(columns[index].header, key or None, part or None)
        taken = {each.meaning for each in chosen.values() if self._is_unique(each)}
        return [
            chosen.get(index, Column(each.header) if each.meaning in taken else each)
            for index, each in enumerate(columns)
        ]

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
                    self.notes.append(message("importing.unused", name=name, guess=guess))
                continue
            if index not in assigned and (self._assumed or column != named[index]):
                meaning = keys.say(column.key, self.language)
                self.notes.append(message("importing.assumed", name=name, meaning=meaning))
            if used and (note := keys[column.key].note):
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
            if found := foreign_unit(column, self.layout, index in assigned):
                unit = self.layout.vocabulary.words[
                    self.layout.vocabulary.keys[column.key or ""].unit or ""
                ]
                wanted = {each: unit.listed(each)[0] for each in LANGUAGES}
                error = InputError("error.import_unit", found=quoted(found), unit=wanted)
                self.add_problem(self._header_row, index, error)

    def _check_unnamed_columns(self, assigned: Mapping[int, str]) -> None:
        """After a roll table's text, they may hold the rest of that text, or a second table."""
        text = self.index_of(TEXT)
        if not self.layout.is_roll_table or text is None or text + 1 >= len(self.columns):
            return
        index = text + 1
        if self.columns[index].header or self.columns[index].key or index in assigned:
            return
        rows = [(number, cells[index:]) for number, cells in self.body if any(cells[text:])]
        filled = [(number, rest) for number, rest in rows if any(rest)]
        if not filled:
            return
        number, rest = filled[0]
        first, *others = filter(None, rest)
        ragged = not all(rest for _, rest in rows)
        if others and is_range(first) and not self._has_row_for(first):
            key = "error.import_side_by_side"
        elif self.grid.separator == "," or (self.grid.separator == ";" and ragged):
            key = "error.import_extra_cell"
        else:
            return
        self.add_problem(number, index, InputError(key, found=quoted(first)))

    def _has_row_for(self, faces: str) -> bool:
        """Then a number beside the text is a value of that row, and begins no second table."""
        first, last = read_faces(faces).stated
        listed = (read_faces(cells[0]).stated for _, cells in self.body if is_range(cells[0]))
        return any(low <= first and last <= high for low, high in listed)

    def data_rows(self) -> list[Line]:
        """Without repeated headers, subheadings and footnotes; each as wide as the header."""
        rows: list[Line] = []
        width = len(self.columns)
        for number, cells in self.body:
            if rows and self._continue_text(rows[-1][1], cells):
                self.notes.append(message("importing.continued", rows=[number], count=1))
                continue
            if self._is_heading_or_footnote(cells) or self._is_sum(number, cells):
                self.notes.append(skipped(number, cells))
                continue
            if doubt := self.grid.doubts.get(number):
                self.add_problem(number, None, doubt)
            if extra := [index for index in range(width, len(cells)) if cells[index]]:
                error = InputError("error.import_extra_cell", found=quoted(cells[extra[0]]))
                self.add_problem(number, extra[0], error)
            rows.append((number, cells[:width] + [""] * (width - len(cells))))
        return rows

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
        ends_a_list = number == self.body[-1][0] != self.body[0][0]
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
        # With only two columns, a lone name is more likely an entry that lacks its value.
        return sum(each.key is not None for each in self.columns) > 2


def _no_header(layout: Layout) -> InputError:
    keys = layout.vocabulary.keys
    needed = [{"de": keys.say(key, "de"), "en": keys.say(key, "en")} for key in layout.required]
    return InputError("error.import_no_header", names=needed)


def _letters(index: int) -> str:
    before, letter = divmod(index, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + letter)
