"""What keys and values are called in spreadsheets, as a package's `spellings.toml` lists it."""

import tomllib
from functools import cache
from importlib.resources import files

from kampfrunde.core.base.records import Language, Record


class IfSmall(Record):
    """Under a `header` that matches, a number `up_to` this is the value of another `key`."""

    header: str
    up_to: int
    key: str


class IfCells(Record):
    """A `header` that matches has other meanings too, so it counts only if all `cells` match."""

    header: str
    cells: str


class Spelling(Record):
    """`de` and `en` are lists with commas. An export writes the first of each."""

    de: str
    en: str
    bare: str | None = None  # the key of a value that is written without one
    unit: str | None = None  # the word that may follow a number
    dash: str | None = None  # what a dash stands for, where a value is required
    named_like: str | None = None  # a kind whose house names head columns of this key
    note: str | None = None  # what to tell whoever uses such a column
    if_absent: str | None = None  # and whoever has none
    if_small: IfSmall | None = None
    any_part: bool = False  # a column of any header can be assigned as one part of this key
    # Release 0.1.0 ignored such a column, so one that cannot be read is left unused, not refused.
    if_readable: bool = False
    if_cells: IfCells | None = None

    def listed(self, language: Language) -> list[str]:
        return [each.strip() for each in getattr(self, language).split(",")]


class Spellings(Record):
    keys: dict[str, Spelling] = {}
    kinds: dict[str, dict[str, Spelling]] = {}  # keys as only one kind spells them
    words: dict[str, Spelling] = {}  # values


@cache
def spellings_in(package: str) -> Spellings:
    text = (files(package) / "spellings.toml").read_text(encoding="utf-8")
    return Spellings.model_validate(tomllib.loads(text))
