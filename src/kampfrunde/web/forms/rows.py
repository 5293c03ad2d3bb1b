"""The fields of an editor that are lists of rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted, slug
from kampfrunde.core.schema.validation import Location
from kampfrunde.web.forms.fields import WAS, Field, Flat, Group, Input, below, pruned


@dataclass(kw_only=True)
class Rows(Field):
    """A list. A row with another `identity` is another thing. `keyed` rows need a `key`."""

    SHAPE = "rows"

    row: Group
    add: str
    identity: str | None = None
    keyed: bool = False
    grows: bool = False  # always ends in a blank row
    of_effects: bool = False

    def shown(self, value: Any) -> list[dict[str, Any]]:
        rows = [{"name": each["key"]} | each if self.keyed else each for each in value or ()]
        return [self.row.shown(each) | {WAS: str(number)} for number, each in enumerate(rows)]

    def typed(self, form: Flat, path: str) -> list[dict[str, Any]]:
        paths = takewhile(lambda row: below(row, WAS) in form, (below(path, n) for n in count()))
        return [self.row.typed(form, row) | {WAS: form[below(row, WAS)]} for row in paths]

    def inputs(self, raw: list[dict[str, Any]], path: str) -> Iterator[tuple[str, Input, str]]:
        for number, row in enumerate(raw):
            yield from self.row.inputs(row, below(path, number))

    def written(self, raw: list[dict[str, Any]], old: Any) -> Any:
        rows = [row for row in raw if pruned(row)]
        origins = self._origins(rows, old or [])
        written = [self.row.written(*pair) or {} for pair in zip(rows, origins, strict=True)]
        if self.keyed:
            for data, row in zip(written, rows, strict=True):
                data.setdefault("key", slug(row["name"]))
        return written or None

    def _origins(self, rows: list[dict[str, Any]], old: list[Any]) -> list[Any]:
        """Each row's stored item, also if it is now picked in another row."""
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
    """Values by name, as rows of `name` and `value`. No value means no rating."""

    nameless: str = "error.rating_of_nothing"

    def left_empty(self, raw: list[dict[str, Any]], path: str) -> list[str]:
        """A required value, since its row would otherwise vanish."""
        named = ((number, row) for number, row in enumerate(raw) if row["name"])
        return [at for number, row in named for at in self.row.left_empty(row, below(path, number))]

    def shown(self, value: Any) -> list[dict[str, Any]]:
        return super().shown([{"name": key, "value": each} for key, each in (value or {}).items()])

    def written(self, raw: list[dict[str, Any]], old: Any) -> Any:
        ratings = {}
        for row in (row for row in raw if row["value"]):
            if not row["name"]:
                raise InputError(self.nameless, found=quoted(row["value"]))
            if row["name"] in ratings:
                raise InputError("error.twice", name=quoted(row["name"]))
            ratings[row["name"]] = row["value"]
        return ratings or None

    def path_of(self, location: Location, raw: Any, path: str) -> str:
        numbers = (
            n for n, row in enumerate(raw) if row["value"] and (row["name"],) == location[:1]
        )
        return next((f"{path}.{number}.value" for number in numbers), path)
