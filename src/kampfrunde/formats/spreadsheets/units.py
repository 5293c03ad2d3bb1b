"""Numbers whose unit stands in the cell or in the header."""

import re
from decimal import ROUND_HALF_UP, Decimal

from kampfrunde.formats.spreadsheets.headers import Column, Layout, plain_header, remark_in

METRES = "metres"
_IN_METRES = {"mm": "0.001", "cm": "0.01", "dm": "0.1", METRES: "1", "km": "1000"}
# "1.000" is a thousand in German and one in English.
_AMOUNT = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,2})?)\s*([^0-9.,].*)?")
_INCHES = re.compile(r'(?:in )?(?:in\.?|["″])', re.IGNORECASE)
_SPAN = re.compile(r"[0-9]+[-–][0-9]+")  # the possible values, as in `AK (1-9)`
_PAGE = re.compile(r"\bS\. ?[0-9]+")  # not seconds
_WORD = re.compile(r"[^\s/,()\[\]]+")


def foreign_unit(column: Column, layout: Layout, by_hand: bool) -> str | None:
    """What the header says of its numbers, if they cannot be converted to the column's unit.

    Lengths have many names, so there an unknown word counts as a unit, unless the column was
    assigned `by_hand`.
    """
    keys, words = layout.vocabulary.keys, layout.vocabulary.words
    unit = keys[column.key or ""].unit
    if not unit:
        return None
    remark = remark_in(column.header)
    named = _WORD.findall(_PAGE.sub("", plain_header(column.header)))[1:]
    if foreign := [each for each in named if words.find(each, ["foreign_unit"])]:
        return remark or foreign[0]
    if remark and _INCHES.fullmatch(remark):
        return remark
    if by_hand or not remark or unit != METRES:
        return None
    usable = (*_IN_METRES, "no_unit")
    if words.find(remark, usable) or keys.find(remark, layout.shapes):
        return None
    rest = [each for each in _WORD.findall(_SPAN.sub("", remark)) if not words.find(each, usable)]
    per_round = len(rest) == 1 and words.find(rest[0], ["rounds"]) and _unit_of(column, layout)
    return remark if rest and not per_round else None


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
