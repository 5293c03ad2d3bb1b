"""Measures a workbook before calamine reads it.

Calamine lays a sheet out in full, so a tiny file can ask for more memory than there is. It also
gives a formula that has failed as an empty cell.
"""

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, iterparse

from kampfrunde.core import limits
from kampfrunde.core.errors import InputError

NO_RESULT = "#N/A"
_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]{1,9})")
_XLSX = "xl/workbook.xml"

Failed = dict[tuple[int, int], str]


class Survey:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._cells = 0  # of the sheets that have been measured
        self._failed_in_ods: dict[str | None, Failed] = {}
        self._parts = {each.filename.lower().replace("\\", "/"): each for each in archive.filelist}
        if sum(each.file_size for each in archive.filelist) > limits.UNPACKED_BYTES:
            raise InputError("error.import_unpacked", limit=limits.UNPACKED_BYTES // 1_000_000)
        # This also finds a part that is larger than it claims.
        if archive.testzip() or len(self._parts) < len(archive.filelist):
            raise InputError("error.import_workbook")
        if "content.xml" in self._parts:
            self._measure_ods()
        elif _XLSX not in self._parts:
            raise InputError("error.import_workbook")

    def failed_formulas(self, sheet: str) -> Failed:
        """What they show, by row and column from 0. A sheet that is too large is refused."""
        if _XLSX not in self._parts:
            return self._failed_in_ods.get(sheet, {})
        strings = "xl/sharedstrings.xml"
        lengths = [_length(each) for each in self._elements(strings, "si")]
        failed: Failed = {}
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
                    failed[row, column] = value or NO_RESULT
                characters += lengths[int(value)] if kind == "s" and value else 0
                height, width = max(height, row + 1), max(width, column + 1)
                _check(self._cells + height * width, characters)
        self._cells += height * width
        return failed

    def _part_of(self, sheet: str) -> str:
        sheets = {
            each.get("name"): _attribute(each, "id") for each in self._elements(_XLSX, "sheet")
        }
        links = self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        target = {each.get("Id"): each.get("Target", "") for each in links}[sheets[sheet]]
        part = "xl/" + target.lower().lstrip("/").removeprefix("xl/")
        if part not in self._parts:
            raise InputError("error.import_workbook")
        return part

    def _measure_ods(self) -> None:
        """All sheets count, since calamine reads them all at once."""
        cells = characters = rows = height = width = 0
        failed: Failed = {}
        for line in self._elements("content.xml", "table-row", "table"):
            if _local(line.tag) == "table":
                cells, rows, height, width = cells + height * width, 0, 0, 0
                self._failed_in_ods[_attribute(line, "name")], failed = failed, {}
                continue
            rows += (down := _count(line, "number-rows-repeated"))
            columns = 0
            for cell in line:
                columns += (across := _count(cell, "number-columns-repeated"))
                if len(cell) or any(_is_content(name) for name in cell.attrib):
                    height, width = rows, max(width, columns)
                    characters += down * across * _length(cell)
                if any(_local(key) == "value-type" and v == "error" for key, v in cell.items()):
                    failed[rows - down, columns - across] = NO_RESULT
            _check(cells + height * width, characters)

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


def _check(cells: int, characters: int) -> None:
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
