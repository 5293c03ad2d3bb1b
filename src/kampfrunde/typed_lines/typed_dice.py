"""Several rolls typed on one line: `9 4 14 7`."""

import re

from kampfrunde.core.model.questions import Roll, read_face

_DICE = re.compile(r"=?\d+(?:\+\d+)*")


def without_commas(words: list[str]) -> list[str]:
    """`9, 4, 14` is as good as `9 4 14`."""
    return [
        part
        for word in words
        for part in (word.split(",") if re.fullmatch(r"\d[\d,]*", word) else [word])
        if part
    ]


def dice_begin(words: list[str]) -> int:
    """The index from which all words could be dice."""
    return max((at for at, word in enumerate(words, 1) if not _DICE.fullmatch(word)), default=0)


def take_roll(roll: Roll, words: list[str]) -> tuple[str, list[str]]:
    """The words that answer this roll, as one answer, and the words that are left.

    Several dice are read singly if that many faces follow, else the next word is their sum.
    `=7` is always a sum.
    """
    faces = words[: roll.count]
    singly = len(faces) == roll.count and all(
        word.isdecimal() and len(word) < 5 and 1 <= read_face(word, roll.sides) <= roll.sides
        for word in faces
    )
    if singly:
        return "+".join(faces), words[roll.count :]
    return words[0].removeprefix("="), words[1:]
