"""The faces of a die as a cell gives them, which may leave one end open: `91+`, `bis 10`."""

import re
from typing import NamedTuple

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.schema.roll_tables import read_range

_NUMBER = "[0-9]{1,4}"
_UPWARDS = (
    rf"{_NUMBER}(?:\+| ?(?:oder|und|or|and) (?:mehr|höher|more|higher|above|up)\b)"
    rf"|(?:ab|≥|>=?) ?{_NUMBER}"
)
_DOWNWARDS = (
    rf"{_NUMBER} ?(?:oder|und|or|and) (?:weniger|niedriger|less|lower|below)\b"
    rf"|(?:bis|up to|≤|<=?) ?{_NUMBER}"
)
OPEN = f"{_UPWARDS}|{_DOWNWARDS}"
CLOSED = r"[0-9]+(?:\s?(?:[-‐‑‒–—−]|bis|to)\s?[0-9]+)?"


class CellFaces(NamedTuple):
    stated: tuple[int, int]
    open_end: int = 0  # 1 if it runs on to the die's highest face, -1 to its lowest


def read_faces(cell: str) -> CellFaces:
    text = cell.lower().replace(" +", "+")
    if not re.fullmatch(OPEN, text):
        return CellFaces(read_range(cell))
    direction = 1 if re.fullmatch(_UPWARDS, text) else -1
    face, _ = read_range(re.sub("[^0-9]", "", text))
    if re.match("[<>](?!=)", text):
        face += direction
    return CellFaces((face, face), direction)


def stated_faces(cell: str) -> tuple[int, int] | None:
    """None if the cell is no range."""
    try:
        return read_faces(cell).stated
    except InputError:
        return None
