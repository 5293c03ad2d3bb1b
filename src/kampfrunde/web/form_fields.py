"""The fields of an editor. Each turns its value into what a form holds, and back.

Values are plain data as in an encounter file. What a form holds ("raw") is text, in the same
nesting. A browser sends it flat, under paths such as `weapons.0.name`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, count, takewhile
from typing import Any, ClassVar

from kampfrunde.core.errors import InputError
from kampfrunde.core.names import fold, quoted, slug
from kampfrunde.core.reading import Location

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
    """`when` names a neighbour, and those of its values with which this field applies."""

    SHAPE: ClassVar[str]

    key: str
    label: str
    note: str = ""
    when: tuple[str, list[str]] | None = None
    spellings: tuple[str, ...] = ()  # other keys under which the value may be written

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
    """`control` is "text", "number", "flag" or "choice". `blank` says what no value means."""

    SHAPE = "input"

    control: str = "text"
    default: str = ""
    blank: str = ""
    required: bool = False
    options: dict[str, str] = field(default_factory=dict)
    synonyms: dict[str, str] = field(default_factory=dict)  # options by their folded spellings
    suggests: dict[str, str] = field(default_factory=dict)  # the skill that goes with an option

    def shown(self, value: Any) -> str:
        if value is None:
            return self.default
        if isinstance(value, bool):
            return "true" if value else ""
        if isinstance(value, list):
            return "-".join(map(str, dict.fromkeys(value)))
        return self.synonyms.get(fold(str(value)), str(value))

    def typed(self, form: Flat, path: str) -> str:
        return form.get(path, "").strip()

    def written(self, raw: str, old: Any) -> Any:
        if self.control == "flag":
            return None if raw == self.default else raw or False
        return raw or None

    def left_empty(self, raw: str, path: str) -> list[str]:
        return [path] if self.required and not raw else []


@dataclass(kw_only=True)
class Wording(Input):
    """A name or text, of which the form shows one language."""

    language: str

    def shown(self, value: Any) -> str:
        return super().shown(value[self.language] if isinstance(value, dict) else value)

    def written(self, raw: str, old: Any) -> Any:
        return old | {self.language: raw} if raw and isinstance(old, dict) else raw or None


@dataclass(kw_only=True)
class Piece(Input):
    """A piece of equipment, picked by name. Another piece does not inherit the wear."""

    def shown(self, value: Any) -> str:
        return super().shown(value and value["name"])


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
        return {each.key: each.shown(given.get(_key_in(given, each))) for each in self.fields}

    def typed(self, form: Flat, path: str) -> dict[str, Any]:
        return {each.key: each.typed(form, below(path, each.key)) for each in self.fields}

    def written(self, raw: dict[str, Any], old: Any) -> Any:
        data, before = dict(old or {}), self.shown(old)
        for each in self.fields:
            if each.key in raw and pruned(raw[each.key]) != pruned(before[each.key]):
                key = _key_in(data, each)
                try:
                    data[key] = each.written(raw[each.key], data.get(key))
                except InputError as error:
                    raise FieldError(each.key, error) from None
        return {key: value for key, value in data.items() if value is not None} or None

    def path_of(self, location: Location, raw: Any, path: str) -> str:
        for each in self.fields:
            if location and location[0] in (each.key, *each.spellings):
                return each.path_of(location[1:], raw[each.key], below(path, each.key))
        return path

    def left_empty(self, raw: dict[str, Any], path: str) -> list[str]:
        found = (each.left_empty(raw[each.key], below(path, each.key)) for each in self.fields)
        return list(chain.from_iterable(found))


class FieldError(Exception):
    def __init__(self, key: str, error: InputError) -> None:
        self.key, self.error = key, error


def _key_in(data: Mapping[str, Any], wanted: Field) -> str:
    spellings = {fold(each) for each in (wanted.key, *wanted.spellings)}
    return next((key for key in data if fold(key) in spellings), wanted.key)


@dataclass(kw_only=True)
class Rows(Field):
    """A list. A row with another `identity` is another thing. `keyed` rows need a `key`."""

    SHAPE = "rows"

    row: Group
    add: str
    identity: str | None = None
    keyed: bool = False
    grows: bool = False  # always ends in a blank row

    def shown(self, value: Any) -> list[dict[str, Any]]:
        rows = [{"name": each["key"]} | each if self.keyed else each for each in value or ()]
        return [self.row.shown(each) | {WAS: str(number)} for number, each in enumerate(rows)]

    def typed(self, form: Flat, path: str) -> list[dict[str, Any]]:
        paths = takewhile(lambda row: below(row, WAS) in form, (below(path, n) for n in count()))
        return [self.row.typed(form, row) | {WAS: form[below(row, WAS)]} for row in paths]

    def written(self, raw: list[dict[str, Any]], old: Any) -> Any:
        rows = [row for row in raw if pruned(row)]
        origins = self._origins(rows, old or [])
        written = [self.row.written(*pair) or {} for pair in zip(rows, origins, strict=True)]
        if self.keyed:
            for data, row in zip(written, rows, strict=True):
                data.setdefault("key", slug(row["name"]))
        return written or None

    def _origins(self, rows: list[dict[str, Any]], old: list[Any]) -> list[Any]:
        """Each row's former self. Wear follows a weapon that is picked in another row."""
        free = {str(number): each for number, each in enumerate(old)}

        def claim(row: dict[str, Any], numbers: list[str]) -> Any:
            for number in (each for each in numbers if each in free):
                key = self.identity
                if key is None or self.row.shown(free[number])[key] == row[key]:
                    return free.pop(number)
            return None

        found = [claim(row, [row[WAS]]) for row in rows]
        if self.identity is None:
            return found
        return [each or claim(row, list(free)) for each, row in zip(found, rows, strict=True)]

    def path_of(self, location: Location, raw: Any, path: str) -> str:
        filled = [number for number, row in enumerate(raw) if pruned(row)]
        if not location or not isinstance(location[0], int) or location[0] >= len(filled):
            return path
        number = filled[location[0]]
        inner = tuple("name" if self.keyed and each == "key" else each for each in location[1:])
        return self.row.path_of(inner, raw[number], below(path, number))


@dataclass(kw_only=True)
class Ratings(Rows):
    """A table of values by name, as rows of `name` and `value`. No value means no rating."""

    def shown(self, value: Any) -> list[dict[str, Any]]:
        return super().shown([{"name": key, "value": each} for key, each in (value or {}).items()])

    def written(self, raw: list[dict[str, Any]], old: Any) -> Any:
        ratings = {}
        for row in (row for row in raw if row["value"]):
            if not row["name"]:
                raise InputError("error.rating_of_nothing", found=quoted(row["value"]))
            if row["name"] in ratings:
                raise InputError("error.twice", name=quoted(row["name"]))
            ratings[row["name"]] = row["value"]
        return ratings or None

    def path_of(self, location: Location, raw: Any, path: str) -> str:
        numbers = (n for n, row in enumerate(raw) if row["value"] and (row["name"],) == location)
        return next((f"{path}.{number}.value" for number in numbers), path)
