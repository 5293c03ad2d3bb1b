"""The inside of the building that a map shows."""

from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap.model import Map, board_of

_LEAST_SHARE = 0.15  # of the map; a smaller building is scenery, like a hut in a field


def cells_indoors(battle_map: Map) -> set[tuple[int, int]]:
    """Those from which, with all doors closed, no way leads to a corner of the map."""
    if not battle_map.has_lines():
        return set()
    board = board_of(updated(battle_map.with_doors(closed=True), {"obstacles": (), "chasm": ()}))
    grid, regions = board.grid, board.regions()
    corners = (0, grid.width - 1, grid.size - grid.width, grid.size - 1)
    outdoors = {regions[cell] for cell in corners}
    indoors = {
        grid.position(cell)
        for cell, region in enumerate(regions)
        if region not in outdoors and not board.is_on_wall(cell)
    }
    return indoors if len(indoors) >= _LEAST_SHARE * grid.size else set()
