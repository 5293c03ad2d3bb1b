"""The ticks that the timeline announces."""

from collections.abc import Iterable

from kampfrunde.core.base.records import Label
from kampfrunde.core.model.snapshot import Sheet


def ticks_until(sheets: Iterable[Sheet], last: int) -> dict[int, dict[Label, list[str]]]:
    """By round and condition, the bearers' names."""
    ticks: dict[int, dict[Label, list[str]]] = {}
    for sheet in sheets:
        for borne in sheet.conditions:
            if borne.tick_in is None or sheet.status in ("dead", "fled"):
                continue
            end = last if borne.until is None else min(last, borne.until)
            for number in range(borne.tick_in, end + 1, borne.definition.every):
                ticks.setdefault(number, {}).setdefault(borne.name, []).append(sheet.name)
    return ticks
