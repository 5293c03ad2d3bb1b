"""An editor's form, derived from the model of its entries and from the group's catalogue."""

from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from kampfrunde.campaign.library.library import Library
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.content.kinds import CHARACTERS, RULES, Kind
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.schema.provenance import MARK_KEYS
from kampfrunde.core.schema.validation import Entry
from kampfrunde.core.system.contract import System
from kampfrunde.web.forms.fields import Field, Group, Input, Piece, Ticks, Wording
from kampfrunde.web.forms.rows import Ratings, Rows
from kampfrunde.wording.words import Words

# Of the keys that fighters have in every system, those that belong to a fight or the party's page.
_NOT_EDITED = ("template", *FighterEntry.OF_A_SCENE, "status", "modifiers")
_NOTHING = "\u2013"


def _bare(annotation: Any) -> Any:
    """The type without its validators and without `| None`."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return _bare(next(each for each in get_args(annotation) if each is not NoneType))
    return annotation


class Forms:
    def __init__(self, library: Library, kind: Kind, words: Words) -> None:
        self._library, self._kind, self._words = library, kind, words
        sheet_builder = library.sheet_builder()
        self._vocabulary, self._preparation = sheet_builder.vocabulary(), sheet_builder.preparation
        self.chief_keys = ("name", "life", *self._preparation.chief_keys)

    def form(self) -> Group:
        model = self._kind.model
        keys = [key for key in model.model_fields if key not in MARK_KEYS]
        make = self._field
        if issubclass(model, FighterEntry):
            left_out = {*_NOT_EDITED, *self._preparation.scene_keys, *self._preparation.cared_keys}
            left_out |= {"alias"} if self._is(CHARACTERS) else set()
            keys, make = [key for key in keys if key not in left_out], self._fighter_field
        keys.sort(key=lambda key: (*self.chief_keys, key).index(key))
        fields = [make(model, key, "") for key in keys]
        fields.sort(key=lambda field: not (isinstance(field, Input) or _is_inline(field)))
        return Group(key="", label="", fields=fields)

    def _is(self, kind: str) -> bool:
        return self._kind.key == kind

    def _text(self, *keys: str) -> str:
        return next((self._words.say(key) for key in keys if self._words.has(key)), "")

    def _named(self, key: str, parent: str) -> dict[str, Any]:
        """An editor's own texts go by the key, under its list or else under the kind."""
        scope = parent or ("fighter" if issubclass(self._kind.model, FighterEntry) else "entry")
        return {
            "key": key,
            "label": self._text(f"editor.{scope}.{key}", f"field.{key}") or key,
            "note": self._text(f"editor.{scope}.{key}.note"),
        }

    def _field(self, model: type[Entry], key: str, parent: str) -> Field:
        bare = _bare(model.model_fields[key].annotation)
        if get_origin(bare) is not tuple or get_args(bare)[-1] is not ...:
            return self._input(model, key, parent)
        inner = _bare(get_args(bare)[0])
        if get_origin(inner) is Literal:
            return Ticks(**self._named(key, parent), options=self._words_of(key, inner))
        keys = [each for each in inner.model_fields if each not in ("key", *MARK_KEYS)]
        fields = [self._field(inner, each, key) for each in keys]
        for each in fields:
            if kinds := [kind for kind, own in inner.keys_by_kind().items() if each.key in own]:
                each.when = "kind", kinds
        return self._rows(key, parent, fields, inner.SHORTHAND, keyed="key" in inner.model_fields)

    def _rows(
        self,
        key: str,
        parent: str,
        fields: list[Field],
        identity: str | None,
        shape: type[Rows] = Rows,
        **more: Any,
    ) -> Rows:
        row, add = Group(key="", label="", fields=fields), self._text(f"editor.add.{key}")
        return shape(**self._named(key, parent), row=row, add=add, identity=identity, **more)

    def _input(self, model: type[Entry], key: str, parent: str) -> Input:
        info, named = model.model_fields[key], self._named(key, parent)
        bare, required = _bare(info.annotation), info.is_required()
        default = None if required else info.default
        named["required"] = required or key in getattr(model, "REQUIRED", ())
        named["blank"] = self._text(f"editor.blank.{key}") if default is None else ""
        if bare is bool:
            return Input(**named, control="flag", default="true" if default else "")
        if get_origin(bare) is Literal:
            options = self._words_of(key, bare)
            return Input(**named, control="choice", options=options, default=default or "")
        if default is not None:
            named["default" if self._is(RULES) else "blank"] = self._words.show(default)
        if bare is Label:
            skills = self._options(self._vocabulary["skills"])["options"] if key == "skill" else {}
            offered = {each: each for each in skills.values()}
            return Wording(**named, language=self._words.language, options=offered)
        if bare is str and key in self._preparation.level_keys:
            named["options"] = self._options(self._vocabulary["levels"])["options"]
        return Input(**named, control="number" if bare in (int, float) else "text")

    def _words_of(self, key: str, literal: Any) -> dict[str, str]:
        return {
            word: self._text(f"editor.choice.{key}.{word}", f"choice.{key}.{word}") or word
            for word in get_args(literal)
        }

    def _options(self, labels: Iterable[Label]) -> dict[str, Any]:
        listed = sorted(labels, key=lambda label: _natural(self._words.show(label)))
        return {
            "options": {label.de: self._words.show(label) for label in listed},
            "synonyms": {fold(each): label.de for label in listed for each in label.spellings()},
        }

    def _catalogue(self, kind: str) -> dict[str, Any]:
        """A replacement answers to the names of the house entry too."""
        items: list[Any] = self._library.items(kind)
        picked = self._options(item.record.name for item in items)
        for item in (item for item in items if item.house):
            spellings = map(fold, item.house.name.spellings())
            picked["synonyms"] |= dict.fromkeys(spellings, item.record.name.de)
        return picked | {"control": "choice", "blank": _NOTHING}

    def _fighter_field(self, model: type[Entry], key: str, parent: str) -> Field:
        info, named = model.model_fields[key], self._named(key, parent)
        bare = _bare(info.annotation)
        shelf = self._preparation.picked_from.get(key)
        if key == "weapons":
            return self._weapons()
        if shelf and get_origin(bare) is not dict:
            picked = self._catalogue(shelf)
            default = picked["synonyms"].get(fold(info.default or ""), "")
            return (Input if bare is str else Piece)(**named, **picked, default=default)
        if key == "tactics":
            options = self._words_of(key, tactics_of(self._library.system))
            return Input(**named, control="choice", options=options, default=info.default)
        if get_origin(bare) is not dict:
            return self._input(model, key, parent)
        if key == "skills":
            return self._skills(rated_in_numbers=_bare(get_args(bare)[1]) is int)
        if key in self._vocabulary:
            codes = [self._named(label.de, key) for label in self._vocabulary[key]]
            numbers: list[Field] = [
                Input(**each, control="number", required=True) for each in codes
            ]
            return Group(**named, fields=numbers, inline=True)
        return Group(**named, fields=self._by_part(shelf))

    def _weapons(self) -> Rows:
        name = Input(key="name", label=self._text("field.weapon"), **self._catalogue("weapons"))
        skills = self._options(self._vocabulary.get("skills", ()))["synonyms"]
        for weapon in (item.record for item in self._library.items("weapons")):
            skill = getattr(weapon, "skill", None) or weapon.name
            name.suggests[weapon.name.de] = skills.get(fold(skill.de), "")
        return self._rows("weapons", "", [name], "name", grows=True)

    def _skills(self, rated_in_numbers: bool) -> Rows:
        skills = self._options(self._vocabulary["skills"])
        name = Input(key="name", label=self._text("field.skill"), control="choice", **skills)
        name.blank = _NOTHING
        value = Input(
            key="value",
            label=self._text("field.value"),
            control="number" if rated_in_numbers else "text",
            blank=self._text("editor.blank.dodge"),
            options=self._options(self._vocabulary.get("levels", ()))["options"],
        )
        return self._rows("skills", "", [name, value], None, Ratings, grows=True)

    def _by_part(self, shelf: str | None) -> list[Field]:
        """The parts of every body, each shown only with the bodies that have it.

        Each takes a piece from the `shelf`, or else a number.
        """
        body_key = self._preparation.body_key
        parts: dict[str, dict[str, Any]] = {}
        for item in self._library.items(self._preparation.picked_from[body_key]):
            for part in item.record.parts:
                name = part.name or Label.plain(part.key)
                new = {"key": part.key, "label": self._words.show(name), "when": (body_key, [])}
                named = parts.setdefault(part.key, new | {"spellings": ()})
                named["spellings"] += name.spellings()
                named["when"][1].append(item.record.name.de)
        if shelf is None:
            blank = self._text("editor.blank.part_life")
            return [Input(**named, control="number", blank=blank) for named in parts.values()]
        pieces = self._catalogue(shelf)
        label = self._text("editor.whole_body")
        whole = Piece(key=self._vocabulary["whole_body"][0].de, label=label, **pieces)
        pieces["blank"] = self._text("editor.blank.part_armour")
        return [whole, *(Piece(**named, **pieces) for named in parts.values())]


def tactics_of(system: System) -> Any:
    """The `Literal` of its words for them."""
    sheet = get_args(system.snapshot_model.model_fields["fighters"].annotation)[0]
    return sheet.model_fields["tactics"].annotation


def _is_inline(field: Field) -> bool:
    return isinstance(field, Group) and field.inline


def _natural(text: str) -> tuple[str, int]:
    """So that W4 comes before W10."""
    stem = text.rstrip("0123456789")
    return fold(stem), int(text[len(stem) :] or 0)
