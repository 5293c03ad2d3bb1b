"""What a live fighter of any system has."""

from __future__ import annotations

from enum import StrEnum
from typing import Any, Final, final

from mypy_extensions import mypyc_attr

from kampfrunde.core.base.records import Label
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE, bulk_of
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.holdings import Borne, Known, Pool
from kampfrunde.core.model.snapshot import ModifierRecord, Sheet

NO_MORALE: Final = 0  # none is given
FEARLESS: Final = 100


class Status(StrEnum):
    FIGHTING = "fighting"
    DOWN = "down"
    DEAD = "dead"
    FLED = "fled"
    YIELDED = "yielded"
    REMOVED = "removed"
    AWAITED = "awaited"


@final
class Modifier:
    def __init__(self, value: int, applies: str, until: int, note: Label | None) -> None:
        self.value: Final = value
        self.applies: Final = applies
        self.until: Final = until
        self.note: Final = note

    @staticmethod
    def restore(record: ModifierRecord) -> Modifier:
        until = NEVER if record.until is None else record.until
        return Modifier(record.value, record.applies, until, record.note)

    def record(self) -> ModifierRecord:
        until = None if self.until == NEVER else self.until
        values = {"value": self.value, "applies": self.applies, "until": until, "note": self.note}
        return ModifierRecord.model_validate(values)


@mypyc_attr(allow_interpreted_subclasses=True)
class Combatant:
    def __init__(self, sheet: Sheet, index: int, side: int, board: Board | None) -> None:
        self.id = sheet.id
        self.name = sheet.name
        self.index = index
        self.side = side
        self.player = sheet.player
        self.is_balanced = sheet.tactics == "balanced"
        self.is_clever = self.is_balanced or sheet.tactics == "ruthless"
        self.morale = sheet.morale or NO_MORALE
        self.foe = sheet.foe  # changed by `LiveFight.set_foe`
        self.next_foe = sheet.next_foe
        self.max_life = sheet.max_life
        self.size = sheet.size
        self.hidden = sheet.hidden
        self.status = Status(sheet.status)
        self.active = self.status is Status.FIGHTING
        self.status_ruled = sheet.status_ruled
        # S5: a round, NEVER if the GM will say when, and 0 for whoever has been in the fight.
        arrives = sheet.arrives
        self.arrives = arrives if isinstance(arrives, int) else 0 if arrives is None else NEVER
        self.life = sheet.life
        # Replaced, never changed in place, so that copies of a fight can share the list.
        self.modifiers = [Modifier.restore(record) for record in sheet.modifiers]
        self.conditions: list[Borne] = []  # replaced in the same way
        self.cannot_act = self.cannot_defend = self.cannot_move = False
        if sheet.conditions:
            self.bear([Borne.restore(record) for record in sheet.conditions])
        self.pools = [Pool(record) for record in sheet.pools]
        self.abilities = [
            Known(it, number, self.pools) for number, it in enumerate(sheet.abilities)
        ]
        self.damage_dealt = sheet.damage_dealt
        self.damage_taken = sheet.damage_taken
        self.healing_rolled = 0  # since the last rewind, for the odds
        self.fog: tuple[int, ...] = ()  # its rows, if it can hide this fighter from the players
        self.columns = 1 if board is None else board.grid.width
        self.cell = NOWHERE
        self.heading = 0
        if board is not None and sheet.position is not None:
            self.cell = board.grid.cell(sheet.position[0], sheet.position[1])
            self.heading = board.grid.headings.index(sheet.heading)

    def modifier(self, scope: str) -> int:
        """The sum of the modifiers on one kind of roll."""
        if not self.modifiers and not self.conditions:
            return 0
        total = 0
        for modifier in self.modifiers:
            if _covers(modifier.applies, scope):
                total += modifier.value
        for borne in self.conditions:
            if borne.condition.modifier and _covers(borne.condition.applies, scope):
                total += borne.condition.modifier
        return total

    def secret_modifier(self, scope: str) -> int:
        """X2: the part of `modifier` that players do not learn."""
        total = 0
        for borne in self.conditions:
            if borne.condition.secret and _covers(borne.condition.applies, scope):
                total += borne.condition.modifier
        return total

    def bear(self, conditions: list[Borne]) -> None:
        """The rules call `LiveFight.set_conditions`, which also keeps the clock."""
        self.conditions = conditions
        self.cannot_act = self.cannot_defend = self.cannot_move = False
        for borne in conditions:
            self.cannot_act = self.cannot_act or borne.condition.prevents_acting
            self.cannot_defend = self.cannot_defend or borne.condition.prevents_defending
            self.cannot_move = self.cannot_move or borne.condition.prevents_moving

    def is_alive_here(self) -> bool:
        return self.active or self.status is Status.DOWN or self.status is Status.YIELDED

    def can_lose_life(self) -> bool:
        return self.life > 0

    def is_present(self) -> bool:
        return self.is_alive_here() or self.status is Status.DEAD

    def is_out(self) -> bool:
        """Down, dead, fled or yielded."""
        status = self.status
        return not self.active and status is not Status.REMOVED and status is not Status.AWAITED

    def is_expected(self) -> bool:
        """S5: due in a set round, and so their side is not beaten."""
        return self.status is Status.AWAITED and self.arrives < NEVER

    def is_unseen(self) -> bool:
        return self.hidden or self.arrives > 0

    def stands_on_map(self) -> bool:
        return self.active or self.status is Status.YIELDED

    def is_under_fog(self) -> bool:
        """It decides who is told and who is asked, and never a rule."""
        row, column = divmod(self.cell, self.columns)
        return bool(self.fog) and bool(self.fog[row] >> column & 1)

    def sees_as_enemy(self, other: Combatant) -> bool:
        return other.active and other.side != self.side and not other.hidden

    def bulk_with(self, other: Combatant) -> int:
        """S4: the metres between the two centres that the bodies take up."""
        return bulk_of(self.size, other.size)

    def limbs_lost(self) -> int:
        return 0

    def weapons_lost(self) -> int:
        return 0

    def rewind_shared(self, start: Combatant) -> None:
        self.hidden = start.hidden
        self.status = start.status
        self.status_ruled = start.status_ruled
        self.active = start.active
        self.arrives = start.arrives
        self.life = start.life
        self.foe = start.foe
        self.next_foe = start.next_foe
        self.modifiers = start.modifiers
        if self.conditions is not start.conditions:
            self.bear(start.conditions)
        for number in range(len(self.pools)):
            self.pools[number].left = start.pools[number].left
        for known in self.abilities:
            known.rewind(start.abilities[known.number])
        self.damage_dealt = start.damage_dealt
        self.damage_taken = start.damage_taken
        self.healing_rolled = 0
        self.cell = start.cell
        self.heading = start.heading

    def shared_values(self, board: Board | None) -> dict[str, Any]:
        """The changing values of the sheet's shared part."""
        values: dict[str, Any] = {
            "hidden": self.hidden,
            "status": self.status.value,
            "status_ruled": self.status_ruled,
            "life": self.life,
            "foe": self.foe,
            "next_foe": self.next_foe,
            "modifiers": tuple([modifier.record() for modifier in self.modifiers]),
            "conditions": tuple([borne.record() for borne in self.conditions]),
            "abilities": tuple([known.record() for known in self.abilities]),
            "pools": tuple([pool.record() for pool in self.pools]),
            "damage_dealt": self.damage_dealt,
            "damage_taken": self.damage_taken,
        }
        if not self.arrives:
            values["arrives"] = None
        if board is not None:
            values["position"] = board.grid.position(self.cell)
            values["heading"] = board.grid.headings[self.heading]
        return values


def _covers(applies: str, scope: str) -> bool:
    return applies == scope or (applies == "all" and scope != "damage")
