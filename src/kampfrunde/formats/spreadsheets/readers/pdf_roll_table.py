"""A roll table as it is copied from a book: a space follows each range, and long texts wrap."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted, shortened
from kampfrunde.core.base.records import message
from kampfrunde.formats.spreadsheets.cells import Grid, Line, numbered
from kampfrunde.formats.spreadsheets.corrections import Doubt, Reading
from kampfrunde.formats.spreadsheets.faces import CLOSED, OPEN, stated_faces
from kampfrunde.formats.spreadsheets.headers import die_in
from kampfrunde.formats.spreadsheets.page_numbers import is_page_number, page_numbers

_RANGE_AND_TEXT = re.compile(rf"\s*({OPEN}|{CLOSED})[.:)]?\s+(.*)", re.IGNORECASE)
_INNER_RANGE = re.compile(rf"(?<=\s)({CLOSED})\+?[.:)]?(?=\s)", re.IGNORECASE)
_ENDS_SENTENCE = re.compile(r"[.!?…][\"“”»«')]?$")
_HYPHENATED = re.compile(r"(?<=[a-zäöüß])[-\xad]\n(?!(?:und|oder|and|or)\b)(?=[a-zäöüß])")
FOOTNOTE = re.compile(r"[*†‡¹²³©]|(?:Quelle|Source|https?):")
_PERCENTILE = 100
_MOST_TABLES = 4  # side by side
_LONGEST_HEADING_IN_WORDS = 4


@dataclass
class _Line:
    number: int
    whole: str
    cells: list[str]  # the range and the text, or the text alone
    faces: tuple[int, int] | None
    page: Line | None = None  # a bare number on the next line
    pages: list[tuple[int, Line]] = field(default_factory=list)  # those in a row, by their place


def list_grid(text: str) -> Grid | None:
    """None if no line begins with a range."""
    raw = text.split("\n")
    matches = ((not is_page_number(line) and _RANGE_AND_TEXT.fullmatch(line), line) for line in raw)
    lines = [
        _Line(number, raw[number - 1].strip(), cells, stated_faces(cells[0]) if cells[1:] else None)
        for number, cells in numbered(each.groups() if each else [line] for each, line in matches)
    ]
    if not any(line.faces for line in lines):
        return None
    pages = page_numbers([(line.number, line.cells) for line in lines], is_roll_table=True)
    for above, line in pairwise(lines):
        if line.number in pages and line.whole.isdecimal():
            above.page = line.number, line.cells
    kept, joined = _unwrapped([line for line in lines if line.number not in pages])
    rows = [line for line in kept if line.faces]
    doubts = _side_by_side(rows, lines[-1].number) or _stray_last_row(rows)
    in_text = {row: each for row, each in _page_or_text(rows).items() if row not in doubts}
    pages -= {page for row in rows if row.number in in_text for _, (page, _) in row.pages}
    # The worksheet skips the other page numbers, and says so.
    listed = [*kept, *(line for line in lines if line.number in pages)]
    grid = Grid(sorted((line.number, line.cells) for line in listed))
    if joined:
        grid.notes.append(message("importing.continued", rows=shortened(joined), count=len(joined)))
    grid.doubts = doubts | in_text
    return grid


def _unwrapped(lines: list[_Line]) -> tuple[list[_Line], list[int]]:
    """The lines that remain, and the numbers of those that were joined to the row above."""
    start = next(at for at, line in enumerate(lines) if line.faces)
    kept, joined = lines[: start + 1], []
    titles = {line.whole for line in lines[:start]}
    ranges = Counter(line.faces for line in lines if line.faces)
    row = kept[-1]
    first_face = row.faces[0] if row.faces else None
    _mark_page(row, row)
    for at, line in enumerate(lines[start + 1 :], start + 1):
        end = next((to for to in range(at + 1, len(lines)) if lines[to].faces), len(lines))
        following = lines[end].faces if end < len(lines) else None
        if len(row.cells[1]) > limits.TEXT_CHARACTERS:
            wraps = False  # the row is refused as it is
        elif line.faces:
            wraps = _is_wrapped_number(row, lines[at:end], following, ranges)
        elif following and following[0] == first_face and _heads_a_table(lines[at:end], titles):
            wraps = False
        else:
            wraps = line.whole not in titles and not _stands_alone(row, line, end == at + 1)
        if wraps and (row is kept[-1] or line.whole[0].islower() or line.faces):
            row.cells[1] = _HYPHENATED.sub("", f"{row.cells[1]}\n{line.whole}").replace("\n", " ")
            joined.append(line.number)
        else:
            kept.append(line)
            row = line if line.faces else row
        if row is kept[-1]:
            _mark_page(row, line)
    return kept, joined


def _mark_page(row: _Line, latest: _Line) -> None:
    if latest.page and not _ends_sentence(row) and not row.cells[1].endswith("-"):
        row.pages.append((len(row.cells[1]), latest.page))


def _heads_a_table(lines: list[_Line], titles: set[str]) -> bool:
    """Whether these lines, after which the ranges begin anew, are a heading and a header."""
    heading, *rest = lines
    short = len(heading.whole.split()) <= _LONGEST_HEADING_IN_WORDS
    is_heading = short and heading.whole[0].isupper() and not _ends_sentence(heading)
    return is_heading and all(each.whole in titles or die_in(each.whole) for each in rest)


def _stands_alone(row: _Line, line: _Line, is_last: bool) -> bool:
    """A footnote, a subheading, or a bare number, which may be a row that lacks its text."""
    text, above = line.whole, row.cells[1]
    if FOOTNOTE.match(text) or stated_faces(text):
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
    others = [each for each, times in ranges.items() if times > (each == own)]
    if any(low <= first and last <= high for low, high in others):
        return True
    return table_goes_on and not any(low == last + 1 or high == first - 1 for low, high in others)


def _page_or_text(rows: list[_Line]) -> dict[int, Doubt]:
    """A page number in an open sentence may be one of its words."""
    in_sentences = 2 * sum(map(_ends_sentence, rows)) > len(rows)
    doubts = {}
    for row in rows:
        faces, text = row.cells
        if not row.pages or not (in_sentences or row.pages[0][0] < len(text)):
            continue
        for place, (_, (page,)) in reversed(row.pages):
            text = f"{text[:place]} {page}{text[place:]}"
        readings = [
            Reading(message("reading.page"), {row.number: row.cells}),
            Reading(message("reading.text"), {row.number: [faces, text]}),
        ]
        error = InputError("error.import_page_or_text", found=page, advice=True)
        doubts[row.number] = Doubt(error, readings)
    return doubts


def _stray_last_row(rows: list[_Line]) -> dict[int, Doubt]:
    """A lone number after a gap may as well end the open sentence above it."""
    *others, last = rows
    if not others or not last.cells[0].isdecimal() or not last.faces:
        return {}
    highest, above = max(row.faces[1] for row in others if row.faces), others[-1]
    if last.faces[0] <= highest + 1 or _ends_sentence(above) or not _ends_sentence(last):
        return {}
    whole = f"{last.whole.split()[0]} {last.cells[1]}"
    joined = {above.number: [above.cells[0], f"{above.cells[1]} {whole}"], last.number: []}
    readings = [
        Reading(message("reading.row"), {last.number: last.cells}),
        Reading(message("reading.text_above"), joined),
    ]
    error = InputError("error.import_row_or_text", found=quoted(last.whole), advice=True)
    return {last.number: Doubt(error, readings)}


def _side_by_side(rows: list[_Line], last_line: int) -> dict[int, Doubt]:
    """The rows whose texts hold the table's next ranges. One lone number may be chance."""
    starts = {row.faces[0] for row in rows if row.faces}
    ends = {row.faces[1] for row in rows if row.faces} - {_PERCENTILE}
    inside = [(row, each) for row in rows for each in _INNER_RANGE.finditer(row.cells[1])]
    cuts: dict[int, list[re.Match[str]]] = {}
    spans = []
    # A third table goes on where the second ends, so it is found in a later pass.
    for row, inner in inside * _MOST_TABLES:
        if (faces := stated_faces(inner[1])) and faces[0] - 1 in ends and faces[0] not in starts:
            starts.add(faces[0])
            ends |= {faces[1]} - {_PERCENTILE}
            cuts.setdefault(row.number, []).append(inner)
            spans.append(faces[0] < faces[1])
    if spans == [False]:
        return {}
    added = count(last_line + 1)
    return {
        row.number: _row_beside(row, sorted(cuts[row.number], key=re.Match.start), added)
        for row in rows
        if row.number in cuts
    }


def _row_beside(row: _Line, cuts: list[re.Match[str]], added: Iterator[int]) -> Doubt:
    faces, text = row.cells
    split = {row.number: [faces, text[: cuts[0].start()]]}
    for cut, end in zip(cuts, [*(each.start() for each in cuts[1:]), len(text)], strict=True):
        split[next(added)] = [cut[1], text[cut.end() : end]]
    readings = [
        Reading(message("reading.rows"), split),
        Reading(message("reading.text"), {row.number: row.cells}),
    ]
    error = InputError("error.import_side_by_side", found=quoted(cuts[0][1]), advice=True)
    return Doubt(error, readings, shared=True)
