"""Cells for fighters whose entry names none: by side, facing the enemy."""

from collections.abc import Callable, Iterator
from itertools import chain, filterfalse

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.battlemap.model import Map, board_of

Position = tuple[int, int]

_METRES_FROM_CENTRE = 5
_SIDE_DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)]


class Placer:
    """Nobody faces or gathers round a hidden figure, which would give it away."""

    def __init__(self, battle_map: Map, placed: list[tuple[str, Position, bool]]) -> None:
        """`placed` holds the side and position of everyone who has one, and if they are hidden."""
        self._map = battle_map
        self._grid = battle_map.cells()
        self._board = board_of(battle_map) if battle_map.walls or battle_map.doors else None
        self._placed = [(side, position) for side, position, hidden in placed if not hidden]
        self._hidden = [(side, position) for side, position, hidden in placed if hidden]
        self._unfit = {*battle_map.obstacles, *battle_map.danger, *(each[1] for each in placed)}

    def turn_to_the_hidden(self) -> None:
        """Once all others have their places and headings."""
        self._placed += self._hidden
        self._hidden = []

    def place(self, side: str) -> Position:
        """In a wall only if there is no other room, so that such a file still opens."""
        anchor = self.anchor(side)
        clear = filterfalse(self._is_in_wall, self._around(anchor))
        return self._take(side, chain(clear, self._around(anchor)))

    def _is_in_wall(self, position: Position) -> bool:
        if self._board is None or position in self._unfit:
            return False
        return self._board.is_in_wall(self._grid.cell(*position))

    def place_near(self, side: str, wanted: Position, fits: Callable[[Position], bool]) -> Position:
        return self._take(side, filter(fits, self._around(wanted)))

    def _take(self, side: str, candidates: Iterator[Position]) -> Position:
        for position in candidates:
            if position not in self._unfit:
                self._unfit.add(position)
                self._placed.append((side, position))
                return position
        raise InputError("error.map_full")

    def heading(self, side: str, position: Position) -> str:
        cell = self._grid.cell(*position)
        enemies = [self._grid.cell(*each) for other, each in self._placed if other != side]
        if not enemies:
            return "E"
        nearest = min(enemies, key=lambda enemy: self._grid.distance(cell, enemy))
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
