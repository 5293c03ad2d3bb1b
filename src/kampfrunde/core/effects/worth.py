"""What the clever tactics take an ability to be worth, in tenths of a life point."""

from __future__ import annotations

from typing import Final, final

from kampfrunde.core.effects import abilities
from kampfrunde.core.live import foes
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import Ability, Condition, Effect
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.morale import ENEMIES_SIZED_UP

_TABLES_FOLLOWED: Final = 2
_ROWS_SAMPLED: Final = 8
# How much of a fighter's use is lost, in per cent.
_WITHOUT_DEFENCE: Final = 50
_WITHOUT_MOVING: Final = 10
_MOST_BY_A_MODIFIER: Final = 80


@final
class Plan:
    def __init__(self, targets: list[str], worth: int) -> None:
        self.targets: Final = targets
        self.worth: Final = worth


_NO_PLAN: Final = Plan([], 0)


class Appraisal:
    """A system says what its figures mean. Harm to a fighter is positive, and help negative."""

    def __init__(self, rounds_ahead: int, percent_per_point: int) -> None:
        """A point of a modifier changes what a fighter achieves by `percent_per_point`."""
        self._rounds_ahead = rounds_ahead
        self._percent_per_point = percent_per_point

    def damage_over(self, fighter: Combatant, rounds: int) -> int:
        """What the fighter's weapon can be expected to do."""
        raise NotImplementedError

    def armour_of(self, fighter: Combatant) -> int:
        raise NotImplementedError

    def holds_a_weapon(self, fighter: Combatant) -> bool:
        raise NotImplementedError

    def plan(
        self,
        fight: LiveFight,
        user: Combatant,
        ability: Ability,
        in_range: abilities.InRange | None,
    ) -> Plan:
        """On those of its possible targets for whom it does most."""
        if ability.targets == 1:
            return self._plan_for_one(fight, user, ability, in_range)
        targets: list[str] = []
        worths: list[int] = []
        sized_up = total = 0
        for other in fight.combatants:
            worth = self._worth_on(fight, user, ability, in_range, other)
            if worth == 0:
                continue
            place = len(worths)
            while place and worths[place - 1] < worth:
                place -= 1
            if place < ability.targets:
                total += worth
                targets.insert(place, other.id)
                worths.insert(place, worth)
            if len(worths) > ability.targets:
                targets.pop()
                total -= worths.pop()
            sized_up += 1
            if ability.at_enemies and sized_up >= max(ENEMIES_SIZED_UP, ability.targets):
                break
        return Plan(targets, total)

    def _plan_for_one(
        self,
        fight: LiveFight,
        user: Combatant,
        ability: Ability,
        in_range: abilities.InRange | None,
    ) -> Plan:
        """The usual case, which needs no lists. `balanced` keeps to its foe."""
        if user.is_balanced and ability.at_enemies:
            foe = foes.foe_of(fight, user)
            worth = 0 if foe is None else self._worth_on(fight, user, ability, in_range, foe)
            if foe is not None and worth:
                return Plan([foe.id], worth)
        best, most, sized_up = user, 0, 0
        for other in fight.combatants:
            worth = self._worth_on(fight, user, ability, in_range, other)
            if worth > most:
                best, most = other, worth
            sized_up += 1 if worth and ability.at_enemies else 0
            if sized_up == ENEMIES_SIZED_UP:
                break
        return Plan([best.id], most) if most else _NO_PLAN

    def _worth_on(
        self,
        fight: LiveFight,
        user: Combatant,
        ability: Ability,
        in_range: abilities.InRange | None,
        other: Combatant,
    ) -> int:
        """0 if it is of no use on them, or cannot be used."""
        if not abilities.is_meant_for(user, ability, other):
            return 0
        harm = self._harm_of_all(fight, ability.effects, other, 0)
        worth = harm if ability.at_enemies else -harm
        return worth if worth > 0 and (in_range is None or in_range(other)) else 0

    def _harm_of_all(
        self, fight: LiveFight, effects: list[Effect], target: Combatant, depth: int
    ) -> int:
        """Nobody can lose more than their life. Finishing someone off counts half as much again."""
        harm = 0
        for effect in effects:
            if not effect.on_self:
                harm += self._harm(fight, effect, target, depth)
        life = max(0, target.life) * 10
        return life * 3 // 2 if harm >= life else harm

    def _harm(self, fight: LiveFight, effect: Effect, target: Combatant, depth: int) -> int:
        kind = effect.kind
        if kind == "damage":
            return effect.dice.rough_mean(-self.armour_of(target) if effect.armour else 0)
        if kind == "heal":
            return -_healing(effect, target)
        if kind == "status":
            return target.life * 10 if target.active else 0
        if kind == "condition" or kind == "end":
            return self._change_of_condition(fight, effect, target)
        if kind == "table" and depth < _TABLES_FOLLOWED:
            rows = fight.table(effect.name).rows
            rows = rows[:: len(rows) // _ROWS_SAMPLED + 1]
            return sum(
                [self._harm_of_all(fight, it.effects, target, depth + 1) for it in rows]
            ) // len(rows)
        return self._hindrance(effect, target)

    def _hindrance(self, effect: Effect, target: Combatant) -> int:
        """The kinds that it cannot weigh count for nothing."""
        kind = effect.kind
        if not target.active:
            return 0
        if kind == "drop_weapon" and self.holds_a_weapon(target):
            return self.damage_over(target, self._rounds_ahead // 4)
        if kind == "lose_rounds":
            return self.damage_over(target, min(effect.rounds, self._rounds_ahead))
        if effect.value and target.modifier("attack") * effect.value <= 0:
            return self._share_lost(target, self._percent_of(effect.value), effect.rounds)
        return 0

    def _change_of_condition(self, fight: LiveFight, effect: Effect, target: Combatant) -> int:
        condition, has_it = fight.condition(effect.name), False
        for borne in target.conditions:
            has_it = has_it or borne.condition.key == condition.key
        if effect.kind == "end":
            return -self._harm_by(condition, target, condition.rounds) if has_it else 0
        if has_it or not target.active:
            return 0
        return self._harm_by(condition, target, effect.rounds or condition.rounds)

    def _harm_by(self, condition: Condition, target: Combatant, rounds: int) -> int:
        rounds = min(rounds or self._rounds_ahead, self._rounds_ahead)
        each_tick = 0
        for effect in condition.on_tick:
            if effect.kind == "damage" or effect.kind == "heal":
                each_tick += effect.dice.rough_mean(0) * (1 if effect.kind == "damage" else -1)
        percent = self._percent_of(condition.modifier)
        percent += _WITHOUT_DEFENCE if condition.prevents_defending else 0
        percent += _WITHOUT_MOVING if condition.prevents_moving else 0
        percent += 100 if condition.prevents_acting else 0
        if "damage" in condition.ended_by:
            percent //= 2
        return each_tick * (rounds // condition.every) + self._share_lost(target, percent, rounds)

    def _percent_of(self, modifier: int) -> int:
        percent = -modifier * self._percent_per_point
        return max(-_MOST_BY_A_MODIFIER, min(_MOST_BY_A_MODIFIER, percent))

    def _share_lost(self, target: Combatant, percent: int, rounds: int) -> int:
        return self.damage_over(target, min(rounds, self._rounds_ahead)) * percent // 100


def _healing(effect: Effect, patient: Combatant) -> int:
    """It is kept for those who have lost half their life, and counts most for the fallen."""
    amount = effect.dice.rough_mean(0)
    if not patient.active:
        return amount * 3 if patient.status == "down" and patient.life * 10 + amount > 0 else 0
    if patient.life * 2 > patient.max_life:
        return 0
    return min(amount, (patient.max_life - patient.life) * 10) * 3 // 2
