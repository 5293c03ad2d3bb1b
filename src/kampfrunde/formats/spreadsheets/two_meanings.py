"""One header can mean two keys, as "Reichweite" does for a sword and for a bow."""

import re
from collections.abc import Sequence

from kampfrunde.core.base.names import fold
from kampfrunde.formats.spreadsheets.headers import Column, Layout
from kampfrunde.formats.spreadsheets.units import in_metres, whole_metres


def keys_of(column: Column, layout: Layout) -> list[str]:
    """The key for small values, if there is one, and the column's own."""
    key = column.key or ""
    small = layout.vocabulary.keys[key].if_small
    if small and re.match(small.header, column.header.strip(), re.IGNORECASE):
        return [small.key, key]
    return [key]


def column_for(key: object, columns: Sequence[Column], layout: Layout) -> int | None:
    """The first that can have this meaning."""
    return next(
        (at for at, it in enumerate(columns) if it.key and key in keys_of(it, layout)), None
    )


def possible_keys(column: Column, layout: Layout, cell: str, name: str) -> list[str]:
    """Both if neither the length nor the entry's `name` tells which is meant."""
    both = keys_of(column, layout)
    small = layout.vocabulary.keys[both[-1]].if_small
    if len(both) == 1 or not small:
        return both
    length, unit = in_metres(cell, column, layout) or (None, "")
    if length is None or (metres := whole_metres(length)) > 2 * small.up_to:
        return both[1:]
    if metres <= small.up_to:
        return both[:1]
    as_small, as_own = (_is_named_for(key, name, layout) for key in both)
    if as_small and not as_own:
        return both[:1]
    # Who gives centimetres may well measure the weapon itself.
    return both if length % 1 or unit == "cm" or as_small else both[1:]


def _is_named_for(key: str, name: str, layout: Layout) -> bool:
    parts = layout.vocabulary.words.all_of([f"named_for_{key}"])
    return any(fold(part) in fold(name) for part in parts)
