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
        self._was_by_the_book = self.gm_resolves
        choices.reset_caches(self)

    def step(self, host: Host) -> None:
        if self._was_by_the_book and not host.attended:
            # T18 now applies to those whom the GM has left standing without life points.
            self._was_by_the_book = False
            if self.begun and any(each.life <= 0 for each in self.fighters):
                self.reconcile(host)
        round_sequence.step(self, host)

    def step_name(self) -> str:
        whose = self.queue[self.turn] if self.turn < len(self.queue) else None
        if self.stage is Stage.ATTACKS:
            is_idle = whose is not None and not whose.acts_in(self.phase)
        else:
            is_idle = self.sides_standing <= 1 and self.stage is not Stage.SLOW_DEEDS
        return (
            "pass//" if is_idle else f"{self.stage.value}/{self.phase}/{whose.id if whose else ''}"
        )

    def step_comes_again(self) -> bool:
        if self.stage is not Stage.ATTACKS:
            return False
        attacker = self.queue[self.turn]
        return attacker.attacks_left > 1 and max(attacker.phase_list()) > self.phase

    @staticmethod
    def step_kind(round_number: int, name: str) -> str:
        """A correction can move an attack to another phase of its round."""
        stage, _, whose = name.split("/", 2)
        if TraumaEngine.shares_answers(name):
            return f"{round_number}/{stage}"
        is_attack = stage == Stage.ATTACKS.value and whose
        return f"{round_number}/{whose}/" if is_attack else f"{round_number}/{name}"

    @staticmethod
    def shares_answers(name: str) -> bool:
        """One step holds a whole run of declarations by tactics."""
        return name.startswith(Stage.DECLARE.value) and not name.endswith("/")

    @staticmethod
    def continues_action(name: str) -> bool:
        return name.startswith(Stage.CHOOSE_PHASES.value)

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
        self._was_by_the_book = self.gm_resolves
        choices.reset_caches(self)
        return True
