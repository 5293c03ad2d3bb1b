"""Lookup tables: rows that share out the faces of one die."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import BadRanges, InputError
from kampfrunde.core.base.names import quoted
from kampfrunde.core.dice.notation import DASHES
from kampfrunde.core.schema.field_types import whole_number

OPEN_END = limits.NUMBER  # of a range such as "15+"


def read_range(value: object) -> tuple[int, int]:
    """`[1, 5]`, `"01-05"`, `"1 bis 5"`, `"96-00"`, `"15+"` or a single number."""
    ends = value
    if isinstance(value, str) and value.rstrip().endswith("+"):
        ends = [value.rstrip()[:-1], OPEN_END]
    elif isinstance(value, str):
        ends = re.split(r"[-‐‑‒]|bis|to", value.translate(DASHES).lower())
    if not isinstance(ends, list | tuple):
        ends = [ends]
    if not 1 <= len(ends) <= 2:
        raise InputError("error.not_range", found=quoted(value))
    try:
        first, last = (
            100 if str(end).strip() == "00" else whole_number(end) for end in (ends[0], ends[-1])
        )
    except InputError:
        raise InputError("error.not_range", found=quoted(value)) from None
    return first, last


Range = Annotated[tuple[int, int], BeforeValidator(read_range)]


def check_ranges(ranges: Sequence[Range], sides: int) -> None:
    """Refuse a table unless every face has exactly one row."""
    covered = 0
    for first, last in sorted(ranges):
        if not 1 <= first <= last <= sides:
            raise _refusal("error.table_range", first, last, first=first, last=last, sides=sides)
        if first <= covered:
            end = min(last, covered)
            raise _refusal("error.table_overlap", first, end, faces=span(first, end))
        if first > covered + 1:
            raise _gap(covered + 1, first - 1, sides)
        covered = last
    if covered < sides:
        raise _gap(covered + 1, sides, sides)


def check_unbroken(ranges: Sequence[Range]) -> None:
    """Refuse a table with a gap or an overlap between its first and its last row."""
    covered = min(ranges)[0] - 1
    for first, last in sorted(ranges):
        if not -OPEN_END <= first <= last <= OPEN_END:
            raise _refusal("error.range_backwards", first, last, first=first, last=last)
        if first <= covered:
            end = min(last, covered)
            raise _refusal("error.table_overlap", first, end, faces=span(first, end))
        if first > covered + 1:
            raise _refusal(
                "error.gap_between_rows", covered, first, faces=span(covered + 1, first - 1)
            )
        covered = last


def _gap(first: int, last: int, sides: int) -> BadRanges:
    return _refusal("error.table_gap", first - 1, last + 1, faces=span(first, last), sides=sides)


def _refusal(key: str, one: int, other: int, /, **values: object) -> BadRanges:
    refusal = BadRanges(key, **values)
    refusal.near = min(one, other), max(one, other)
    return refusal


@lru_cache(maxsize=64)
def rows_by_face(ranges: tuple[Range, ...]) -> list[int]:
    """For a checked table, the number of the row at index `face - 1`."""
    rows = [0] * max(last for _, last in ranges)
    for row, (first, last) in enumerate(ranges):
        rows[first - 1 : last] = [row] * (last - first + 1)
    return rows


def span(first: int, last: int) -> str:
    if last == OPEN_END:
        return f"{first}+"
    return str(first) if first == last else f"{first}-{last}"
