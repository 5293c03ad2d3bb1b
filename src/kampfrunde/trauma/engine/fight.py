"""A TRAUMA fight that can be played."""

from typing import Any, final

from kampfrunde.core.effects import abilities, conditions
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import Effect
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.trauma.engine import declaring, round_sequence
from kampfrunde.trauma.engine.effects import KINDS
from kampfrunde.trauma.live.declared import Deed, Move
from kampfrunde.trauma.live.fight import Stage, TraumaFight
from kampfrunde.trauma.model.sheets import TraumaSnapshot
from kampfrunde.trauma.rules import wounds
from kampfrunde.trauma.rules.effects import WHEN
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
        if self.next_tick <= self.round and self.begun:
            return conditions.step_name("tick", conditions.due_tick(self))
        ends_round = self.stage is Stage.NEXT_ROUND and self.sides_standing > 1
        if ends_round and self.next_end <= self.round:
            return conditions.step_name("expiry", conditions.due_end(self))
        whose = self.queue[self.turn] if self.turn < len(self.queue) else None
        if self.stage is Stage.ATTACKS:
            is_idle = whose is not None and not whose.acts_in(self.phase)
        else:
            is_idle = self.sides_standing <= 1 and self.stage is not Stage.SLOW_DEEDS
        return (
            "pass//" if is_idle else f"{self.stage.value}/{self.phase}/{whose.id if whose else ''}"
        )

    def step_comes_again(self) -> bool:
        if self.stage is not Stage.ATTACKS or self.next_tick <= self.round:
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
            if fighter.cannot_move:
                self.interrupt(host, fighter)
            move = fighter.move
            if move is not None and move.trail and move.trail[-1][1] != fighter.cell:
                move.trail = []  # The GM has put the figure somewhere else.
        if self.stage is Stage.DECLARE or self.stage is Stage.DECLARE_MOVES:
            # The GM may have changed an overview, added a fighter or called on someone.
            declaring.begin_stage(self, self.stage)

    def admit(self, host: Host, combatant: Combatant) -> None:
        wounds.update_status(self, host, self.fighters[combatant.index])

    def anyone_can_be_hurt(self, host: Host) -> bool:
        return not self.life_decides(host) or wounds.anyone_can_be_hurt(self, host)

    def apply_effect(self, host: Host, effect: Effect, occasion: Occasion) -> None:
        KINDS[effect.kind](self, host, effect, occasion)

    def holds(self, word: str, occasion: Occasion) -> bool:
        return WHEN[word](self, occasion)

    def interrupt(self, host: Host, combatant: Combatant) -> None:
        fighter = self.fighters[combatant.index]
        if fighter.cannot_act or (fighter.cannot_move and fighter.does(Deed.FLEE)):
            fighter.cancel_deed()
        for known in fighter.abilities:
            if known.begun and fighter.cannot_act:
                abilities.lose(self, host, fighter, known, "interrupted")
        if fighter.cannot_move:
            fighter.speed = 0
            fighter.move = None if fighter.move is None else Move(0, [], fighter.heading)

    def rewind(self, start: LiveFight) -> bool:
        super().rewind(start)
        self._was_by_the_book = self.gm_resolves
        choices.reset_caches(self)
        return True
