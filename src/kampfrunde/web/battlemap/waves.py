"""S5: the waves that are still to come, as the GM sees them."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from kampfrunde.core.base.names import named_together, stem
from kampfrunde.core.model.snapshot import Sheet, Snapshot


@dataclass(frozen=True)
class Wave:
    """`round` is None if it waits for the GM."""

    label: str
    side: str
    round: int | None
    sheets: list[Sheet]

    def command(self, verb: str) -> dict[str, Any]:
        details = {"fighters": [each.id for each in self.sheets]}
        return {"do": "override", "verb": verb, "details": details}


def waves(snapshot: Snapshot) -> list[Wave]:
    return [_wave(sheets) for sheets in snapshot.waves()]


def _wave(sheets: list[Sheet]) -> Wave:
    kinds = groupby((each.name for each in sheets), stem)
    label = ", ".join(named_together(list(names)) for _, names in kinds)
    arrives = sheets[0].arrives
    return Wave(label, sheets[0].side, arrives if isinstance(arrives, int) else None, sheets)
