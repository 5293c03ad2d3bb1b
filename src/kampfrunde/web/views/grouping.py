"""The fighters by side, and numbered copies of one fighter together on the timeline."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from kampfrunde.core.base.names import named_together, stem
from kampfrunde.core.model.snapshot import Sheet

_MOST_SINGLE_CHIPS = 2
_MOST_CHIPS = 7


@dataclass(frozen=True)
class Chip:
    label: str
    sheets: list[Sheet]


def by_side(sheets: Sequence[Sheet]) -> dict[str, list[Sheet]]:
    """A latecomer stands with the others of their kind."""
    kinds: dict[tuple[str, str], list[Sheet]] = {}
    for sheet in sheets:
        kinds.setdefault((sheet.side, stem(sheet.name)), []).append(sheet)
    sides: dict[str, list[Sheet]] = {}
    for (side, _), kind in kinds.items():
        sides.setdefault(side, []).extend(kind)
    return sides


def chips(
    sheets: Sequence[Sheet], asked: Collection[str | None] = (), marked: Collection[str] = ()
) -> list[Chip]:
    """In a crowded lane, neighbours of one kind share a chip, and the last are left out.

    The order is kept, and each of the `marked` has a chip of their own.
    """
    if len(sheets) <= _MOST_SINGLE_CHIPS:
        return [Chip(each.name, [each]) for each in sheets]
    runs = groupby(
        sheets, lambda it: it.id if it.id in marked else (it.side, stem(it.name), it.id in asked)
    )
    kinds = (list(run) for _, run in runs)
    return [
        Chip(named_together([each.name for each in kind]), kind)
        for number, kind in enumerate(kinds)
        if number < _MOST_CHIPS or kind[0].id in marked
    ]
