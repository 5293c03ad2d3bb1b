"""When the clever tactics, `balanced` and `ruthless`, give up. All of it is a house rule."""

from typing import Final

from kampfrunde.core.live.combatant import FEARLESS, NO_MORALE, Combatant
from kampfrunde.core.live.fight import LiveFight

# In a crowd a fighter weighs only the first few enemies, so a decision costs no more there.
ENEMIES_SIZED_UP: Final = 5
_HOPELESS_ODDS: Final = 8


def gives_up(fight: LiveFight, fighter: Combatant) -> bool:
    """Morale is the percentage of their life, or of their losing side, that they will lose."""
    morale, wounds = fighter.morale, fighter.max_life - fighter.life
    if morale == NO_MORALE:
        return _is_hopeless(fight, fighter)
    if wounds <= 0 or morale == FEARLESS:
        return False
    if wounds * 100 >= fighter.max_life * morale:
        return True
    if fight.percent_lost(fighter.side) < morale:
        return False
    own_life, enemy_life = _life_of_sides(fight, fighter)
    return enemy_life > own_life


def _is_hopeless(fight: LiveFight, fighter: Combatant) -> bool:
    """Badly hurt, and the enemies in sight have many times the life that one's side has left.

    Against a single equal a lucky blow can still win, so that is fought out.
    """
    if fighter.life * 4 > fighter.max_life:
        return False
    own_life, enemy_life = _life_of_sides(fight, fighter)
    return enemy_life >= own_life * _HOPELESS_ODDS and enemy_life > fighter.max_life


def _life_of_sides(fight: LiveFight, fighter: Combatant) -> tuple[int, int]:
    """What the fighter's side has left, and what the enemies in sight have."""
    own_life = enemy_life = 0
    for other in fight.combatants:
        if other.active and other.side == fighter.side:
            own_life += other.life
        elif fighter.sees_as_enemy(other):
            enemy_life += other.life
    return own_life, enemy_life
