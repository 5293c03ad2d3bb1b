"""A fight that can be played: which step comes next, and what the core asks of a fight."""

from typing import Any, final

from kampfrunde.core.live.combatant import NEVER, Combatant
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.dialogue import candidates
from kampfrunde.ennya.engine.attack import roll_on_table
from kampfrunde.ennya.engine.turn import take_turn
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.rules import dying, experience, turn_order, wounds
from kampfrunde.ennya.rules.defences import can_defend, why_no_parry


@final
class EnnyaEngine(EnnyaFight):
    def step(self, host: Host) -> None:
        if not self.begun:
            self.begin(host)
            self.reconcile(host)
        elif self.pending:
            roll_on_table(self, host, self.pending.pop(0))
        elif self.sides_standing <= 1:
            self.end_as_decided(host)
        elif self.turn < len(self.queue):
            take_turn(self, host)
        else:
            turn_order.begin_next_round(self, host)

    def step_name(self) -> str:
        if self.pending:
            return f"{self.pending[0].table_name()}/{self.pending[0].roller.id}"
        if self.begun and self.sides_standing > 1 and self.turn < len(self.queue):
            fighter = self.queue[self.turn]
            return f"turn/{fighter.id}" if turn_order.due_in(fighter) <= self.round else "pass"
        return "clock"

    @staticmethod
    def step_kind(round_number: int, name: str) -> str:
        """A correction can move a fighter's turn, and its W100, to another round."""
        return f"{round_number}/{name}" if name == "clock" else name

    @staticmethod
    def continues_action(name: str) -> bool:
        return name.startswith(("critical/", "fumble/"))

    def end(self, host: Host, winner: str | None, outcome: Any) -> None:
        if host.listening:
            experience.offer_rises(self, host)
        super().end(host, winner, outcome)

    def reveal(self, host: Host, combatant: Combatant) -> None:
        if combatant.hidden:
            turn_order.end_watching(self)
            super().reveal(host, combatant)

    def reconcile(self, host: Host) -> None:
        turn_order.end_watching(self)
        for fighter in self.fighters:
            wounds.update_condition(self, host, fighter)

    def anyone_can_be_hurt(self, host: Host) -> bool:
        return wounds.anyone_can_be_hurt(self)

    def at_a_glance(self, combatant: Combatant) -> dict[str, Any]:
        fighter = self.fighters[combatant.index]
        due = turn_order.due_in(fighter)
        next_turn_in = self.round if fighter in self.queue[self.turn :] else self.round + 1
        parries = can_defend(fighter) and why_no_parry(fighter, fighter.weapon, self.round) is None
        rising = [skill.name for skill in fighter.skills if experience.can_rise(skill)]
        is_dying, unbandaged = dying.is_dying(fighter), bool(dying.unbandaged(fighter))
        return {
            "calls_for": {"first_aid": is_dying, "bandage": unbandaged, "rise": bool(rising)},
            "due": None if due >= NEVER else max(due, next_turn_in),
            "armed": fighter.armed,
            "prone": fighter.is_on_ground(self.round),
            "can_parry": fighter.active and parries,
            "rs": [part.rs() for part in fighter.parts],
            "can_rise": rising,
            "held": candidates.held_names(fighter),
        }
