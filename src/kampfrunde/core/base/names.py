"""Matching names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, Generic, TypeVar

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, UnknownName
from kampfrunde.core.base.records import Message, message

Value = TypeVar("Value")

# Text copied from a book or a web page has soft hyphens and zero-width characters.
_INVISIBLE = dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
_SPELLINGS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "_": " ", "-": " "} | _INVISIBLE)
_NUMBER = re.compile(r" [0-9]+$")
_MOST_LISTED = 12
_LONGEST_QUOTE = 60


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: "Fuß", "FUSS" and " fuss " are one name."""
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_SPELLINGS)
    return " ".join(folded.split())


def slug(name: str) -> str:
    """An id made from a name: "Ork 2" gives "ork-2"."""
    return re.sub(r"\W+", "-", fold(name)).strip("-") or name


@lru_cache(maxsize=2000)
def stem(name: str) -> str:
    """The name without its number."""
    return _NUMBER.sub("", name)


def named_together(names: Sequence[str]) -> str:
    """Names of one stem, as in "Ork 1-4, 7"."""
    name = stem(names[0])
    numbers = [each.removeprefix(name).strip() for each in names]
    if len(names) == 1 or not all(0 < len(each) < 5 for each in numbers):
        return ", ".join(names)
    spans = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: int(pair[1]) - pair[0]):
        run = [number for _, number in pairs]
        spans += [f"{run[0]}\N{EN DASH}{run[-1]}"] if run[2:] else run
    return f"{name} {', '.join(spans)}"


def quoted(value: object) -> str:
    """Users' input, short and harmless enough to repeat in a message."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return "".join(char if char.isprintable() else "?" for char in text)


def shortened(items: Sequence[object]) -> list[object]:
    """As much of a list as a message has room for."""
    return [*items[:_MOST_LISTED], *["…"] * (len(items) > _MOST_LISTED)]


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    return _nearest(name[:200], tuple(known), likeness)


@lru_cache(maxsize=limits.KEYS)  # Each numbered copy of a fighter has the same skills looked up.
def _nearest(name: str, known: tuple[str, ...], likeness: float) -> str | None:
    by_fold = {fold(each): each for each in known}
    matches = difflib.get_close_matches(fold(name), by_fold, n=1, cutoff=likeness)
    return by_fold[matches[0]] if matches else None


def unknown(what: str, name: str, known: Iterable[str]) -> Message:
    """Say that `name` is no known `what` (a message key), and what would be right."""
    spellings = list(dict.fromkeys(known))
    values = {"what": message(what), "name": quoted(name)}
    if guess := nearest(name, spellings):
        return message("error.unknown_guess", **values, guess=guess)
    return message("error.unknown", **values, known=shortened(spellings))


def match_keys(
    table: Mapping[Any, Value], keys: Collection[str], what: str = "what.key"
) -> dict[str, Value]:
    """The table with its keys spelt as in `keys`. One that is unknown or repeated is refused."""
    known = {fold(key): key for key in keys}
    matched: dict[str, Value] = {}
    for given, value in table.items():
        key = known.get(fold(str(given)))
        if key is None:
            raise UnknownName(unknown(what, str(given), keys))
        if key in matched:
            raise InputError("error.twice", name=quoted(given))
        matched[key] = value
    return matched


class Directory(Generic[Value]):
    """Things that answer to several names. A later entry outranks an earlier one."""

    def __init__(self, what: str) -> None:
        self.what = what
        self._entries: dict[str, tuple[str, Value]] = {}

    def add(self, spellings: Iterable[str], value: Value) -> None:
        for spelling in spellings:
            self._entries[fold(spelling)] = spelling, value

    def get(self, name: str) -> Value | None:
        entry = self._entries.get(fold(name))
        return entry[1] if entry else None

    def find(self, name: str) -> Value:
        value = self.get(name)
        if value is None:
            raise UnknownName(unknown(self.what, name, self.spellings()))
        return value

    def spellings(self) -> list[str]:
        return [spelling for spelling, _ in self._entries.values()]

    def __iter__(self) -> Iterator[Value]:
        return iter({id(value): value for _, value in self._entries.values()}.values())
