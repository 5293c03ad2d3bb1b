"""X5: an ability's range and radius, where distances count. S4: both go from edge to edge."""

from kampfrunde.core.effects import abilities
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.definitions import Ability
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.holdings import Use


def reaches(fight: LiveFight, user: Combatant, ability: Ability, target: Combatant) -> bool:
    board = fight.ground
    if board is None or target is user:
        return True
    return board.reaches(user.cell, target.cell, ability.range + user.bulk_with(target))


def range_test(fight: LiveFight, user: Combatant, ability: Ability) -> abilities.InRange | None:
    return None if fight.ground is None else lambda it: reaches(fight, user, ability, it)


def reaches_its_cell(fight: LiveFight, user: Combatant, use: Use) -> bool:
    board = fight.ground
    if use.cell is None or board is None:
        return False
    centre, metres = (
        board.grid.cell(use.cell[0], use.cell[1]),
        user.abilities[use.ability].ability.range,
    )
    return centre != NOWHERE and board.reaches(user.cell, centre, metres + user.size // 2)


def is_in_area(board: Board, ability: Ability, centre: int, cell: int, size: int = 1) -> bool:
    return board.reaches(centre, cell, ability.radius + size // 2)


def in_the_area(fight: LiveFight, user: Combatant, use: Use) -> list[Combatant]:
    """Everyone within the radius and in the cell's sight, friends too."""
    board, ability = fight.ground, user.abilities[use.ability].ability
    if board is None or use.cell is None or not reaches_its_cell(fight, user, use):
        return []
    centre = board.grid.cell(use.cell[0], use.cell[1])
    there = [
        it
        for it in fight.combatants
        if it.is_alive_here() and is_in_area(board, ability, centre, it.cell, it.size)
    ]
    # The dice are rolled for the first, and those for a hidden one are the GM's.
    return sorted(there, key=lambda each: each.hidden)
