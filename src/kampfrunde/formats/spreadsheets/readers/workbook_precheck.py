"""Measures a workbook before calamine reads it.

Calamine lays a sheet out in full, so a tiny file can ask for more memory than there is. This
also collects what calamine leaves out: failed formulas, percentages and merged cells in ods.
"""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from xml.etree.ElementTree import Element, ParseError, iterparse

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.formats.spreadsheets.cells import FAILED_FORMULA

NO_RESULT = "#N/A"
_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]{1,9})")
_XLSX = "xl/workbook.xml"
_STYLES = "xl/styles.xml"
_BUILT_IN_PERCENT = ("9", "10")
_LITERAL = re.compile(r'"[^"]*"|\\.')  # in a number format

Cell = tuple[int, int]  # row and column, from 0


@dataclass
class Findings:
    """What calamine does not tell of one sheet."""

    failed: dict[Cell, str] = field(default_factory=dict)  # what each such formula shows
    percentages: set[Cell] = field(default_factory=set)
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)  # first and last cell


class Precheck:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._cells = 0  # of the sheets that have been measured
        self._in_ods: dict[str | None, Findings] = {}
        self._parts = {each.filename.lower().replace("\\", "/"): each for each in archive.filelist}
        _check_size(cells=0, characters=sum(each.file_size for each in archive.filelist))
        # This also finds a part that is larger than it claims.
        if archive.testzip() or len(self._parts) < len(archive.filelist):
            raise InputError("error.import_workbook")
        if "content.xml" in self._parts:
            self._measure_ods()
        elif _XLSX not in self._parts:
            raise InputError("error.import_workbook")

    def findings(self, sheet: str) -> Findings:
        """A sheet that is too large is refused."""
        if _XLSX not in self._parts:
            return self._in_ods.get(sheet, Findings())
        found = Findings()
        row, height, width, characters = -1, 0, 0, 0
        for line in self._elements(self._part_of(sheet), "row"):
            row, column = int(line.get("r", row + 2)) - 1, -1
            for cell in line:
                row, column = _address(cell.get("r")) or (row, column + 1)
                held = {_local(each.tag): each.text for each in cell}
                if not held:
                    continue
                value, kind = held.get("v"), cell.get("t")
                if kind == "e" or ("f" in held and not value and kind not in ("str", "inlineStr")):
                    found.failed[row, column] = value or NO_RESULT
                if cell.get("s") in self._percent_styles:
                    found.percentages.add((row, column))
                characters += self._string_lengths[int(value)] if kind == "s" and value else 0
                height, width = max(height, row + 1), max(width, column + 1)
                _check_size(self._cells + height * width, characters)
        self._cells += height * width
        return found

    @cached_property
    def _string_lengths(self) -> list[int]:
        return [_length(each) for each in self._elements("xl/sharedstrings.xml", "si")]

    @cached_property
    def _percent_styles(self) -> set[str]:
        formats = {
            each.get("numFmtId")
            for each in self._elements(_STYLES, "numFmt")
            if "%" in _LITERAL.sub("", each.get("formatCode", ""))
        }.union(_BUILT_IN_PERCENT)
        return {
            str(number)
            for styles in self._elements(_STYLES, "cellXfs")
            for number, style in enumerate(styles)
            if style.get("numFmtId") in formats
        }

    @cached_property
    def _targets(self) -> dict[str | None, str]:
        """Where each sheet lies in the archive."""
        links = self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        targets = {each.get("Id"): each.get("Target", "") for each in links}
        sheets = self._elements(_XLSX, "sheet")
        return {each.get("name"): targets.get(_attribute(each, "id"), "") for each in sheets}

    def _part_of(self, sheet: str) -> str:
        part = "xl/" + self._targets[sheet].lower().lstrip("/").removeprefix("xl/")
        if part not in self._parts:
            raise InputError("error.import_workbook")
        return part

    def _measure_ods(self) -> None:
        """All sheets count, since calamine reads them all at once."""
        cells = characters = rows = height = width = 0
        found = Findings()
        for line in self._elements("content.xml", "table-row", "table"):
            if _local(line.tag) == "table":
                cells, rows, height, width = cells + height * width, 0, 0, 0
                self._in_ods[_attribute(line, "name")], found = found, Findings()
                continue
            rows += (down := _count(line, "number-rows-repeated"))
            columns = 0
            for cell in line:
                columns += (across := _count(cell, "number-columns-repeated"))
                if not len(cell) and not any(map(_is_content, cell.attrib)):
                    continue
                height, width = rows, max(width, columns)
                characters += down * across * _length(cell)
                _check_size(cells + height * width, characters)
                _note_ods(found, cell, range(rows - down, rows), range(columns - across, columns))

    def _elements(self, part: str, *tags: str) -> Iterator[Element]:
        if part not in self._parts:
            return
        with self._archive.open(self._parts[part]) as stream:
            try:
                for _, element in iterparse(stream):
                    if _local(element.tag) in tags:
                        yield element
                        element.clear()
            except ParseError:
                raise InputError("error.import_workbook") from None


def _note_ods(found: Findings, cell: Element, rows: range, columns: range) -> None:
    """An ods file writes equal neighbours as one cell."""
    kinds = {value for key, value in cell.items() if _local(key) == "value-type"}
    if "error" in kinds:
        shown = "".join(cell[-1].itertext()) if len(cell) else ""
        failure = shown if FAILED_FORMULA.fullmatch(shown) else NO_RESULT
        found.failed |= dict.fromkeys(product(rows, columns), failure)
    if "percentage" in kinds:
        found.percentages.update(product(rows, columns))
    if below := _count(cell, "number-rows-spanned") - 1:
        found.merged += [((rows[0], at), (rows[0] + below, at)) for at in columns]


def _check_size(cells: int, characters: int) -> None:
    if cells > limits.SHEET_CELLS:
        raise InputError("error.import_cells", limit=limits.SHEET_CELLS)
    if characters > limits.UNPACKED_BYTES:
        raise InputError("error.import_unpacked", limit=limits.UNPACKED_BYTES // 1_000_000)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _is_content(attribute: str) -> bool:
    return "value" in _local(attribute) or _local(attribute) == "formula"


def _attribute(element: Element, name: str) -> str | None:
    return next((value for key, value in element.items() if _local(key) == name), None)


def _count(element: Element, name: str) -> int:
    return max(1, int(_attribute(element, name) or 1))


def _length(element: Element) -> int:
    """An ods file writes a run of spaces as their number, and may keep text in an attribute."""
    spaces = sum(_count(each, "c") for each in element.iter() if _local(each.tag) == "s")
    return spaces + sum(map(len, (*element.itertext(), *element.attrib.values())))


def _address(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (match := _ADDRESS.fullmatch(text.upper())):
        raise InputError("error.import_workbook")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1
