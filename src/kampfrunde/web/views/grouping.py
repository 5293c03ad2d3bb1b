"""Numbered copies of one fighter belong together: as a group of cards, and on the timeline."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from kampfrunde.campaign.visibility.fighters import named_together, stem
from kampfrunde.core.model.snapshot import Sheet

_FEWEST_IN_A_GROUP = 3
_MOST_SINGLE_CHIPS = 4


@dataclass(frozen=True)
class Group:
    name: str
    place: str  # the id of its heading, which is a region like a card
    sheets: list[Sheet]


@dataclass(frozen=True)
class Side:
    singles: list[Sheet]
    groups: list[Group]


@dataclass(frozen=True)
class Chip:
    label: str
    sheets: list[Sheet]


def by_side(sheets: Sequence[Sheet]) -> dict[str, Side]:
    kinds: dict[tuple[str, str], Group] = {}
    for number, sheet in enumerate(sheets):
        name = stem(sheet.name)
        kinds.setdefault((sheet.side, name), Group(name, f"card-group-{number}", []))
        kinds[sheet.side, name].sheets.append(sheet)
    sides = {side: Side([], []) for side, _ in kinds}
    for (side, _), group in kinds.items():
        if len(group.sheets) < _FEWEST_IN_A_GROUP:
            sides[side].singles.extend(group.sheets)
        else:
            sides[side].groups.append(group)
    return sides


def chips(sheets: Sequence[Sheet], asked: Collection[str | None]) -> list[Chip]:
    """In a crowded lane, neighbours of one kind share a chip. The order is kept."""
    if len(sheets) <= _MOST_SINGLE_CHIPS:
        return [Chip(each.name, [each]) for each in sheets]
    runs = groupby(sheets, lambda each: (each.side, stem(each.name), each.id in asked))
    kinds = (list(run) for _, run in runs)
    return [Chip(named_together([each.name for each in kind]), kind) for kind in kinds]
