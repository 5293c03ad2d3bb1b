"""Entries as they are copied from a PDF, with only spaces between their values."""

import io
import re
from itertools import islice

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import message
from kampfrunde.formats.spreadsheets.cells import Grid, is_blank, numbered
from kampfrunde.formats.spreadsheets.corrections import Doubt, Reading
from kampfrunde.formats.spreadsheets.headers import DAMAGE, SEARCHED_ROWS, Layout
from kampfrunde.formats.spreadsheets.page_numbers import is_page_number
from kampfrunde.formats.spreadsheets.readers.pdf_roll_table import FOOTNOTE

_LOOSE_SIGN = re.compile(r"(?<=[0-9]) (\+) (?=[0-9])")
_WORD = re.compile(r"(?:\([0-9]+\) )?\S+(?: (?:%|c?m)(?!\S))?")  # `(2) -20 %` is one
_DICE = re.compile(r"[0-9]*[wd][0-9]+(?:[-+–−][0-9]*)?", re.IGNORECASE)
_BONUS = re.compile(r"[-+–−][0-9]+")


def spaced_grid(text: str, layout: Layout) -> Grid | None:
    """Only the name in front can have several words. None if no line reads as a header."""
    header_row = _header_row(text, layout)
    if header_row is None:
        return None
    lines = _LOOSE_SIGN.sub(r"\1", text).split("\n")
    rows = [_WORD.findall(line) for line in lines]
    header = list(rows[header_row - 1])
    damage = [at for at, each in enumerate(header) if layout.vocabulary.keys.find(each, [DAMAGE])]
    grid = Grid([], [message("importing.spaced")])
    for number, words in enumerate(rows, 1):
        line = " ".join(words)
        if number < header_row or is_page_number(line) or _is_prose(words, len(header), layout):
            words[:] = [line]
        _join_bonus(words, len(header), damage)
        name = words[: max(0, len(words) - len(header)) + 1]
        words[: len(name)] = [" ".join(name)]
        if dice := next(filter(_DICE.fullmatch, name[1:]), None):
            error = InputError("error.import_dice_in_name", found=quoted(dice), advice=True)
            label = message("reading.name", name=quoted(words[0]))
            grid.doubts[number] = Doubt(error, [Reading(label, {number: words})])
    grid.lines = numbered(rows)
    return grid


def _header_row(text: str, layout: Layout) -> int | None:
    """The line above the values that names most columns. A title may name some by chance."""
    lines = enumerate(io.StringIO(text), 1)
    filled = ((number, line) for number, line in lines if line.strip() and not is_page_number(line))
    best, most = None, 0
    for index, (number, line) in enumerate(islice(filled, SEARCHED_ROWS)):
        words = _WORD.findall(line[: limits.TEXT_CHARACTERS])[: limits.SHEET_COLUMNS]
        fit = layout.fit([(number, words)])
        if fit.complete and fit.known > most and (not index or (fit.named and fit.known > 1)):
            best, most = number, fit.known
        elif best and _has_value(words):
            break
    return best


def _has_value(words: list[str]) -> bool:
    return any(is_blank(word) or any(map(str.isdigit, word)) for word in words)


def _is_prose(words: list[str], width: int, layout: Layout) -> bool:
    """A footnote, or a subheading: too short for a row, without a value, and no other header."""
    if layout.is_roll_table or len(layout.required) == 1 or len(words) < 2:
        return False
    if FOOTNOTE.match(words[0]):
        return len(words) < width or not any(map(_DICE.fullmatch, words))
    return len(words) < width and not _has_value(words) and layout.fit([(1, words)]).known < 2


def _join_bonus(words: list[str], width: int, damage: list[int]) -> None:
    """`1W8 +1` is one value if otherwise the dice were in the name, or the bonus the damage."""
    surplus = len(words) - width
    for at in range(1, len(words) - 1):
        if not _DICE.fullmatch(words[at]):
            continue
        for length in range(1, min(2, surplus) + 1):
            bonus = "".join(words[at + 1 : at + 1 + length])
            misplaced = at <= surplus or at + length - surplus in damage
            if misplaced and _BONUS.fullmatch(bonus):
                words[at : at + 1 + length] = [words[at] + bonus]
                return
