"""S2: whom a weapon reaches, where distances count."""

from kampfrunde.core.live.combatant import Combatant
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter


def metres(attacker: Fighter, target: Combatant) -> int:
    """S4: between their centres, since reach is measured from edge to edge."""
    return attacker.weapon.reach + attacker.bulk_with(target)


def reaches(fight: EnnyaFight, attacker: Fighter, target: Fighter) -> bool:
    """S3: from any cell that the one has passed in this round to any that the other has.

    So it does not matter who moved first.
    """
    board = fight.ground
    if board is None:
        return True
    within = metres(attacker, target)
    if board.reaches(attacker.cell, target.cell, within):
        return True
    if attacker.walked_in != fight.round and target.walked_in != fight.round:
        return False
    for own in attacker.cells_passed(fight.round):
        for other in target.cells_passed(fight.round):
            if board.reaches(own, other, within):
                return True
    return False


def enemies_in_reach(fight: EnnyaFight, fighter: Fighter) -> list[Fighter]:
    return [
        it for it in fight.fighters if fighter.sees_as_enemy(it) and reaches(fight, fighter, it)
    ]


def has_walked_instead(fight: EnnyaFight, fighter: Fighter) -> bool:
    """S3: nobody shoots in a round in which they walk."""
    return fighter.weapon.missile and fighter.walked_in == fight.round


def can_attack_now(fight: EnnyaFight, attacker: Fighter, target: Fighter) -> bool:
    is_ready = attacker.armed and max(attacker.ready_in, attacker.paused_until) <= fight.round
    return is_ready and not has_walked_instead(fight, attacker) and reaches(fight, attacker, target)
