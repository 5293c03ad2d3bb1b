"""X5: the cells that an ability with a radius would cover."""

from kampfrunde.core.battlemap.reach_preview import Area
from kampfrunde.core.effects import ranges
from kampfrunde.core.live.holdings import Use
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.model.sheets import TraumaSnapshot


def area(snapshot: TraumaSnapshot, user_id: str, place: int, at: tuple[int, int]) -> Area:
    fight = TraumaFight(snapshot)
    user = fight.fighter(user_id)
    in_range = ranges.reaches_its_cell(fight, user, Use(place, [], at))
    return ranges.area_shown(fight, user.abilities[place].ability, at, in_range)
