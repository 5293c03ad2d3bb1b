"""Errors about a file's keys, told in a form's terms: by its labels, and beside its fields."""

from collections.abc import Mapping
from typing import Any, TypeVar

from kampfrunde.core.base.errors import InputError, KampfrundeError
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.schema.roll_tables import read_range
from kampfrunde.core.schema.validation import Location
from kampfrunde.web.forms.fields import WAS, Group
from kampfrunde.wording.words import Words

Error = TypeVar("Error", bound=KampfrundeError)

# The values of an error's message that are keys.
_KEY_VALUES = ("key", "one", "other")
# For errors about a table's ranges: how far from the faces that they name the guilty row may be.
_REACH = {"error.table_gap": 1, "error.table_overlap": 0, "error.table_range": 0}


def labelled(error: Error, words: Words, texts: Mapping[str, str] | None = None) -> Error:
    """Its places name fields instead of keys. `texts` has the labels that are not `field.KEY`."""

    def label(place: Message) -> Message:
        key = str(place.values.get("name"))
        text = (texts or {}).get(key, f"field.{key}")
        return message(text) if place.key == "place.key" and words.has(text) else place

    error.places = [label(place) for place in error.places]
    return error


def location_of(error: KampfrundeError) -> Location:
    return tuple(
        each.values["name"] if each.key == "place.key" else each.values["number"] - 1
        for each in error.places
        if each.key in ("place.key", "place.number")
    )


class ErrorLocator:
    """Finds the field at fault in a form that first had `shown`, and now has `typed`."""

    def __init__(
        self, form: Group, shown: dict[str, Any], typed: dict[str, Any], words: Words
    ) -> None:
        self._form, self._shown, self._typed, self._words = form, shown, typed, words

    def placed(self, location: Location, problem: Message) -> tuple[str, str]:
        """A path and a text. An error about a whole record goes to the field that it speaks of."""
        values = problem.values
        if problem.key == "error.missing":
            key = values["name"]
            path = self._path((*location, key))
            if path.endswith(key) or location[-1:] == (key,):
                return path, self._words.say("error.empty")
        keys = {each: values[each] for each in _KEY_VALUES if isinstance(values.get(each), str)}
        labels = {each.key: each.label for each in self._form.fields}
        named = {each: labels.get(key, key) for each, key in keys.items()}
        path = self._path((*location, *keys.values()))
        if not location and "rows" in self._typed:
            path = "rows"
        if problem.key in _REACH and isinstance(self._typed.get(path), list):
            path = self._range_at_fault(path, problem)
        return path, self._words.say(problem.key, **values | named)

    def _path(self, location: Location) -> str:
        return self._form.path_of(location, self._typed, "")

    def _range_at_fault(self, path: str, problem: Message) -> str:
        """Of the rows that border on the faces, one that was just changed is the likeliest."""
        values, reach = problem.values, _REACH[problem.key]
        low, high = sorted(read_range(values.get("faces") or (values["first"], values["last"])))
        before = {row[WAS]: row["range"] for row in self._shown[path]}
        suspects = []
        for number, row in enumerate(self._typed[path]):
            try:
                first, last = sorted(read_range(row["range"]))
            except InputError:
                continue  # a blank row
            if first <= high + reach and last >= low - reach:
                suspects.append((row["range"] == before.get(row[WAS]), number))
        return f"{path}.{min(suspects)[1]}.range" if suspects else path
