"""X6: which ability tactics declare."""

from typing import Final, cast, final

from kampfrunde.core.effects import ranges
from kampfrunde.core.effects.worth import Appraisal
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.holdings import Use
from kampfrunde.core.live.morale import gives_up
from kampfrunde.trauma.live.abilities import OwnAbility
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.movement import reach
from kampfrunde.trauma.rules import abilities

_UNRESISTED: Final = 75  # per cent of the successes, as a guess


@final
class _TraumaAppraisal(Appraisal):
    def damage_over(self, fighter: Combatant, rounds: int) -> int:
        """If two attacks in five get through."""
        weapon = cast(Fighter, fighter).weapon
        return weapon.damage.rough_mean(0) * rounds * 2 // (5 * (weapon.load + 1))

    def armour_of(self, fighter: Combatant) -> int:
        return cast(Fighter, fighter).armour

    def holds_a_weapon(self, fighter: Combatant) -> bool:
        return not cast(Fighter, fighter).weapon.natural


_APPRAISAL: Final = _TraumaAppraisal(4, 2)


def choose(fight: TraumaFight, fighter: Fighter) -> Use | None:
    if not fighter.is_clever:
        return _first_at_enemies(fight, fighter, True) or _first_at_enemies(fight, fighter, False)
    return None if gives_up(fight, fighter) else _best(fight, fighter)


def _first_at_enemies(fight: TraumaFight, fighter: Fighter, begun: bool) -> Use | None:
    """One that is begun comes first, since it is paid for."""
    for own in fighter.own_abilities:
        if (
            own.known.begun == begun
            and own.ability.at_enemies
            and abilities.can_declare(fight, own)
        ):
            targets = abilities.likely_targets(fight, fighter, own.ability)
            if targets:
                return Use(own.known.number, [each.id for each in targets], None)
    return None


def _best(fight: TraumaFight, fighter: Fighter) -> Use | None:
    """The one that does most for each round that it still takes, if that beats the weapon."""
    best: Use | None = None
    weapon = fighter.weapon
    best_rate = (
        weapon.damage.rough_mean(0) * _chance(weapon.skill, True) // (100 * (weapon.load + 1))
    )
    if not weapon.is_ready() or not _has_an_enemy_in_reach(fight, fighter):
        best_rate = 0
    for own in fighter.own_abilities:
        if abilities.can_declare(fight, own):
            in_range = ranges.range_test(fight, fighter, own.ability)
            plan = _APPRAISAL.plan(fight, fighter, own.ability, in_range)
            rate = _rate(own, plan.worth) if plan.worth else 0
            if rate > best_rate:
                best, best_rate = Use(own.known.number, plan.targets, None), rate
    return best


def _rate(own: OwnAbility, worth: int) -> int:
    chance = 100 if own.skill is None else _chance(own.skill, bool(own.against))
    return worth * chance // (100 * (1 + max(0, own.ability.rounds - own.known.prepared)))


def _chance(skill: int, is_resisted: bool) -> int:
    return max(0, min(99, skill)) * (_UNRESISTED if is_resisted else 100) // 100


def _has_an_enemy_in_reach(fight: TraumaFight, fighter: Fighter) -> bool:
    board, weapon = fight.board, fighter.weapon
    for other in fight.fighters:
        if fighter.sees_as_enemy(other) and (
            board is None
            or reach.reaches(board, weapon, fighter.cell, other.cell, fighter.bulk_with(other))
        ):
            return True
    return False
