"""Whether imported rows share out a die's faces, and how to mend them if they do not."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.dice.notation import Dice, parse_dice
from kampfrunde.core.schema.roll_tables import span

Faces = tuple[int, int]

_SMALL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30)
_PERCENTILE = 100


@dataclass
class Coverage:
    """`faults` have their row, if any. `ranges` by row and `gaps` are the table once mended."""

    die: str
    faults: list[tuple[int | None, InputError]] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    fix: Message | None = None
    ranges: dict[int, Faces] = field(default_factory=dict)
    gaps: list[Faces] = field(default_factory=list)


def cover(ranges: Mapping[int, Faces], stated: str | None, wanted: int | None) -> Coverage:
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
        _share_out(found, ranges, dice, wanted)
    return found


def _likely_sides(highest: int, wanted: int | None) -> int:
    if highest in _SMALL_DICE:
        return highest
    if wanted or _PERCENTILE // 2 < highest < _PERCENTILE:
        return wanted or _PERCENTILE
    return max(2, min(highest, limits.SIDES))


def _share_out(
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
    steps = [message("importing.fix_gaps", faces=[span(*each) for each in found.gaps])]
    steps = steps if found.gaps else []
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
