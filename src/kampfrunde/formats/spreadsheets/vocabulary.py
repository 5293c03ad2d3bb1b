"""The spellings that hold for one kind of entry, and the shapes of its model's fields."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import LANGUAGES, Label, Language, Record
from kampfrunde.core.system.column_names import Spelling, spellings_in
from kampfrunde.core.system.contract import System

TABLE = "table"


def squeezed(text: str) -> str:
    """Folded, and without the spaces and dots that people set as they please."""
    return fold(text).replace(" ", "").replace(".", "").strip(":*")


class Terms:
    """Each key answers to itself too, so a key without spellings is still read and written."""

    def __init__(self, *layers: dict[str, Spelling]) -> None:
        """A later layer's spellings come first."""
        self._spellings: dict[str, Spelling] = {}
        for layer in layers:
            for key, spelling in layer.items():
                if earlier := self._spellings.get(key):
                    both = {
                        "de": f"{spelling.de},{earlier.de}",
                        "en": f"{spelling.en},{earlier.en}",
                    }
                    spelling = spelling.model_copy(update=both)
                self._spellings[key] = spelling
        self._known: dict[tuple[str, ...], dict[str, str]] = {}

    def __getitem__(self, key: str) -> Spelling:
        return self._spellings.get(key) or Spelling(de=key, en=key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._spellings)

    def say(self, key: str, language: Language) -> str:
        return self[key].listed(language)[0] if key in self._spellings else key

    def all_of(self, keys: Iterable[str]) -> list[str]:
        return [word for each in LANGUAGES for key in keys for word in self[key].listed(each)]

    def find(self, text: str, among: Iterable[str]) -> str | None:
        keys = tuple(among)
        if keys not in self._known:
            self._known[keys] = {
                squeezed(word): key for key in keys for word in (key, *self.all_of([key]))
            }
        return self._known[keys].get(squeezed(text))


@dataclass(frozen=True)
class Vocabulary:
    keys: Terms
    words: Terms


@cache
def vocabulary(system: System | None, kind: str) -> Vocabulary:
    layers = [spellings_in("kampfrunde.formats"), *([system.spellings()] if system else [])]
    keys = [*(each.keys for each in layers), *(each.kinds.get(kind, {}) for each in layers)]
    return Vocabulary(Terms(*keys), Terms(*(each.words for each in layers)))


@dataclass(frozen=True)
class Shape:
    """`inner` is the shape of a list's or a mapping's values."""

    form: Literal["plain", "text", "flag", "word", "label", "record", "list", "mapping"]
    inner: "Shape | None" = None
    model: type[Record] = Record
    words: tuple[str, ...] = ()


@cache
def shapes_of(model: type[Record]) -> dict[str, Shape]:
    return {key: _shape(field.annotation) for key, field in model.model_fields.items()}


def _shape(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Annotated, Union, UnionType):
        return _shape(next(each for each in arguments if each is not NoneType))
    if origin is Literal:
        return Shape("word", words=arguments)
    if origin is dict:
        return Shape("mapping", _shape(arguments[1]))
    if origin is tuple and arguments[-1] is Ellipsis:
        return Shape("list", _shape(arguments[0]))
    if origin is None and isinstance(annotation, type) and issubclass(annotation, Record):
        return Shape("label" if annotation is Label else "record", model=annotation)
    return Shape("flag" if annotation is bool else "text" if annotation is str else "plain")
