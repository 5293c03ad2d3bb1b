"""A fighter's conditions, pools and uses in a few words each, for cards and the terminal."""

from collections.abc import Iterator
from typing import NamedTuple

from kampfrunde.core.base.records import Message, message
from kampfrunde.core.model.conditions import BorneCondition, Condition
from kampfrunde.core.model.snapshot import Sheet


class Badge(NamedTuple):
    """A condition, however often it is stacked. `left` counts the rounds after this one."""

    definition: Condition
    stacked: int
    left: int | None

    def label(self) -> Message:
        return message(
            "summary.condition",
            name=self.definition.name,
            stacked=self.stacked if self.stacked > 1 else None,
            left=self.left,
            is_last=self.left == 0,
            secret=self.definition.secret,
        )


def badges(sheet: Sheet, round_number: int, with_secrets: bool) -> list[Badge]:
    stacks: dict[str, list[BorneCondition]] = {}
    for each in sheet.conditions:
        if with_secrets or not each.definition.secret:
            stacks.setdefault(each.name.de, []).append(each)
    return [Badge(it[0].definition, len(it), _left(it, round_number)) for it in stacks.values()]


def _left(stack: list[BorneCondition], round_number: int) -> int | None:
    ends = [each.until for each in stack if each.until is not None]
    return max(0, max(ends) - round_number) if len(ends) == len(stack) else None


def supplies(sheet: Sheet) -> Iterator[Message]:
    """Pools, counted uses, and what is being prepared."""
    for pool in sheet.pools:
        yield message("summary.supply", name=pool.name, left=pool.left, full=pool.full)
    for known in sheet.abilities:
        if known.left is not None:
            yield message("summary.supply", name=known.name, left=known.left, full=known.uses)
        if known.begun and known.prepared:
            rounds = {"prepared": known.prepared, "rounds": known.definition.rounds}
            yield message("summary.prepared", name=known.name, **rounds)
