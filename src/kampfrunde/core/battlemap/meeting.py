"""Whether the sides of a fight can get at each other."""

from collections.abc import Collection, Iterable

from kampfrunde.core.battlemap.model import Map, board_of


def sides_cut_off(battle_map: Map, figures: Iterable[tuple[str, tuple[int, int]]]) -> list[str]:
    """The sides from which no way leads to any enemy. A figure is its side and its position."""
    if not (battle_map.has_lines() or battle_map.obstacles or battle_map.chasm):
        return []
    board = board_of(battle_map)
    regions: dict[str, set[int]] = {}
    for side, position in figures:
        regions.setdefault(side, set()).add(board.regions()[board.grid.cell(*position)])
    return [
        side
        for side, own in regions.items()
        if len(regions) > 1
        and all(own.isdisjoint(theirs) for other, theirs in regions.items() if other != side)
    ]


def parted_by_doors(battle_map: Map, positions: Collection[tuple[int, int]]) -> bool:
    """Whether nothing but closed doors keeps one of these places from another."""

    def parts(of: Map) -> int:
        board = board_of(of)
        return len({board.regions()[board.grid.cell(*each)] for each in positions})

    if not any(door.closed for door in battle_map.doors):
        return False
    return (now := parts(battle_map)) > 1 and parts(battle_map.with_doors(closed=False)) < now
