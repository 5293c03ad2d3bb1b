"""E5: a level is a die, and a skill is a level with a flat bonus."""

import re
from functools import lru_cache
from typing import Final

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold, nearest, quoted
from kampfrunde.core.base.records import Label
from kampfrunde.core.dice.notation import DASHES

DODGE: Final = Label(de="Ausweichen", en="Dodge")
DICE: Final = [4, 6, 8, 10, 12, 20, 30]
NAMES: Final = [
    Label(de="schlecht", en="poor"),
    Label(de="ungeschickt", en="clumsy"),
    Label(de="durchschnittlich", en="average"),
    Label(de="talentiert", en="talented"),
    Label(de="gut", en="good"),
    Label(de="erfahren", en="experienced"),
    Label(de="meisterlich", en="masterly"),
]

_LEVEL: Final = re.compile(r"(?:1?[wd]([0-9]{1,4})|([a-z]+))([+-][0-9]{1,9})?")


@lru_cache(maxsize=256)
def parse_level(text: str) -> tuple[int, int]:
    """The die and the bonus of "W12+1", "d8" or "erfahren"."""
    by_name = {word: DICE[rank] for rank, name in enumerate(NAMES) for word in name.spellings()}
    match = _LEVEL.fullmatch("".join(text.translate(DASHES).lower().split()))
    if match is not None:
        sides = int(match[1]) if match[1] else by_name.get(fold(match[2]), 0)
        bonus = int(match[3] or "0")
        if sides in DICE and abs(bonus) <= limits.NUMBER:
            return sides, bonus
    dice = [f"W{sides}" for sides in DICE]
    raise InputError("error.level", found=quoted(text), dice=dice, guess=nearest(text, by_name))


def is_level(text: str) -> bool:
    try:
        parse_level(text)
    except InputError:
        return False
    return True


def level_text(sides: int, bonus: int) -> str:
    return f"W{sides}{bonus:+d}" if bonus else f"W{sides}"


def read_level(value: object) -> str:
    sides, bonus = parse_level(str(value))
    return level_text(sides, bonus)
