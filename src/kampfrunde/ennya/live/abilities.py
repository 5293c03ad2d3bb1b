"""What Ennya adds to a fighter's ability, and an action that takes time."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.live.holdings import ROLLED, Known, Use
from kampfrunde.ennya.live.gear import Part, Skill
from kampfrunde.ennya.model.effects import EnnyaAbility
from kampfrunde.ennya.model.levels import is_level
from kampfrunde.ennya.model.sheets import TimedAction


@final
class OwnAbility:
    """The GM rolls its `level`, or else each target the skill that it is `against`."""

    def __init__(
        self, known: Known, record: EnnyaAbility, skill: Skill | None, needs: Part | None
    ) -> None:
        against = record.against or ""
        self.known: Final = known
        self.ability: Final = known.ability
        self.swing: Final = record.swing
        self.skill: Final = skill
        self.needs: Final = needs
        self.level: Final = Skill(Label.plain(against), against, 0) if is_level(against) else None
        self.against: Final = "" if self.level else fold(against)
        self.has_rolled_cost: Final = any(cost.amount == ROLLED for cost in known.costs)


@final
@mypyc_attr(acyclic=True)
class Action:
    """E21. With a `use` it is an ability, and otherwise the GM settles it."""

    def __init__(self, name: str, done_in: int, target: str | None, use: Use | None) -> None:
        self.name: Final = name
        self.done_in: Final = done_in
        self.target: Final = target
        self.use: Final = use

    @staticmethod
    def restore(record: TimedAction | None) -> Action | None:
        if record is None:
            return None
        return Action(record.name, record.done_in, record.target, Use.restore(record.use))

    def record(self) -> TimedAction:
        use = None if self.use is None else self.use.record()
        return TimedAction(name=self.name, done_in=self.done_in, target=self.target, use=use)
