"""S5: the cell on which a newcomer enters the map."""

from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE
from kampfrunde.core.live.combatant import Combatant


def nearest_free_cell(board: Board, newcomer: Combatant, others: list[Combatant]) -> int:
    """Their own if it is free. Else one that a way leads to, so that no wall parts a wave."""
    grid, wanted = board.grid, newcomer.cell
    standing = [each for each in others if each.stands_on_map()]
    if _is_free(board, wanted, newcomer, standing):
        return wanted
    ring, seen = [wanted], {wanted}
    while ring:
        steps = {board.step(cell, way) for cell in ring for way in range(grid.directions)}
        ring = [cell for cell in sorted(steps) if cell != NOWHERE and cell not in seen]
        seen.update(ring)
        found = _nearest_safe(board, ring, newcomer, standing)
        if found != NOWHERE:
            return found
    found = _nearest_safe(board, list(range(grid.size)), newcomer, standing)
    return wanted if found == NOWHERE else found


def _nearest_safe(
    board: Board, cells: list[int], newcomer: Combatant, standing: list[Combatant]
) -> int:
    x, y = board.grid.centre(newcomer.cell)
    nearest, least = NOWHERE, 0
    for cell in cells:
        across, down = board.grid.centre(cell)
        gap = (across - x) ** 2 + (down - y) ** 2
        is_nearer = nearest == NOWHERE or gap < least
        if is_nearer and not board.danger[cell] and _is_free(board, cell, newcomer, standing):
            nearest, least = cell, gap
    return nearest


def _is_free(board: Board, cell: int, newcomer: Combatant, standing: list[Combatant]) -> bool:
    if board.impassable[cell] or board.is_in_wall(cell):
        return False
    return not any(board.grid.overlap(cell, newcomer.size, it.cell, it.size) for it in standing)
