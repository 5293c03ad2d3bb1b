"""X6: which ability tactics declare."""

from kampfrunde.core.live.holdings import Use
from kampfrunde.trauma.live.abilities import OwnAbility
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.rules import abilities


def first_at_enemies(fight: TraumaFight, fighter: Fighter) -> Use | None:
    """One that is begun comes first, since it is paid for."""
    for begun in (True, False):
        for own in fighter.own_abilities:
            if (
                own.known.begun == begun
                and own.ability.at_enemies
                and abilities.can_declare(fight, own)
            ):
                use = on_likely_targets(fight, fighter, own)
                if use is not None:
                    return use
    return None


def on_likely_targets(fight: TraumaFight, fighter: Fighter, own: OwnAbility) -> Use | None:
    targets = abilities.likely_targets(fight, fighter, own.ability)
    return Use(own.known.number, [each.id for each in targets], None) if targets else None
