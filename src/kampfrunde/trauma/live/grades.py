"""T1: the grades of a check. A higher number is a better grade."""

from typing import Final

SPECIAL_FAILURE: Final = 0
FAILURE: Final = 1
SUCCESS: Final = 2
GOOD_SUCCESS: Final = 3
SPECIAL_SUCCESS: Final = 4
NAMES: Final = ("FF", "F", "E", "Ee", "EE")
UNROLLED: Final = -1


def by_name(name: str | None) -> int:
    return UNROLLED if name is None else NAMES.index(name)


def name_of(grade: int) -> str | None:
    return None if grade == UNROLLED else NAMES[grade]


def grade_of(roll: int, value: int, doubles: bool) -> int:
    """`value` has all its modifiers, and may be above 100 or below 0."""
    if roll <= value and roll != 100:
        if _is_double(roll) if doubles else roll * 10 <= value:
            return SPECIAL_SUCCESS
        return GOOD_SUCCESS if roll * 2 <= value else SUCCESS
    failing_rolls = 100 - max(0, min(99, value))
    in_top_tenth = (100 - roll) * 10 < failing_rolls
    return SPECIAL_FAILURE if (_is_double(roll) if doubles else in_top_tenth) else FAILURE


def succeeds(grade: int) -> bool:
    return grade >= SUCCESS


def _is_double(roll: int) -> bool:
    return roll % 11 == 0 or roll == 100


def rolls_reaching(grade: int, value: int, doubles: bool) -> int:
    """How many of the 100 rolls give this grade or a better one."""
    count = 0
    for roll in range(1, 101):
        if grade_of(roll, value, doubles) >= grade:
            count += 1
    return count
