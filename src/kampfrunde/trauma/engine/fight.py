"""A TRAUMA fight that can be played."""

from typing import Any, final

from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.engine import declaring, round_sequence
from kampfrunde.trauma.live.fight import Stage, TraumaFight
from kampfrunde.trauma.model.sheets import TraumaSnapshot
from kampfrunde.trauma.rules import wounds
from kampfrunde.trauma.tactics import choices


@final
class TraumaEngine(TraumaFight):
    def __init__(self, snapshot: TraumaSnapshot) -> None:
        super().__init__(snapshot)
        self.declaration_order = declaring.default_order(self.fighters)
        choices.reset_caches(self)

    def step(self, host: Host) -> None:
        round_sequence.step(self, host)

    def step_name(self) -> str:
        whose = self.queue[self.turn].id if self.turn < len(self.queue) else ""
        return f"{self.stage.value}/{self.phase}/{whose}"

    def continues_action(self) -> bool:
        return self.stage is Stage.CHOOSE_PHASES

    def end(self, host: Host, winner: str | None, outcome: Any) -> None:
        wounds.take_effect(self, host)
        super().end(host, winner, outcome)

    def reconcile(self, host: Host) -> None:
        for fighter in self.fighters:
            wounds.update_status(self, host, fighter)
            move = fighter.move
            if move is not None and move.trail and move.trail[-1][1] != fighter.cell:
                move.trail = []  # The GM has put the figure somewhere else.
        if self.stage is Stage.DECLARE or self.stage is Stage.DECLARE_MOVES:
            # The GM may have changed an overview, added a fighter or called on someone.
            declaring.begin_stage(self, self.stage)

    def anyone_can_be_hurt(self, host: Host) -> bool:
        return not self.uses_house_rules(host) or wounds.anyone_can_be_hurt(self, host)

    def rewind(self, start: LiveFight) -> bool:
        super().rewind(start)
        choices.reset_caches(self)
        return True
