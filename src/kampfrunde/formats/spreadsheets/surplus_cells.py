"""Cells that no column takes. After a roll table's text, they may be its rest or a second table."""

from collections.abc import Sequence

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import message
from kampfrunde.formats.spreadsheets.cells import Line
from kampfrunde.formats.spreadsheets.corrections import Doubt, Reading
from kampfrunde.formats.spreadsheets.faces import stated_faces
from kampfrunde.formats.spreadsheets.headers import is_range


def begins_second_table(surplus: list[str], body: Sequence[Line]) -> bool:
    """A number that the table has a row for is a value of its own row instead."""
    faces, *others = filter(None, surplus)
    if not others or not is_range(faces):
        return False
    own = stated_faces(faces)
    listed = filter(None, (stated_faces(cells[0]) for _, cells in body))
    return not own or not any(low <= own[0] and own[1] <= high for low, high in listed)


def may_cut_texts(separator: str | None, body: Sequence[Line], text: int) -> bool:
    ragged = not all(cells[text + 1 :] for _, cells in body if any(cells[text:]))
    return separator == "," or (separator == ";" and ragged)


def left_over(number: int, cells: list[str], width: int) -> Doubt:
    label = message("reading.without", found=quoted(" ".join(filter(None, cells[width:]))))
    error = _error("error.import_extra_cell", cells[width:])
    return Doubt(error, [Reading(label, {number: cells[:width]})])


def cut_text(lines: Sequence[Line], text: int, separator: str | None) -> Doubt:
    """`lines` are those that have cells after the column `text`."""
    cut_off = {number: cells[: text + 1] for number, cells in lines}
    readings = [_as_text(lines, text, separator), Reading(message("reading.only_text"), cut_off)]
    return Doubt(_error("error.import_cut_text", lines[0][1][text + 1 :]), readings)


def second_table(
    lines: Sequence[Line], first: int, text: int, last_row: int, separator: str | None
) -> Doubt:
    readings = [_as_rows(lines, first, text, last_row), _as_text(lines, text, separator)]
    return Doubt(_error("error.import_side_by_side", lines[0][1][text + 1 :]), readings)


def _error(key: str, surplus: list[str]) -> InputError:
    return InputError(key, found=quoted(next(filter(None, surplus))), advice=True)


def _as_text(lines: Sequence[Line], text: int, separator: str | None) -> Reading:
    """All that follows the column `text` joins it."""
    rows = {}
    for number, cells in lines:
        whole = cells[text]
        for cell in filter(None, cells[text + 1 :]):
            if separator == "," and whole[-1:].isdecimal() and cell[0].isdecimal():
                whole += f",{cell}"  # as in "1,5 m"
            else:
                whole += f"{separator} {cell}" if separator in (",", ";") else f" {cell}"
        rows[number] = [*cells[:text], whole]
    return Reading(message("reading.text"), rows)


def _as_rows(lines: Sequence[Line], first: int, text: int, last_row: int) -> Reading:
    """What follows the columns from `first` to `text` becomes rows after the `last_row`."""
    rows = {number: cells[: text + 1] for number, cells in lines}
    for added, (_, cells) in enumerate(lines, last_row + 1):
        start = next(at for at in range(text + 1, len(cells)) if cells[at])
        rows[added] = [""] * first + cells[start:]
    return Reading(message("reading.rows"), rows)
