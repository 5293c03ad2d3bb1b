"""Columns that release 0.1.0 ignored. A sheet that it imported must not be refused for them."""

import re
from collections.abc import Collection

from kampfrunde.core.base.errors import InputError, KampfrundeError
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import Message, message
from kampfrunde.formats.spreadsheets.cells import is_blank
from kampfrunde.formats.spreadsheets.two_meanings import column_for
from kampfrunde.formats.spreadsheets.worksheet import Worksheet

_TELLING_PLACES = ("place.row", "place.fighter", "place.entry")


def to_leave_unused(
    sheet: Worksheet, assigned: Collection[str], refusal: KampfrundeError | None
) -> dict[str, Message]:
    """By key, why. `refusal` is the catalogue's, of rows in which nothing else is wrong."""
    keys = sheet.layout.vocabulary.keys
    doubtful = {
        index: column.key
        for index, column in enumerate(sheet.columns)
        if column.key and keys[column.key].if_readable and column.key not in assigned
    }
    errors: dict[int, KampfrundeError] = {}
    for index, key in doubtful.items():
        if cell := _of_another_meaning(sheet, index, key):
            errors[index] = InputError("error.import_other_meaning", found=quoted(cell))
    for problem in sheet.problems:
        if problem.column in doubtful:
            errors.setdefault(problem.column, problem.error)
    if refusal and not errors:
        naming = [at for at, key in doubtful.items() if sheet.layout.shapes[key].inner]
        located = [at for at in naming if doubtful[at] in refusal.location]
        named = refusal.message.values.get("key") or refusal.message.values.get("other")
        located += [at for at in doubtful if at == column_for(named, sheet.columns, sheet.layout)]
        errors = dict.fromkeys(located or naming, refusal)
    return {
        doubtful[index]: message(
            "importing.not_taken",
            name=sheet.title(index),
            meaning=sheet.said(doubtful[index]),
            places=[each for each in error.places if each.key in _TELLING_PLACES],
            problem=error.message,
        )
        for index, error in errors.items()
    }


def _of_another_meaning(sheet: Worksheet, index: int, key: str) -> str | None:
    """The first cell that shows it, as "Nahkampf" does under "Typ"."""
    test = sheet.layout.vocabulary.keys[key].if_cells
    if not test or not re.match(rf"(?:{test.header})(?: ?[(\[/%].*)?$", sheet.title(index), re.I):
        return None
    cells = (row[index] for row in sheet.written.values() if not is_blank(row[index]))
    return next((each for each in cells if not re.fullmatch(test.cells, each, re.I)), None)
