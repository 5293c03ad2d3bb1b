"""Numbers whose unit stands in the cell or in the header."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from kampfrunde.formats.spreadsheets.cells import is_blank
from kampfrunde.formats.spreadsheets.headers import Column, Layout, plain_header, remark_in

METRES = "metres"
_IN_METRES = {"mm": "0.001", "cm": "0.01", "dm": "0.1", METRES: "1", "km": "1000"}
# "1.000" is a thousand in German and one in English. A spreadsheet may write 4,50E+00.
_AMOUNT = re.compile(
    r"([0-9](?:[.,][0-9]{1,9})?[Ee][-+]0[0-9]|[0-9]{1,9}(?:[.,][0-9]{1,2})?)\s*([^0-9.,].*)?"
)
_INCHES = re.compile(r'(?:in )?(?:in\.?|["″])', re.IGNORECASE)
_SPAN = re.compile(r"[0-9]+[-–][0-9]+")  # the possible values, as in `AK (1-9)`
_PAGE = re.compile(r"\bS\. ?[0-9]+")  # not seconds
_FACTOR = re.compile(r"[/0-9]|\b(?:pro|je|per)\b")
_WORD = re.compile(r"[^\s/,()\[\]]+")


class Remark(NamedTuple):
    text: str
    may_be_unit: bool


def foreign_unit(column: Column, layout: Layout) -> str | None:
    """What the header says of its numbers, if they cannot be converted to the column's unit."""
    keys, words = layout.vocabulary.keys, layout.vocabulary.words
    if not keys[column.key or ""].unit:
        return None
    remark = remark_in(column.header)
    named = _WORD.findall(_PAGE.sub("", plain_header(column.header)))[1:]
    if foreign := [each for each in named if words.find(each, ["foreign_unit"])]:
        return remark or foreign[0]
    return remark if remark and _INCHES.fullmatch(remark) else None


def unknown_remark(column: Column, layout: Layout, cells: Sequence[str]) -> Remark | None:
    """What stands in brackets above a length. Lengths have many names, so it may be one."""
    keys, words = layout.vocabulary.keys, layout.vocabulary.words
    remark = remark_in(column.header)
    if not remark or keys[column.key or ""].unit != METRES:
        return None
    usable = (*_IN_METRES, "no_unit")
    if words.find(remark, usable) or keys.find(remark, layout.shapes):
        return None
    named = _WORD.findall(_SPAN.sub("", _PAGE.sub("", remark)))
    rest = [each for each in named if not words.find(each, usable)]
    metric = _unit_of(column, layout)
    if not rest or (metric and len(rest) == 1 and words.find(rest[0], ["rounds"])):
        return None
    amounts = (_AMOUNT.fullmatch(cell) for cell in cells if not is_blank(cell))
    bare = any(each and not each[2] for each in amounts)
    # "m/Zug" and "10 m" are other units, and "m, geschätzt" is none.
    is_metric = metric and not _FACTOR.search(remark)
    return Remark(remark, may_be_unit=bare and not is_metric)


def in_metres(cell: str, column: Column, layout: Layout) -> tuple[Decimal, str] | None:
    """The length and the unit that it was given in, if the cell is one metric length."""
    if not (amount := _AMOUNT.fullmatch(cell)):
        return None
    unit = _unit_of(column, layout) or METRES
    if own := amount[2]:
        unit = layout.vocabulary.words.find(own, _IN_METRES) or ""
    if not unit:
        return None
    return Decimal(amount[1].replace(",", ".")) * Decimal(_IN_METRES[unit]), unit


def whole_metres(length: Decimal) -> int:
    """What has any length keeps at least one metre."""
    return max(int(length.to_integral_value(ROUND_HALF_UP)), int(length > 0))


def _unit_of(column: Column, layout: Layout) -> str | None:
    words = layout.vocabulary.words
    found = (words.find(each, _IN_METRES) for each in _WORD.findall(plain_header(column.header)))
    return next(filter(None, found), None)
