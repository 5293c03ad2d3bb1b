"""An entry while it is being edited: what its form starts with, and what saving it does."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kampfrunde.campaign.library import Item, Library
from kampfrunde.core.errors import InputError, KampfrundeError
from kampfrunde.core.kinds import CHARACTERS, Kind
from kampfrunde.core.provenance import MARK_KEYS, marked, marks
from kampfrunde.core.reading import Location, problems, read
from kampfrunde.core.records import Message
from kampfrunde.core.writing import as_written
from kampfrunde.web.form_fields import FieldError, Flat, pruned
from kampfrunde.web.forms import Forms
from kampfrunde.wording.words import Words

_NOT_COPIED = ("name", "id", "alias")
# The values of an error's message that are keys.
_KEY_VALUES = ("key", "one", "other")


@dataclass
class Outcome:
    """The entry's `id` if it has one, or `errors` by path. "" is the form as a whole.

    `seen` has the fingerprints of changes from elsewhere that the errors have now told of.
    """

    id: int | None = None
    errors: dict[str, str] = field(default_factory=dict)
    seen: dict[str, str] = field(default_factory=dict)


def _fingerprint(raw: Any) -> str:
    return hashlib.sha256(json.dumps(pruned(raw), sort_keys=True).encode()).hexdigest()[:16]


class Draft:
    """`item` is what is edited, as it is now. A new entry may be a `copy` of another."""

    def __init__(
        self, library: Library, kind: Kind, words: Words, item: Item | None, copy: Item | None
    ) -> None:
        self._library, self._words = library, words
        self.kind, self.item = kind, item
        self.form = Forms(library, kind, words).form()
        origin = item or copy
        self._data: dict[str, Any] = as_written(origin.record) if origin else {}
        if not item:
            dropped = (*_NOT_COPIED, *MARK_KEYS)
            self._data = {key: each for key, each in self._data.items() if key not in dropped}
        # A character is the group's own, whoever they were modelled on.
        self._before = origin.record if origin and (item or kind.key != CHARACTERS) else None
        self.shown = self.form.shown(self._data)

    def fingerprints(self) -> dict[str, str]:
        return {key: _fingerprint(raw) for key, raw in self.shown.items()}

    def marks(self) -> dict[str, str]:
        """By the paths of the fields, which number the body parts."""
        found = marks(self._before) if self._before else {}
        if not self.item:
            whose = getattr(self._before, "source", "own")
            found = {path: whose if mark == "published" else mark for path, mark in found.items()}
        parts = self._data.get("parts")
        for number, part in enumerate(parts if isinstance(parts, list) else ()):
            keyed = {key: found.pop(f"parts.{part['key']}.{key}", "") for key in part}
            found |= {f"parts.{number}.{key}": mark for key, mark in keyed.items() if mark}
        if skills := {mark for path, mark in found.items() if path.startswith("skills.")}:
            found["skills"] = "house" if "house" in skills else "own"
        return found

    def save(
        self, form: Flat, opened: Mapping[str, str], seen: Mapping[str, str], confirmed: bool
    ) -> Outcome:
        """Only what was changed in this form is written, over the entry as it is now."""
        typed, now = self.form.typed(form, ""), self.fingerprints()
        changed = {key: raw for key, raw in typed.items() if _fingerprint(raw) != opened.get(key)}
        clashes = {
            key: now[key]
            for key, raw in changed.items()
            if self.item and now[key] not in (opened.get(key), seen.get(key), _fingerprint(raw))
        }
        if clashes:
            warning = self._words.say("editor.changed_elsewhere")
            return Outcome(errors=dict.fromkeys(clashes, warning), seen=clashes)
        if self.item and not (changed or confirmed or self.item.fight):
            return Outcome(self.item.id)
        try:
            data = self.form.written(changed, self._data) or {}
        except FieldError as failure:
            return Outcome(errors={failure.key: self._words.error(failure.error)})
        found = problems(self.kind.model, data)
        needed = (key for key in getattr(self.kind.model, "REQUIRED", ()) if key in typed)
        if "template" not in data:
            found += [((key,), InputError("error.empty")) for key in needed if key not in data]
        if found:
            return Outcome(errors=dict(self._placed(*each, typed) for each in reversed(found)))
        return self._store(data, typed, confirmed)

    def _store(self, data: dict[str, Any], typed: dict[str, Any], confirmed: bool) -> Outcome:
        record = read(self.kind.model, data)
        if self._before:
            data = marked(self._before, record, confirmed)
        try:
            if "rows" in data:
                # Checked before it is sorted, so that an error finds the row as it was typed.
                self._library.save_all(self.kind.key, [data], dry_run=True)
                data["rows"].sort(key=lambda row: row["range"])
            return Outcome(
                self._library.save(self.kind.key, data, self.item.id if self.item else None)
            )
        except InputError as error:
            return Outcome(errors=dict([self._placed_in_library(error, record, typed)]))

    def _placed_in_library(
        self, error: InputError, record: Any, typed: dict[str, Any]
    ) -> tuple[str, str]:
        """The fault may lie with another entry, such as a character who carries this weapon."""
        if error.message.key == "error.entry_exists":
            return "name", self._words.error(error)
        fighters = [each.values["name"] for each in error.places if each.key == "place.fighter"]
        name = getattr(record, "name", None)
        if fighters and (fighters[0] != name or "life" not in typed):
            return "", self._words.say("editor.needed_elsewhere", cause=self._words.error(error))
        location = _location(error.places)
        if location[:1] == (self.kind.key,) and self.kind.single:
            location = ("rows", *location[1:])
        path, text = self._placed(location, InputError(error.message), typed)
        return (path, text) if path else ("", self._words.error(error))

    def _placed(
        self, location: Location, error: KampfrundeError, typed: dict[str, Any]
    ) -> tuple[str, str]:
        """An error about a whole record goes to the field that it speaks of."""
        problem, location = error.message, (*location, *_location(error.places))
        values = problem.values
        if problem.key == "error.missing":
            key = values["name"]
            path = self.form.path_of((*location, key), typed, "")
            if path.endswith(key) or location[-1:] == (key,):
                return path, self._words.say("error.empty")
        keys = {each: values[each] for each in _KEY_VALUES if isinstance(values.get(each), str)}
        labels = {each.key: each.label for each in self.form.fields}
        named = {each: labels.get(key, key) for each, key in keys.items()}
        path = self.form.path_of((*location, *keys.values()), typed, "")
        if not location and "rows" in typed:
            path = "rows"
        return path, self._words.say(problem.key, **values | named)


def _location(places: list[Message]) -> Location:
    return tuple(
        each.values["name"] if each.key == "place.key" else each.values["number"] - 1
        for each in places
        if each.key in ("place.key", "place.number")
    )
