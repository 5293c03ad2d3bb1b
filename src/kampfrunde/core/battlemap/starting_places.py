"""Where a draft's figures begin. Those whom the GM has not placed gather round one who was."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.battlemap.fog import fog_rows, is_set
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.battlemap.placement import Placed, Placer, Position


@dataclass(frozen=True, eq=False)
class Figure:
    """`handle` is its list in the draft, its troop or character there, and its number."""

    handle: tuple[str, int, int]
    name: str
    side: str
    size: int
    hidden: bool
    arrives: int | str | None
    dragged_to: Position | None
    gathers_at: Position | None  # where one of its troop was dragged to, who may be absent

    def troop(self) -> str:
        """The characters count as one."""
        listed, index, _ = self.handle
        return listed if listed == "characters" else f"{listed} {index}"


Cells = dict[Figure, Position]


def cells_for(figures: Sequence[Figure], battle_map: Map, party: str, apart: int | None) -> Cells:
    """`apart` is the distance of the sides on a blank map. A cell that is unfit is passed over."""
    # The unseen come last, since a gap in the ranks would give them away.
    figures = sorted(figures, key=lambda each: (bool(each.arrives), each.hidden))
    usual = _usual_cells(figures, battle_map, party, apart)
    cells: Cells = {}
    impassable = battle_map.impassable()

    def is_fit(at: Position) -> bool:
        return battle_map.holds(at) and at not in impassable and not battle_map.is_in_wall(at)

    for each in figures:
        at = each.dragged_to
        if (
            at
            and is_fit(at)
            and at not in cells.values()
            and _has_room(each, cells, battle_map, at)
        ):
            cells[each] = at
    leaders = {
        it.troop(): it.gathers_at for it in figures if it.gathers_at and is_fit(it.gathers_at)
    }
    leaders |= {each.troop(): at for each, at in reversed(cells.items())}
    if not leaders:
        return usual
    placer = Placer(battle_map, [Placed(each.side, at, each.size) for each, at in cells.items()])
    for each in (each for each in figures if each not in cells):
        wanted = leaders.get(each.troop(), usual[each])
        cells[each] = placer.place_near(each.side, wanted, None, each.size)
    return cells


def _usual_cells(figures: list[Figure], battle_map: Map, party: str, apart: int | None) -> Cells:
    """On a blank map the fronts face each other. On a scene only the others begin under fog."""
    if apart is not None and apart >= battle_map.width:
        raise InputError("error.too_far_apart", distance=apart, width=battle_map.width)
    placer, cells = Placer(battle_map, [], len(figures)), Cells()
    middle, fog = battle_map.height // 2, fog_rows(battle_map)
    left = (battle_map.width - 1 - (apart or 0)) // 2
    fogged = sum(row.bit_count() for row in fog)
    roomy = min(fogged, battle_map.width * battle_map.height - fogged) >= 2 * len(figures)
    sides = list(dict.fromkeys((party, *(each.side for each in figures))))

    def is_in_its_part(side: str, at: Position) -> bool:
        if apart is None:
            return not roomy or is_set(fog, at) != (side == party)
        return at[0] <= left if side == party else at[0] >= left + apart

    for each in figures:
        fits = partial(is_in_its_part, each.side)
        if apart is not None and each.side in sides[:2]:
            front = left if each.side == party else left + apart
            cells[each] = placer.place_near(each.side, (front, middle), fits, each.size)
        elif apart is None:
            with suppress(InputError):  # Its part may be all rock.
                cells[each] = placer.place(each.side, fits, each.size)
        if each not in cells:
            cells[each] = placer.place(each.side, None, each.size)
    return cells


def _has_room(figure: Figure, cells: Cells, battle_map: Map, at: Position) -> bool:
    """S4: whether it would stand inside nobody, and nobody inside it."""
    grid = battle_map.cells()
    return not any(
        grid.overlap(grid.cell(*at), figure.size, grid.cell(*theirs), other.size)
        for other, theirs in cells.items()
        if figure.size > 1 or other.size > 1
    )
