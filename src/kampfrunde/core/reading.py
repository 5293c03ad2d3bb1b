"""Turning users' data into records, or into one error that says what is wrong and where."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pydantic import ValidationError, model_validator
from pydantic_core import ErrorDetails

from kampfrunde.core.errors import InputError, KampfrundeError
from kampfrunde.core.names import fold, quoted, unknown
from kampfrunde.core.records import AnyRecord, Message, Record, message
from kampfrunde.core.values import NameLabel, Source

_WRONG_KIND = {
    "dict_type": "error.not_table",
    "model_type": "error.not_table",
    "list_type": "error.not_list",
    "tuple_type": "error.not_list",
    "float_type": "error.not_number",
    "float_parsing": "error.not_number",
    "finite_number": "error.not_number",
}
_BOUNDS = {
    "greater_than_equal": ("error.too_small", "ge"),
    "less_than_equal": ("error.too_large", "le"),
    "too_short": ("error.too_few", "min_length"),
    "too_long": ("error.too_many", "max_length"),
}


class Entry(Record):
    """A record that users write: keys in any letter case, and a misspelt key never ignored."""

    # If set, a bare text stands for an entry with only this key.
    SHORTHAND: ClassVar[str | None] = None
    # The fight's own bookkeeping, which no override may touch.
    FIXED: ClassVar[tuple[str, ...]] = ()
    # Lists that the bookkeeping points into: an override may change their entries only.
    FIXED_LISTS: ClassVar[tuple[str, ...]] = ()

    def fixed_keys(self, whole: bool) -> tuple[str, ...]:
        return self.FIXED + self.FIXED_LISTS * whole

    def with_value(self, key: str, value: object) -> dict[str, Any]:
        """The entry's data, unvalidated, after the GM has set one key."""
        return dict(self) | {key: value}

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if isinstance(data, str) and cls.SHORTHAND:
            return {cls.SHORTHAND: data}
        if not isinstance(data, dict) or data.keys() <= cls.model_fields.keys():
            return data
        known = {fold(key): key for key in cls.model_fields}
        matched = {}
        for key, value in data.items():
            field = known.get(fold(str(key)))
            if field is None:
                raise InputError(unknown("what.key", str(key), cls.model_fields))
            if field in matched:
                raise InputError("error.twice", name=quoted(key))
            matched[field] = value
        return matched


class Definition(Entry):
    """A catalogue entry. The keys in `published` are official; `source` covers all the rest."""

    name: NameLabel
    source: Source = "own"
    published: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _check_published(self) -> "Definition":
        for key in self.published:
            if key not in type(self).model_fields:
                raise InputError(unknown("what.key", key, type(self).model_fields))
        return self

    def with_value(self, key: str, value: object) -> dict[str, Any]:
        published = tuple(each for each in self.published if each != key)
        return dict(self) | {"published": published, key: value}


def read(model: type[AnyRecord], data: object) -> AnyRecord:
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        details = failure.errors()[0]
        error = _explain(details)
        path = details["loc"][:-1] if details["type"] == "missing" else details["loc"]
        error.places[:0] = _places(path, data)
        raise error from None


def _explain(details: ErrorDetails) -> KampfrundeError:
    kind, context = details["type"], details.get("ctx", {})
    if isinstance(cause := context.get("error"), KampfrundeError):
        return cause
    found = quoted(details["input"])
    if kind == "missing":
        return InputError("error.missing", name=details["loc"][-1])
    if kind in _BOUNDS:
        key, bound = _BOUNDS[kind]
        return InputError(key, found=found, limit=context[bound])
    return InputError(_WRONG_KIND.get(kind, "error.invalid"), found=found)


def _places(path: Sequence[int | str], data: object) -> list[Message]:
    """Follow the path through the data, so that a list entry can be called by its name."""
    places: list[Message] = []
    for part in path:
        if part == "[key]":
            break
        if isinstance(part, str):
            data = value_at(data, part)
            places.append(message("place.key", name=quoted(part)))
            continue
        data = data[part] if isinstance(data, list | tuple) and part < len(data) else None
        name = value_at(data, "name")
        name = value_at(name, "de") or name
        named = isinstance(name, str) and bool(name.strip())
        if named and places and places[-1].values.get("name") == "fighters":
            places[-1] = message("place.fighter", name=quoted(name))
        elif named:
            places.append(message("place.entry", name=quoted(name)))
        else:
            places.append(message("place.number", number=part + 1))
    return places


def value_at(data: object, key: str) -> object:
    """What a table holds under a key in any letter case."""
    if not isinstance(data, Mapping):
        return None
    return next((value for each, value in data.items() if fold(str(each)) == fold(key)), None)
