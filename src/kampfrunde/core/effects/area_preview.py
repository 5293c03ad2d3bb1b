"""X5: the cells and figures that an ability with a radius would cover."""

from collections.abc import Callable
from typing import Any

from kampfrunde.core.battlemap.reach_preview import Area
from kampfrunde.core.effects.ranges import is_in_area, reaches_its_cell
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.holdings import Use
from kampfrunde.core.model.snapshot import Snapshot


def area(
    restore: Callable[[Any], LiveFight],
    snapshot: Snapshot,
    user_id: str,
    place: int,
    at: tuple[int, int],
) -> Area:
    fight = restore(snapshot)
    board, user = fight.board, fight.by_id[user_id]
    assert board is not None
    ability, centre = user.abilities[place].ability, board.grid.cell(at[0], at[1])
    near = board.grid.cells_within(centre, ability.radius)
    covered = [board.grid.position(it) for it in near if is_in_area(board, ability, centre, it)]
    caught = [
        each.id
        for each in fight.combatants
        if each.is_alive_here() and is_in_area(board, ability, centre, each.cell, each.size)
    ]
    return Area(covered, reaches_its_cell(fight, user, Use(place, [], at)), caught)
