"""X6: which ability tactics begin."""

from kampfrunde.core.live.holdings import Use
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.rules import abilities


def first_at_enemies(fight: EnnyaFight, fighter: Fighter) -> Use | None:
    """The fixed tactics name no targets: they pick them when it takes effect."""
    for own in fighter.own_abilities:
        if own.ability.at_enemies and abilities.can_begin(fight, fighter, own):
            for other in fight.fighters:
                if fighter.sees_as_enemy(other):
                    return own.known.untargeted
            return None
    return None
