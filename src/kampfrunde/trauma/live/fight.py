"""The state of a TRAUMA fight, and its stages (T6). `TraumaEngine` advances it."""

from enum import StrEnum
from typing import Any, Final

from kampfrunde.core.base.records import updated
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Host
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.declared import NONE
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.live.hits import HitRules
from kampfrunde.trauma.live.spatial_index import SpatialIndex
from kampfrunde.trauma.model.sheets import AmbushRecord, TraumaSnapshot

LAST_PHASE: Final = 3


class Stage(StrEnum):
    START = "start"
    HIDING = "hiding"
    SPOTTING = "spotting"
    OPENING = "opening"
    AFTER_OPENING = "after_opening"
    NEXT_ROUND = "next_round"
    DECLARE_MOVES = "declare_moves"
    DECLARE = "declare"
    INITIATIVE = "initiative"
    CHOOSE_PHASES = "choose_phases"
    PHASE_BEGINS = "phase_begins"
    ATTACKS = "attacks"
    MOVE = "move"
    SLOW_DEEDS = "slow_deeds"


class TraumaFight(LiveFight):
    def __init__(self, snapshot: TraumaSnapshot) -> None:
        super().__init__(snapshot)
        self._snapshot = snapshot
        rules = snapshot.rules
        self.doubles = rules.special == "doubles"
        self.round_seconds = rules.round_seconds
        self.declares_separately = rules.declarations == "separate"
        self.gm_resolves = rules.resolution == "gm"
        self.by_tables = rules.resolution == "tables"
        self.hits = HitRules(snapshot.hits)
        dead_at = snapshot.hits.dead_at if self.by_tables else -100
        self._thirds_by_default = rules.movement == "thirds"
        self.movement_now: str | None = snapshot.movement_now
        self.fighters: list[Fighter] = []
        for index, sheet in enumerate(snapshot.fighters):
            side = self.sides.index(sheet.side)
            fighter = Fighter(sheet, index, side, self.board, rules.untrained, dead_at)
            self.fighters.append(fighter)
            self.enlist(fighter)
        self.large = [each for each in self.fighters if each.size > 1]
        self.most_bulk = max([0, *[each.bulk_with(each) for each in self.large]])
        self.declaration_order = self.fighters  # T7: the engine sorts them
        self.ambush: AmbushRecord | None = snapshot.ambush
        self.worst_hiding = grades.by_name(snapshot.worst_hiding)
        self.stage = Stage(snapshot.stage)
        self.phase = snapshot.phase
        self.queue = [self.fighters[index] for index in snapshot.queue]
        self.turn = 0  # the place in the queue
        self.called = None if snapshot.called is None else self.fighters[snapshot.called]
        self.thirds_moved = snapshot.thirds_moved
        # What tactics cache during the declarations. A snapshot needs none of it.
        self.weakest_enemy_of = NONE  # a side
        self.weakest_enemy: Fighter | None = None
        self.expected_damage: dict[int, int] = {}  # by attacking side and target
        self.spatial_index: SpatialIndex | None = None
        self.any_abilities = any(fighter.abilities for fighter in self.fighters)
        self.any_clever = any(fighter.is_clever for fighter in self.fighters)

    def fighter(self, fighter_id: str) -> Fighter:
        return self.fighters[self.by_id[fighter_id].index]

    def moves_in_thirds(self) -> bool:
        if self.movement_now is None:
            return self._thirds_by_default
        return self.movement_now == "thirds"

    def uses_house_rules(self, host: Host) -> bool:
        """T16: without a GM, the house rules resolve every hit.

        Between fights nothing says how the group resolves hits, so a status stays as it was left.
        """
        if self.by_tables or (self.over and self.stage is Stage.START):
            return False
        return not (self.gm_resolves and host.attended)

    def life_decides(self, host: Host) -> bool:
        """Whether someone without life points falls. X3: a tick does that between fights too."""
        return (
            self.uses_house_rules(host) or self.by_tables or (self.ticking and not self.gm_resolves)
        )

    def enter(self, stage: Stage) -> None:
        self.stage = stage
        self.queue.clear()
        self.turn = 0

    def at_a_glance(self, combatant: Combatant) -> dict[str, Any]:
        fighter = self.fighters[combatant.index]
        return {"declares": fighter.declares(), "place": self.declaration_order.index(fighter)}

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
