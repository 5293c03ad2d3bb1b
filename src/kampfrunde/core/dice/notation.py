"""Dice notation: `2W6+1`, `1d8 + 1`, `W%`. All of the input is parsed, or it is refused."""

import re
from functools import lru_cache
from typing import Final

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted

_TERM: Final = re.compile(
    # A term may bring its own sign, as in `1d6 + -1`. But `--` may be a typed dash, or two minuses.
    r"\s*(?P<sign>[+-]?|(?<=[0-9%\s])(?!--)[+-]\s*[+-])"
    r"\s*(?:(?P<count>[0-9]*)\s*[wd]\s*(?P<sides>[0-9]+|%)|(?P<flat>[0-9]+))\s*",
    re.IGNORECASE,
)
# Word processors turn a minus into one of these.
DASHES: Final = str.maketrans(dict.fromkeys("\u2212\u2013\u2014", "-"))


class Term:
    """Equal dice that are added (`sign` 1) or subtracted (-1)."""

    def __init__(self, sign: int, count: int, sides: int) -> None:
        self.sign: Final = sign
        self.count: Final = count
        self.sides: Final = sides


class Dice:
    def __init__(self, terms: list[Term], bonus: int) -> None:
        self.terms: Final = terms
        self.bonus: Final = bonus
        lowest = highest = bonus
        for term in terms:
            lowest += term.count if term.sign > 0 else -term.count * term.sides
            highest += term.count * term.sides if term.sign > 0 else -term.count
        self.minimum: Final = lowest
        self.maximum: Final = highest

    def rough_mean(self, extra: int) -> int:
        """For tactics: tenths of the mean with `extra` added and nothing below 0.

        It treats every result as equally likely, which is exact for one die.
        """
        lowest, highest = self.minimum + extra, self.maximum + extra
        if lowest >= 0:
            return (lowest + highest) * 5
        if highest <= 0:
            return 0
        return max(1, highest * (highest + 1) * 5 // (highest - lowest + 1))

    def faces_notation(self) -> str:
        """The dice without the bonus."""
        parts = [f"{'+' if term.sign > 0 else '-'}{term.count}W{term.sides}" for term in self.terms]
        return "".join(parts).removeprefix("+")

    def notation(self) -> str:
        if not self.terms:
            return str(self.bonus)
        return self.faces_notation() + (f"{self.bonus:+d}" if self.bonus else "")


@lru_cache(maxsize=1024)
def parse_dice(expression: str) -> Dice:
    if len(expression) > limits.EXPRESSION_CHARACTERS:
        raise InputError("error.dice_too_long", limit=limits.EXPRESSION_CHARACTERS)
    text = expression.translate(DASHES)
    terms: list[Term] = []
    bonus = 0
    position = 0
    while position == 0 or position < len(text):
        match = _TERM.match(text, position)
        if match is None or (position > 0 and not match["sign"]):
            rest = quoted(text[position:].strip()) if position else None
            raise InputError("error.dice_syntax", expression=quoted(expression), rest=rest)
        sign = -1 if match["sign"].count("-") == 1 else 1
        if match["flat"]:
            bonus += sign * int(match["flat"])
        else:
            sides = 100 if match["sides"] == "%" else int(match["sides"])
            terms.append(Term(sign, int(match["count"] or "1"), sides))
        position = match.end()
    _check_size(terms, bonus, quoted(expression))
    return Dice(terms, bonus)


def _check_size(terms: list[Term], bonus: int, expression: str) -> None:
    if any(term.count < 1 for term in terms) or sum(term.count for term in terms) > limits.DICE:
        raise InputError("error.dice_count", expression=expression, limit=limits.DICE)
    if any(not 2 <= term.sides <= limits.SIDES for term in terms):
        raise InputError("error.dice_sides", expression=expression, limit=limits.SIDES)
    if abs(bonus) > limits.NUMBER:
        raise InputError("error.dice_bonus", expression=expression, limit=limits.NUMBER)
