"""What the GM changes in the preview of an import, and the ways in which a row can be read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Message

# By row, the cells that replace it. A row without any is left out, and a new number adds a row.
Corrections = Mapping[int, Sequence[str]]


@dataclass(frozen=True)
class Reading:
    """One way to settle a doubt: the corrections and the columns' meanings that make it so."""

    label: Message
    rows: Corrections = field(default_factory=dict)
    columns: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Doubt:
    """Any correction of its row settles it. Those that are `shared` are asked about as one."""

    error: InputError
    readings: Sequence[Reading]
    shared: bool = False


def corrected(
    lines: Iterable[tuple[int, list[str]]], corrections: Corrections
) -> list[tuple[int, list[str]]]:
    typed = {row: [cell.strip() for cell in cells] for row, cells in corrections.items()}
    kept = sorted(line for line in (dict(lines) | typed).items() if any(line[1]))
    if len(kept) > limits.SHEET_ROWS:
        raise InputError("error.import_rows", limit=limits.SHEET_ROWS)
    return kept


def unsettled(doubts: Mapping[int, Doubt], corrections: Corrections) -> dict[int, Doubt]:
    """The first of the shared doubts stands for them all."""

    def touches(reading: Reading) -> bool:
        return not corrections.keys().isdisjoint(reading.rows)

    left = {
        # A reading must not overwrite what was typed into a row nearby.
        row: replace(doubt, readings=[each for each in doubt.readings if not touches(each)])
        for row, doubt in doubts.items()
        if row not in corrections
    }
    shared = {row: left.pop(row) for row in list(left) if left[row].shared}
    if shared:
        readings = [
            Reading(alike[0].label, {at: row for each in alike for at, row in each.rows.items()})
            for alike in zip(*(each.readings for each in shared.values()), strict=False)
        ]
        left[min(shared)] = Doubt(shared[min(shared)].error, readings)
    return left
