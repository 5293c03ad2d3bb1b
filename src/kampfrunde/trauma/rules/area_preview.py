"""X5: the cells that an ability with a radius would cover."""

from kampfrunde.core.battlemap.reach_preview import Area
from kampfrunde.core.live.holdings import Use
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.model.sheets import TraumaSnapshot
from kampfrunde.trauma.rules import abilities


def area(snapshot: TraumaSnapshot, user_id: str, place: int, at: tuple[int, int]) -> Area:
    fight = TraumaFight(snapshot)
    board, user = fight.board, fight.fighter(user_id)
    assert board is not None
    grid, ability = board.grid, user.abilities[place].ability
    centre, radius = grid.cell(at[0], at[1]), ability.radius
    covered = [
        (column, row)
        for row in range(max(0, at[1] - radius), min(grid.height, at[1] + radius + 1))
        for column in range(max(0, at[0] - radius), min(grid.width, at[0] + radius + 1))
        if abilities.is_in_area(board, ability, centre, grid.cell(column, row))
    ]
    return Area(covered, abilities.reaches_its_cell(fight, user, Use(place, [], at)))
