"""Trying a deed on one target again and again, for the exact odds."""

from typing import Final, final

from kampfrunde.core.hosts.exact import ExactHost
from kampfrunde.core.system.odds import Result, conditions_gained, cut_down
from kampfrunde.ennya.engine.fight import EnnyaEngine
from kampfrunde.ennya.model.sheets import EnnyaSnapshot


@final
class Trial:
    """A fight cut down to one who acts and their target, which can be rewound to its start."""

    def __init__(self, snapshot: EnnyaSnapshot, actor: str, target: str) -> None:
        pair = cut_down(snapshot, actor, target, queue=(), pending=())
        self.start: Final = EnnyaEngine(pair)
        self.fight: Final = EnnyaEngine(pair)
        self.actor: Final = self.fight.fighter(actor)
        self.target: Final = self.fight.fighter(target)
        self._before: Final = self.start.fighter(target)
        self.rewind()
        ends = {part.range[1] for sheet in pair.fighters for part in sheet.parts}
        self._location_ends: Final = sorted(ends)

    def rewind(self) -> None:
        self.fight.rewind(self.start)

    def host(self, most_rolls: int) -> ExactHost:
        host = ExactHost(False, most_rolls)
        host.expect_spans("location", self._location_ends, 0)
        return host

    def result(self) -> Result:
        """What has happened to the target. It also rewinds."""
        before, after = self._before, self.target
        result = Result(
            after.damage_taken - before.damage_taken + after.excess_damage,
            after.healing_rolled,
            before.stands_on_map() and not after.stands_on_map(),
            conditions_gained(before, after),
            (),
        )
        self.rewind()
        return result
