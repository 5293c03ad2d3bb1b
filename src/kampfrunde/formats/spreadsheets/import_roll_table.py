"""Imports a roll table: reads its rows, finds gaps and overlaps, and mends them on request."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.content.kinds import kinds_of
from kampfrunde.core.dice.notation import Dice, parse_dice
from kampfrunde.core.schema.roll_tables import span
from kampfrunde.core.schema.validation import as_written, read
from kampfrunde.core.system.contract import System
from kampfrunde.formats.spreadsheets.cells import Line
from kampfrunde.formats.spreadsheets.columns import ROWS, model_of, row_model, table_keys
from kampfrunde.formats.spreadsheets.headers import FROM, RANGE, TEXT, TO, die_in
from kampfrunde.formats.spreadsheets.import_rows import PreviewRow, RowReader
from kampfrunde.formats.spreadsheets.worksheet import Worksheet

Faces = tuple[int, int]

_SMALL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30)
_PERCENTILE = 100
_ADDED = "+"  # in place of the number of a row that the file does not have


@dataclass
class Coverage:
    """How the rows cover the die. `ranges` (by row) and `gaps` are those of the mended table."""

    die: str
    faults: list[tuple[int | None, InputError]] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    fix: Message | None = None
    ranges: dict[int, Faces] = field(default_factory=dict)
    gaps: list[Faces] = field(default_factory=list)


class TableReader:
    """Without a `system` it is a plain table for any die."""

    def __init__(self, sheet: Worksheet, system: System | None, kind: str) -> None:
        self._sheet, self._system, self._kind = sheet, system, kind
        self._reader = RowReader(sheet)
        self._model = model_of(system, kind)
        self._whole: dict[str, Any] = {}
        self._ranges: dict[int, Faces] = {}
        self.fix: Message | None = None
        self.die: str | None = None

    def read(self, rows: list[Line], mend: bool) -> tuple[list[dict[str, Any]], list[PreviewRow]]:
        """The table as the only entry, or none if it is faulty, and its preview."""
        found: list[tuple[int | str, list[str], Any]] = [
            (number, cells, self._row(number, cells)) for number, cells in rows
        ]
        entries = []
        if len(self._ranges) == len(rows) and (coverage := self._covered(mend)):
            found = [
                (number, cells, row.model_copy(update={RANGE: coverage.ranges[number]}))
                for number, cells, row in found
                if isinstance(number, int) and number in coverage.ranges
            ]
            if coverage.gaps:
                found += map(self._filler, coverage.gaps)
                found.sort(key=lambda each: each[2].range)
            listed = [as_written(row) for _, _, row in found]
            entries = [as_written(read(self._model, self._whole | {ROWS: listed}))]
        return entries, [(at, self._reader.understood(row, cells)) for at, cells, row in found]

    def _row(self, number: int, cells: list[str]) -> Any:
        sheet = self._sheet
        data, failed = self._reader.values(number, cells)
        for column, key in table_keys(self._model).items():
            if column in data and self._whole.setdefault(key, value := data.pop(column)) != value:
                sheet.add_problem(
                    number, sheet.index_of(column), InputError("error.import_one_value")
                )
        if RANGE in data and RANGE not in failed:
            self._ranges[number] = data[RANGE]
        row = self._reader.record(row_model(self._model), number, cells, data, failed)
        try:
            if row and self._system:
                row.check_fit_for(self._kind)
        except InputError as error:
            sheet.add_problem(number, sheet.index_of("effects"), error)
        return row

    def _covered(self, mend: bool) -> Coverage | None:
        """None if a problem is left that was not mended."""
        sheet = self._sheet
        headers = (each.header for each in sheet.columns if each.key in (RANGE, FROM, TO))
        stated = sheet.grid.die or next(filter(None, map(die_in, headers)), None)
        coverage = _cover(self._ranges, stated, self._sides())
        sheet.notes += coverage.notes
        self.die, fix = coverage.die, None if sheet.problems else coverage.fix
        if mend and fix:
            sheet.notes.insert(0, message("importing.mended", fix=fix))
            return coverage
        self.fix = fix
        for row, error in coverage.faults:
            sheet.add_problem(row, sheet.index_of(RANGE) if row else None, error)
        return None if sheet.problems else coverage

    def _sides(self) -> int | None:
        if self._system is None:
            return None
        house = dict(kinds_of(self._system)[self._kind].house[0])
        return int(max(row.range[1] for row in house[ROWS]))

    def _filler(self, gap: Faces) -> tuple[str, list[str], Any]:
        sheet = self._sheet
        words = sheet.layout.vocabulary.words["filler"]
        texts = {"de": words.de, "en": words.en}
        cells = [
            texts.get(each.part or sheet.language, "") if each.key == TEXT else ""
            for each in sheet.columns
        ]
        return _ADDED, cells, read(row_model(self._model), {RANGE: gap, TEXT: texts})


def _cover(ranges: Mapping[int, Faces], stated: str | None, wanted: int | None) -> Coverage:
    """`ranges` are by row. The table says that it is for `stated`, and must have `wanted` sides."""
    highest = max(last for _, last in ranges.values())
    notes = []
    try:
        dice = parse_dice(stated) if stated else None
    except InputError:
        dice = None
        notes.append(message("importing.formula", found=quoted(stated)))
    if dice is None or not dice.terms:
        dice = parse_dice(f"W{_likely_sides(highest, wanted)}")
        if dice.maximum != wanted:
            notes.append(message("importing.die_assumed", die=dice.notation()))
    found = Coverage(dice.notation(), notes=notes)
    for row, (first, last) in ranges.items():
        if not dice.minimum <= first <= last <= dice.maximum:
            ends = {"low": dice.minimum, "high": dice.maximum, "die": found.die}
            found.faults.append((row, InputError("error.import_range", **ends, a=first, b=last)))
    if not found.faults:
        _find_gaps_and_overlaps(found, ranges, dice, wanted)
    return found


def _likely_sides(highest: int, wanted: int | None) -> int:
    if highest in _SMALL_DICE:
        return highest
    if wanted or _PERCENTILE // 2 < highest < _PERCENTILE:
        return wanted or _PERCENTILE
    return max(2, min(highest, limits.SIDES))


def _find_gaps_and_overlaps(
    found: Coverage, ranges: Mapping[int, Faces], dice: Dice, wanted: int | None
) -> None:
    covered, holder = dice.minimum - 1, 0
    shared, dropped = [], []
    for row, (first, last) in sorted(ranges.items(), key=lambda item: (item[1][0], item[0])):
        if first > covered + 1:
            _add_gap(found, row, (covered + 1, first - 1))
        if first <= covered:
            shared.append(faces := span(first, min(last, covered)))
            found.faults.append((row, InputError("error.import_overlap", faces=faces, row=holder)))
        if last > covered:
            found.ranges[row] = max(first, covered + 1), last
            covered, holder = last, row
        else:
            dropped.append(row)
    if covered < dice.maximum:
        _add_gap(found, holder, (covered + 1, dice.maximum))
    gaps = [span(*each) for each in found.gaps]
    steps = [message("importing.fix_gaps", faces=gaps)] if gaps else []
    steps += [message("importing.fix_overlaps", faces=shared, rows=dropped)] if shared else []
    if wanted and found.die != f"1W{wanted}":
        found.faults.insert(0, (None, InputError("error.import_die", die=found.die, sides=wanted)))
        # Several dice do not give each face the same chance, and a larger die would lose rows.
        if found.die != f"1W{dice.maximum}" or dice.maximum > wanted:
            return
        found.ranges = {row: _stretched(each, dice, wanted) for row, each in found.ranges.items()}
        found.gaps = [_stretched(each, dice, wanted) for each in found.gaps]
        rounded = bool(wanted % dice.maximum)
        steps.append(message("importing.fix_die", die=found.die, sides=wanted, rounded=rounded))
    if steps:
        found.fix = message("importing.fix", steps=dict(zip("abc", steps, strict=False)))


def _add_gap(found: Coverage, row: int, faces: Faces) -> None:
    found.gaps.append(faces)
    found.faults.append((row, InputError("error.import_gap", faces=span(*faces), die=found.die)))


def _stretched(faces: Faces, dice: Dice, sides: int) -> Faces:
    return (faces[0] - 1) * sides // dice.maximum + 1, faces[1] * sides // dice.maximum
