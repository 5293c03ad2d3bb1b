"""What the `balanced` tactics of every system share."""

from typing import Final

from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.fight import LiveFight

# In a crowd a fighter weighs only the first few enemies, so a decision costs no more there.
ENEMIES_SIZED_UP: Final = 5
_HOPELESS_ODDS: Final = 8


def is_lost(fight: LiveFight, fighter: Combatant) -> bool:
    """Badly hurt, and the enemies in sight have many times the life that one's side has left.

    Against a single equal a lucky blow can still win, so that is fought out.
    """
    if fighter.life * 4 > fighter.max_life:
        return False
    own_life = enemy_life = 0
    for other in fight.combatants:
        if other.active and other.side == fighter.side:
            own_life += other.life
        elif fighter.sees_as_enemy(other):
            enemy_life += other.life
    return enemy_life >= own_life * _HOPELESS_ODDS and enemy_life > fighter.max_life
