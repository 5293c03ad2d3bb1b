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
    centre = grid.cell(at[0], at[1])
    covered = [
        grid.position(cell)
        for cell in grid.cells_within(centre, ability.radius)
        if abilities.is_in_area(board, ability, centre, cell, 1)
    ]
    caught = [
        each.id
        for each in fight.fighters
        if each.is_present() and abilities.is_in_area(board, ability, centre, each.cell, each.size)
    ]
    return Area(covered, abilities.reaches_its_cell(fight, user, Use(place, [], at)), caught)
