"""The fields of an editor. Each turns its value into what a form holds, and back.

Values are plain data as in an encounter file. What a form holds ("raw") is text, in the same
nesting. A browser sends it flat, under paths such as `weapons.0.name`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, ClassVar

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.schema.roll_tables import span
from kampfrunde.core.schema.validation import Location, as_written
from kampfrunde.web.views.searching import LONGEST_PICK_LIST

Flat = Mapping[str, str]
# In each row: its number when the form was opened, or nothing for a new one.
WAS = "was"


def below(path: str, key: object) -> str:
    return f"{path}.{key}" if path else str(key)


def pruned(raw: Any) -> Any:
    """Without anything that was left blank."""
    if isinstance(raw, dict):
        return {key: kept for key, each in raw.items() if key != WAS and (kept := pruned(each))}
    return [kept for each in raw if (kept := pruned(each))] if isinstance(raw, list) else raw


@dataclass(kw_only=True)
class Field(ABC):
    """`when` names a sibling field, and the values of it for which this one is shown."""

    SHAPE: ClassVar[str]

    key: str
    label: str
    note: str = ""
    when: tuple[str, list[str]] | None = None
    spellings: tuple[str, ...] = ()  # other keys under which the value may be written
    shares: str = ""  # the file's key, if several fields have it and `when` decides between them
    rare: bool = False  # folded away while it is blank

    @property
    def stored_key(self) -> str:
        return self.shares or self.key

    def counts_in(self, row: Mapping[str, Any]) -> bool:
        return not (self.shares and self.when) or row.get(self.when[0]) in self.when[1]

    def is_filled(self, raw: Any) -> bool:
        return bool(pruned(raw) != pruned(self.shown(None)))

    def inputs(self, raw: Any, path: str) -> Iterator[tuple[str, "Input", str]]:
        """Each single field within, with its path and its text."""
        return iter(())

    @abstractmethod
    def shown(self, value: Any) -> Any: ...

    @abstractmethod
    def typed(self, form: Flat, path: str) -> Any: ...

    @abstractmethod
    def written(self, raw: Any, old: Any) -> Any:
        """None leaves the key out. Whatever `old` has and the form does not show is kept."""

    def path_of(self, location: Location, raw: Any, path: str) -> str:
        """The field that holds this place in the written value."""
        return path

    def left_empty(self, raw: Any, path: str) -> list[str]:
        """The required fields without a value. Those in a row are its record's to ask for."""
        return []


@dataclass(kw_only=True)
class Input(Field):
    """`control` is "text", "lines", "number", "flag" or "choice". `blank` is what no value means.

    `options` are texts by value. If there are too many to list, the text is typed instead, and
    `source` says where to search for it.
    """

    SHAPE = "input"

    control: str = "text"
    keypad: str = ""
    default: str = ""
    blank: str = ""
    required: bool = False
    options: dict[str, str] = field(default_factory=dict)
    synonyms: dict[str, str] = field(default_factory=dict)  # options by their folded spellings
    source: str = ""
    suggests: dict[str, str] = field(default_factory=dict)  # the skill that goes with an option
    pools: dict[str, list[str]] = field(default_factory=dict)  # those that an option draws on

    def inputs(self, raw: str, path: str) -> Iterator[tuple[str, "Input", str]]:
        yield path, self, raw

    def shown(self, value: Any) -> str:
        if value is None:
            return self.default
        if isinstance(value, bool):
            return "true" if value else ""
        if isinstance(value, list):
            return span(*value)
        return self.synonyms.get(fold(str(value)), str(value))

    def typed(self, form: Flat, path: str) -> str:
        text = form.get(path, "").strip()
        return self.synonyms.get(fold(text), text) if self.is_typed() else text

    def is_typed(self) -> bool:
        return self.control != "choice" or self.is_searched()

    def is_searched(self) -> bool:
        return bool(self.source) and len(self.options) > LONGEST_PICK_LIST

    def written(self, raw: str, old: Any) -> Any:
        if self.control == "flag":
            return None if raw == self.default else raw or False
        return raw or None

    def left_empty(self, raw: str, path: str) -> list[str]:
        return [path] if self.required and not raw else []


@dataclass(kw_only=True)
class Wording(Input):
    """A name or text, of which the form shows one language. A `known` name brings the other."""

    language: str
    known: dict[str, Label] = field(default_factory=dict)

    def shown(self, value: Any) -> str:
        return super().shown(value[self.language] if isinstance(value, dict) else value)

    def written(self, raw: str, old: Any) -> Any:
        if fold(raw) in self.known:
            return as_written(self.known[fold(raw)])
        return old | {self.language: raw} if raw and isinstance(old, dict) else raw or None


@dataclass(kw_only=True)
class Ticks(Field):
    SHAPE = "ticks"

    options: dict[str, str]

    def shown(self, value: Any) -> list[str]:
        return [each for each in self.options if each in (value or ())]

    def typed(self, form: Flat, path: str) -> list[str]:
        return [each for each in self.options if form.get(below(path, each))]

    def written(self, raw: list[str], old: Any) -> Any:
        return raw or None


@dataclass(kw_only=True)
class Group(Field):
    """An `inline` one has no heading: its fields stand among their neighbours."""

    SHAPE = "group"

    fields: list[Field]
    inline: bool = False

    def shown(self, value: Any) -> dict[str, Any]:
        given = value or {}
        return {
            each.key: each.shown(given.get(key_in(given, each)) if each.counts_in(given) else None)
            for each in self.fields
        }

    def inputs(self, raw: dict[str, Any], path: str) -> Iterator[tuple[str, Input, str]]:
        for each in self.fields:
            yield from each.inputs(raw[each.key], below(path, each.key))

    def typed(self, form: Flat, path: str) -> dict[str, Any]:
        return {each.key: each.typed(form, below(path, each.key)) for each in self.fields}

    def written(self, raw: dict[str, Any], old: Any) -> Any:
        data, before = dict(old or {}), self.shown(old)
        for each in self.fields:
            if each.key in raw and pruned(raw[each.key]) != pruned(before[each.key]):
                key = key_in(data, each)
                try:
                    data[key] = each.written(raw[each.key], data.get(key))
                except InputError as error:
                    raise FieldError(each.key, error) from None
        return {key: value for key, value in data.items() if value is not None} or None

    def path_of(self, location: Location, raw: Any, path: str) -> str:
        for each in self.fields:
            if (
                location
                and location[0] in (each.stored_key, *each.spellings)
                and each.counts_in(raw)
            ):
                return each.path_of(location[1:], raw[each.key], below(path, each.key))
        return path

    def left_empty(self, raw: dict[str, Any], path: str) -> list[str]:
        found = (each.left_empty(raw[each.key], below(path, each.key)) for each in self.fields)
        return list(chain.from_iterable(found))


class FieldError(Exception):
    def __init__(self, key: str, error: InputError) -> None:
        self.key, self.error = key, error


def key_in(data: Mapping[str, Any], wanted: Field) -> str:
    spellings = {fold(each) for each in (wanted.stored_key, *wanted.spellings)}
    return next((key for key in data if fold(key) in spellings), wanted.stored_key)
