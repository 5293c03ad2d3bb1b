"""Trying a deed on one target again and again, for the exact odds."""

from typing import Final, final

from kampfrunde.core.base.records import updated
from kampfrunde.core.live.host import Host
from kampfrunde.core.system.odds import Result, conditions_gained, cut_down
from kampfrunde.trauma.engine.fight import TraumaEngine
from kampfrunde.trauma.model.sheets import TraumaSheet, TraumaSnapshot
from kampfrunde.trauma.rules import wounds


@final
class Trial:
    """A fight cut down to one who acts and their target, which can be rewound to its start."""

    def __init__(self, snapshot: TraumaSnapshot, actor: str, target: str) -> None:
        pair = cut_down(snapshot, actor, target, queue=(), called=None)
        pair = updated(pair, {"fighters": tuple([_undeclared(each) for each in pair.fighters])})
        self.start: Final = TraumaEngine(pair)
        self.fight: Final = TraumaEngine(pair)
        self.actor: Final = self.fight.fighter(actor)
        self.target: Final = self.fight.fighter(target)
        self._before: Final = self.start.fighter(target)
        # What waits for the end of the phase is the work of others.
        for fighter in self.start.fighters:
            fighter.forget_coming()
        self.rewind()

    def rewind(self) -> None:
        self.fight.rewind(self.start)

    def result(self, host: Host, beside_life: int = 0) -> Result:
        """Ends the phase, and rewinds. X8: damage `beside_life` takes no life points."""
        before, after = self._before, self.target
        damage, injuries = after.coming_damage, after.coming_injuries
        wounds.take_effect(self.fight, host)
        result = Result(
            damage + beside_life,
            after.healing_rolled,
            before.stands_on_map() and not after.stands_on_map(),
            conditions_gained(before, after),
            tuple([injury[0] for injury in injuries]),
        )
        self.rewind()
        return result


def _undeclared(sheet: TraumaSheet) -> TraumaSheet:
    """A declaration names its target by a place among all the fighters."""
    return updated(sheet, {"this_round": updated(sheet.this_round, {"declaration": None})})
