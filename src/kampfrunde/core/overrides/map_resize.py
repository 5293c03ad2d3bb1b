"""Moving a fight's figures and terrain to a map of another size or grid, or off the map."""

import math
from typing import Any

from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap.model import TERRAINS, Map, board_of
from kampfrunde.core.battlemap.placement import Placer, Position
from kampfrunde.core.geometry.grid import MILLIMETRES, NOWHERE, Grid
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.schema.validation import read

_NEAREST_HEX_HEADING = {"N": "NE", "S": "SW"}


def terrain_on(old: Map, new: Map) -> dict[str, Any]:
    """The old map's terrain in the cells of the new one, at the same metres."""
    if old.grid == new.grid:
        return {key: tuple(filter(new.holds, getattr(old, key))) for key in TERRAINS}
    before, after = old.cells(), new.cells()

    def covering(position: Position) -> set[Position]:
        cell = before.cell(*position)
        centre = before.centre(cell)
        nearest = after.nearest_cell(*centre)
        around = {after.neighbour(nearest, way) for way in range(after.directions)} - {NOWHERE}
        inside = {each for each in around if before.nearest_cell(*after.centre(each)) == cell}
        # The nearest cell counts in any case, or a single pillar could vanish.
        return {after.position(each) for each in (nearest, *inside) if _is_at(after, each, centre)}

    return {key: tuple(sorted(set().union(*map(covering, getattr(old, key))))) for key in TERRAINS}


def _is_at(grid: Grid, cell: int, point: tuple[int, int]) -> bool:
    """A point off the map has a nearest cell too."""
    return math.dist(grid.centre(cell), point) <= MILLIMETRES * math.sqrt(0.5) + 1


def on_map(snapshot: Snapshot, new: Map | None) -> Snapshot:
    """Whoever can stays where they are. The others get the nearest cell that is free."""
    old = snapshot.map
    places = _places(snapshot, new) if new else {}
    sheets = []
    for sheet in snapshot.fighters:
        position, heading = places.get(sheet.id, (None, "E"))
        in_place = bool(old and new and old.grid == new.grid and position == sheet.position)
        placed = updated(sheet, {"position": position, "heading": heading})
        sheets.append(placed.carried_over(old, new, in_place))
    return read(type(snapshot), dict(snapshot) | {"map": new, "fighters": tuple(sheets)})


def _places(snapshot: Snapshot, new: Map) -> dict[str, tuple[Position, str]]:
    board = board_of(new)
    grid = board.grid
    wanted_cells = {sheet.id: _same_spot(sheet, snapshot.map, new) for sheet in snapshot.fighters}
    standing = [sheet for sheet in snapshot.fighters if sheet.stands_on_map()]
    was_shut_in = _shut_in(snapshot)

    def fits(position: Position) -> bool:
        cell = grid.cell(*position)
        return not (board.obstacles[cell] or board.is_shut_in(cell))

    staying: dict[Position, Sheet] = {}
    for sheet in standing:
        wanted = wanted_cells[sheet.id]
        if wanted is None or not new.holds(wanted) or board.obstacles[grid.cell(*wanted)]:
            continue
        if fits(wanted) or (wanted == sheet.position and sheet.id in was_shut_in):
            staying.setdefault(wanted, sheet)
    positions = {sheet.id: position for position, sheet in staying.items()}
    placer = Placer(new, [(each.side, position, each.hidden) for position, each in staying.items()])
    places: dict[str, tuple[Position, str]] = {}
    for hidden in (False, True):
        group = [sheet for sheet in snapshot.fighters if sheet.hidden == hidden]
        for sheet in (each for each in group if each.stands_on_map() and each.id not in positions):
            wanted = wanted_cells[sheet.id]
            near = wanted if wanted and new.holds(wanted) else placer.anchor(sheet.side)
            positions[sheet.id] = placer.place_near(sheet.side, near, fits)
        for sheet in group:
            places[sheet.id] = _place(
                sheet, positions.get(sheet.id), wanted_cells[sheet.id], new, placer
            )
        placer.turn_to_the_hidden()
    return places


def _place(
    sheet: Sheet, found: Position | None, wanted: Position | None, new: Map, placer: Placer
) -> tuple[Position, str]:
    """Those who lie or have left take no room, so no cell was `found` for them."""
    if wanted is None or not new.holds(wanted):
        position = found or placer.anchor(sheet.side)
        return position, placer.heading(sheet.side, position)
    turned = _NEAREST_HEX_HEADING.get(sheet.heading) if new.grid == "hex" else None
    return found or wanted, turned or sheet.heading


def _shut_in(snapshot: Snapshot) -> set[str]:
    """A prisoner in a cell of one square stays there."""
    if snapshot.map is None:
        return set()
    board = board_of(snapshot.map)
    return {
        sheet.id
        for sheet in snapshot.fighters
        if sheet.position and board.is_shut_in(board.grid.cell(*sheet.position))
    }


def _same_spot(sheet: Sheet, old: Map | None, new: Map) -> Position | None:
    """The cell at the same metres, which may lie off the new map."""
    if old is None or sheet.position is None or old.grid == new.grid:
        return sheet.position
    before, after = old.cells(), new.cells()
    centre = before.centre(before.cell(*sheet.position))
    cell = after.nearest_cell(*centre)
    return after.position(cell) if _is_at(after, cell, centre) else None
