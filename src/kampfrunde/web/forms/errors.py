"""Puts an error beside the form's field that caused it, with labels in place of file keys."""

from collections.abc import Mapping
from typing import Any, TypeVar

from kampfrunde.core.base.errors import BadRanges, InputError, KampfrundeError, MissingValue
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Message, message
from kampfrunde.core.schema.roll_tables import read_range
from kampfrunde.core.schema.validation import Location
from kampfrunde.web.forms.fields import WAS, Group
from kampfrunde.wording.words import Words

Error = TypeVar("Error", bound=KampfrundeError)

# Errors about several values of a record, and the one that is likeliest to need the change.
_MENDED_IN = {
    "error.ability_needs_pace": "rounds",
    "error.never_ticks": "every",
    "error.own_part_not_hit": "part",
}


def labelled(error: Error, words: Words, texts: Mapping[str, str] | None = None) -> Error:
    """Its places name fields instead of keys. `texts` has the labels that are not `field.KEY`."""

    within = (error.location or ("",))[0]

    def label(place: Message) -> Message:
        key = str(place.values.get("name"))
        own = f"editor.{within}.entry.{key}"
        text = (texts or {}).get(key, own if words.has(own) else f"field.{key}")
        return message(text) if place.key == "place.key" and words.has(text) else place

    error.places = [label(place) for place in error.places]
    return error


class ErrorLocator:
    """Finds the field at fault in a form that first had `shown`, and now has `typed`."""

    def __init__(
        self, form: Group, shown: dict[str, Any], typed: dict[str, Any], words: Words
    ) -> None:
        self._form, self._shown, self._typed, self._words = form, shown, typed, words

    def placed(self, location: Location, error: KampfrundeError) -> tuple[str, str]:
        """A path and a text. An error about a whole record goes to the field that it speaks of."""
        values = error.message.values
        if isinstance(error, MissingValue):
            key = error.name
            path = self._path((*location, key))
            if path.endswith(key) or location[-1:] == (key,):
                return path, self._words.say("error.empty")
        keys = error.named_keys
        labels = {each.key: each.label for each in self._form.fields}
        named = {each: labels.get(key, key) for each, key in keys.items()}
        key = error.message.key
        path = self._path((*location, *keys.values(), *filter(None, [_MENDED_IN.get(key)])))
        if not location and "rows" in self._typed:
            path = "rows"
        if isinstance(error, BadRanges) and isinstance(self._typed.get(path), list):
            path = self._range_at_fault(path, *error.near)
        if self._words.has(kind := f"editor.choice.kind.{values.get('kind')}"):
            named["kind"] = self._words.say(kind)
        # Where the message for a file speaks of its keys, the editors have their own.
        key = f"editor.{key}" if self._words.has(f"editor.{key}") else key
        return path, self._words.say(key, **values | named)

    def naming(self, error: KampfrundeError, path: str) -> str:
        """The field under `path` that holds a name of which the error speaks, or else `path`.

        A fault found by following effects has no place in the form but such a name.
        """
        values = error.message.values
        names = [values.get(key) for key in ("pool", "found", "name", "kind")]
        names += [it.values["name"] for it in reversed(error.places) if it.key == "place.entry"]
        within = "" if "pool" in values or not path else f"{path}."
        inputs = [
            (at, {fold(raw), fold(field.options.get(raw, raw))})
            for at, field, raw in self._form.inputs(self._typed, "")
            if raw and at.startswith(within) and at.count(".") > 1 and field.key != "text"
        ]
        wanted = (fold(self._words.show(name)) for name in names if name)
        return next((at for name in wanted for at, held in inputs if name in held), path)

    def labelled(self, path: str, text: str) -> str:
        """For a message that does not stand beside its field."""
        labels = {at: field.label for at, field, _ in self._form.inputs(self._typed, "")}
        return f"{labels[path]}: {text}" if path in labels else text

    def _path(self, location: Location) -> str:
        return self._form.path_of(location, self._typed, "")

    def _range_at_fault(self, path: str, low: int, high: int) -> str:
        """Of the rows that touch these faces, one that was just changed is the likeliest."""
        before = {row[WAS]: row["range"] for row in self._shown[path]}
        suspects = []
        for number, row in enumerate(self._typed[path]):
            try:
                first, last = sorted(read_range(row["range"]))
            except InputError:
                continue  # a blank row
            if first <= high and last >= low:
                suspects.append((row["range"] == before.get(row[WAS]), number))
        return f"{path}.{min(suspects)[1]}.range" if suspects else path
