"""The state of a whole fight. `engine.fight` moves it forward."""

from typing import Final, final

from kampfrunde.core.base.records import updated
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.orders import Order, OrderKind
from kampfrunde.ennya.live.result_tables import PendingRoll, live_table
from kampfrunde.ennya.model.sheets import EnnyaSnapshot, Switches

# S3: after so many rounds without a move or a fall, nobody counts on the enemy to come.
QUIET_ROUNDS: Final = 4


@final
class Rules:
    """The rule switches as booleans, which are quicker to test than words."""

    def __init__(self, switches: Switches) -> None:
        self.switches: Final = switches
        self.defence_after_roll: Final = switches.defence_declared == "after_roll"
        self.defender_answers_critical: Final = switches.critical_clash == "defender"
        self.defender_critical: Final = switches.defender_critical
        self.failed_aim_misses: Final = switches.failed_aim == "miss"
        self.rolls_on_tables: Final = switches.table_results != "ignore"
        self.confirms_results: Final = switches.table_results == "ask"


class EnnyaFight(LiveFight):
    def __init__(self, snapshot: EnnyaSnapshot) -> None:
        super().__init__(snapshot)
        self._snapshot = snapshot
        self.rules = Rules(snapshot.rules)
        self.critical_table, criticals_wound = live_table(snapshot.critical_table)
        self.fumble_table, fumbles_wound = live_table(snapshot.fumble_table)
        self.tables_wound = self.rules.rolls_on_tables and (criticals_wound or fumbles_wound)
        self.ground = self.board if snapshot.counts_distance() else None
        self.stirred_in = snapshot.stirred_in
        self.walks_next = snapshot.walks_next
        self.fighters: list[Fighter] = []
        for index, sheet in enumerate(snapshot.fighters):
            fighter = Fighter(sheet, index, self.sides.index(sheet.side), self.board)
            if self.ground is None:
                fighter.walk = None
            else:
                fighter.cover, fighter.cover_penalty = (
                    self.ground.cover,
                    snapshot.rules.cover_penalty,
                )
            self.fighters.append(fighter)
            self.enlist(fighter)
        self.queue = [self.fighters[index] for index in snapshot.queue]
        self._plain_attacks: list[Order | None] = [None] * len(self.fighters)
        self.turn = 0  # the place in the queue
        self.pending = [PendingRoll.restore(record, self.fighters) for record in snapshot.pending]
        self.last_deed_in = snapshot.last_deed_in  # last round in which anyone did more than hold
        self.anyone_unaware = any(fighter.unaware for fighter in self.fighters)

    def fighter(self, fighter_id: str) -> Fighter:
        return self.fighters[self.by_id[fighter_id].index]

    def plain_attack(self, target: Fighter) -> Order:
        """The same object each time, since making one is a felt part of a simulated attack."""
        order = self._plain_attacks[target.index]
        if order is None:
            order = self._plain_attacks[target.index] = Order(OrderKind.ATTACK, target=target)
        return order

    def rewind(self, start: LiveFight) -> bool:
        assert isinstance(start, EnnyaFight)
        self.rewind_shared(start)
        for fighter in self.fighters:
            fighter.rewind(start.fighters[fighter.index])
        self.queue = [self.fighters[each.index] for each in start.queue]
        self.turn = 0
        self.pending = [PendingRoll.restore(each.record(), self.fighters) for each in start.pending]
        self.last_deed_in = start.last_deed_in
        self.stirred_in = start.stirred_in
        self.walks_next = start.walks_next
        self.anyone_unaware = start.anyone_unaware
        return True

    def snapshot(self) -> EnnyaSnapshot:
        values = self.shared_values()
        values["fighters"] = tuple([fighter.sheet(self.board) for fighter in self.fighters])
        values["queue"] = tuple([fighter.index for fighter in self.queue[self.turn :]])
        values["pending"] = tuple([pending.record() for pending in self.pending])
        values["last_deed_in"] = self.last_deed_in
        values["stirred_in"] = self.stirred_in
        values["walks_next"] = self.walks_next
        self._snapshot = updated(self._snapshot, values)
        return self._snapshot
