"""What a field says about itself, for editors, spreadsheets, overrides and carrying over.

A field is tagged in its annotation: `luck: Annotated[Count, Tag.LASTING] = 0`. `shapes_of` is the
one place that reads annotations.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from kampfrunde.core.base.records import Label, Record


class Tag(Enum):
    # On what users write.
    NEEDED = auto()  # required, unless a template gives it
    ONE_FIGHT = auto()  # holds for one fight, so no ready-made opponent has it
    NOT_EDITED = auto()  # set by the builder or the party's page, not in the editor
    NOT_COPIED = auto()  # a latecomer of the same kind starts without it
    IDENTITY = auto()  # tells entries apart, so a copy in the editor starts without it
    LASTING = auto()  # if a fight changes it, the character keeps the new value
    BY_SKILL = auto()  # holds a value for each skill
    CASED_KEYS = auto()  # its keys may differ in letter case alone
    LEVEL = auto()  # the editor offers the system's levels
    IF_AMBUSHED = auto()  # the builder offers this flag for the victims of an ambush
    NAMES_FIGHTERS = auto()  # a part of a file that refers to the file's fighters
    # On sheets and snapshots.
    FIXED = auto()  # the fight's own bookkeeping, which no override may set
    FIXED_LIST = auto()  # an override may change its items, but not the list
    RUNNING = auto()  # only a running fight has a use for it, so `check` leaves it out
    # On both. The builder offers such a number when the fight has a map.
    ON_MAP = auto()  # means nothing without a map


@dataclass(frozen=True)
class Prominent:
    """Lists show it, and editors put it first: the lower the `rank`, the earlier."""

    rank: int


@dataclass(frozen=True)
class PickedFrom:
    """It names entries of this `kind` in the catalogue."""

    kind: str


@dataclass(frozen=True)
class ByPartOf:
    """It holds a value for each part of the body that the field `key` names."""

    key: str


@dataclass(frozen=True)
class PlaceIn:
    """It is a place, counted from 1, in the list under `key`."""

    key: str


@dataclass(frozen=True)
class OwnSkill:
    """A skill with a field of its own, which users may also list among the skills by `name`."""

    name: Label


AnyTag = TypeVar("AnyTag")


@dataclass(frozen=True)
class Shape:
    """`inner` is the shape of a list's or a mapping's values.

    A `numeric` value is always a number, so never dice or a word.
    """

    form: Literal["plain", "text", "flag", "word", "label", "record", "list", "mapping"]
    inner: "Shape | None" = None
    model: Any = Record
    words: tuple[str, ...] = ()
    numeric: bool = False
    fractional: bool = False
    never_negative: bool = False
    optional: bool = False
    tags: tuple[object, ...] = ()

    def item(self) -> "Shape":
        return self.inner or self

    def tag(self, kind: type[AnyTag]) -> AnyTag | None:
        return next((each for each in self.tags if isinstance(each, kind)), None)


@cache
def shapes_of(model: type[Record]) -> dict[str, Shape]:
    """A field that a subclass declares again keeps its tags."""
    bases = [base.model_fields for base in model.__mro__ if issubclass(base, Record)]
    shapes = {}
    for key, field in model.model_fields.items():
        shape = _shape(field.annotation)
        tags = (tag for fields in bases if key in fields for tag in fields[key].metadata)
        never_negative = shape.never_negative or _excludes_negatives(field.metadata)
        shapes[key] = replace(shape, tags=(*tags, *shape.tags), never_negative=never_negative)
    return shapes


@cache
def tagged(model: type[Record], tag: Tag | type) -> tuple[str, ...]:
    """The keys of the fields with this tag, or with one of this class."""
    shapes = shapes_of(model).items()
    return tuple(key for key, it in shapes if tag in (*it.tags, *map(type, it.tags)))


def _shape(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        tags = arguments[1:]
        return replace(_shape(arguments[0]), tags=tags, never_negative=_excludes_negatives(tags))
    if origin in (Union, UnionType):
        first, *others = (each for each in arguments if each is not NoneType)
        shape = _shape(first)
        return replace(shape, optional=NoneType in arguments, numeric=shape.numeric and not others)
    if origin is Literal:
        return Shape("word", words=arguments)
    if origin is dict:
        return Shape("mapping", _shape(arguments[1]))
    if origin is tuple and arguments[-1] is Ellipsis:
        return Shape("list", _shape(arguments[0]))
    if origin is None and isinstance(annotation, type) and issubclass(annotation, Record):
        return Shape("label" if annotation is Label else "record", model=annotation)
    if annotation in (int, float):
        return Shape("plain", numeric=True, fractional=annotation is float)
    return Shape("flag" if annotation is bool else "text" if annotation is str else "plain")


def _excludes_negatives(tags: Iterable[object]) -> bool:
    """pydantic keeps a lower bound either as a tag or within a `Field`."""
    bounds = (bound for tag in tags for bound in getattr(tag, "metadata", [tag]))
    return any(getattr(bound, "ge", -1) >= 0 for bound in bounds)
