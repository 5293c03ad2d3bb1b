"""Reads the rows of a grid into records, and keeps all that is wrong or worth telling."""

import re
from dataclasses import dataclass
from typing import Any

from kampfrunde.core.errors import InputError, KampfrundeError
from kampfrunde.core.lookup import read_range
from kampfrunde.core.names import nearest, quoted
from kampfrunde.core.reading import Entry, problems
from kampfrunde.core.records import Message, message
from kampfrunde.core.writing import as_written
from kampfrunde.formats.grids import FAILED_FORMULA, Grid, is_blank
from kampfrunde.formats.headers import FROM, RANGE, TO, Column, Header, Layout
from kampfrunde.formats.notation import Notation
from kampfrunde.formats.spreadsheet import looks_like_date
from kampfrunde.formats.vocabulary import LANGUAGES

MOST_PROBLEMS = 50
_FRACTION = re.compile(r"-?0\.[0-9]{1,2}")
_DAY_NUMBER = re.compile(r"[2-6][0-9]{4}")  # a date in a cell that is formatted as a number


@dataclass(frozen=True)
class Problem:
    """`row` is as the spreadsheet numbers it. The error's places name the row and the column."""

    row: int | None
    column: str | None
    error: KampfrundeError


class RowReader:
    def __init__(self, grid: Grid, layout: Layout, header: Header) -> None:
        self.layout = layout
        self.notation = Notation(layout.vocabulary, layout.language(header))
        self.problems: list[Problem] = []
        self.notes: list[Message] = list(grid.notes)
        self._workbook = grid.workbook
        self._header_row, self._header_cells = grid.lines[header.index]
        self._assumed = header.assumed
        self.body = grid.lines[header.index + (not header.assumed) :]
        self.columns = layout.guessed(header, self.body)
        for number, cells in grid.lines[: header.index]:
            self._skip(number, cells)
        self._check_columns(header)

    def complain(self, row: int | None, index: int | None, error: KampfrundeError) -> None:
        column = None if index is None else self.title(index)
        error.places[:0] = [
            *([message("place.row", number=row)] if row else []),
            *([message("place.column", name=column)] if column else []),
        ]
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(Problem(row or None, column, error))

    def title(self, index: int) -> str:
        header = self.columns[index].header if index < len(self.columns) else ""
        return quoted(" ".join(header.split())) or _letters(index)

    def index_of(self, key: object, cells: list[str] | None = None) -> int | None:
        """The key's column; of several, one that is filled."""
        keys = (RANGE, FROM) if key == RANGE else (key,)
        found = [index for index, each in enumerate(self.columns) if key and each.key in keys]
        filled = [index for index in found if cells and cells[index]]
        return next(iter(filled or found), None)

    def _check_columns(self, header: Header) -> None:
        keys, language = self.layout.vocabulary.keys, self.notation.language
        seen: dict[tuple[str, str | None], int] = {}
        for index, column in enumerate(self.columns):
            used = any(index < len(cells) and cells[index] for _, cells in self.body)
            name = self.title(index)
            if column.key is None:
                if used:
                    guess = nearest(column.header, keys.all_of(self.layout.shapes), 0.8)
                    self.notes.append(message("importing.unused", name=name, guess=guess))
                continue
            if header.assumed or column != header.columns[index]:
                meaning = keys.say(column.key, language)
                self.notes.append(message("importing.assumed", name=name, meaning=meaning))
            if used and (note := keys[column.key].note):
                self.notes.append(message(note, name=name))
            first = seen.setdefault((column.key, column.part), index)
            if first != index and (column.part or not self.layout.shapes[column.key].inner):
                error = InputError("error.import_same_column", other=self.title(first))
                self.complain(self._header_row, index, error)
        for key in self.layout.missing(self.columns):
            names = list(dict.fromkeys(keys.all_of([key])))
            self.complain(self._header_row, None, InputError("error.import_column", names=names))

    def _skip(self, number: int, cells: list[str]) -> None:
        text = quoted(" ".join(" ".join(cells).split()))
        self.notes.append(message("importing.skipped", row=number, text=text))

    def data_rows(self) -> list[tuple[int, list[str]]]:
        """Without repeated headers, subheadings and footnotes; each as wide as the header."""
        rows = []
        width = len(self.columns)
        for number, cells in self.body:
            if self._is_aside(cells) or self._is_sum(number, cells):
                self._skip(number, cells)
                continue
            if extra := [index for index in range(width, len(cells)) if cells[index]]:
                error = InputError("error.import_extra_cell", found=quoted(cells[extra[0]]))
                self.complain(number, extra[0], error)
            rows.append((number, cells[:width] + [""] * (width - len(cells))))
        return rows

    def _is_sum(self, number: int, cells: list[str]) -> bool:
        ends_a_list = number == self.body[-1][0] != self.body[0][0]
        first = next(filter(None, cells), "")
        return ends_a_list and bool(self.layout.vocabulary.words.find(first, ["sum"]))

    def _is_aside(self, cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        if not self._assumed and filled == [cell for cell in self._header_cells if cell]:
            return True
        first = next(index for index, each in enumerate(self.columns) if each.key)
        if len(filled) != 1 or cells.index(filled[0]) > first:
            return False
        if self.layout.is_lookup:
            return not filled[0][0].isdigit() and not looks_like_date(filled[0])
        # With only two columns, a lone name is more likely an entry that lacks its value.
        return sum(each.key is not None for each in self.columns) > 2

    def values(self, number: int, cells: list[str]) -> tuple[dict[str, Any], set[str]]:
        """The row's plain data, and the keys whose cells could not be read."""
        data: dict[str, Any] = {}
        failed = set()
        for index, (column, cell) in enumerate(zip(self.columns, cells, strict=True)):
            if column.key and not is_blank(cell):
                try:
                    value = self._value(number, index, cell)
                    self._put(data, self._key_for(number, index, value), column.part, value)
                except InputError as error:
                    self.complain(number, index, _with_cause(error, cell))
                    failed.add(RANGE if column.key in (FROM, TO) else column.key)
        for key, value in data.items():
            if self.layout.shapes[key].form == "label":
                data[key] = _label(value)
        if FROM in data or TO in data:
            first, last = data.pop(FROM, None), data.pop(TO, None)
            data[RANGE] = (first or last)[0], (last or first)[1]
        return data, failed

    def _key_for(self, number: int, index: int, value: Any) -> str:
        """One header can mean two things, as "Reichweite" does for a sword and for a bow."""
        column, keys = self.columns[index], self.layout.vocabulary.keys
        key = column.key or ""
        small = keys[key].if_small
        if not small or not re.match(small.header, column.header.strip(), re.IGNORECASE):
            return key
        if not str(value).isdecimal() or int(value) > small.up_to:
            return key
        meaning = keys.say(small.key, self.notation.language)
        self._note_reading(number, index, "importing.read_as", meaning)
        return small.key

    def _value(self, number: int, index: int, cell: str) -> Any:
        column = self.columns[index]
        key = column.key or ""
        if FAILED_FORMULA.fullmatch(cell):
            raise InputError("error.import_formula", found=cell)
        if self.layout.is_lookup and key in (RANGE, FROM, TO):
            return self._faces(number, index, cell)
        shape = self.layout.shapes[key]
        if self._workbook and shape.form == "label" and looks_like_date(cell):
            self._note_reading(number, index, "importing.date_as_text", cell)
        if (
            self._workbook
            and self.layout.vocabulary.keys[key].percent
            and _FRACTION.fullmatch(cell)
        ):
            cell = f"{round(float(cell) * 100)}%"
            self._note_reading(number, index, "importing.read_as", cell)
        return self.notation.read(cell, key, shape.inner if column.part and shape.inner else shape)

    def _faces(self, number: int, index: int, cell: str) -> tuple[int, int]:
        if _DAY_NUMBER.fullmatch(cell):
            raise InputError("error.import_date", found=cell)
        # A spreadsheet shortens the "00" that ends a table.
        if cell == "0" and (self.columns[index].key == TO or number == self.body[-1][0]):
            cell = "100"
            self._note_reading(number, index, "importing.read_as", cell)
        return read_range(cell)

    def _note_reading(self, number: int, index: int, key: str, found: str) -> None:
        self.notes.append(message(key, row=number, name=self.title(index), found=found))

    def _put(self, data: dict[str, Any], key: str, part: str | None, value: Any) -> None:
        form = self.layout.shapes[key].form
        if form == "list":
            data.setdefault(key, []).extend(value)
        elif form in ("label", "mapping"):
            parts = value if form == "mapping" and part is None else {part: value}
            for name in parts.keys() & data.setdefault(key, {}).keys():
                raise InputError("error.twice", name=quoted(name))
            data[key] |= parts
        else:
            data[key] = value

    def record(
        self, model: type[Entry], number: int, cells: list[str], data: Any, failed: set[str]
    ) -> Any:
        """None if anything is wrong with it."""
        found = {at[0] if at else None: error for at, error in reversed(problems(model, data))}
        for key, error in sorted(found.items(), key=lambda each: self.index_of(each[0]) or 0):
            if key in failed or (key is None and failed):
                continue
            named = error.message.values.get("key") or error.message.values.get("other")
            index = self.index_of(key or named, cells)
            if error.message.key == "error.missing" and key == error.message.values["name"]:
                error = InputError("error.import_empty_cell")
            self.complain(
                number, index, error if index is None else _with_cause(error, cells[index])
            )
        return None if found or failed else model.model_validate(data)

    def understood(self, record: Entry | None, cells: list[str]) -> list[str]:
        """One text for each column: the cell as it was, unless it has been read."""
        data = as_written(record) if record else {}
        return [self._shown(data, *each) for each in zip(self.columns, cells, strict=True)]

    def _shown(self, data: dict[str, Any], column: Column, cell: str) -> str:
        key = column.key or ""
        if self.layout.is_lookup and key in (RANGE, FROM, TO) and data:
            first, last = data[RANGE]
            ends = {FROM: [first], TO: [last], RANGE: list(dict.fromkeys((first, last)))}[key]
            return "–".join(map(str, ends))
        if key not in data:
            return "" if key and is_blank(cell) else cell
        shape = self.layout.shapes[key]
        says_more = shape.form == "plain" and "(" in cell  # as "(2) -20%" gives two values
        if (
            is_blank(cell)
            or shape.form == "label"
            or says_more
            or sum(c.key == key for c in self.columns) > 1
        ):
            return "" if is_blank(cell) else " ".join(cell.split())
        value = data[key]
        if column.part and shape.inner:
            value, shape = next(iter(value.values())), shape.inner
        return self.notation.write(value, key, shape)


def _label(texts: dict[str | None, str]) -> dict[str, str]:
    """A column without a language is in whichever has no column of its own."""
    plain = texts.get(None)
    both = {language: texts.get(language, plain) for language in LANGUAGES}
    return {language: text for language, text in both.items() if text}


def _with_cause(error: KampfrundeError, cell: str) -> KampfrundeError:
    return InputError("error.import_date", found=quoted(cell)) if looks_like_date(cell) else error


def _letters(index: int) -> str:
    before, letter = divmod(index, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + letter)
