"""Fighters' names in a typed line: parts of names, lists of numbers, and who is missing."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.names import fold, quoted, shortened, stem
from kampfrunde.core.content.roster import sheet_directory
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.wording.phrases import LONGEST_NAME_IN_WORDS


@contextmanager
def naming_the_missing(words: Callable[[], list[str]], fighters: Sequence[Sheet]) -> Iterator[None]:
    """If the line is refused and its `words` begin with an "Ork 7" who is not there, says so."""
    try:
        yield
    except IllegalAnswer:
        typed = words()
        if leading_fighter(typed, fighters) is None:
            for end, word in enumerate(typed[:LONGEST_NAME_IN_WORDS]):
                kind = fold(" ".join(typed[:end]))
                alike = [each.name for each in fighters if fold(stem(each.name)) == kind]
                if alike and word.split(",")[0].isdecimal():
                    name = quoted(f"{stem(alike[0])} {word.split(',')[0]}")
                    raise IllegalAnswer(
                        "error.no_such_number", name=name, known=shortened(alike)
                    ) from None
        raise


def leading_fighter(typed: list[str], fighters: Sequence[Sheet]) -> Sheet | None:
    """The fighter with whose name the words begin."""
    known = sheet_directory(fighters)
    for end in range(min(len(typed), LONGEST_NAME_IN_WORDS), 0, -1):
        name = " ".join(typed[:end])
        if sheet := known.get(name):
            return sheet
    return None


def with_full_names(typed: list[str], fighters: Sequence[Sheet]) -> list[str]:
    """`Grimm` as `Hauptmann Grimm`, if nobody else has that word. `Ork` is never `Ork 1`."""
    line, owners = f" {fold(' '.join(typed))} ", defaultdict[str, list[str]](list)
    for sheet in fighters:
        for word in sheet.name.split():
            owners[fold(word)].append(sheet.name)

    def in_full(word: str) -> list[str]:
        name, *others = owners[fold(word)] or [word]
        is_clear = not others and stem(name) == name and f" {fold(name)} " not in line
        return name.split() if is_clear else [word]

    return [part for word in typed for part in in_full(word)]


def spelled_out(typed: list[str], fighters: Sequence[Sheet]) -> list[str]:
    """`Ork 1,3` and `Ork 1-3` as the single names, if all of those are there."""
    known, words = sheet_directory(fighters), list[str]()
    for word in typed:
        numbers = _numbers(word)
        starts = range(max(0, len(words) - LONGEST_NAME_IN_WORDS), len(words)) if numbers else ()
        kinds = (words[start:] for start in starts)
        kind = next((it for it in kinds if all(known.get(" ".join([*it, n])) for n in numbers)), [])
        more = [part for number in numbers[1:] for part in (*kind, number)]
        words += [numbers[0], *more] if kind else [word]
    return words


def _numbers(word: str) -> list[str]:
    if span := re.fullmatch(r"(\d{1,3})-(\d{1,3}),?", word):
        return [str(number) for number in range(int(span[1]), int(span[2]) + 1)]
    return word.rstrip(",").split(",") if re.fullmatch(r"\d+(,\d+)+,?", word) else []
