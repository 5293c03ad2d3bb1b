"""Reads the cells of a row into a record, and back into texts for the preview."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from kampfrunde.core.base.errors import InputError, KampfrundeError, MissingValue
from kampfrunde.core.base.names import fold, quoted
from kampfrunde.core.base.records import LANGUAGES, Message, message
from kampfrunde.core.schema.validation import Entry, as_written, problems
from kampfrunde.formats.spreadsheets.cell_syntax import CellSyntax, without_marks
from kampfrunde.formats.spreadsheets.cells import FAILED_FORMULA, is_blank
from kampfrunde.formats.spreadsheets.corrections import Reading
from kampfrunde.formats.spreadsheets.csv_safety import looks_like_date
from kampfrunde.formats.spreadsheets.faces import read_faces
from kampfrunde.formats.spreadsheets.headers import DAMAGE, FROM, RANGE, TO, Column, die_in
from kampfrunde.formats.spreadsheets.two_meanings import keys_of, possible_keys
from kampfrunde.formats.spreadsheets.units import METRES, in_metres, whole_metres
from kampfrunde.formats.spreadsheets.worksheet import Worksheet

_DAY_NUMBER = re.compile(r"[2-6][0-9]{4}")  # a date in a cell that is formatted as a number
_BANDS = re.compile(r"[0-9]++(?:[.,][0-9]+)?(?: ?m)?(?: ?/ ?[0-9]++(?:[.,][0-9]+)?(?: ?m)?)+")
_MOST_BANDS = 8
_DICE = re.compile(r"[0-9]* ?[wd][0-9]", re.IGNORECASE)
_READ_AS = "importing.read_as"

PreviewRow = tuple[int | str, list[str]]  # a row's number, and what was understood of each cell


class _UnclearCell(InputError):
    """`cells` has each text that would make it clear, with a label."""

    cells: Sequence[tuple[Message, str]] = ()


def _unclear(key: str, cells: Sequence[tuple[Message, str]], **values: Any) -> _UnclearCell:
    error = _UnclearCell(key, **values)
    error.cells = cells
    return error


def _as_values(cells: Iterable[str]) -> list[tuple[Message, str]]:
    return [(message("reading.value", value=each), each) for each in cells]


class RowReader:
    def __init__(self, sheet: Worksheet) -> None:
        self.sheet = sheet
        self.layout, self.columns = sheet.layout, sheet.columns
        self._columns_with = Counter(column.key for column in sheet.columns)
        self.syntax = CellSyntax(sheet.layout.vocabulary, sheet.language)
        self.open_ends: dict[int, int] = {}  # by row, as in `CellFaces`
        cells = (each for _, row in sheet.body for each in enumerate(row))
        self._columns_with_dice = {index for index, cell in cells if _DICE.match(cell)}
        at = sheet.index_of("name")
        names = {each[at] for _, each in sheet.body if at is not None and each[at:]}
        self._names = Counter(fold(without_marks(each)) for each in names)

    def values(self, number: int, cells: list[str]) -> tuple[dict[str, Any], set[str]]:
        """The row's plain data, and the keys whose cells could not be read."""
        data: dict[str, Any] = {}
        failed = set()
        for index, (column, cell) in enumerate(zip(self.columns, cells, strict=True)):
            if cell and is_blank(cell) and column.key:
                cell = self._for_a_dash(number, index, column.key)
            if column.key and not is_blank(cell):
                try:
                    key, bare = self._key_for(number, index, cells, cell)
                    self._put(data, key, column.part, self._value(number, index, bare))
                except InputError as error:
                    readings = self._readings(number, index, error)
                    self.sheet.add_problem(number, index, _with_cause(error, cell), readings)
                    failed.add(RANGE if column.key in (FROM, TO) else column.key)
        for key, value in data.items():
            if self.layout.shapes[key].form == "label":
                data[key] = _label(value)
        if FROM in data or TO in data:
            first, last = data.pop(FROM, None), data.pop(TO, None)
            data[RANGE] = (first or last)[0], (last or first)[1]
        return data, failed

    def _for_a_dash(self, number: int, index: int, key: str) -> str:
        value = self.layout.vocabulary.keys[key].dash
        if value:
            self.sheet.note_reading("importing.dash", number, index, value)
        return value or ""

    def _readings(self, number: int, index: int, error: InputError) -> list[Reading]:
        row = self.sheet.written[number]
        return [
            Reading(label, {number: [*row[:index], cell, *row[index + 1 :]]})
            for label, cell in (error.cells if isinstance(error, _UnclearCell) else ())
        ]

    def _key_for(self, number: int, index: int, cells: list[str], cell: str) -> tuple[str, str]:
        """And the cell without the key, which it may name, as in `Schussweite: 4`."""
        sheet, column, keys = self.sheet, self.columns[index], self.layout.vocabulary.keys
        both = keys_of(column, self.layout)
        stated, colon, rest = cell.partition(":")
        if colon and both[1:] and (key := keys.find(stated, both)):
            found, cell = [key], rest.strip()
        else:
            name = sheet.index_of("name", cells) if both[1:] else None
            found = possible_keys(column, self.layout, cell, "" if name is None else cells[name])
            own_column = sheet.index_of(both[0], cells) if both[1:] else None
            if own_column is not None and not is_blank(cells[own_column]) and found[1:]:
                found = both[1:]
        if found[1:]:
            options = [
                (
                    message("reading.value", value=sheet.said(key)),
                    f"{keys.say(key, sheet.language)}: {cell}",
                )
                for key in found
            ]
            small, own = map(sheet.said, found)
            values = {"found": quoted(cell), "one": small, "other": own, "example": options[1][1]}
            raise _unclear("error.import_two_meanings", options, advice=True, **values)
        (key,) = found
        if key != column.key:
            sheet.note_reading("importing.read_as_key", number, index, sheet.said(key))
        elif keys[key].if_small and (note := keys[key].note):
            sheet.note_reading(note, number, index, "")
        return key, cell

    def _value(self, number: int, index: int, cell: str) -> Any:
        column = self.columns[index]
        key = column.key or ""
        if FAILED_FORMULA.fullmatch(cell):
            raise InputError("error.import_formula", found=cell)
        if self.layout.is_roll_table and key in (RANGE, FROM, TO):
            return self._faces(number, index, cell)
        if self.layout.vocabulary.keys[key].unit == METRES:
            cell = self._whole_metres(number, index, cell)
        is_flat = key == DAMAGE and cell.lstrip("+").isdecimal()
        if is_flat and (die := die_in(column.header)) and index not in self._columns_with_dice:
            amount = cell.lstrip("+")
            options = _as_values([f"{amount}{die.lstrip('0123456789')}", f"{die}+{amount}"])
            raise _unclear("error.import_die_in_header", options, found=quoted(cell), die=die)
        if key == "name":
            cell = self._bare_name(number, index, cell)
        shape = self.layout.shapes[key]
        if self.sheet.grid.workbook and shape.form == "label" and looks_like_date(cell):
            self.sheet.note_reading("importing.date_as_text", number, index, cell)
        return self.syntax.read(cell, key, shape.inner if column.part and shape.inner else shape)

    def _whole_metres(self, number: int, index: int, cell: str) -> str:
        if _BANDS.fullmatch(cell):
            unit = " m" if "m" in cell else ""
            numbers = dict.fromkeys(each.strip(" m") + unit for each in cell.split("/"))
            options = _as_values(list(numbers)[:_MOST_BANDS])
            raise _unclear("error.import_one_number", options, found=quoted(cell))
        if not (given := in_metres(cell, self.columns[index], self.layout)):
            if self.layout.vocabulary.words.find(cell.lstrip("0123456789.,"), ["foreign_unit"]):
                raise InputError("error.import_not_metres", found=quoted(cell))
            return cell
        length, unit = given
        metres = whole_metres(length)
        if metres != length or unit != METRES:
            key = "importing.converted" if metres == length else "importing.rounded"
            written = cell if cell[-1].isalpha() else f"{cell} {'m' if unit == METRES else unit}"
            self.sheet.note_reading(key, number, index, written, metres=metres)
        return str(metres)

    def _bare_name(self, number: int, index: int, cell: str) -> str:
        """A mark stays if it is all that tells two rows apart."""
        name = without_marks(cell)
        if self._names[fold(name)] > 1 or name == cell:
            return cell
        self.sheet.note_reading(_READ_AS, number, index, quoted(name))
        return name

    def _faces(self, number: int, index: int, cell: str) -> tuple[int, int]:
        if _DAY_NUMBER.fullmatch(cell):
            raise InputError("error.import_date", found=cell)
        # A spreadsheet shortens the "00" that ends a table.
        if cell == "0" and (self.columns[index].key == TO or number == self.sheet.body[-1][0]):
            cell = "100"
            self.sheet.note_reading(_READ_AS, number, index, cell)
        faces = read_faces(cell)
        if faces.open_end:
            if self.columns[index].key != RANGE:
                raise InputError("error.not_range", found=quoted(cell))
            self.open_ends[number] = faces.open_end
        return faces.stated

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
        for key, error in found.items():
            if key in failed or (key is None and failed):
                continue
            named = error.message.values.get("key") or error.message.values.get("other")
            index = self.sheet.index_of(key or named, cells)
            if isinstance(error, MissingValue) and error.name == key:
                error = InputError("error.import_empty_cell")
            self.sheet.add_problem(
                number, index, error if index is None else _with_cause(error, cells[index])
            )
        return None if found or failed else model.model_validate(data)

    def understood(self, record: Entry | None, cells: list[str]) -> list[str]:
        """One text for each column: the cell as it was, unless it has been read."""
        data = as_written(record) if record else {}
        return [self._shown(data, *each) for each in zip(self.columns, cells, strict=True)]

    def _shown(self, data: dict[str, Any], column: Column, cell: str) -> str:
        key = column.key or ""
        if self.layout.is_roll_table and key in (RANGE, FROM, TO) and data:
            first, last = data[RANGE]
            ends = {FROM: [first], TO: [last], RANGE: list(dict.fromkeys((first, last)))}[key]
            return "–".join(map(str, ends))
        small = self.layout.vocabulary.keys[key].if_small
        if small and key not in data and small.key in data and not is_blank(cell):
            key = small.key
        if key not in data:
            return "" if key and is_blank(cell) else cell
        shape = self.layout.shapes[key]
        says_more = shape.form == "plain" and "(" in cell  # as "(2) -20%" gives two values
        if key == "name" and self._columns_with[key] == 1 and isinstance(data[key], str):
            return str(data[key])
        if shape.form == "label" or says_more or self._columns_with[key] > 1:
            return "" if is_blank(cell) else " ".join(cell.split())
        value = data[key]
        if column.part and shape.inner:
            value, shape = next(iter(value.values())), shape.inner
        return self.syntax.write(value, key, shape)


def _label(texts: dict[str | None, str]) -> dict[str, str]:
    """A column without a language is in whichever has no column of its own."""
    plain = texts.get(None)
    both = {language: texts.get(language, plain) for language in LANGUAGES}
    return {language: text for language, text in both.items() if text}


def _with_cause(error: KampfrundeError, cell: str) -> KampfrundeError:
    """`12/40/90` looks like a date, and is none."""
    is_date = looks_like_date(cell) and not isinstance(error, _UnclearCell)
    return InputError("error.import_date", found=quoted(cell)) if is_date else error
