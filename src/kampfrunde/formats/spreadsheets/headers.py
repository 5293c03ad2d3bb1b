"""Finding a spreadsheet's header, and the key that each column holds."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import LANGUAGES, Language
from kampfrunde.core.schema.field_tags import Shape
from kampfrunde.formats.spreadsheets.cells import Line, is_blank
from kampfrunde.formats.spreadsheets.csv_safety import looks_like_date
from kampfrunde.formats.spreadsheets.faces import read_faces
from kampfrunde.formats.spreadsheets.vocabulary import Vocabulary, squeezed

RANGE, FROM, TO, TEXT = "range", "from", "to", "text"
DAMAGE, EFFECTS = "damage", "effects"
TABLE_NAME, TABLE_DICE = "table_name", "table_dice"
SEARCHED_ROWS = 30
_LONGEST_HEADER = 120
_DIE = re.compile(r"(?<![a-z0-9])[0-9]{0,2}[wd] ?(?:[0-9]{1,4}|%)(?![a-z0-9])", re.IGNORECASE)
_FORMULA = re.compile(rf"{_DIE.pattern}(?: ?[-+] ?(?:{_DIE.pattern}|[0-9]{{1,3}}\b))*", re.I)
_IN_LANGUAGE = re.compile(r"(.+?)[ ._(\[]+(?:(de|deutsch|german)|en|englisch|english)[)\]]?", re.I)
_BRACKETS = re.compile(r"(.+?)\s*(?:[(\[/]|\sin\s)(.+?)[)\]]?")
_WIDE_BRACKETS = str.maketrans("\uff08\uff09", "()")
_VALUE = re.compile(r"[-+–−0-9 .,%()]*[0-9][-+0-9 .,%()]*|[0-9]+[wd][0-9].*", re.IGNORECASE)
_NUMBERED = re.compile(r"(.+?)\s*[0-9]{1,2}")


@dataclass(frozen=True)
class Column:
    """`part` is a label's language, or a mapping's key. A `loose` match yields to an exact one."""

    header: str
    key: str | None = None
    part: str | None = None
    loose: bool = False

    @property
    def meaning(self) -> str | None:
        """`ak`, or with a part `skills.Axt`."""
        return f"{self.key}.{self.part}" if self.part else self.key


class Fit(NamedTuple):
    """How well a spreadsheet suits a layout. Greater is better."""

    complete: bool = False  # it has all required columns
    named: bool = False  # a header names them
    known: int = 0  # how many keys it has columns for


@dataclass(frozen=True)
class Header:
    """`index` is its place among the lines. If it is `assumed`, that line holds data already."""

    index: int
    columns: list[Column]
    missing: list[str]
    assumed: bool = False

    def fit(self) -> Fit:
        known = len({each.key for each in self.columns} - {None})
        return Fit(not self.missing, not self.assumed, known)


@dataclass(frozen=True)
class Layout:
    """The columns that one kind of entry can have. `title` is the key of its name or text."""

    shapes: dict[str, Shape]
    required: tuple[str, ...]
    title: str
    vocabulary: Vocabulary
    parts_by_header: dict[str, tuple[str, str]]
    conditions: frozenset[str] = frozenset()  # the folded names of those that are known
    zones: tuple[str, ...] = ()  # of the group's table of hit zones

    @property
    def is_roll_table(self) -> bool:
        return FROM in self.shapes

    @property
    def is_named_table(self) -> bool:
        return TABLE_NAME in self.shapes

    def without(self, keys: Collection[str]) -> "Layout":
        shapes = {key: shape for key, shape in self.shapes.items() if key not in keys}
        parts = {header: it for header, it in self.parts_by_header.items() if it[0] in shapes}
        return replace(self, shapes=shapes, parts_by_header=parts)

    def find_header(self, lines: Sequence[Line]) -> Header | None:
        """The row that names most columns, before the data begins."""
        best = None
        only_names = len(self.required) == 1 and all(not any(cells[1:]) for _, cells in lines)
        for index, (_, cells) in enumerate(lines[:SEARCHED_ROWS]):
            if self.is_roll_table and (columns := _headless(cells)):
                return best or Header(index, columns, [], assumed=True)
            header = self._header(index, cells)
            if sum(map(bool, cells)) < 2 and not only_names:
                continue
            if header.fit().known and (best is None or header.fit() > best.fit()):
                best = header
            elif best and not best.missing:
                break
        return best

    def fit(self, lines: Sequence[Line]) -> Fit:
        header = self.find_header(lines)
        return header.fit() if header else Fit()

    def unknown_header(self, lines: Sequence[Line]) -> Header | None:
        """For columns that must be assigned by hand: the first wide row, be it header or data."""
        widths = [sum(map(bool, cells)) for _, cells in lines[:SEARCHED_ROWS]]
        if max(widths) < 2:
            return None
        index = next(at for at, width in enumerate(widths) if width > max(1, max(widths) // 2))
        cells = lines[index][1]
        if not any(map(_VALUE.fullmatch, cells)):
            return Header(index, [Column(cell) for cell in cells], list(self.required))
        unnamed = [Column("")] * max(len(cells) for _, cells in lines[index:])
        return Header(index, unnamed, list(self.required), assumed=True)

    def meanings(self, header: str) -> list[str]:
        """What a column with this header can be assigned."""
        found = []
        for key in dict.fromkeys((self.title, *self.required, *self.shapes)):
            parts = [each for each in self.vocabulary.keys if each.startswith(f"{key}.")]
            spelling = self.vocabulary.keys[key]
            named = [f"{key}.{header}"] if spelling.named_like or spelling.any_part else []
            found += [key, *parts, *named]
        return list(dict.fromkeys(found))

    def language(self, header: Header) -> Language:
        headers = {squeezed(column.header) for column in header.columns}
        de, en = (
            sum(
                squeezed(word) in headers
                for key in self.shapes
                for word in self.vocabulary.keys[key].listed(language)
            )
            for language in LANGUAGES
        )
        return "en" if en > de else "de"

    def missing(self, columns: Sequence[Column]) -> list[str]:
        keys = {column.key for column in columns}
        if FROM in keys or TO in keys:
            keys.add(RANGE)
            needed = (*self.required, FROM, TO)
        else:
            needed = self.required
        return [key for key in needed if key not in keys]

    def _header(self, index: int, cells: list[str]) -> Header:
        columns = [self._column(cell) for cell in cells]
        exact = {(each.key, each.part) for each in columns if not each.loose}
        if self.is_roll_table and {(FROM, None), (TO, None)} <= exact:
            columns = [Column(each.header) if each.key == RANGE else each for each in columns]
        columns = [
            Column(each.header) if each.loose and (each.key, each.part) in exact else each
            for each in columns
        ]
        return Header(index, columns, self.missing(columns))

    def _column(self, header: str) -> Column:
        if not header or len(header) > _LONGEST_HEADER:
            return Column(header)
        keys, text = self.vocabulary.keys, plain_header(header)
        if key := keys.find(text, self.shapes):
            return Column(header, key)
        if found := self.parts_by_header.get(squeezed(text)):
            return Column(header, *found)
        if match := _IN_LANGUAGE.fullmatch(text):
            key = keys.find(match[1], self.shapes)
            if key and self.shapes[key].form == "label":
                return Column(header, key, "de" if match[2] else "en")
        if match := _NUMBERED.fullmatch(text):
            key = keys.find(match[1], self.shapes)
            if key and self.shapes[key].form in ("list", "mapping"):
                return Column(header, key)
        return self._loose_column(header, text)

    def _loose_column(self, header: str, text: str) -> Column:
        """`Fertigkeit: Bogen`, `Angriffsklasse (AK)` or `W100`."""
        keys = self.vocabulary.keys
        first, *rest = re.split(r"[ :.(]+", text, maxsplit=1)
        mappings = (key for key, shape in self.shapes.items() if shape.form == "mapping")
        if rest and (key := keys.find(first, mappings)):
            part = rest[0].removesuffix(")") if "(" not in rest[0] else rest[0]
            return Column(header, key, part if any(map(str.isalpha, part)) else None)
        if match := _BRACKETS.fullmatch(text):
            if key := keys.find(match[1], self.shapes):
                return Column(header, key, loose=True)
            if found := self.parts_by_header.get(squeezed(match[1])):
                return Column(header, *found, loose=True)
        if self.is_roll_table and (die := die_in(text)):
            key = keys.find(text.replace(die, ""), (FROM, TO))
            return Column(header, key or RANGE, loose=True)
        return Column(header)

    def guessed(
        self, named: Sequence[Column], body: Sequence[Line], settled: Collection[int]
    ) -> list[Column]:
        """If no header names the range or the title, their columns are guessed from the cells."""
        columns = list(named)

        def cells(index: int) -> list[str]:
            lines = () if index in settled else body
            return [each[index] for _, each in lines if index < len(each) and each[index]]

        if self.is_roll_table and RANGE in self.missing(columns):
            for index, column in enumerate(columns):
                if cells(index) and all(map(is_range, cells(index))):
                    columns[index] = Column(column.header, RANGE)
                    break
        if self.title in self.missing(columns):
            for index, column in enumerate(columns):
                free = column.key is None or (self.is_roll_table and self.shapes[column.key].inner)
                if free and any(char.isalpha() for cell in cells(index) for char in cell):
                    columns[index] = Column(column.header, self.title)
                    break
                if column.key and not self.is_roll_table:
                    break
        return columns


def plain_header(header: str) -> str:
    """With single spaces and ordinary brackets."""
    return " ".join(header.translate(_WIDE_BRACKETS).split())[:_LONGEST_HEADER]


def remark_in(header: str) -> str | None:
    """The `cm` of `Länge (cm)` or `Länge in cm`."""
    match = _BRACKETS.fullmatch(plain_header(header))
    return match[2] if match else None


def die_in(header: str) -> str | None:
    match = _DIE.search(header)
    return match[0] if match else None


def formula_in(title: str) -> str | None:
    """A die with what is added to it."""
    match = _FORMULA.search(title)
    return match[0] if match else None


def is_range(cell: str) -> bool:
    try:
        read_faces(cell)
    except InputError:
        return looks_like_date(cell)
    return True


def _headless(cells: list[str]) -> list[Column]:
    """The columns of a roll table, if this is one of its rows and not a header."""
    filled = [index for index, cell in enumerate(cells) if not is_blank(cell)]
    ends = [index for index in filled[:2] if is_range(cells[index])]
    if not ends or ends[0] != filled[0] or len(filled) == len(ends):
        return []
    keys = dict(zip(filled, [RANGE, TEXT] if len(ends) == 1 else [FROM, TO, TEXT], strict=False))
    return [Column("", keys.get(index)) for index in range(len(cells))]
