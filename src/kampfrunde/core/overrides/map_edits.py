"""The overrides with which the GM draws. docs/drawing.md describes them."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field as Bounds

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import fold, match_keys
from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap import fog, wall_editing
from kampfrunde.core.battlemap.model import TERRAINS, Door, Map, Point, Position, Wall
from kampfrunde.core.battlemap.rescaling import UNSCALED, scaling_between
from kampfrunde.core.geometry.board import Line, runs_through
from kampfrunde.core.geometry.grid import MILLIMETRES
from kampfrunde.core.live import question_builders
from kampfrunde.core.model import events
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Field, Option, optional_pick, pick
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.overrides.map_resize import fog_on, on_another_map, on_map, terrain_on
from kampfrunde.core.schema.validation import Entry, read

Edited = tuple[Snapshot, Event]

_DOOR_WITHIN_METRES = 1
_SIZE = ("grid", "width", "height")


def _any(name: str, required: bool = False) -> Field:
    return Field(name=name, kind="any", required=required)


OPTIONS = (
    Option(
        verb="map",
        fields=(
            optional_pick("grid", question_builders.words("grid", ("hex", "square", "none"))),
            Field(name="width", kind="number", minimum=1, maximum=limits.MAP_CELLS),
            Field(name="height", kind="number", minimum=1, maximum=limits.MAP_CELLS),
            *map(_any, (*TERRAINS, "walls", "doors", "windows", "picture", "fog")),
        ),
    ),
    Option(
        verb="paint",
        fields=(pick("terrain", question_builders.words("paint", TERRAINS)), _any("cells", True)),
    ),
    Option(
        verb="wall",
        fields=(
            _any("points", True),
            Field(name="door", kind="flag"),
            Field(name="window", kind="flag"),
        ),
    ),
    Option(verb="door", fields=(_any("at", True), Field(name="closed", kind="flag"))),
    Option(verb="erase", fields=(_any("cells"), _any("walls"))),
    *(
        Option(verb=verb, fields=(_any("cells"), _any("room"), Field(name="all", kind="flag")))
        for verb in ("fog", "uncover")
    ),
)


class Stroke(Entry):
    """The details of all verbs but `map`."""

    terrain: Literal["cover", "obstacles", "danger", "chasm"] = "cover"
    cells: tuple[Position, ...] = ()
    points: Wall = ((0, 0), (0, 0))
    door: bool = False
    window: bool = False
    at: Point = (0, 0)
    closed: bool | None = None
    walls: Annotated[tuple[Wall, ...], Bounds(max_length=limits.WALL_SEGMENTS)] = ()
    room: Position | None = None
    all: bool = False


def edited(snapshot: Snapshot, verb: str, details: dict[str, Any]) -> Edited:
    if verb == "map":
        changed, event = _set_map(snapshot, details)
    elif snapshot.map is None:
        raise InputError("error.no_map_in_fight")
    else:
        stroke = read(Stroke, details)
        with located("place.key", name="cells"):
            for position in stroke.cells:
                snapshot.map.check_inside(position)
        values, event = STROKES[verb](snapshot, snapshot.map, stroke)
        # Not validated again: that would take longer than all the rest of a stroke.
        changed = updated(snapshot, {"map": updated(snapshot.map, values)})
        if verb in ("wall", "erase") and _shuts_someone_in(snapshot, changed):
            changed = on_map(snapshot, changed.map)
    if changed.map == snapshot.map:
        raise InputError("error.map_unchanged")
    return changed, event


def _shuts_someone_in(before: Snapshot, after: Snapshot) -> bool:
    """A square on a wall can no longer be entered once its narrow way has been widened."""
    stuck = after.stuck_in_walls(filter(Sheet.stands_on_map, after.fighters))
    return bool(stuck) and stuck != before.stuck_in_walls(stuck)


def _set_map(snapshot: Snapshot, details: dict[str, Any]) -> Edited:
    """What is not given stays as it is."""
    old = snapshot.map
    if details.get("grid") == "none":
        if old is None:
            raise InputError("error.no_map_in_fight")
        return on_map(snapshot, None), events.MapRemoved()
    given = {key: getattr(old, key) for key in _SIZE if old} | details
    if "picture" in details:
        given["picture"] = _picture(details["picture"], old)
    new = read(Map, given)
    scaling, is_another = UNSCALED, False
    if old is not None:
        kept = dict(old)
        if "walls" in details and "width" in details:  # A whole map, not a picture being aligned.
            found = scaling_between(old, new)
            scaling, is_another = found or UNSCALED, found is None
        if scaling != UNSCALED or any(getattr(old, key) != getattr(new, key) for key in _SIZE):
            kept |= terrain_on(old, new, scaling)
            kept["fog"] = fog_on(old, new, scaling)
        if is_another and old.fog:  # Its rooms lie elsewhere.
            kept["fog"] = fog.as_blocks(fog.all_cells(new))
        new = updated(new, {key: value for key, value in kept.items() if key not in given})
    if details.keys() & {"walls", "doors", "windows"}:
        wall_editing.check_amount(new.lines())
    if old is None or scaling != UNSCALED or updated(new, {"picture": old.picture}) != old:
        laid_out = events.MapSet(grid=new.grid, width=new.width, height=new.height)
        moved = on_another_map(snapshot, new) if is_another else on_map(snapshot, new, scaling)
        return moved, laid_out
    same = old.picture and new.picture and old.picture.id == new.picture.id
    outcome = "aligned" if same else "laid" if new.picture else "removed"
    return updated(snapshot, {"map": new}), events.PictureSet(outcome=outcome)


def _picture(given: object, old: Map | None) -> object:
    if isinstance(given, str) and fold(given) == "none":
        return None
    if isinstance(given, dict) and old and old.picture:
        with located("place.key", name="picture"):
            return dict(old.picture) | match_keys(given, dict(old.picture))
    return given


Changes = tuple[dict[str, Any], Event]


def _paint(snapshot: Snapshot, old: Map, stroke: Stroke) -> Changes:
    cells = dict.fromkeys(stroke.cells)
    if stroke.terrain in ("obstacles", "chasm"):
        standing = {each.position: each for each in snapshot.fighters if each.stands_on_map()}
        if cells and cells.keys() <= standing.keys():
            position = stroke.cells[0]
            raise InputError("error.figure_in_the_way", name=standing[position].name)
        for cell in cells:
            if cell in standing and standing[cell].hidden:  # A gap would show where.
                raise InputError("error.figure_in_the_way", name=standing[cell].name)
        cells = dict.fromkeys(cell for cell in cells if cell not in standing)
    values = _cleared(old, set(cells))
    before = getattr(old, stroke.terrain)
    painted = tuple(dict.fromkeys((*before, *cells)))
    values[stroke.terrain] = before if painted == before else painted
    return values, events.Painted(terrain=stroke.terrain, cells=len(cells))


def _cleared(old: Map, cells: set[tuple[int, int]]) -> dict[str, Any]:
    """A list that stays the same stays the same object, which a campaign stores only once."""
    return {
        key: tuple(cell for cell in getattr(old, key) if cell not in cells)
        for key in TERRAINS
        if not cells.isdisjoint(getattr(old, key))
    }


def _draw(snapshot: Snapshot, old: Map, stroke: Stroke) -> Changes:
    """It replaces what lay along it, so a door or window on a wall makes its own opening."""
    line = stroke.points
    if stroke.door and stroke.window:
        raise InputError("error.door_and_window")
    wall_editing.check_amount([*old.lines(), line])
    if not wall_editing.length(line):
        raise InputError("error.wall_without_length")
    _check_nobody_on(snapshot, old, line)
    values = _cut(old, (line,))
    if stroke.door:
        with located("place.key", name="points"):
            values["doors"] = (*values.get("doors", old.doors), read(Door, {"bounds": line}))
    else:
        key = "windows" if stroke.window else "walls"
        values[key] = (*values.get(key, getattr(old, key)), line)
    metres = round(wall_editing.length(line), 1)
    return values, events.WallDrawn(door=stroke.door, window=stroke.window, metres=metres)


def _cut(old: Map, cuts: tuple[Line, ...]) -> dict[str, Any]:
    rest = wall_editing.without(old.walls, cuts)
    whole = set(wall_editing.without([door.bounds for door in old.doors], cuts))
    doors = tuple(door for door in old.doors if door.bounds in whole)
    values = {"walls": rest, "doors": doors, "windows": wall_editing.without(old.windows, cuts)}
    return {key: value for key, value in values.items() if value != getattr(old, key)}


def _erase(_: Snapshot, old: Map, stroke: Stroke) -> Changes:
    wall_editing.check_amount(list(stroke.walls))
    values = _cleared(old, set(stroke.cells))
    return values | (_cut(old, stroke.walls) if stroke.walls else {}), events.Erased()


def _move_door(snapshot: Snapshot, old: Map, stroke: Stroke) -> Changes:
    def away(door: Door) -> float:
        return wall_editing.distance_to(stroke.at, *door.bounds)

    door = min(old.doors, key=away, default=None)
    if door is None or away(door) > _DOOR_WITHIN_METRES:
        raise InputError("error.no_door", x=stroke.at[0], y=stroke.at[1])
    closed = not door.closed if stroke.closed is None else stroke.closed
    if closed:
        _check_nobody_on(snapshot, old, door.bounds)
    # An export can hold the same door twice.
    doors = tuple(
        updated(each, {"closed": closed}) if set(each.bounds) == set(door.bounds) else each
        for each in old.doors
    )
    grid = old.cells()
    cell = grid.nearest_cell(*(round(metres * MILLIMETRES) for metres in stroke.at))
    return {"doors": doors}, events.DoorMoved(closed=closed, at=grid.position(cell))


def _set_fog(covered: bool, snapshot: Snapshot, old: Map, stroke: Stroke) -> Changes:
    if [bool(stroke.cells), stroke.room is not None, stroke.all].count(True) != 1:
        raise InputError("error.fog_where")
    if stroke.room is None:
        chosen = fog.all_cells(old) if stroke.all else fog.of_cells(old, stroke.cells)
    else:
        with located("place.key", name="room"):
            old.check_inside(stroke.room)
        chosen = fog.room_at(old, stroke.room)
    before = fog.fog_rows(old)
    pairs = zip(before, chosen, strict=True)
    changed = tuple(bits & (~was if covered else was) for was, bits in pairs)
    cells = sum(map(int.bit_count, changed))
    arrived = filter(Sheet.has_arrived, snapshot.fighters)
    there = (each for each in arrived if fog.is_set(changed, each.position or (0, 0)))
    found = tuple(each.id for each in there if not (covered or each.hidden or each.player))
    blocks = fog.as_blocks(map(int.__xor__, before, changed)) if cells else old.fog
    return {"fog": blocks}, events.FogSet(covered=covered, cells=cells, found=found)


def _check_nobody_on(snapshot: Snapshot, battle_map: Map, line: Line) -> None:
    grid = battle_map.cells()
    for sheet in snapshot.fighters:
        position = sheet.position if sheet.stands_on_map() else None
        if position and runs_through(grid, line, grid.cell(*position)):
            raise InputError("error.figure_in_the_way", name=sheet.name)


STROKES: dict[str, Callable[[Snapshot, Map, Stroke], Changes]] = {
    "paint": _paint,
    "wall": _draw,
    "door": _move_door,
    "erase": _erase,
    "fog": partial(_set_fog, True),
    "uncover": partial(_set_fog, False),
}
