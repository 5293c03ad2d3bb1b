"""A fight that can be played: which step comes next, and what the core asks of a fight."""

from typing import Any, final

from kampfrunde.core.effects import abilities, conditions
from kampfrunde.core.live.combatant import Combatant, Status
from kampfrunde.core.live.definitions import NEVER, Effect
from kampfrunde.core.live.host import Host
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.ennya.dialogue import candidates, distance_questions
from kampfrunde.ennya.engine.attack import roll_on_table
from kampfrunde.ennya.engine.effects import KINDS
from kampfrunde.ennya.engine.turn import take_turn
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.rules import actions, dying, experience, turn_order, walking, wounds
from kampfrunde.ennya.rules.defences import can_defend, why_no_parry
from kampfrunde.ennya.rules.effects import WHEN


@final
class EnnyaEngine(EnnyaFight):
    def step(self, host: Host) -> None:
        if not self.begun:
            self.begin(host)
            self.reconcile(host)
            for fighter in self.fighters if self.ground is not None else ():
                walking.give_turn_if_alone(self, fighter)
        elif self.pending:
            roll_on_table(self, host, self.pending.pop(0))
        elif self.next_tick <= self.round:
            conditions.tick_next(self, host)
        elif self.sides_standing <= 1:
            self.end_as_decided(host)
        elif self.walks_next:
            turn_order.walk_and_fill_queue(self, host, distance_questions.rule_on_danger)
        elif self.turn < len(self.queue):
            take_turn(self, host)
        elif self.next_end <= self.round:
            turn_order.end_condition(self, host)
        else:
            turn_order.begin_next_round(self, host)

    def step_name(self) -> str:
        if self.pending:
            return f"{self.pending[0].table_name()}/{self.pending[0].roller.id}"
        if self.begun and self.next_tick <= self.round:
            return conditions.step_name("tick", conditions.due_tick(self))
        if not self.begun or self.sides_standing <= 1:
            return "clock"
        if self.walks_next:
            return "walk"
        if self.turn < len(self.queue):
            fighter = self.queue[self.turn]
            if turn_order.due_in(fighter) > self.round:
                return "pass"
            action = fighter.action
            if action and action.use and action.done_in <= self.round:
                return f"ability/{fighter.id}"
            further = f"/{fighter.uses_this_turn}" if fighter.uses_this_turn else ""
            return f"turn/{fighter.id}{further}"
        if self.next_end <= self.round:
            return conditions.step_name("expiry", conditions.due_end(self))
        return "clock"

    @staticmethod
    def step_kind(round_number: int, name: str) -> str:
        """A correction can move a fighter's turn, and its W100, to another round."""
        return f"{round_number}/{name}" if name in ("clock", "walk") else name

    @staticmethod
    def continues_action(name: str) -> bool:
        return name.startswith(("critical/", "fumble/"))

    def end(self, host: Host, winner: str | None, outcome: Any) -> None:
        if host.listening:
            experience.offer_rises(self, host)
        super().end(host, winner, outcome)

    def set_status(
        self, host: Host, combatant: Combatant, status: Status, rule: str | None
    ) -> None:
        if self.ground is not None and combatant.status is not status:
            self.stirred_in = self.round  # S3: a way may have opened.
            turn_order.end_watching(self)
        super().set_status(host, combatant, status, rule)

    def reveal(self, host: Host, combatant: Combatant) -> None:
        if combatant.hidden:
            turn_order.end_watching(self)
            super().reveal(host, combatant)

    def reconcile(self, host: Host) -> None:
        turn_order.end_watching(self)
        for fighter in self.fighters:
            wounds.update_condition(self, host, fighter)

    def admit(self, host: Host, combatant: Combatant) -> None:
        wounds.update_condition(self, host, self.fighters[combatant.index])
        turn_order.admit(self, self.fighters[combatant.index])

    def can_flee(self, combatant: Combatant) -> bool:
        return not combatant.cannot_act and actions.can_flee(self, self.fighters[combatant.index])

    def anyone_can_be_hurt(self, host: Host) -> bool:
        return wounds.anyone_can_be_hurt(self, host.attended)

    def apply_effect(self, host: Host, effect: Effect, occasion: Occasion) -> None:
        KINDS[effect.kind](self, host, effect, occasion)

    def holds(self, word: str, occasion: Occasion) -> bool:
        return WHEN[word](self, occasion)

    def interrupt(self, host: Host, combatant: Combatant) -> None:
        fighter = self.fighters[combatant.index]
        if fighter.cannot_act:
            use = None if fighter.action is None else fighter.action.use
            if use is not None:
                abilities.lose(self, host, fighter, fighter.abilities[use.ability], "interrupted")
                fighter.extra_turn_in = self.round
            fighter.action = None
            fighter.called_in = 0

    def at_a_glance(self, combatant: Combatant) -> dict[str, Any]:
        fighter = self.fighters[combatant.index]
        due = turn_order.due_in(fighter)
        next_turn_in = self.round if fighter in self.queue[self.turn :] else self.round + 1
        parries = can_defend(fighter) and why_no_parry(fighter, fighter.weapon, self.round) is None
        rising = [skill.name for skill in fighter.skills if experience.can_rise(skill)]
        aid, bandage = dying.needs_first_aid(fighter), dying.needs_bandage(fighter)
        return {
            "calls_for": {"first_aid": aid, "bandage": bandage, "rise": bool(rising)},
            "due": None if due >= NEVER else max(due, next_turn_in),
            "can_act": not fighter.cannot_act,
            "armed": fighter.armed,
            "prone": fighter.is_on_ground(self.round),
            "can_parry": fighter.active and parries,
            "rs": [part.rs() for part in fighter.parts],
            "can_rise": rising,
            "held": candidates.held_names(fighter),
        }
