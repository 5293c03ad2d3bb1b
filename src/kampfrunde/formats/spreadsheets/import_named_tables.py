"""Imports a group's own tables: each has a name, any ranges, and dice or none."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import fold, quoted
from kampfrunde.core.base.records import Label, Message, message
from kampfrunde.core.dice.notation import Dice, parse_dice
from kampfrunde.core.schema.field_types import dice_text, label
from kampfrunde.core.system.contract import System
from kampfrunde.formats.spreadsheets.cells import Line, is_blank, skipped
from kampfrunde.formats.spreadsheets.coverage import (
    Coverage,
    as_the_dice_show,
    cover_any,
    dice_for,
    parsed,
    without_spare_face,
)
from kampfrunde.formats.spreadsheets.faces import stated_faces
from kampfrunde.formats.spreadsheets.headers import RANGE, TABLE_DICE, TABLE_NAME, formula_in
from kampfrunde.formats.spreadsheets.import_roll_table import TableReader
from kampfrunde.formats.spreadsheets.import_rows import PreviewRow
from kampfrunde.formats.spreadsheets.vocabulary import TABLES
from kampfrunde.formats.spreadsheets.worksheet import Worksheet

_HEADING_MARKS = "#=*_:,-–— "


@dataclass(frozen=True)
class TableChoices:
    """What the GM says of a single table. It outranks the file, and empty `dice` are none."""

    name: str | None = None
    dice: str | None = None
    looked_up: bool = False  # so its ranges do not tell its dice
    unnamed: str = "new_table"  # the word in `spellings.toml` for one that has no name


class NamedTablesReader(TableReader):
    """`taken` has the folded names that a table without one must not get."""

    def __init__(
        self, sheet: Worksheet, system: System, choices: TableChoices, taken: Collection[str]
    ) -> None:
        super().__init__(sheet, system, TABLES)
        self._choices, self._taken = choices, set(taken)
        self._headings: list[Line] = []  # those above the table that is being read
        self._first_rows: dict[str, int] = {}  # by the table's name
        self.heads: list[tuple[Any, str | None]] = []  # the name and dice of each

    def read(self, rows: list[Line], mend: bool) -> tuple[list[dict[str, Any]], list[PreviewRow]]:
        self._reader.join_prose(rows)
        tables = list(self._split(rows))
        if tables[1:]:
            self._choices = replace(self._choices, name=None, dice=None)
        entries, preview, previous = [], [], -1
        for own in tables:
            self._headings = self._headings_between(previous, own[0][0])
            self._whole, self._ranges, previous = {}, {}, own[-1][0]
            found, shown = self._table(own, mend)
            self.heads.append((self._name(), self._whole.get("dice")))
            for entry in found:
                self._check_name(label(entry["name"]), own[0][0])
            entries += found
            preview += shown
        return entries, preview

    def _check_name(self, name: Label, row: int) -> None:
        earlier = min(self._first_rows.setdefault(fold(each), row) for each in name.spellings())
        if earlier != row:
            error = InputError("error.import_same_name", name=name, row=earlier)
            self._sheet.add_problem(row, self._sheet.index_of(TABLE_NAME), error)

    def _split(self, rows: list[Line]) -> Iterator[list[Line]]:
        """A column names each row's table. Without it, one begins anew below a heading."""
        sheet, start = self._sheet, 0
        names = [at for at, each in enumerate(sheet.columns) if each.key == TABLE_NAME]
        faces, current = sheet.index_of(RANGE) or 0, [rows[0][1][at] for at in names]
        for at, (number, cells) in enumerate(rows[1:], 1):
            if names:
                name = [cells[each] for each in names]
                begins = not all(map(is_blank, name)) and name != current
                current = name if begins else current
            else:
                own, above = stated_faces(cells[faces]), stated_faces(rows[at - 1][1][faces])
                begins = bool(own and above and own[0] <= above[0])
                begins = begins and bool(self._headings_between(rows[at - 1][0], number))
            if begins:
                yield rows[start:at]
                start = at
        yield rows[start:]

    def _headings_between(self, above: int, below: int) -> list[Line]:
        return sorted(line for line in self._sheet.headings if above < line[0] < below)

    def _name(self) -> Any:
        """Of several lines above a table, a marked heading or else the last that can be a name."""
        if chosen := (self._choices.name or "").strip():
            self._whole["name"] = chosen
        if "name" not in self._whole:
            lines = sorted(self._headings, key=lambda line: line[1][0].startswith(("#", "=")))
            named = [(name, line) for line in lines if (name := self._name_in(line[1]))]
            self._whole["name"] = (
                named[-1][0] if named else self._sheet.grid.sheet or self._unused()
            )
            if named and (note := skipped(*named[-1][1])) in self._sheet.notes:
                self._sheet.notes.remove(note)
        return self._whole["name"]

    def _name_in(self, cells: list[str]) -> str | None:
        first, *others = [*filter(None, cells)] or [""]
        formula, keys = formula_in(first), self._sheet.layout.vocabulary.keys
        name = re.sub(rf"[(\[+ ]*{re.escape(formula)}[)\]]?", "", first) if formula else first
        name = " ".join(name.strip(_HEADING_MARKS).split())
        # In text from a PDF, the header is one cell: "W20 Zone".
        is_header = (
            others
            or first.startswith(formula or "\n")
            or (
                " " in name
                and all(keys.find(each, self._sheet.layout.shapes) for each in name.split())
            )
        )
        fits = len(name) <= limits.NAME_CHARACTERS and not name.endswith(".")
        return name if fits and not is_header else None

    def _unused(self) -> str:
        word = self._sheet.layout.vocabulary.words.say(self._choices.unnamed, self._sheet.language)
        names = (f"{word} {number}" if number > 1 else word for number in count(1))
        name = next(each for each in names if fold(each) not in self._taken)
        self._taken.add(fold(name))
        return name

    def _coverage(self) -> Coverage:
        self._name()
        notes: list[Message] = []
        dice, ranges = self._stated_dice(notes), self._ranges
        exported = self._sheet.index_of(TABLE_DICE) is not None
        open_ends = {row: it for row, it in self._reader.open_ends.items() if row in ranges}
        if not exported and not self._is_looked_up():
            ranges, shifted = as_the_dice_show(ranges, dice)
            notes += shifted
            if dice and self._choices.dice is None and not open_ends:
                dice = without_spare_face(dice, ranges, notes)
            may_guess = dice is None and self._choices.dice is None and 1 not in open_ends.values()
            if may_guess and (dice := dice_for(ranges)):
                notes.append(message("importing.die_assumed", die=dice.notation()))
        found = cover_any(ranges, open_ends, dice)
        self._whole.pop("dice", None)
        if dice:
            self._whole["dice"] = dice.notation()
            ends = [face for each in found.ranges.values() for face in each] or [0]
            beyond = dice.minimum < min(ends) or dice.maximum > max(ends)
            if beyond and not found.faults and not self._is_looked_up():
                values = {"die": dice.notation(), "name": self._name()}
                notes.append(message("importing.nearest_row", **values))
        found.notes += notes
        return found

    def _is_looked_up(self) -> bool:
        words = self._sheet.layout.vocabulary.words
        headers = [*self._range_headers(), *(cells[0] for _, cells in self._headings[-1:])]
        first_words = (each for header in headers for each in header.split()[:1])
        return self._choices.looked_up or any(words.find(it, ["looked_up"]) for it in first_words)

    def _stated_dice(self, notes: list[Message]) -> Dice | None:
        sheet = self._sheet
        given = self._whole.get("dice") if self._choices.dice is None else self._choices.dice
        if given is not None or sheet.index_of(TABLE_DICE) is not None:
            try:
                with located("place.entry", name=self._name()):
                    return parse_dice(dice_text(given)) if given and given.strip() else None
            except InputError as error:
                sheet.add_problem(None, None, error)
                return None
        if sheet.grid.die and not parsed(sheet.grid.die):
            notes.append(message("importing.formula", found=quoted(sheet.grid.die)))
        titles = [" ".join(cells) for _, cells in reversed(self._headings)]
        headers = [] if self.heads and any(map(formula_in, titles)) else self._range_headers()
        formulas = (sheet.grid.die, *map(formula_in, (*headers, *titles)))
        return next(filter(None, map(parsed, formulas)), None)
