"""The map in characters. A large one is cropped to where the figures are."""

from collections.abc import Collection
from string import ascii_lowercase, ascii_uppercase

from rich.text import Text

from kampfrunde.core.battlemap.model import board_of
from kampfrunde.core.geometry.board import Board
from kampfrunde.core.geometry.grid import NOWHERE, bulk_of
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.wording.words import Words

_MOST_COLUMNS = 36
_MOST_ROWS = 30
_LETTERS = ascii_uppercase + ascii_lowercase.replace("o", "").replace("x", "")


def map_view(
    snapshot: Snapshot, words: Words, focus: str | None = None, reachable: Collection[str] = ()
) -> Text:
    """`focus` is a fighter's id; `reachable` holds cells as "column,row"."""
    assert snapshot.map is not None
    board = board_of(snapshot.map)
    standing = [sheet for sheet in snapshot.fighters if sheet.stands_on_map()]
    letters = {sheet.id: _LETTERS[n % len(_LETTERS)] for n, sheet in enumerate(snapshot.fighters)}
    figures = {
        each.position: ("x", "dim") for each in snapshot.fighters if each.status in ("down", "dead")
    }
    for sheet in standing:
        colour = "cyan" if sheet.player else "red"
        middle = board.grid.cell(*sheet.position or (0, 0))
        for cell in board.grid.cells_within(middle, bulk_of(sheet.size, 1)):
            figures.setdefault(board.grid.position(cell), ("*", colour))
        figures[sheet.position] = (
            letters[sheet.id],
            f"bold {colour}" + " reverse" * (sheet.id == focus),
        )
    centre = next((each for each in standing if each.id == focus), None) or snapshot.fighters[0]
    columns, rows = _window(board, centre)

    view = Text(no_wrap=True)
    view.append("    " + "".join(f"{column:<4}" for column in columns[::2]) + "\n", "dim")
    for row in rows:
        view.append(f"{row:>3} " + " " * (board.grid.hexagons and row & 1), "dim")
        for column in columns:
            cell = board.grid.cell(column, row)
            view.append(
                *figures.get((column, row)) or _ground(board, cell, f"{column},{row}" in reachable)
            )
            view.append(_mark_towards(board, cell, ("E",), "|", ":") or " ")
        view.append("\n")
    view.append("  ".join(f"{letters[sheet.id]} {sheet.name}" for sheet in standing) + "\n")
    view.append(
        words.say(
            "cli.map_legend",
            reachable=bool(reachable),
            windows=bool(snapshot.map.windows),
            chasm=bool(snapshot.map.chasm),
            large=any(each.size > 1 for each in standing),
        ),
        "dim",
    )
    return view


def _window(board: Board, centre: Sheet) -> tuple[range, range]:
    column, row = centre.position or (0, 0)

    def span(middle: int, size: int, most: int) -> range:
        first = max(0, min(middle - most // 2, size - most))
        return range(first, min(size, first + most))

    return span(column, board.grid.width, _MOST_COLUMNS), span(row, board.grid.height, _MOST_ROWS)


def _ground(board: Board, cell: int, reachable: bool) -> tuple[str, str]:
    colour = "green" if reachable else "dim"
    if board.obstacles[cell]:
        return "#", ""
    if board.chasm[cell]:
        return "=", "blue"
    if board.danger[cell]:
        return "!", "yellow"
    if board.cover[cell]:
        return "+", colour
    if reachable:
        return "o", colour
    below = ("SE", "SW") if board.grid.hexagons else ("S",)
    return _mark_towards(board, cell, below, "_", "~") or ".", colour


def _mark_towards(board: Board, cell: int, ways: tuple[str, ...], wall: str, window: str) -> str:
    """Nothing unless all the ways are barred."""
    if not all(_wall_towards(board, cell, each) for each in ways):
        return ""
    beyond = (board.grid.neighbour(cell, board.grid.headings.index(each)) for each in ways)
    return window if any(board.in_sight(cell, each) for each in beyond) else wall


def _wall_towards(board: Board, cell: int, compass: str) -> bool:
    heading = board.grid.headings.index(compass)
    neighbour = board.grid.neighbour(cell, heading)
    open_ground = neighbour != NOWHERE and not board.impassable[neighbour]
    return open_ground and board.step(cell, heading) == NOWHERE
