"""Turning users' data into records and back, or into one error that says what is wrong where."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, ClassVar, get_origin

from pydantic import BeforeValidator, FailFast, ValidationError, field_validator, model_validator
from pydantic_core import ErrorDetails

from kampfrunde.core.base.errors import InputError, KampfrundeError, MissingValue
from kampfrunde.core.base.names import fold, match_keys, quoted
from kampfrunde.core.base.records import AnyRecord, Label, Message, Record, message
from kampfrunde.core.schema.field_tags import Prominent, Tag
from kampfrunde.core.schema.field_types import ONE_OR_MANY, Name, NameLabel, Source, Text

Location = tuple[int | str, ...]

_WRONG_KIND = {
    "dict_type": "error.not_table",
    "model_type": "error.not_table",
    "list_type": "error.not_list",
    "tuple_type": "error.not_list",
    "float_type": "error.not_number",
    "float_parsing": "error.not_number",
    "finite_number": "error.not_number",
    "bool_type": "error.not_flag",
    "bool_parsing": "error.not_flag",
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

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        """Only the first error is told, and a long list can hold enough to take minutes."""
        super().__pydantic_init_subclass__(**options)
        for field in cls.model_fields.values():
            if get_origin(field.annotation) is tuple and FailFast() not in field.metadata:
                field.metadata = [FailFast(), *field.metadata]

    @classmethod
    def keys_by_kind(cls) -> Mapping[str, Collection[str]]:
        """For an entry whose `kind` decides which other keys it takes."""
        return {}

    def mark(self, path: str) -> str:
        """Whose one value is: "published", "house" or "own"."""
        return "own"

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
        return match_keys(data, cls.model_fields)


class Sourced(Entry):
    """`source` says whose the values are, but for those in `own`, which the group has replaced.

    `own` holds keys, or paths such as `skills.Axt` and `parts.head.aim`.
    """

    source: Source = "own"
    own: Annotated[tuple[Text, ...], ONE_OR_MANY] = ()

    @field_validator("own")
    @classmethod
    def _match_own(cls, paths: tuple[str, ...]) -> tuple[str, ...]:
        split = (path.partition(".") for path in paths)
        return tuple(
            "".join((*match_keys({key: None}, cls.model_fields), dot, rest))
            for key, dot, rest in split
        )

    def mark(self, path: str) -> str:
        return "own" if path in self.own or path.partition(".")[0] in self.own else self.source


class Definition(Sourced):
    """A catalogue entry. The keys in `published` are official."""

    # Where a sheet keeps a defined value under another key, since that one holds what is left.
    DEFINED_AS: ClassVar[dict[str, str]] = {}

    name: Annotated[NameLabel, Tag.IDENTITY, Prominent(0)]
    published: Annotated[tuple[Name, ...], ONE_OR_MANY] = ()

    @field_validator("published")
    @classmethod
    def _match_published(cls, keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(match_keys(dict.fromkeys(keys), cls.model_fields))

    def mark(self, path: str) -> str:
        path = self.DEFINED_AS.get(path, path)
        return "published" if path in self.published else super().mark(path)

    def with_value(self, key: str, value: object) -> dict[str, Any]:
        data = dict(self)
        if key not in self.DEFINED_AS.values():
            defined = self.DEFINED_AS.get(key, key)
            data["published"] = tuple(each for each in self.published if each != defined)
            if self.source == "house" and defined not in self.own:
                data["own"] = (*self.own, defined)
        if key == "name":  # What is published of an entry is not published of another.
            data["published"] = ()
        return data | {key: value}


def read(model: type[AnyRecord], data: object) -> AnyRecord:
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        details = failure.errors()[0]
        error = _explain(details)
        path = details["loc"][:-1] if details["type"] == "missing" else details["loc"]
        error.places[:0] = _places(path, data)
        raise error from None


def defined_by(model: type[Definition]) -> BeforeValidator:
    """For a record that holds a `definition`, which each system has its own class for."""

    def with_definition(data: Any) -> Any:
        given = data.get("definition") if isinstance(data, dict) else None
        return data | {"definition": read(model, given)} if isinstance(given, dict) else data

    return BeforeValidator(with_definition)


def problems(model: type[Record], data: object) -> list[tuple[Location, KampfrundeError]]:
    """For a form: what is wrong under each key, where `read` tells only the first."""
    try:
        model.model_validate(data)
    except ValidationError as failure:
        return [(details["loc"], _explain(details)) for details in failure.errors()]
    return []


def _explain(details: ErrorDetails) -> KampfrundeError:
    kind, context = details["type"], details.get("ctx", {})
    if isinstance(cause := context.get("error"), KampfrundeError):
        return cause
    found = quoted(details["input"])
    if kind == "missing":
        return MissingValue(name=details["loc"][-1])
    if kind in _BOUNDS:
        key, bound = _BOUNDS[kind]
        limit = context[bound]
        return InputError(key, found=found, limit=int(limit) if limit == int(limit) else limit)
    return InputError(_WRONG_KIND.get(kind, "error.invalid"), found=found)


def _places(path: Sequence[int | str], data: object) -> list[Message]:
    """Follow the path through the data, so that a list entry can be called by its name."""
    places: list[Message] = []
    for part in path:
        if part == "[key]":
            break
        if isinstance(part, str):
            # A short form stands for a table, whose key the user never wrote.
            if isinstance(data, str | int | float | list):
                continue
            data = value_at(data, part)
            places.append(message("place.key", name=quoted(part)))
            continue
        data = data[part] if isinstance(data, list | tuple) and part < len(data) else None
        name = value_at(data, "name") or value_at(data, "template")
        name = value_at(name, "de") or value_at(name, "en") or name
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


def as_written(value: Any) -> Any:
    """Plain data for JSON or TOML. Keys that were left out stay so, for a template to fill."""
    if isinstance(value, Label):
        return value.de if value.de == value.en else dict(value)
    if isinstance(value, Record):
        given = value.model_fields_set
        return {key: as_written(each) for key, each in value if key in given and each is not None}
    if isinstance(value, dict):
        return {key: as_written(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [as_written(each) for each in value]
    return value
