"""A live TRAUMA fighter."""

from __future__ import annotations

from typing import Any, final

from kampfrunde.core.base.records import updated
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.live.combatant import Combatant, Modifier, Status
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.declared import Declaration, Deed, Move
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.model.equipment import Mount
from kampfrunde.trauma.model.sheets import PHASES, SEARCH, RoundRecord, TraumaSheet


@final
class Fighter(Combatant):
    def __init__(
        self, sheet: TraumaSheet, index: int, side: int, board: Board | None, untrained: int
    ) -> None:
        super().__init__(sheet, index, side, board)
        self._sheet = sheet
        self.is_balanced = sheet.tactics == "balanced"
        self.reaction = sheet.attributes["RA"]
        self.sight = sheet.attributes["SE"]
        self.overview = self.sight if sheet.overview is None else sheet.overview
        self.search = sheet.skills.get(SEARCH.de, untrained)
        self.dodge = untrained if sheet.dodge is None else sheet.dodge
        self.armour = sheet.armour
        self.lookout = sheet.lookout
        self.weapons: list[Weapon] = []
        for number, record in enumerate(sheet.weapons):
            skill = sheet.skill_with(record)
            self.weapons.append(Weapon(record, number, untrained if skill is None else skill))
        self.weapon = self.weapons[sheet.in_hand - 1]
        self.mount: Mount | None = sheet.mount
        gait = sheet.gait()
        self.top_speed = gait.top_speed
        self.accelerate = gait.accelerate
        self.brake = gait.brake
        self._on_foot = sheet.top_speed, sheet.accelerate, sheet.brake
        self.speed = sheet.speed
        self.surprised = sheet.surprised
        self.lurking = sheet.lurking
        self.ruled_wounds = sheet.ruled_wounds
        self.last_declaration = Declaration.restore(sheet.last_declaration)

        now = sheet.this_round
        self.declaration = Declaration.restore(now.declaration)
        self.move = Move.restore(now.move, board)
        self.initiative = grades.by_name(now.initiative)
        self.phases = sum([1 << phase for phase in now.phases])  # one bit for each
        self.attacks_left = now.attacks_left
        self.defended = now.defended
        self.spotter = now.spotter
        self.opened = now.opened
        self.coming_damage = now.coming_damage
        self.coming_status = None if now.coming_status is None else Status(now.coming_status)
        self.coming_modifiers = [Modifier.restore(each) for each in now.coming_modifiers]

    def declares(self) -> bool:
        """T4, T5: not while surprised, and not after opening the fight."""
        return self.active and not self.surprised and not self.opened

    def does(self, deed: Deed) -> bool:
        declaration = self.declaration
        return declaration is not None and declaration.deed is deed

    def acts_in(self, phase: int) -> bool:
        return self.active and self.attacks_left > 0 and self.phases & (1 << phase) != 0

    def phase_list(self) -> tuple[int, ...]:
        return tuple([phase for phase in PHASES if self.phases & (1 << phase)])

    def add_cells_ahead(self, board: Board, cells: list[int]) -> None:
        """The cells that the figure will enter: as declared, or by keeping speed and heading."""
        cell, move = self.cell, self.move
        for step in range(self.speed if move is None else len(move.path)):
            cell = board.step(cell, self.heading if move is None else move.path[step])
            if cell == NOWHERE:
                return
            cells.append(cell)

    def dismount(self) -> None:
        self.mount = None
        self.top_speed, self.accelerate, self.brake = self._on_foot

    def forget_round(self) -> None:
        if self.declaration is not None:
            self.last_declaration = self.declaration
        self.declaration = None
        self.move = None
        self.initiative = grades.UNROLLED
        self.phases = self.attacks_left = 0
        self.surprised = self.spotter = self.opened = self.defended = False

    def rewind(self, start: Fighter) -> None:
        self.rewind_shared(start)
        for weapon in self.weapons:
            original = start.weapons[weapon.number]
            weapon.loaded = original.loaded
            weapon.rounds_loading = original.rounds_loading
            weapon.ammunition = original.ammunition
        self.weapon = self.weapons[start.weapon.number]
        self.mount = start.mount
        self.top_speed = start.top_speed
        self.accelerate = start.accelerate
        self.brake = start.brake
        self.speed = start.speed
        self.surprised = start.surprised
        self.lurking = start.lurking
        self.ruled_wounds = start.ruled_wounds
        self.last_declaration = start.last_declaration
        self.declaration = start.declaration
        self.move = None if start.move is None else start.move.copy()
        self.initiative = start.initiative
        self.phases = start.phases
        self.attacks_left = start.attacks_left
        self.defended = start.defended
        self.spotter = start.spotter
        self.opened = start.opened
        self.coming_damage = start.coming_damage
        self.coming_status = start.coming_status
        self.coming_modifiers = start.coming_modifiers

    def sheet(self, board: Board | None) -> TraumaSheet:
        values = self.shared_values(board)
        values["weapons"] = tuple([weapon.record() for weapon in self.weapons])
        values["in_hand"] = self.weapon.number + 1
        values["mount"] = self.mount
        values["speed"] = self.speed
        values["surprised"] = self.surprised
        values["lurking"] = self.lurking
        modifiers = values["modifiers"]
        values["ruled_wounds"] = tuple([each for each in self.ruled_wounds if each in modifiers])
        last = self.last_declaration
        values["last_declaration"] = None if last is None else last.record()
        values["this_round"] = self._round_record(board)
        self._sheet = updated(self._sheet, values)
        return self._sheet

    def _round_record(self, board: Board | None) -> RoundRecord:
        values: dict[str, Any] = {
            "declaration": None if self.declaration is None else self.declaration.record(),
            "move": None if self.move is None or board is None else self.move.record(board.grid),
            "initiative": grades.name_of(self.initiative),
            "phases": self.phase_list(),
            "attacks_left": self.attacks_left,
            "defended": self.defended,
            "spotter": self.spotter,
            "opened": self.opened,
            "coming_damage": self.coming_damage,
            "coming_status": None if self.coming_status is None else self.coming_status.value,
            "coming_modifiers": tuple([each.record() for each in self.coming_modifiers]),
        }
        return updated(self._sheet.this_round, values)
