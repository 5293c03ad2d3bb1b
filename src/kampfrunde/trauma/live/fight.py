"""A live TRAUMA fight."""

from __future__ import annotations

from typing import Any, final

from kampfrunde.core.base.records import updated
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.declared import NONE
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.stages import Stage
from kampfrunde.trauma.model.sheets import AmbushRecord, TraumaSnapshot
from kampfrunde.trauma.rules import declarations, round_sequence, wounds
from kampfrunde.trauma.tactics.spatial_index import Crowd


@final
class TraumaFight(LiveFight):
    def __init__(self, snapshot: TraumaSnapshot) -> None:
        super().__init__(snapshot)
        self._snapshot = snapshot
        rules = snapshot.rules
        self.doubles = rules.special == "doubles"
        self.round_seconds = rules.round_seconds
        self.declares_separately = rules.declarations == "separate"
        self.gm_resolves = rules.resolution == "gm"
        self._thirds_by_default = rules.movement == "thirds"
        self.movement_now: str | None = snapshot.movement_now
        self.fighters: list[Fighter] = []
        for index, sheet in enumerate(snapshot.fighters):
            side = self.sides.index(sheet.side)
            fighter = Fighter(sheet, index, side, self.board, rules.untrained)
            self.fighters.append(fighter)
            self.enlist(fighter)
        self.declaration_order = declarations.default_order(self.fighters)
        self.ambush: AmbushRecord | None = snapshot.ambush
        self.worst_hiding = grades.by_name(snapshot.worst_hiding)
        self.stage = Stage(snapshot.stage)
        self.phase = snapshot.phase
        self.queue = [self.fighters[index] for index in snapshot.queue]
        self.turn = 0  # the place in the queue
        self.called = None if snapshot.called is None else self.fighters[snapshot.called]
        self.thirds_moved = snapshot.thirds_moved
        # What tactics remember during the declarations. It all follows from the rest.
        self.weakest_enemy_of = NONE  # a side
        self.weakest_enemy: Fighter | None = None
        self.claims: dict[int, int] = {}
        self.crowd: Crowd | None = None
        self.anyone_weighs = any(fighter.by_weighing for fighter in self.fighters)
        declarations.recall(self)

    def fighter(self, fighter_id: str) -> Fighter:
        return self.fighters[self.by_id[fighter_id].index]

    def moves_in_thirds(self) -> bool:
        if self.movement_now is None:
            return self._thirds_by_default
        return self.movement_now == "thirds"

    def uses_house_rules(self, host: Host) -> bool:
        """T16: automatic play always does."""
        return not (self.gm_resolves and host.attended)

    def enter(self, stage: Stage) -> None:
        self.stage = stage
        self.queue.clear()
        self.turn = 0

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
            wounds.take_stock(self, host, fighter)
            move = fighter.move
            if move is not None and move.trail and move.trail[-1][1] != fighter.cell:
                move.trail = []  # The GM has put the figure somewhere else.
        declarations.line_up_again(self)

    def anyone_can_be_hurt(self, host: Host) -> bool:
        return not self.uses_house_rules(host) or wounds.anyone_can_be_hurt(self, host)

    def rewind(self, start: LiveFight) -> bool:
        assert isinstance(start, TraumaFight)
        self.rewind_shared(start)
        for fighter in self.fighters:
            fighter.rewind(start.fighters[fighter.index])
        self.movement_now = start.movement_now
        self.worst_hiding = start.worst_hiding
        self.stage = start.stage
        self.phase = start.phase
        self.queue = [self.fighters[each.index] for each in start.queue]
        self.turn = 0
        self.called = None if start.called is None else self.fighters[start.called.index]
        self.thirds_moved = start.thirds_moved
        declarations.recall(self)
        return True

    def snapshot(self) -> TraumaSnapshot:
        values = self.shared_values()
        values["fighters"] = tuple([fighter.sheet(self.board) for fighter in self.fighters])
        values["worst_hiding"] = grades.name_of(self.worst_hiding)
        values["stage"] = self.stage.value
        values["phase"] = self.phase
        values["queue"] = tuple([fighter.index for fighter in self.queue[self.turn :]])
        values["called"] = None if self.called is None else self.called.index
        values["thirds_moved"] = self.thirds_moved
        values["movement_now"] = self.movement_now
        self._snapshot = updated(self._snapshot, values)
        return self._snapshot
