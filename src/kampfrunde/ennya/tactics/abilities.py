"""X6: which ability tactics begin."""

from typing import Final, cast, final

from kampfrunde.core.effects.worth import Appraisal
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.holdings import Use
from kampfrunde.core.live.morale import gives_up
from kampfrunde.ennya.live.abilities import OwnAbility
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.model.equipment import LOCATION_DIE
from kampfrunde.ennya.rules import abilities
from kampfrunde.ennya.tactics.balanced import CERTAIN, hit_chance


@final
class _EnnyaAppraisal(Appraisal):
    def damage_over(self, fighter: Combatant, rounds: int) -> int:
        """If every second blow lands."""
        own = cast(Fighter, fighter)
        return own.weapon.damage.rough_mean(own.damage_bonus) * rounds // (2 * own.weapon.ak)

    def armour_of(self, fighter: Combatant) -> int:
        total = 0
        for part in cast(Fighter, fighter).parts:
            total += part.rs() * part.faces
        return total // LOCATION_DIE

    def holds_a_weapon(self, fighter: Combatant) -> bool:
        own = cast(Fighter, fighter)
        return own.armed and own.weapon.held


_APPRAISAL: Final = _EnnyaAppraisal(20, 15)


def choose(fight: EnnyaFight, fighter: Fighter) -> Use | None:
    if not fighter.is_clever:
        return _first_at_enemies(fight, fighter)
    return None if gives_up(fight, fighter) else _best(fight, fighter)


def _first_at_enemies(fight: EnnyaFight, fighter: Fighter) -> Use | None:
    """The fixed tactics name no targets: they pick them when it takes effect."""
    for own in fighter.own_abilities:
        if own.ability.at_enemies and abilities.can_begin(fight, fighter, own):
            in_range = abilities.range_test(fight, fighter, own)
            for other in fight.fighters:
                if fighter.sees_as_enemy(other) and (in_range is None or in_range(other)):
                    return own.known.untargeted
    return None


def _best(fight: EnnyaFight, fighter: Fighter) -> Use | None:
    """Of those that do more than the weapon would in their time, the quickest to pay."""
    best: Use | None = None
    best_rate = 0
    for own in fighter.own_abilities:
        if not abilities.can_begin(fight, fighter, own):
            continue
        plan = _APPRAISAL.plan(
            fight, fighter, own.ability, abilities.range_test(fight, fighter, own)
        )
        worth = plan.worth * _chance(fight, own) // CERTAIN
        rounds = max(own.ability.rounds, fighter.weapon.ak if own.swing else 0)
        idle = max(0, rounds - max(0, fighter.ready_in - fight.round)) if fighter.armed else 0
        rate = worth * 100 // rounds if rounds else worth * CERTAIN
        if worth > _APPRAISAL.damage_over(fighter, idle) and rate > best_rate:
            best, best_rate = Use(own.known.number, plan.targets, None), rate
    return best


def _chance(fight: EnnyaFight, own: OwnAbility) -> int:
    """A target's skill cannot be seen, so it is taken to be the user's."""
    skill = own.skill
    if skill is None:
        return CERTAIN
    if own.level is None and not own.against:
        return CERTAIN - CERTAIN // skill.sides
    against = own.level or skill
    return hit_chance(fight.rules, skill.sides, against.sides, skill.bonus - against.bonus)
