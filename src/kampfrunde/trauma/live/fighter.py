"""A live TRAUMA fighter."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final, cast, final

from kampfrunde.core.base.records import Label, updated
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.live.combatant import Combatant, Modifier, Status
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.holdings import Known
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.abilities import Coming, OwnAbility
from kampfrunde.trauma.live.declared import NONE, WAITING, Declaration, Deed, Move
from kampfrunde.trauma.live.gear import Weapon
from kampfrunde.trauma.live.hits import Armour
from kampfrunde.trauma.model.effects import TraumaAbility
from kampfrunde.trauma.model.equipment import Mount
from kampfrunde.trauma.model.hits import Injury
from kampfrunde.trauma.model.sheets import PHASES, SEARCH, RoundRecord, TraumaSheet

# T3: one skill, which a sheet may list by the half of its name that the check is called.
_SEARCHING: Final = (SEARCH.de, "Suchen", "Search")
_HIDING: Final = (SEARCH.de, "Verstecken", "Hide")


def _first_rating(sheet: TraumaSheet, names: tuple[str, ...], untrained: int) -> int:
    for name in names:
        for spelling in (name, name.lower()):
            if spelling in sheet.skills:
                return sheet.skills[spelling]
    return untrained


@final
class Fighter(Combatant):
    def __init__(
        self,
        sheet: TraumaSheet,
        index: int,
        side: int,
        board: Board | None,
        untrained: int,
        dead_at: int | None,
    ) -> None:
        """`dead_at` is a percentage of the full life."""
        super().__init__(sheet, index, side, board)
        self._sheet = sheet
        self.reaction = sheet.attributes["RA"]
        self.sight = sheet.attributes["SE"]
        self.overview = self.sight if sheet.overview is None else sheet.overview
        self.search = _first_rating(sheet, _SEARCHING, untrained)
        self.hide = _first_rating(sheet, _HIDING, untrained)
        self.dodge = untrained if sheet.dodge is None else sheet.dodge
        self.armour = sheet.armour
        self.protection = Armour(sheet.armour, sheet.protection)
        self.is_armoured = sheet.armour > 0 or any(each.armour for each in sheet.protection)
        self.dead_at = -NEVER if dead_at is None else self.max_life * dead_at // 100
        self.least_life = -self.max_life if dead_at is None else min(-self.max_life, self.dead_at)
        self._untrained = untrained
        self._ratings: dict[str, int] = {}
        self.own_abilities = [self._own_ability(known) for known in self.abilities]
        self.dropped = NONE if sheet.dropped is None else sheet.dropped - 1
        # Each a wound and its zone. Replaced, never changed in place.
        self.injuries = [(each.text, each.zone) for each in sheet.injuries]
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
        self.coming_effects = [Coming.restore(each) for each in now.coming_effects]
        self.coming_injuries = [(each.text, each.zone) for each in now.coming_injuries]
        self.struck = now.struck

    def _own_ability(self, known: Known) -> OwnAbility:
        record = cast(TraumaAbility, known.ability.record)
        name = record.skill
        return OwnAbility(known, record, None if name is None else self._rating(name.spellings()))

    def rating(self, folded: str) -> int:
        """In a skill or an attribute."""
        if folded not in self._ratings:
            self._ratings[folded] = self._rating([folded])
        return self._ratings[folded]

    def _rating(self, names: Iterable[str]) -> int:
        rated = self._sheet.rated(names)
        return self._untrained if rated is None else rated

    def can_resist(self) -> bool:
        return self.active and not self.surprised and not self.cannot_defend

    def can_lose_life(self) -> bool:
        return self.life > self.least_life

    def declared_ability(self) -> OwnAbility | None:
        declaration = self.declaration
        if declaration is None or declaration.use is None:
            return None
        return self.own_abilities[declaration.use.ability]

    def cancel_deed(self) -> None:
        if self.declaration is not None:
            self.declaration = WAITING
        self.attacks_left = 0

    def forget_coming(self) -> None:
        self.coming_damage = 0
        self.coming_status = None
        self.coming_modifiers, self.coming_effects, self.coming_injuries = [], [], []
        self.struck = False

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
        self._sheet = start._sheet  # It keeps what `sheet` does not write again, such as `arrives`.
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
        self.coming_effects = start.coming_effects
        self.coming_injuries = start.coming_injuries
        self.struck = start.struck
        self.injuries = start.injuries
        self.dropped = start.dropped

    def sheet(self, board: Board | None) -> TraumaSheet:
        values = self.shared_values(board)
        values["weapons"] = tuple([weapon.record() for weapon in self.weapons])
        values["in_hand"] = self.weapon.number + 1
        values["dropped"] = None if self.dropped == NONE else self.dropped + 1
        values["injuries"] = _records(self.injuries)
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
            "coming_effects": tuple([each.record() for each in self.coming_effects]),
            "coming_injuries": _records(self.coming_injuries),
            "struck": self.struck,
        }
        return updated(self._sheet.this_round, values)


def _records(injuries: list[tuple[Label, Label | None]]) -> tuple[Injury, ...]:
    return tuple([Injury(text=text, zone=zone) for text, zone in injuries])
