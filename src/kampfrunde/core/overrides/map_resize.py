"""Moving a fight's figures and terrain to a map of another size, scale or grid, or off the map."""

import math
from typing import Any

from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap import fog
from kampfrunde.core.battlemap.building import cells_indoors
from kampfrunde.core.battlemap.model import TERRAINS, Block, Map, board_of
from kampfrunde.core.battlemap.placement import Placed, Placer, Position
from kampfrunde.core.battlemap.rescaling import UNSCALED, Scaling
from kampfrunde.core.geometry.grid import MILLIMETRES, NOWHERE, Grid
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.schema.validation import read

_NEAREST_HEX_HEADING = {"N": "NE", "S": "SW"}


def terrain_on(old: Map, new: Map, scaling: Scaling) -> dict[str, Any]:
    """The old map's terrain in the cells of the new one, at the same place."""
    if scaling != UNSCALED:
        return _scaled_terrain(old, new, scaling)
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


def _scaled_terrain(old: Map, new: Map, scaling: Scaling) -> dict[str, Any]:
    """Where several kinds shrink into one cell, the last of `ranked` wins."""
    before, after = old.cells(), new.cells()
    ranked = ("cover", "danger", "chasm", "obstacles")
    kinds = {before.cell(*position): key for key in ranked for position in getattr(old, key)}
    found: dict[int, str] = {}
    for cell in range(after.size if kinds else 0):
        point = scaling.backwards(*after.centre(cell))
        source = before.nearest_cell(*point)
        if source in kinds and _is_at(before, source, point):
            found[cell] = kinds[source]
    for source, key in kinds.items():  # Or a single pillar could vanish.
        point = scaling.forwards(*before.centre(source))
        cell = after.nearest_cell(*point)
        if _is_at(after, cell, point):
            found[cell] = max(key, found.get(cell, key), key=ranked.index)
    return {
        key: tuple(sorted(after.position(cell) for cell, kind in found.items() if kind == key))
        for key in TERRAINS
    }


def fog_on(old: Map, new: Map, scaling: Scaling) -> tuple[Block, ...]:
    """The old map's fog at the same place. What a map with fog gains is covered too."""
    if not old.fog:
        return ()
    rows, whole = fog.fog_rows(old), fog.all_cells(new)
    if old.grid == new.grid and scaling == UNSCALED:
        clear = [full & ~bits for full, bits in zip(fog.all_cells(old), rows, strict=True)]
        clear += [0] * new.height
        return fog.as_blocks(full & ~bits for full, bits in zip(whole, clear, strict=False))
    before, after = old.cells(), new.cells()

    def is_covered(cell: int) -> bool:
        point = scaling.backwards(*after.centre(cell))
        source = before.nearest_cell(*point)
        return not _is_at(before, source, point) or fog.is_set(rows, before.position(source))

    covered = set(filter(is_covered, range(after.size)))
    for source in range(before.size):  # Or a figure in a small patch could come into view.
        if fog.is_set(rows, before.position(source)):
            point = scaling.forwards(*before.centre(source))
            if _is_at(after, cell := after.nearest_cell(*point), point):
                covered.add(cell)
    return fog.as_blocks(fog.of_cells(new, map(after.position, covered)))


def _is_at(grid: Grid, cell: int, point: tuple[int, int]) -> bool:
    """A point off the map has a nearest cell too."""
    return math.dist(grid.centre(cell), point) <= MILLIMETRES * math.sqrt(0.5) + 1


def on_map(snapshot: Snapshot, new: Map | None, scaling: Scaling = UNSCALED) -> Snapshot:
    """Whoever can stays where they are. The others get the nearest cell that is free."""
    old = snapshot.map
    places = _places(snapshot, new, scaling) if new else {}
    sheets = []
    for sheet in snapshot.fighters:
        position, heading = places.get(sheet.id, (None, "E"))
        in_place = bool(old and new and old.grid == new.grid and position == sheet.position)
        placed = updated(sheet, {"position": position, "heading": heading})
        sheets.append(placed.carried_over(old, new, in_place))
    return read(type(snapshot), dict(snapshot) | {"map": new, "fighters": tuple(sheets)})


def on_another_map(snapshot: Snapshot, new: Map) -> Snapshot:
    """All are placed anew if their old cells part the sides, or all lie outside the building."""
    kept = on_map(snapshot, new)
    indoors = cells_indoors(new)

    def faults(placed: Snapshot) -> tuple[bool, bool]:
        positions = (sheet.position for sheet in placed.fighters if sheet.stands_on_map())
        return bool(placed.sides_cut_off()), bool(indoors) and indoors.isdisjoint(positions)

    if not (new.has_lines() and any(faults(kept))):
        return kept
    return min(kept, on_map(on_map(snapshot, None), new), key=faults)


def _places(snapshot: Snapshot, new: Map, scaling: Scaling) -> dict[str, tuple[Position, str]]:
    board = board_of(new)
    grid = board.grid
    wanted_cells = {
        sheet.id: _same_spot(sheet, snapshot.map, new, scaling) for sheet in snapshot.fighters
    }
    standing = [sheet for sheet in snapshot.fighters if sheet.stands_on_map()]
    was_shut_in = _shut_in(snapshot)

    def fits(position: Position) -> bool:
        cell = grid.cell(*position)
        return not (board.impassable[cell] or board.is_shut_in(cell))

    staying: dict[Position, Sheet] = {}
    for sheet in standing:
        wanted = wanted_cells[sheet.id]
        if wanted is None or not new.holds(wanted) or board.impassable[grid.cell(*wanted)]:
            continue
        if _newly_overlaps(sheet, wanted, staying, grid):
            continue
        if fits(wanted) or (wanted == sheet.position and sheet.id in was_shut_in):
            staying.setdefault(wanted, sheet)
    positions = {sheet.id: position for position, sheet in staying.items()}
    placed = [Placed(each.side, at, each.size, each.hidden) for at, each in staying.items()]
    placer = Placer(new, placed, len(standing))
    places: dict[str, tuple[Position, str]] = {}
    for hidden in (False, True):
        group = [sheet for sheet in snapshot.fighters if sheet.hidden == hidden]
        for sheet in (each for each in group if each.stands_on_map() and each.id not in positions):
            wanted = wanted_cells[sheet.id]
            if wanted and new.holds(wanted):
                positions[sheet.id] = placer.place_near(sheet.side, wanted, fits, sheet.size)
            else:
                positions[sheet.id] = placer.place(sheet.side, fits, sheet.size)
        for sheet in group:
            places[sheet.id] = _place(
                sheet, positions.get(sheet.id), wanted_cells[sheet.id], new, placer
            )
        placer.turn_to_the_hidden()
    return places


def _newly_overlaps(sheet: Sheet, at: Position, staying: dict[Position, Sheet], grid: Grid) -> bool:
    """Figures do not shrink with the map."""
    return any(
        (at, position) != (sheet.position, other.position)
        and grid.overlap(grid.cell(*at), sheet.size, grid.cell(*position), other.size)
        for position, other in staying.items()
    )


def _place(
    sheet: Sheet, found: Position | None, wanted: Position | None, new: Map, placer: Placer
) -> tuple[Position, str]:
    """Those who lie or have left take no room, so no cell was `found` for them."""
    if wanted is None or not new.holds(wanted):
        position = found or placer.anchor(sheet.side)
        return position, placer.heading(sheet.side, position, sheet.player)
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


def _same_spot(sheet: Sheet, old: Map | None, new: Map, scaling: Scaling) -> Position | None:
    """The cell at the same place, which may lie off the new map."""
    if old is None or sheet.position is None:
        return sheet.position
    if old.grid == new.grid and scaling == UNSCALED:
        walled_up = new.holds(sheet.position) and new.is_in_wall(sheet.position)
        if not walled_up or old.is_in_wall(sheet.position):
            return sheet.position
    before, after = old.cells(), new.cells()
    point = scaling.forwards(*before.centre(before.cell(*sheet.position)))
    cell = after.nearest_cell(*point)
    if not _is_at(after, cell, point):
        return None
    return after.position(_on_the_same_side(new, cell, point))


def _on_the_same_side(new: Map, nearest: int, point: tuple[int, int]) -> int:
    """The nearest cell may lie beyond a wall. A point on a wall belongs to its west or north."""
    board = board_of(new)
    grid, x, y = board.grid, point[0] - 3, point[1] - 2
    around = {grid.neighbour(nearest, way) for way in range(grid.directions)} - {NOWHERE}
    cells = [nearest, *sorted(around, key=lambda each: (math.dist(grid.centre(each), point), each))]
    return next((each for each in cells if not board.is_walled_off(each, x, y)), nearest)
