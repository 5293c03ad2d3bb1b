"""A live Ennya fight."""

from __future__ import annotations

from typing import Any, final

from kampfrunde.core.base.records import updated
from kampfrunde.core.live.combatant import NEVER, Combatant
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.result_tables import Pending, Table, live_table
from kampfrunde.ennya.model.sheets import EnnyaSnapshot
from kampfrunde.ennya.rules import dying, experience, table_effects, turn_order, wounds
from kampfrunde.ennya.rules.defences import bar_to_parry, can_defend
from kampfrunde.ennya.rules.verdict import Rules


@final
class EnnyaFight(LiveFight):
    def __init__(self, snapshot: EnnyaSnapshot) -> None:
        super().__init__(snapshot)
        self._snapshot = snapshot
        self.rules = Rules(snapshot.rules)
        self.critical_table: Table = live_table(snapshot.critical_table)
        self.fumble_table: Table = live_table(snapshot.fumble_table)
        self.fighters: list[Fighter] = []
        for index, sheet in enumerate(snapshot.fighters):
            fighter = Fighter(sheet, index, self.sides.index(sheet.side), self.board)
            self.fighters.append(fighter)
            self.enlist(fighter)
        self.queue = [self.fighters[index] for index in snapshot.queue]
        self.turn = 0  # the place in the queue
        self.pending = [Pending.restore(record, self.fighters) for record in snapshot.pending]
        self.last_deed_in = snapshot.last_deed_in
        self.anyone_unaware = any(fighter.unaware for fighter in self.fighters)

    def fighter(self, fighter_id: str) -> Fighter:
        return self.fighters[self.by_id[fighter_id].index]

    def step(self, host: Host) -> None:
        if not self.begun:
            self.begin(host)
            self.reconcile(host)
        elif self.pending:
            table_effects.roll_on_table(self, host, self.pending.pop(0))
        elif self.sides_standing <= 1:
            self.end_as_decided(host)
        elif self.turn < len(self.queue):
            turn_order.take_turn(self, host)
        else:
            turn_order.begin_next_round(self, host)

    def step_name(self) -> str:
        if self.pending:
            return f"{self.pending[0].table_name()}/{self.pending[0].roller.id}"
        if self.begun and self.turn < len(self.queue):
            return f"turn/{self.queue[self.turn].id}"
        return "clock"

    def continues_action(self) -> bool:
        return len(self.pending) > 0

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
            wounds.take_stock(self, host, fighter)

    def anyone_can_be_hurt(self, host: Host) -> bool:
        return wounds.anyone_can_be_hurt(self)

    def at_a_glance(self, combatant: Combatant) -> dict[str, Any]:
        fighter = self.fighters[combatant.index]
        due = turn_order.due_in(fighter)
        waited_for = self.round if fighter in self.queue[self.turn :] else self.round + 1
        parries = can_defend(fighter) and bar_to_parry(fighter, fighter.weapon, self.round) is None
        rising = [skill.name for skill in fighter.skills if experience.can_rise(skill)]
        is_dying, unbandaged = dying.is_dying(fighter), bool(dying.unbandaged(fighter))
        return {
            "calls_for": {"first_aid": is_dying, "bandage": unbandaged, "rise": bool(rising)},
            "due": None if due >= NEVER else max(due, waited_for),
            "armed": fighter.armed,
            "prone": fighter.is_on_ground(self.round),
            "can_parry": fighter.active and parries,
            "rs": [part.rs() for part in fighter.parts],
            "can_rise": rising,
        }

    def rewind(self, start: LiveFight) -> bool:
        assert isinstance(start, EnnyaFight)
        self.rewind_shared(start)
        for fighter in self.fighters:
            fighter.rewind(start.fighters[fighter.index])
        self.queue = [self.fighters[each.index] for each in start.queue]
        self.turn = 0
        self.pending = [Pending.restore(each.record(), self.fighters) for each in start.pending]
        self.last_deed_in = start.last_deed_in
        self.anyone_unaware = start.anyone_unaware
        return True

    def snapshot(self) -> EnnyaSnapshot:
        values = self.shared_values()
        values["fighters"] = tuple([fighter.sheet(self.board) for fighter in self.fighters])
        values["queue"] = tuple([fighter.index for fighter in self.queue[self.turn :]])
        values["pending"] = tuple([pending.record() for pending in self.pending])
        values["last_deed_in"] = self.last_deed_in
        self._snapshot = updated(self._snapshot, values)
        return self._snapshot
