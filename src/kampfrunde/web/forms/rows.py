"""The fields of an editor that are lists of rows."""

from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted, slug
from kampfrunde.core.schema.validation import Location
from kampfrunde.web.forms.fields import WAS, Field, Flat, Group, below, pruned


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
