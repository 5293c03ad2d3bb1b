"""Cells for fighters whose entry names none: by side, with a way to the enemy and facing them."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.battlemap.building import cells_indoors
from kampfrunde.core.battlemap.fog import as_blocks, fog_rows, is_set
from kampfrunde.core.battlemap.model import Map, board_of

Position = tuple[int, int]

_METRES_FROM_CENTRE = 5
_CELLS_TO_FIGHT_IN = 6  # for each figure, so that no fight begins in a cupboard
_CELLS_TO_FIGHT_INDOORS = 2  # for each figure, if the building has no larger room
_SIDE_DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)]


class Placed(NamedTuple):
    side: str
    position: Position
    size: int = 1
    hidden: bool = False


class Placer:
    """Nobody faces or gathers round a hidden figure, which would give it away."""

    def __init__(self, battle_map: Map, placed: list[Placed], figures: int = 1) -> None:
        """`figures` is how many will stand on the map in the end."""
        self._figures = figures
        self._map = battle_map
        self._grid = battle_map.cells()
        self._board = board_of(battle_map) if battle_map.has_lines() or battle_map.chasm else None
        self._placed = [(each.side, each.position) for each in placed if not each.hidden]
        self._hidden = [(each.side, each.position) for each in placed if each.hidden]
        self._sizes = {each.position: each.size for each in placed}
        self._unfit = {*battle_map.impassable(), *battle_map.danger, *self._sizes}
        self._large = {position: size for position, size in self._sizes.items() if size > 1}
        # Where someone has a place already, the fight is there.
        self._indoors = set() if placed else cells_indoors(battle_map) - self._unfit

    def turn_to_the_hidden(self) -> None:
        """Once all others have their places and headings."""
        self._placed += self._hidden
        self._hidden = []

    def place(
        self, side: str, fits: Callable[[Position], bool] | None = None, size: int = 1
    ) -> Position:
        """With the side's others, or else where a way leads to the enemy."""
        anchor = self.anchor(side)
        region = self._region_for(side, anchor)
        candidates = self._best_first(anchor, region)
        if self._indoors:
            indoors = filter(self._indoors.__contains__, self._around(anchor))
            candidates = chain((at for at in indoors if self._region_at(at) == region), candidates)
        return self._take(side, filter(fits, candidates), size)

    def place_near(
        self, side: str, wanted: Position, fits: Callable[[Position], bool] | None, size: int = 1
    ) -> Position:
        """On the same side of the walls, if there is room."""
        candidates = self._best_first(wanted, self._region_at(wanted))
        return self._take(side, filter(fits, candidates), size)

    def _best_first(self, anchor: Position, region: int | None) -> Iterator[Position]:
        """On a wall only if there is no other room, so that such a file still opens."""
        board = self._board
        if board is None:
            return self._around(anchor)

        def clear() -> Iterator[Position]:
            return (at for at in self._around(anchor) if not board.is_on_wall(self._grid.cell(*at)))

        within = (at for at in self._around(anchor) if self._region_at(at) == region)
        if region is None or self._free_cells[region] <= 0:
            return chain(clear(), self._around(anchor))
        clear_within = (at for at in clear() if self._region_at(at) == region)
        return chain(clear_within, within, clear(), self._around(anchor))

    def _region_at(self, position: Position) -> int | None:
        return self._board.regions()[self._grid.cell(*position)] if self._board else None

    @cached_property
    def _free_cells(self) -> Counter[int | None]:
        """By region."""
        free: Counter[int | None] = Counter(self._board.regions() if self._board else ())
        free.subtract(map(self._region_at, self._unfit))
        return free

    def _region_for(self, side: str, anchor: Position) -> int | None:
        if self._board is None:
            return None
        free, everyone = self._free_cells, [*self._placed, *self._hidden]
        for _, position in sorted(self._placed, key=lambda each: each[0] != side) + self._hidden:
            if free[self._region_at(position)] > 0:
                return self._region_at(position)
        waiting = self._figures - len(everyone)
        indoors = Counter(map(self._region_at, self._indoors - self._unfit))
        if indoors and max(indoors.values()) >= _CELLS_TO_FIGHT_INDOORS * waiting:
            free = indoors
        else:
            self._indoors = set()
        needed = min(_CELLS_TO_FIGHT_IN * waiting, max(free.values()))
        regions = map(self._region_at, self._around(anchor))
        return next(region for region in regions if free[region] >= needed)

    def _take(self, side: str, candidates: Iterator[Position], size: int) -> Position:
        for position in candidates:
            if position not in self._unfit and not self._overlaps(position, size):
                if self._board:
                    self._free_cells[self._region_at(position)] -= 1
                self._unfit.add(position)
                self._placed.append((side, position))
                self._sizes[position] = size
                if size > 1:
                    self._large[position] = size
                return position
        raise InputError("error.map_full")

    def _overlaps(self, position: Position, size: int) -> bool:
        grid = self._grid
        return any(
            grid.overlap(grid.cell(*position), size, grid.cell(*other), other_size)
            for other, other_size in (self._sizes if size > 1 else self._large).items()
        )

    def heading(self, side: str, position: Position, player: bool) -> str:
        """Whoever players see faces no enemy under the fog, but for want of another the fog."""
        fog = fog_rows(self._map)
        targets = [each for other, each in self._placed if other != side]
        if self._map.fog and (player or not is_set(fog, position)):
            middles = [((x + x2) // 2, (y + y2) // 2) for x, y, x2, y2 in as_blocks(fog)]
            targets = [each for each in targets if not is_set(fog, each)] or middles
        if not targets:
            return "E"
        cell, cells = self._grid.cell(*position), (self._grid.cell(*each) for each in targets)
        nearest = min(cells, key=lambda each: self._grid.distance(cell, each))
        return self._grid.headings[self._grid.heading_towards(cell, nearest)]

    def anchor(self, side: str) -> Position:
        """Where a side gathers."""
        for other, position in self._placed:
            if other == side:
                return position
        sides_placed = len({other for other, _ in self._placed})
        across, down = _SIDE_DIRECTIONS[sides_placed % len(_SIDE_DIRECTIONS)]
        width, height = self._map.width, self._map.height
        return (
            width // 2 + across * min(_METRES_FROM_CENTRE, width // 4),
            height // 2 + down * min(_METRES_FROM_CENTRE, height // 4),
        )

    def _around(self, anchor: Position) -> Iterator[Position]:
        """Every cell of the map, in growing rings around the anchor."""
        width, height = self._map.width, self._map.height
        column, row = anchor
        for radius in range(max(width, height)):
            downs = _offsets(row, radius, height)
            edges = [down for down in downs if abs(down) == radius]
            for across in _offsets(column, radius, width) if edges else (-radius, radius):
                if 0 <= column + across < width:
                    for down in downs if abs(across) == radius else edges:
                        yield column + across, row + down


def _offsets(centre: int, radius: int, extent: int) -> list[int]:
    """The steps of at most `radius` that stay on the map, the shortest first."""
    return sorted(range(max(-radius, -centre), min(radius + 1, extent - centre)), key=abs)
