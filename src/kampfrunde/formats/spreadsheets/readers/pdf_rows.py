"""Entries as they are copied from a PDF, with only spaces between their values."""

import re

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import message
from kampfrunde.formats.spreadsheets.cells import Grid, numbered
from kampfrunde.formats.spreadsheets.corrections import Doubt, Reading
from kampfrunde.formats.spreadsheets.headers import DAMAGE, Layout
from kampfrunde.formats.spreadsheets.page_numbers import is_page_number

_LOOSE_SIGN = re.compile(r"(?<=[0-9]) (\+) (?=[0-9])")
_WORD = re.compile(r"(?:\([0-9]+\) )?\S+(?: (?:%|c?m)(?!\S))?")  # `(2) -20 %` is one
_DICE = re.compile(r"[0-9]*[wd][0-9]+(?:[-+–−][0-9]*)?", re.IGNORECASE)
_BONUS = re.compile(r"[-+–−][0-9]+")


def spaced_grid(text: str, layout: Layout) -> Grid:
    """Only the name in front can have several words."""
    lines = _LOOSE_SIGN.sub(r"\1", text).split("\n")
    rows = [[line] if is_page_number(line) else _WORD.findall(line) for line in lines]
    header = list(next((words for words in rows if len(words) > 1), [""]))
    damage = [at for at, each in enumerate(header) if layout.vocabulary.keys.find(each, [DAMAGE])]
    grid = Grid([], [message("importing.spaced")])
    for number, words in enumerate(rows, 1):
        _join_bonus(words, len(header), damage)
        name = words[: max(0, len(words) - len(header)) + 1]
        words[: len(name)] = [" ".join(name)]
        if dice := next(filter(_DICE.fullmatch, name[1:]), None):
            error = InputError("error.import_dice_in_name", found=quoted(dice), advice=True)
            label = message("reading.name", name=quoted(words[0]))
            grid.doubts[number] = Doubt(error, [Reading(label, {number: words})])
    grid.lines = numbered(rows)
    return grid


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
