"""An entry while it is being edited: what its form starts with, and what saving it does."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kampfrunde.campaign.library.library import Item, Library
from kampfrunde.core.base.errors import EntryExists, InputError
from kampfrunde.core.content.kinds import CHARACTERS, Kind
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.core.schema.provenance import MARK_KEYS, goes_by_keys, marked, marks
from kampfrunde.core.schema.roll_tables import read_range
from kampfrunde.core.schema.validation import as_written, problems, read
from kampfrunde.web.forms.equipment import Equipment, Suit, Wear
from kampfrunde.web.forms.errors import ErrorLocator, labelled
from kampfrunde.web.forms.fields import FieldError, Flat, pruned
from kampfrunde.web.forms.from_model import Forms
from kampfrunde.web.forms.rows import Ratings
from kampfrunde.wording.words import Words


@dataclass
class SaveResult:
    """The entry's `id` if it has one, or `errors` by path. "" is the form as a whole.

    `seen` has fingerprints of changes made elsewhere, which the next save may overwrite.
    """

    id: int | None = None
    errors: dict[str, str] = field(default_factory=dict)
    seen: dict[str, str] = field(default_factory=dict)


def _fingerprint(raw: Any) -> str:
    return hashlib.sha256(json.dumps(pruned(raw), sort_keys=True).encode()).hexdigest()[:16]


class Editor:
    """`item` is what is edited, as it is now. A new entry may be a `copy` of another."""

    def __init__(
        self, library: Library, kind: Kind, words: Words, item: Item | None, copy: Item | None
    ) -> None:
        self.library, self._words = library, words
        self.kind, self.item = kind, item
        forms = Forms(library, kind, words)
        self.form, self.known = forms.form(), forms.known
        origin = item or copy
        self._data: dict[str, Any] = as_written(origin.record) if origin else {}
        if not item:
            dropped = (*tagged(kind.model, Tag.IDENTITY), *MARK_KEYS)
            self._data = {key: each for key, each in self._data.items() if key not in dropped}
        if copy and not item and kind.key == "weapons":
            # A weapon's skill is otherwise its name, in which nobody would be trained.
            self._data.setdefault("skill", as_written(copy.record)["name"])
        # A character copied from an opponent does not inherit the marks of house values.
        self._before = origin.record if origin and (item or kind.key != CHARACTERS) else None
        self._equipment = [each for each in self.form.fields if isinstance(each, Equipment)]
        self._suits = [each for each in self.form.fields if isinstance(each, Suit)]
        body = self.form.shown(self._data)
        # Means the same as the data, and is written only where the form changes it.
        self._editable = self._data | {
            each.key: each.gathered(self._data.get(each.key), body[each.body_key])
            for each in self._suits
        }
        self.shown = self.form.shown(self._editable)

    def is_read_back(self) -> bool:
        return not self.shown.keys().isdisjoint(("effects", "on_tick", "on_hit", "abilities"))

    def wear(self) -> dict[str, Wear]:
        found = (each.wear(self._editable.get(each.key), each.key) for each in self._equipment)
        return {path: wear for each in found for path, wear in each.items()}

    def fingerprints(self) -> dict[str, str]:
        return {key: _fingerprint(raw) for key, raw in self.shown.items()}

    def marks(self) -> dict[str, str]:
        """Whether each value is published, house or own, by its field's path in the form."""
        found = marks(self._before) if self._before else {}
        if not self.item:
            whose = getattr(self._before, "source", "own")
            found = {path: whose if mark == "published" else mark for path, mark in found.items()}
        for name, items in self._data.items():
            for number, item in enumerate(items if goes_by_keys(items) else ()):
                keyed = {key: found.pop(f"{name}.{item['key']}.{key}", "") for key in item}
                found |= {f"{name}.{number}.{key}": mark for key, mark in keyed.items() if mark}
        for key in (each.key for each in self.form.fields if isinstance(each, Ratings)):
            if within := {mark for path, mark in found.items() if path.startswith(f"{key}.")}:
                found[key] = "house" if "house" in within else "own"
        return found

    def data(self, form: Flat) -> dict[str, Any]:
        """The entry as the form has it now, unchecked."""
        typed = self.form.typed(form, "").items()
        changed = {key: raw for key, raw in typed if pruned(raw) != pruned(self.shown[key])}
        return self._written(changed, {})

    def draft(self, form: Flat) -> tuple[Any, str]:
        """The form's definition, which needs no name yet; or else what is missing for one."""
        typed, words = self.form.typed(form, ""), self._words
        try:
            data = {"name": words.say("editor.unnamed")} | self.data(form)
        except FieldError as failure:
            return None, words.error(failure.error)
        locator = ErrorLocator(self.form, self.shown, typed, words)
        for at, error in problems(self.kind.model, data):
            return None, locator.labelled(*locator.placed((*at, *error.location), error))
        return read(self.kind.model, data), ""

    def save(
        self, form: Flat, opened: Mapping[str, str], seen: Mapping[str, str], confirmed: bool
    ) -> SaveResult:
        """Only what was changed in this form is written, over the entry as it is now."""
        typed, now = self.form.typed(form, ""), self.fingerprints()
        changed = {key: raw for key, raw in typed.items() if _fingerprint(raw) != opened.get(key)}
        renewed = self._renewed(form)
        changed |= {key: typed[key] for key in renewed}
        clashes = {
            key: now[key]
            for key, raw in changed.items()
            if self.item and now[key] not in (opened.get(key), seen.get(key), _fingerprint(raw))
        }
        if clashes:
            warning = self._words.say("editor.changed_elsewhere")
            return SaveResult(errors=dict.fromkeys(clashes, warning), seen=clashes)
        if self.item and not (changed or confirmed or self.item.fight):
            return SaveResult(self.item.id)
        try:
            data = self._written(changed, renewed)
        except FieldError as failure:
            return SaveResult(errors={failure.key: self._words.error(failure.error)})
        locator = ErrorLocator(self.form, self.shown, typed, self._words)
        found = reversed(problems(self.kind.model, data))
        errors = dict(locator.placed((*at, *it.location), it) for at, it in found)
        errors |= dict.fromkeys(self.form.left_empty(typed, ""), self._words.say("error.empty"))
        return SaveResult(errors=errors) if errors else self._store(data, locator, confirmed)

    def _renewed(self, form: Flat) -> dict[str, Any]:
        """The values of the equipment in which the form asks for a new piece."""
        found = {}
        for each in self._equipment:
            before = self._editable.get(each.key)
            if (after := each.renewed(before, form, each.key)) != before:
                found[each.key] = each.written(each.typed(form, each.key), after)
        return found

    def _written(self, changed: dict[str, Any], renewed: dict[str, Any]) -> dict[str, Any]:
        old = self._data | {key: self._editable.get(key) for key in changed}
        others = {key: raw for key, raw in changed.items() if key not in renewed}
        written = (self.form.written(others, old) or {}) | renewed
        data = {key: value for key, value in written.items() if value is not None}
        for suit in self._suits:
            if suit.body_key in changed and suit.key in data:
                value = data[suit.key] if suit.key in changed else self._editable[suit.key]
                data[suit.key] = suit.fitted(value, changed[suit.body_key])
        return data

    def _store(self, data: dict[str, Any], locator: ErrorLocator, confirmed: bool) -> SaveResult:
        record = read(self.kind.model, data)
        data = marked(self._before, record, confirmed) if self._before else data
        try:
            if "rows" in data:
                if self.kind.single:
                    # Checked before it is sorted, so that an error finds the row as it was typed.
                    self.library.save_all(self.kind.key, [data], dry_run=True)
                data["rows"].sort(key=lambda row: read_range(row["range"]))
            replaced = self.item.id if self.item else None
            return SaveResult(self.library.save(self.kind.key, data, replaced))
        except InputError as error:
            return SaveResult(errors=dict([self._placed_in_library(error, record, locator)]))

    def _placed_in_library(
        self, error: InputError, record: Any, locator: ErrorLocator
    ) -> tuple[str, str]:
        """The fault may lie with another entry, such as a character who carries this weapon."""
        location, words = error.location, self._words
        whole = words.error(labelled(error, words))
        if isinstance(error, EntryExists):
            return "name", whole
        fighter = error.fighter_name
        if fighter and not (isinstance(record, FighterEntry) and fighter == record.name):
            return "", words.say("editor.needed_elsewhere", cause=whole)
        if location[:1] == (self.kind.key,) and self.kind.single:
            location = ("rows", *location[1:]) if "rows" in self.shown else location[1:]
        path, text = locator.placed(location, error)
        path = locator.naming(error, path)
        entries = {words.show(it.values["name"]) for it in error.places if it.key == "place.entry"}
        if entries - {words.show(getattr(record, "name", None))} and not fighter:
            text = whole
        return (path, text) if path else ("", whole)
