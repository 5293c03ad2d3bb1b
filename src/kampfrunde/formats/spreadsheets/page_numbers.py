"""Lines that hold only the number of a page, as text that is copied from a PDF has them."""

import re
from collections.abc import Sequence

from kampfrunde.formats.spreadsheets.cells import Line
from kampfrunde.formats.spreadsheets.faces import stated_faces

_NUMBER = "[0-9]{1,4}"
_PAGE = re.compile(
    rf"(?:(?:Seite|Page|S\.|p\.) ?)?{_NUMBER}(?: ?(?:/|von|of) ?{_NUMBER})?"
    rf"|[-–—] ?{_NUMBER} ?[-–—]",
    re.IGNORECASE,
)
_PERCENTILE = 100


def is_page_number(text: str) -> bool:
    return _PAGE.fullmatch(text.strip()) is not None


def page_numbers(lines: Sequence[Line], is_roll_table: bool) -> set[int]:
    """Their rows. A number for which a roll table has a place is a row that lacks its text."""
    alone = {row: cells[0] for row, cells in lines if len(cells) == 1 and is_page_number(cells[0])}
    if not alone or not is_roll_table:
        return set(alone)
    bare = {row: int(text) or _PERCENTILE for row, text in alone.items() if text.isdecimal()}
    covered: set[int] = set()
    for row, cells in lines:
        if row not in alone:
            ends = [face for cell in cells[:2] for face in stated_faces(cell) or ()]
            covered.update(range(ends[0], ends[-1] + 1) if ends else ())
    highest, faces = max(covered, default=0), set(bare.values())
    while highest != _PERCENTILE and highest + 1 in faces:
        highest += 1
    missing = {row for row, face in bare.items() if face <= highest and face not in covered}
    return alone.keys() - missing
