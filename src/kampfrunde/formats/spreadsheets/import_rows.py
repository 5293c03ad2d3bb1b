"""Reads the cells of a row into a record, and back into texts for the preview."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from kampfrunde.core.base.errors import InputError, KampfrundeError, MissingValue
from kampfrunde.core.base.names import fold, quoted, unknown
from kampfrunde.core.base.records import LANGUAGES, Message, message
from kampfrunde.core.model.effects import Effect
from kampfrunde.core.schema.roll_tables import OPEN_END, span
from kampfrunde.core.schema.validation import Entry, as_written, problems
from kampfrunde.formats.spreadsheets.cell_syntax import (
    ARMOUR,
    DICE,
    PROTECTION,
    CellSyntax,
    without_marks,
)
from kampfrunde.formats.spreadsheets.cells import FAILED_FORMULA, Line, is_blank
from kampfrunde.formats.spreadsheets.corrections import Reading
from kampfrunde.formats.spreadsheets.csv_safety import looks_like_date
from kampfrunde.formats.spreadsheets.faces import read_faces
from kampfrunde.formats.spreadsheets.headers import DAMAGE, FROM, RANGE, TEXT, TO, Column, die_in
from kampfrunde.formats.spreadsheets.two_meanings import column_for, keys_of, possible_keys
from kampfrunde.formats.spreadsheets.units import METRES, in_metres, whole_metres
from kampfrunde.formats.spreadsheets.worksheet import Worksheet

_DAY_NUMBER = re.compile(r"[2-6][0-9]{4}")  # a date in a cell that is formatted as a number
_BANDS = re.compile(r"[0-9]++(?:[.,][0-9]+)?(?: ?m)?(?: ?/ ?[0-9]++(?:[.,][0-9]+)?(?: ?m)?)+")
_MOST_BANDS = 8
_BY_ZONE = r"[^\W0-9].*[0-9]"
_NUMBER = re.compile(r"-?[0-9]{1,7}")
_SENTENCE = re.compile(r'[^\s"]+(?:\s+[^\s"]+)+[.!?…]|[^\s,("]+(?:\s+[^\s,("]+){4,}')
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
        self.syntax = CellSyntax(sheet.layout.vocabulary, sheet.language, sheet.layout.conditions)
        self.open_ends: dict[int, int] = {}  # by row, as in `CellFaces`
        cells = (each for _, row in sheet.body for each in enumerate(row))
        self._columns_with_dice = {index for index, cell in cells if DICE.match(cell)}
        at = sheet.index_of("name")
        names = {each[at] for _, each in sheet.body if at is not None and each[at:]}
        self._names = Counter(fold(without_marks(each)) for each in names)

    def join_prose(self, rows: list[Line]) -> None:
        """Moves sentences from the columns of effects to the text, where they are read out."""
        texts = [at for at, each in enumerate(self.columns) if each.key == TEXT]
        for index in filter(self._holds_effects, range(len(self.columns)) if texts else ()):
            filled = [line for line in rows if not is_blank(line[1][index])]
            unread = [line for line in filled if not self._are_effects(index, line[1][index])]
            prose = [line for line in unread if _SENTENCE.fullmatch(line[1][index][:1000])]
            # Among real effects, a few unknown words are more likely a mistyped one.
            for number, cells in unread if prose and len(unread) == len(filled) else prose:
                for at in [each for each in texts if not is_blank(cells[each])] or texts[:1]:
                    text = "" if is_blank(cells[at]) else cells[at]
                    colon = ":" if text and text[-1] not in ".!?:" else ""
                    cells[at] = f"{text}{colon} {cells[index]}".strip()
                cells[index] = ""
                self.sheet.note_reading("importing.prose", number, index, "")

    def _holds_effects(self, index: int) -> bool:
        column = self.columns[index]
        shape = self.layout.shapes.get(column.key or "")
        return bool(shape and not column.part and issubclass(shape.item().model, Effect))

    def _are_effects(self, index: int, cell: str) -> bool:
        key = self.columns[index].key or ""
        shape = self.layout.shapes[key]
        try:
            effects = self.syntax.read(cell, key, shape)
        except InputError:
            return False
        # Any sentence that begins with "Zustand" would pass for one.
        names = {fold(each["name"]) for each in effects if "name" in each} - self.layout.conditions
        if names and _SENTENCE.fullmatch(cell[:1000]):
            return False
        return not any(problems(shape.item().model, each) for each in effects)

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
                    if (
                        key == ARMOUR
                        and PROTECTION in self.layout.shapes
                        and re.search(_BY_ZONE, bare)
                    ):
                        self._put_by_zone(data, bare)
                    else:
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
        readings = [
            Reading(label, {number: [*row[:index], cell, *row[index + 1 :]]})
            for label, cell in (error.cells if isinstance(error, _UnclearCell) else ())
        ]
        if self._holds_effects(index) and TEXT in self.layout.shapes:
            if (at := self.sheet.index_of(TEXT)) is None:
                return [Reading(message("reading.column_is_text"), columns={index: TEXT})]
            moved = {at: ": ".join(filter(None, (row[at], row[index]))), index: ""}
            cells = [moved.get(place, cell) for place, cell in enumerate(row)]
            return [Reading(message("reading.text"), {number: cells})]
        return readings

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
        if key == PROTECTION:
            rows = [_in_zone(row, column.part) for row in self.syntax.read(cell, key, shape)]
            return _with_known_zones(rows, self.layout.zones)
        if column.part and shape.form == "list":
            return self.syntax.read_effects_of(column.part, cell, key, shape)
        return self.syntax.read(cell, key, shape.inner if column.part and shape.inner else shape)

    def _put_by_zone(self, data: dict[str, Any], cell: str) -> None:
        """`2, Kopf: 0` gives the usual armour, and that which differs."""
        rows = self.syntax.read(cell, PROTECTION, self.layout.shapes[PROTECTION])
        # "Leder 3" names no zone.
        _with_known_zones(rows, self.layout.zones or self.layout.vocabulary.words.all_of(["zone"]))
        usual = [each[ARMOUR] for each in rows if len(each) == 1]
        if usual[1:]:
            raise InputError("error.twice", name=self.sheet.said(ARMOUR))
        data[ARMOUR] = usual[0] if usual else 0
        self._put(data, PROTECTION, None, [each for each in rows if len(each) > 1])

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
        key, any_numbers = self.columns[index].key, self.layout.is_named_table
        if _DAY_NUMBER.fullmatch(cell) and (key == RANGE or not any_numbers):
            raise InputError("error.import_date", found=cell)
        if any_numbers and cell != "00" and _NUMBER.fullmatch(cell):
            return int(cell), int(cell)
        # A spreadsheet shortens the "00" that ends a table.
        if cell == "0" and (key == TO or number == self.sheet.body[-1][0]):
            cell = "100"
            self.sheet.note_reading(_READ_AS, number, index, cell)
        faces = read_faces(cell)
        if faces.open_end:
            if key != RANGE and not (any_numbers and key == FROM):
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
            if index is None:
                index = column_for(key or named, self.columns, self.layout)
            error = self._in_headers(error, key)
            self.sheet.add_problem(
                number, index, error if index is None else _with_cause(error, cells[index])
            )
        return None if found or failed else model.model_validate(data)

    def _in_headers(self, error: KampfrundeError, key: object) -> KampfrundeError:
        """The error under `key`, with a spreadsheet's words in place of a file's keys."""
        if isinstance(error, MissingValue):
            if error.name == key:
                return InputError("error.import_empty_cell")
            return InputError("error.import_detail", name=self.sheet.said(str(error.name)))
        said = {each: self.sheet.said(named) for each, named in error.named_keys.items()}
        error.message = message(error.message.key, **error.message.values | said)
        return error

    def understood(self, record: Entry | None, cells: list[str]) -> list[str]:
        """One text for each column: the cell as it was, unless it has been read."""
        data = as_written(record) if record else {}
        return [self._shown(data, *each) for each in zip(self.columns, cells, strict=True)]

    def _shown(self, data: dict[str, Any], column: Column, cell: str) -> str:
        key = column.key or ""
        if self.layout.is_roll_table and key in (RANGE, FROM, TO) and data:
            first, last = data[RANGE]
            if last == OPEN_END:
                return "" if key == TO else span(first, last)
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
        if key == ARMOUR and data.get(PROTECTION) and PROTECTION not in self._columns_with:
            return f"{value}, {self.syntax.write(data[PROTECTION], PROTECTION, shape)}"
        if column.part and shape.form == "mapping" and shape.inner:
            value, shape = next(iter(value.values())), shape.inner
        return self.syntax.write(value, key, shape)


def _in_zone(row: dict[str, str], zone: str | None) -> dict[str, str]:
    """Under a zone's header, the name in `3, Stich: 1` is a type."""
    kind = {"type": row["zone"]} if "zone" in row else {}
    return kind | row | {"zone": zone} if zone else row


def _with_known_zones(rows: list[dict[str, str]], zones: Sequence[str]) -> list[dict[str, str]]:
    for zone in (row["zone"] for row in rows if zones and "zone" in row):
        if fold(zone) not in map(fold, zones):
            raise InputError(unknown("what.zone", zone, zones))
    return rows


def _label(texts: dict[str | None, str]) -> dict[str, str]:
    """A column without a language is in whichever has no column of its own."""
    plain = texts.get(None)
    both = {language: texts.get(language, plain) for language in LANGUAGES}
    return {language: text for language, text in both.items() if text}


def _with_cause(error: KampfrundeError, cell: str) -> KampfrundeError:
    """`12/40/90` looks like a date, and is none."""
    is_date = looks_like_date(cell) and not isinstance(error, _UnclearCell)
    return InputError("error.import_date", found=quoted(cell)) if is_date else error
