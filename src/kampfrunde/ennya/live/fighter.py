"""A live Ennya fighter: what their body and their hands allow."""

from __future__ import annotations

from typing import Final, cast, final

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label, updated
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import NEVER
from kampfrunde.core.live.holdings import Known, Use
from kampfrunde.core.schema.roll_tables import rows_by_face
from kampfrunde.ennya.live.abilities import Action, OwnAbility
from kampfrunde.ennya.live.gear import Part, Role, Shield, Skill, Weapon
from kampfrunde.ennya.live.walks import Walk
from kampfrunde.ennya.model.effects import ROLLED_PART, EnnyaAbility
from kampfrunde.ennya.model.levels import DODGE, level_text
from kampfrunde.ennya.model.sheets import EnnyaSheet

NOT_DYING: Final = -1
_GENERAL: Final = Label(de="Stufe", en="Level")


@final
class Fighter(Combatant):
    def __init__(self, sheet: EnnyaSheet, index: int, side: int, board: Board | None) -> None:
        super().__init__(sheet, index, side, board)
        self._sheet = sheet
        self.guarded = sheet.tactics == "guarded"
        self.damage_bonus = sheet.damage_bonus
        self.toughness_bonus = sheet.toughness_bonus

        self.general = Skill(_GENERAL, sheet.level, 0)
        self.dodge = Skill(DODGE, sheet.dodge or sheet.level, sheet.experience.get(DODGE.de, 0))
        self.skills = [self.dodge]
        self.weapons = [
            Weapon(record, number, self._skill(record.skill or record.name))
            for number, record in enumerate(sheet.weapons)
        ]
        for name in [*sheet.skills, *sheet.experience]:
            self._skill(Label.plain(name))
        self.shield = None if sheet.shield is None else Shield(sheet.shield)

        self.parts = [Part(record, number) for number, record in enumerate(sheet.parts)]
        self._part_by_face = rows_by_face(tuple([record.range for record in sheet.parts]))
        self.legs = [part for part in self.parts if part.role is Role.LEG]
        strong_hand = "left" if sheet.left_handed else "right"
        arms = [part for part in self.parts if part.role is Role.ARM and part.hand == strong_hand]
        arms += [part for part in self.parts if part.role is Role.ARM and part not in arms]
        self.strong_arm = arms[0] if arms else None
        self.other_arm = arms[1] if len(arms) > 1 else None

        self.weapon = self.weapons[(sheet.in_hand or 1) - 1]
        self.dropped = sheet.in_hand is None
        self.changed_hands = sheet.changed_hands
        self.armed = self.can_use_weapon()
        self.unaware = sheet.unaware
        self.pace = sheet.pace
        self.walk = Walk.restore(sheet.walk)
        self.walked_in = sheet.walked_in
        # Replaced, never changed in place.
        self.trail = [] if board is None else [board.grid.cell(it[0], it[1]) for it in sheet.trail]
        self.cover: list[bool] | None = None  # the map's, where distances count
        self.cover_penalty = 0
        self.ready_in = sheet.ready_in
        self.due = 0  # noted while the clock looks for the next round
        self.paused_until = sheet.paused_until
        self.holding_until = NEVER if sheet.holding or sheet.watching else sheet.holding_until
        self.watching = sheet.watching  # the hold also ends when an enemy shows or the GM steps in
        self.prone_until = sheet.prone_until
        self.called_in = sheet.called_in
        self.own_abilities = [self._own_ability(known) for known in self.abilities]
        self.extra_turn_in = NEVER if sheet.extra_turn_in is None else sheet.extra_turn_in
        self.uses_this_turn = sheet.uses_this_turn
        self.action = Action.restore(sheet.action)
        self.minutes_to_live = NOT_DYING if sheet.minutes_to_live is None else sheet.minutes_to_live
        self.first_aid_minutes = sheet.first_aid_minutes
        self.last_target = sheet.last_target
        self.last_aim = sheet.last_aim
        self.last_use = Use.restore(sheet.last_use)
        self.excess_damage = 0  # beyond the life that was left, since the last rewind; for the odds

    def _skill(self, name: Label) -> Skill:
        """E5: anything untrained uses the general level."""
        for skill in self.skills:
            if skill.name.de == name.de:
                return skill
        level = self._sheet.skills.get(name.de, self._sheet.level)
        self.skills.append(Skill(name, level, self._sheet.experience.get(name.de, 0)))
        return self.skills[-1]

    def _own_ability(self, known: Known) -> OwnAbility:
        record = cast(EnnyaAbility, known.ability.record)
        name, skill = record.skill, None
        if name is not None:
            skill = self.skill_named(name.de) or self.skill_named(name.en) or self._skill(name)
        return OwnAbility(known, record, skill, self.part_called(fold(record.needs or "")))

    def part_called(self, folded: str) -> Part | None:
        """By its key or its name."""
        for part in self.parts if folded and folded != ROLLED_PART else ():
            if part.is_called(folded):
                return part
        return None

    def part_at(self, face: int) -> Part:
        """E11: the part that a W20 picks."""
        return self.parts[self._part_by_face[face - 1]]

    def part_named(self, key: str) -> Part | None:
        for part in self.parts:
            if part.key == key:
                return part
        return None

    def notice_attack(self) -> None:
        """E3, E6: being attacked ends a hold, and the unaware notice it."""
        self.unaware = False
        self.stop_holding()
        if self.walk is not None:  # S3: they may think again, and walk on meanwhile.
            self.extra_turn_in = 0

    def cells_passed(self, round_number: int) -> list[int]:
        """In this round, unless the GM has put the figure somewhere else since."""
        trail = self.trail
        is_current = self.walked_in == round_number and trail and trail[-1] == self.cell
        return trail if is_current and NOWHERE not in trail else [self.cell]

    def shelter(self) -> int:
        """S2: what a shot at the fighter loses."""
        return self.cover_penalty if self.cover is not None and self.cover[self.cell] else 0

    def stop_holding(self) -> None:
        self.holding_until = 0
        self.watching = False

    def can_stand(self) -> bool:
        """E16: not with a leg at 0."""
        for leg in self.legs:
            if leg.life == 0:
                return False
        return True

    def is_on_ground(self, round_number: int) -> bool:
        return not self.can_stand() or self.prone_until >= max(1, round_number)

    def can_use_weapon(self) -> bool:
        """E16: what a disabled arm holds cannot be used. `armed` caches this answer."""
        weapon = self.weapon
        if self.dropped or not self.could_wield(weapon):
            return False
        if not weapon.needs_arm or self.strong_arm is None:
            return True
        return _works(self.other_arm if self.changed_hands else self.strong_arm)

    def could_wield(self, weapon: Weapon) -> bool:
        """Whether the weapon would be of use once drawn, in whichever hand."""
        if weapon.ha == 0 or weapon.ammunition == 0:
            return False
        if weapon.needs_leg:
            return any(leg.life > 0 for leg in self.legs)
        if not weapon.needs_arm or self.strong_arm is None:
            return True
        if weapon.two_handed:
            return _works(self.strong_arm) and _works(self.other_arm)
        return _works(self.strong_arm) or _works(self.other_arm)

    def shield_arm_works(self) -> bool:
        return _works(self.other_arm)

    def shield_hand_is_free(self) -> bool:
        if not self.armed or not self.weapon.needs_arm:
            return True
        return not self.changed_hands and not self.weapon.two_handed

    def must_change_hands(self) -> bool:
        return self.strong_arm is not None and self.strong_arm.life == 0

    def limbs_lost(self) -> int:
        count = 0
        for part in self.parts:
            if part.life == 0 and (part.role is Role.ARM or part.role is Role.LEG):
                count += 1
        return count

    def weapons_lost(self) -> int:
        count = 0
        for weapon in self.weapons:
            if weapon.ha == 0:
                count += 1
        return count

    def rewind(self, start: Fighter) -> None:
        self.rewind_shared(start)
        self._sheet = start._sheet  # It keeps what `sheet` does not write again, such as `arrives`.
        for part in self.parts:
            part.rewind(start.parts[part.number])
        for weapon in self.weapons:
            original = start.weapons[weapon.number]
            weapon.ha = original.ha
            weapon.ammunition = original.ammunition
        for number in range(len(self.skills)):
            self.skills[number].experience = start.skills[number].experience
        if self.shield is not None and start.shield is not None:
            self.shield.ha = start.shield.ha
        self.weapon = self.weapons[start.weapon.number]
        self.dropped = start.dropped
        self.changed_hands = start.changed_hands
        self.armed = start.armed
        self.unaware = start.unaware
        self.walk = start.walk
        self.walked_in = start.walked_in
        self.trail = start.trail
        self.ready_in = start.ready_in
        self.paused_until = start.paused_until
        self.holding_until = start.holding_until
        self.watching = start.watching
        self.prone_until = start.prone_until
        self.called_in = start.called_in
        self.extra_turn_in = start.extra_turn_in
        self.uses_this_turn = start.uses_this_turn
        self.action = start.action
        self.minutes_to_live = start.minutes_to_live
        self.first_aid_minutes = start.first_aid_minutes
        self.last_target = start.last_target
        self.last_aim = start.last_aim
        self.last_use = start.last_use
        self.excess_damage = 0

    def sheet(self, board: Board | None) -> EnnyaSheet:
        sheet = self._sheet
        values = self.shared_values(board)
        values["parts"] = tuple([part.record() for part in self.parts])
        values["weapons"] = tuple([weapon.record() for weapon in self.weapons])
        values["shield"] = None if self.shield is None else self.shield.record()
        values["experience"] = {
            skill.name.de: skill.experience for skill in self.skills if skill.experience
        }
        values["in_hand"] = None if self.dropped else self.weapon.number + 1
        values["changed_hands"] = self.changed_hands
        values["unaware"] = self.unaware
        values["walk"] = None if self.walk is None else self.walk.record()
        if board is not None and self.walked_in != sheet.walked_in:
            values["trail"] = tuple([board.grid.position(cell) for cell in self.trail])
        values["walked_in"] = self.walked_in
        values["ready_in"] = self.ready_in
        values["paused_until"] = self.paused_until
        values["holding_until"] = self.holding_until if self.holding_until < NEVER else 0
        values["holding"] = self.holding_until == NEVER and not self.watching
        values["watching"] = self.watching
        values["prone_until"] = self.prone_until
        values["called_in"] = self.called_in
        values["extra_turn_in"] = None if self.extra_turn_in == NEVER else self.extra_turn_in
        values["uses_this_turn"] = self.uses_this_turn
        values["action"] = None if self.action is None else self.action.record()
        dying = self.minutes_to_live != NOT_DYING
        values["minutes_to_live"] = self.minutes_to_live if dying else None
        values["first_aid_minutes"] = self.first_aid_minutes
        values["last_target"] = self.last_target
        values["last_aim"] = self.last_aim
        values["last_use"] = None if self.last_use is None else self.last_use.record()
        self._sheet = updated(sheet, values)
        return self._sheet

    def set_level(self, skill: Skill, sides: int) -> None:
        skill.sides = sides
        level = level_text(sides, skill.bonus)
        if skill is self.dodge:
            self._sheet = updated(self._sheet, {"dodge": level})
        else:
            skills = {**self._sheet.skills, skill.name.de: level}
            self._sheet = updated(self._sheet, {"skills": skills})

    def skill_named(self, name: str) -> Skill | None:
        skill = self.resisting_skill(fold(name))
        return None if skill is self.general else skill

    def resisting_skill(self, folded: str) -> Skill:
        """E5: the general level, if the fighter has no such skill."""
        for skill in self.skills:
            if skill.is_called(folded):
                return skill
        return self.general

    def skill_or_level(self, name: str) -> Skill:
        """One of the fighter's skills, or a level such as "W10+1"."""
        return self.skill_named(name) or Skill(Label.plain(name), name, 0)


def _works(part: Part | None) -> bool:
    return part is not None and part.life > 0
