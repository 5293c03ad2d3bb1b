"""A roll table as it is copied from a book: a space follows each range, and long texts wrap."""

import re
from collections import Counter
from dataclasses import dataclass

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted, shortened
from kampfrunde.core.base.records import message
from kampfrunde.formats.spreadsheets.cells import Grid, numbered
from kampfrunde.formats.spreadsheets.faces import CLOSED, OPEN, read_faces

_RANGE_AND_TEXT = re.compile(rf"\s*({OPEN}|{CLOSED})[.:)]?\s+(.*)", re.IGNORECASE)
_INNER_RANGE = re.compile(rf"(?<=\s)({CLOSED})\+?[.:)]?(?=\s)", re.IGNORECASE)
_ENDS_SENTENCE = re.compile(r"[.!?…][\"“”»«')]?$")
_HYPHENATED = re.compile(r"(?<=[a-zäöüß])[-\xad]\n(?!(?:und|oder|and|or)\b)(?=[a-zäöüß])")
_FOOTNOTE = re.compile(r"[*†‡¹²³©]|(?:Quelle|Source|https?):")
_PERCENTILE = 100
_LONGEST_HEADING_IN_WORDS = 4


@dataclass
class _Line:
    number: int
    whole: str
    cells: list[str]  # the range and the text, or the text alone
    faces: tuple[int, int] | None


def list_grid(text: str) -> Grid | None:
    """None if no line begins with a range."""
    raw = text.split("\n")
    matches = ((_RANGE_AND_TEXT.fullmatch(line), line) for line in raw)
    lines = [
        _Line(number, raw[number - 1].strip(), cells, _faces(cells[0]) if cells[1:] else None)
        for number, cells in numbered(each.groups() if each else [line] for each, line in matches)
    ]
    if not any(line.faces for line in lines):
        return None
    kept, joined = _unwrapped(lines)
    grid = Grid([(line.number, line.cells) for line in kept])
    if joined:
        grid.notes.append(message("importing.continued", rows=shortened(joined), count=len(joined)))
    rows = [line for line in kept if line.faces]
    grid.doubts = _side_by_side(rows) or _stray_last_row(rows)
    return grid


def _faces(cell: str) -> tuple[int, int] | None:
    try:
        return read_faces(cell).stated
    except InputError:
        return None


def _unwrapped(lines: list[_Line]) -> tuple[list[_Line], list[int]]:
    """The lines that remain, and the numbers of those that were joined to the row above."""
    start = next(at for at, line in enumerate(lines) if line.faces)
    kept, joined = lines[: start + 1], []
    titles = {line.whole for line in lines[:start]}
    ranges = Counter(line.faces for line in lines if line.faces)
    row = kept[-1]
    for at, line in enumerate(lines[start + 1 :], start + 1):
        end = next((to for to in range(at + 1, len(lines)) if lines[to].faces), len(lines))
        following = lines[end].faces if end < len(lines) else None
        if len(row.cells[1]) > limits.TEXT_CHARACTERS:
            wraps = False  # the row is refused as it is
        elif line.faces:
            wraps = _is_wrapped_number(row, lines[at:end], following, ranges)
        else:
            wraps = line.whole not in titles and not _stands_alone(row, line, end == at + 1)
        if wraps and (row is kept[-1] or line.whole[0].islower() or line.faces):
            row.cells[1] = _HYPHENATED.sub("", f"{row.cells[1]}\n{line.whole}").replace("\n", " ")
            joined.append(line.number)
        else:
            kept.append(line)
            row = line if line.faces else row
    return kept, joined


def _stands_alone(row: _Line, line: _Line, is_last: bool) -> bool:
    """A footnote, a subheading, or a bare number, which may be a row that lacks its text."""
    text, above = line.whole, row.cells[1]
    if _FOOTNOTE.match(text) or _faces(text):
        return True
    # A line that is cut off mostly ends in a small word, and a whole phrase in a noun.
    is_phrase = " " not in above or above.rpartition(" ")[2][:1].isupper()
    complete = _ENDS_SENTENCE.search(above) or (is_phrase and not above.endswith("-"))
    short = len(text.split()) <= _LONGEST_HEADING_IN_WORDS
    return bool(complete and short and is_last and text[0].isupper()) and not _ends_sentence(line)


def _ends_sentence(line: _Line) -> bool:
    return _ENDS_SENTENCE.search(line.cells[-1]) is not None


def _is_wrapped_number(
    row: _Line,
    lines: list[_Line],
    following: tuple[int, int] | None,
    ranges: Counter[tuple[int, int]],
) -> bool:
    """Whether `lines` end the row's sentence, and begin with a number that the table can spare."""
    assert row.faces
    assert lines[0].faces
    if _ends_sentence(row) or not any(map(_ends_sentence, lines)):
        return False
    first, last = own = lines[0].faces
    expected = row.faces[1] + 1
    table_goes_on = following is not None and following[0] == expected
    if first == expected and not table_goes_on:
        return False
    others = [each for each, count in ranges.items() if count > (each == own)]
    if any(low <= first and last <= high for low, high in others):
        return True
    return table_goes_on and not any(low == last + 1 or high == first - 1 for low, high in others)


def _stray_last_row(rows: list[_Line]) -> dict[int, InputError]:
    """A lone number after a gap may as well end the open sentence above it."""
    *others, last = rows
    if not others or not last.cells[0].isdecimal() or not last.faces:
        return {}
    highest, above = max(row.faces[1] for row in others if row.faces), others[-1]
    if last.faces[0] <= highest + 1 or _ends_sentence(above) or not _ends_sentence(last):
        return {}
    return {last.number: InputError("error.import_row_or_text", found=quoted(last.whole))}


def _side_by_side(rows: list[_Line]) -> dict[int, InputError]:
    """The first row whose text holds the table's next range. One lone number may be chance."""
    starts = {row.faces[0] for row in rows if row.faces}
    ends = {row.faces[1] for row in rows if row.faces} - {_PERCENTILE}
    found = []
    for row in rows:
        for inner in _INNER_RANGE.findall(row.cells[1]):
            if (faces := _faces(inner)) and faces[0] - 1 in ends and faces[0] not in starts:
                starts.add(faces[0])
                ends.add(faces[1])
                found.append((row.number, inner, faces[0] < faces[1]))
    if not found or (len(found) == 1 and not found[0][2]):
        return {}
    return {found[0][0]: InputError("error.import_side_by_side", found=quoted(found[0][1]))}
