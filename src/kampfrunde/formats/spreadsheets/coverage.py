"""Which die a roll table is for, how its rows cover that die, and what would mend it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.dice.notation import Dice, parse_dice
from kampfrunde.core.schema.roll_tables import OPEN_END, span

Faces = tuple[int, int]

_SMALL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30)
_PERCENTILE = 100
_USUAL_DICE = (*_SMALL_DICE, _PERCENTILE)
_SUMS = {(2, 8): "2W4", (2, 12): "2W6", (3, 18): "3W6", (2, 20): "2W10"}
_TENS_AND_ONES = (11, 66)  # a "W66" is two W6, and has 36 results


@dataclass
class Coverage:
    """How the rows cover the die. `ranges` (by row) and `gaps` are those of the mended table."""

    die: str = ""
    faults: list[tuple[int | None, InputError]] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    fix: Message | None = None
    ranges: dict[int, Faces] = field(default_factory=dict)
    gaps: list[Faces] = field(default_factory=list)


def cover(
    ranges: Mapping[int, Faces],
    open_ends: Mapping[int, int],
    stated: str | None,
    in_titles: Sequence[str],
    wanted: int | None,
) -> Coverage:
    """`ranges` are by row. The table says that it is for `stated`, and must have `wanted` sides.

    A formula in a title or a header counts only if the rows suit it, and not what is `stated`.
    """
    found = Coverage()
    dice = parsed(stated)
    if stated and not dice:
        found.notes.append(message("importing.formula", found=quoted(stated)))
    ranges = dict(ranges)
    if from_one := _counted_from_one(ranges, dice):
        ranges = from_one
        found.notes.append(message("importing.from_zero", sides=_ends(ranges)[1]))
    lowest, highest = _ends(ranges)
    if dice is None or lowest < dice.minimum or highest > dice.maximum:
        mentioned = filter(None, map(parsed, in_titles))
        dice = next((each for each in mentioned if _suits(each, ranges, open_ends)), dice)
    if dice and not open_ends:
        dice = without_spare_face(dice, ranges, found.notes)
    if dice is None:
        dice = parse_dice(_SUMS.get((lowest, highest)) or f"W{_likely_sides(highest, wanted)}")
        if highest <= _PERCENTILE // 2:
            upwards = (row for row, direction in open_ends.items() if direction > 0)
            found.faults += [(row, InputError("error.import_open_end")) for row in upwards]
        if dice.maximum != wanted and not found.faults:
            found.notes.append(message("importing.die_assumed", die=dice.notation()))
    found.die = dice.notation()
    for row, direction in open_ends.items() if not found.faults else ():
        face = ranges[row][0]
        ranges[row] = (face, dice.maximum) if direction > 0 else (dice.minimum, face)
        found.notes.append(message("importing.open_end", row=row, faces=span(*ranges[row])))
    for row, (first, last) in ranges.items():
        if not dice.minimum <= first <= last <= dice.maximum:
            ends = {"low": dice.minimum, "high": dice.maximum, "die": found.die}
            found.faults.append((row, InputError("error.import_range", **ends, a=first, b=last)))
    if not found.faults:
        _find_gaps_and_overlaps(found, ranges, dice, wanted)
    return found


def cover_any(
    ranges: Mapping[int, Faces], open_ends: Mapping[int, int], dice: Dice | None
) -> Coverage:
    """For a group's own table, in which a number beyond either end takes the nearest row."""
    found, ranges = Coverage(), dict(ranges)
    lowest = dice.minimum if dice else 1
    for row, direction in open_ends.items():
        face = ranges[row][0]
        ranges[row] = (face, OPEN_END) if direction > 0 else (min(lowest, face), face)
    for row, (first, last) in ranges.items():
        if not -OPEN_END <= first <= last <= OPEN_END:
            found.faults.append((row, InputError("error.range_backwards", first=first, last=last)))
    if not found.faults:
        _find_gaps_and_overlaps(found, ranges, None, None)
    return found


def as_the_dice_show(
    ranges: Mapping[int, Faces], dice: Dice | None
) -> tuple[dict[int, Faces], list[Message]]:
    """Books count from 0, or print a W10's 10 as 0, and a spreadsheet shortens "00"."""
    *others, last = ranges
    highest, (first, end) = max((ranges[row][1] for row in others), default=0), ranges[last]
    if end == 0 and (top := max(first - 1, highest) + 1) > 1:
        sides = _PERCENTILE if top > 10 else 10
        if first > 0 or top == sides:
            note = message("importing.zero", row=last, sides=sides)
            return {**ranges, last: (first or sides, sides)}, [note]
    begins_with_00 = any(a == _PERCENTILE > b for a, b in ranges.values())
    if (dice or begins_with_00) and (from_one := _counted_from_one(ranges, dice)):
        return from_one, [message("importing.from_zero", sides=_ends(from_one)[1])]
    return dict(ranges), []


def without_spare_face(dice: Dice, ranges: Mapping[int, Faces], notes: list[Message]) -> Dice:
    """Many Foundry tables of 100 faces have the formula 1d101."""
    highest = _ends(ranges)[1]
    unusual = _is_plain(dice) and dice.maximum not in _USUAL_DICE
    if not (unusual and dice.maximum - 1 == highest and highest in _USUAL_DICE):
        return dice
    notes.append(message("importing.die_by_rows", die=dice.notation(), sides=highest))
    return parse_dice(f"W{highest}")


def dice_for(ranges: Mapping[int, Faces]) -> Dice | None:
    """The usual dice whose results are just those of the rows."""
    lowest, highest = _ends(ranges)
    plain = f"W{highest}" if lowest == 1 and highest in _USUAL_DICE else None
    return parsed(_SUMS.get((lowest, highest), plain))


def parsed(formula: str | None) -> Dice | None:
    try:
        dice = parse_dice(formula or "")
    except InputError:
        return None
    return dice if dice.terms else None


def _ends(ranges: Mapping[int, Faces]) -> Faces:
    return min(first for first, _ in ranges.values()), max(last for _, last in ranges.values())


def _is_plain(dice: Dice) -> bool:
    return dice.notation() == f"1W{dice.maximum}"


def _counted_from_one(ranges: Mapping[int, Faces], dice: Dice | None) -> dict[int, Faces] | None:
    """None unless the table runs from 0 to one below its die, as 00-99 does."""
    # The "00" of "00-49" has been read as 100.
    zeroed = {row: (0 if a == _PERCENTILE > b else a, b) for row, (a, b) in ranges.items()}
    lowest, highest = _ends(zeroed)
    fits = _is_plain(dice) and dice.maximum == highest + 1 if dice else highest + 1 in _USUAL_DICE
    if lowest or not fits:
        return None
    return {row: (first + 1, last + 1) for row, (first, last) in zeroed.items()}


def _suits(dice: Dice, ranges: Mapping[int, Faces], open_ends: Mapping[int, int]) -> bool:
    lowest, highest = _ends(ranges)
    inside = dice.minimum <= lowest and highest <= dice.maximum
    return inside and (highest == dice.maximum or 1 in open_ends.values() or not _is_plain(dice))


def _likely_sides(highest: int, wanted: int | None) -> int:
    if highest in _SMALL_DICE:
        return highest
    if wanted or _PERCENTILE // 2 < highest < _PERCENTILE:
        return wanted or _PERCENTILE
    return max(2, min(highest, limits.SIDES))


def _find_gaps_and_overlaps(
    found: Coverage, ranges: Mapping[int, Faces], dice: Dice | None, wanted: int | None
) -> None:
    """Without `dice`, only what lies between the first and the last row must be covered."""
    lowest, highest = (dice.minimum, dice.maximum) if dice else _ends(ranges)
    covered, holder = lowest - 1, 0
    shared = []
    for row, (first, last) in sorted(ranges.items(), key=lambda item: (item[1][0], item[0])):
        if first > covered + 1:
            _add_gap(found, row, (covered + 1, first - 1))
        if first <= covered:
            shared.append(faces := span(first, min(last, covered)))
            found.faults.append((row, InputError("error.import_overlap", faces=faces, row=holder)))
        if last > covered:
            found.ranges[row] = max(first, covered + 1), last
            covered, holder = last, row
    if covered < highest:
        _add_gap(found, holder, (covered + 1, highest))
    gaps = [span(*each) for each in found.gaps]
    steps = [message("importing.fix_gaps", faces=gaps)] if gaps else []
    steps += [message("importing.fix_overlaps", faces=shared)] if shared else []
    if dice and wanted and found.die != f"1W{wanted}":
        found.faults.insert(0, (None, InputError("error.import_die", die=found.die, sides=wanted)))
        if dice.maximum - dice.minimum >= wanted:
            return
        steps.append(_spread(found, dice, wanted))
    # A row that is left without a face would lose its text.
    if steps and len(found.ranges) == len(ranges) and _ends(ranges) != _TENS_AND_ONES:
        found.fix = message("importing.fix", steps=dict(zip("abc", steps, strict=False)))


def _add_gap(found: Coverage, row: int, faces: Faces) -> None:
    found.gaps.append(faces)
    key = "error.import_gap" if found.die else "error.gap_between_rows"
    found.faults.append((row, InputError(key, faces=span(*faces), die=found.die)))


def _spread(found: Coverage, dice: Dice, sides: int) -> Message:
    """Gives each range as many of the `sides` as suit its chance, and at least one."""
    ways = _ways_to_roll(dice)
    total, plain = ways.total(), _is_plain(dice)
    ordered = sorted([*found.ranges.values(), *found.gaps])
    moved, reached, so_far, rounded = {}, 0, 0, False
    for done, (first, last) in enumerate(ordered, 1):
        so_far += sum(ways[face] for face in range(first, last + 1))
        # Rounding to the nearest keeps the two rare ends of a sum alike.
        end = (so_far * sides + (0 if plain else total // 2)) // total
        end = min(max(end, reached + 1), sides - (len(ordered) - done))
        rounded |= end * total != so_far * sides
        moved[first, last], reached = (reached + 1, end), end
    found.ranges = {row: moved[each] for row, each in found.ranges.items()}
    found.gaps = [moved[each] for each in found.gaps]
    key = "importing.fix_die" if plain else "importing.fix_sum"
    return message(key, die=found.die, sides=sides, rounded=rounded)


def _ways_to_roll(dice: Dice) -> Counter[int]:
    ways = Counter({dice.bonus: 1})
    for term in dice.terms:
        for _ in range(term.count):
            before, ways = ways, Counter()
            for result, count in before.items():
                for face in range(1, term.sides + 1):
                    ways[result + term.sign * face] += count
    return ways
