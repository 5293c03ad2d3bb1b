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


def succeeds(grade: int) -> bool:
    return grade >= SUCCESS
