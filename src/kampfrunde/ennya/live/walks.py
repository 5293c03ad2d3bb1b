"""S3: a fighter's order to walk."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.ennya.model.sheets import WalkRecord


@final
@mypyc_attr(acyclic=True)
class Walk:
    """Up to a `target`, to attack once `in_reach`; or else `to` a cell. It never changes."""

    def __init__(
        self, target: str | None, aim: str | None, to: tuple[int, int] | None, in_reach: bool
    ) -> None:
        self.target: Final = target
        self.aim: Final = aim
        self.to: Final = to
        self.in_reach: Final = in_reach

    @staticmethod
    def restore(record: WalkRecord | None) -> Walk | None:
        return (
            None if record is None else Walk(record.target, record.aim, record.to, record.in_reach)
        )

    def record(self) -> WalkRecord:
        return WalkRecord(target=self.target, aim=self.aim, to=self.to, in_reach=self.in_reach)
