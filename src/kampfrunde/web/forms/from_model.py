"""An editor's form, derived from the model of its entries and from the group's catalogue."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from kampfrunde.campaign.library.library import Library
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.content.kinds import CHARACTERS, RULES, Kind
from kampfrunde.core.model.effects import Effect, Trigger
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.schema.field_tags import (
    ByPartOf,
    PickedFrom,
    Prominent,
    Shape,
    Tag,
    shapes_of,
    tagged,
)
from kampfrunde.core.schema.provenance import MARK_KEYS
from kampfrunde.core.schema.validation import Entry
from kampfrunde.core.system.contract import System
from kampfrunde.web.forms.equipment import Piece, Suit, Weapons
from kampfrunde.web.forms.fields import Field, Group, Input, Ticks, Wording
from kampfrunde.web.forms.known_names import SKILLS, KnownNames
from kampfrunde.web.forms.layout import arranged
from kampfrunde.web.forms.rows import Ratings, Rows
from kampfrunde.web.views.keypad import keypad_for
from kampfrunde.wording.words import Words

_NOTHING = "\u2013"
# By the key of a list of effects. A table's rows may be reached in any way.
_TRIGGERS = {
    "effects": Trigger.ABILITY,
    "on_hit": Trigger.HIT,
    "on_tick": Trigger.CONDITION,
    "on_end": Trigger.CONDITION,
}
# The keys of an effect that mean something else with these kinds, and so get another field.
_MEANINGS = {
    "name": ("table", "pool"),
    "amount": ("pool",),
    "part": ("heal",),
    "rounds": ("condition",),
}


class Forms:
    def __init__(self, library: Library, kind: Kind, words: Words) -> None:
        self._library, self._kind, self._words = library, kind, words
        self.known = KnownNames(library)
        self._vocabulary, self._gear = self.known.vocabulary, library.sheet_builder().gear()
        self._is_fighter = issubclass(kind.model, FighterEntry)
        tags = {key: shape.tag(Prominent) for key, shape in shapes_of(kind.model).items()}
        ranks = {key: tag.rank for key, tag in tags.items() if tag}
        self.chief_keys = sorted(ranks, key=ranks.__getitem__)

    def form(self) -> Group:
        model = self._kind.model
        left_out = {*MARK_KEYS, *tagged(model, Tag.ONE_FIGHT), *tagged(model, Tag.NOT_EDITED)}
        left_out |= {"alias"} if self._is(CHARACTERS) else set()
        sources = {key: shape.tag(PickedFrom) for key, shape in shapes_of(model).items()}
        left_out |= {
            key for key, it in sources.items() if it and it.kind not in self._library.kinds
        }
        in_order = dict.fromkeys([*self.chief_keys, *model.model_fields])
        keys = [key for key in in_order if key not in left_out]
        make = self._fighter_field if self._is_fighter else self._field
        fields = [make(model, key, "") for key in keys]
        scope = "fighter" if self._is_fighter else self._kind.key
        return Group(key="", label="", fields=arranged(fields, scope))

    def _is(self, kind: str) -> bool:
        return self._kind.key == kind

    def _text(self, *keys: str) -> str:
        return next((self._words.say(key) for key in keys if self._words.has(key)), "")

    def _own_text(self, key: str, parent: str, part: str = "") -> str:
        """An editor's own texts go by the key, under its list; those of one kind come first."""
        scope = parent or ("fighter" if self._is_fighter else "entry")
        stems = f"editor.{self._kind.key}.{scope}", f"editor.{scope}"
        return self._text(*(f"{stem}.{key}{part}" for stem in stems))

    def _named(self, key: str, parent: str) -> dict[str, Any]:
        return {
            "key": key,
            "label": self._own_text(key, parent) or self._text(f"field.{key}") or key,
            "note": self._own_text(key, parent, ".note"),
        }

    def _field(self, model: type[Entry], key: str, parent: str) -> Field:
        shape = shapes_of(model)[key]
        if shape.form == "mapping":
            return self._amounts(key, shape.item())
        if shape.form != "list":
            return self._input(model, key, parent)
        if words := shape.item().words:
            return Ticks(**self._named(key, parent), options=self._words_of(key, words))
        inner = shape.item().model
        if issubclass(inner, Effect):
            fields: list[Field] = [*self._effect_fields(inner, None if parent else _TRIGGERS[key])]
            rows = self._rows(key, parent, arranged(fields, "effects"), "kind")
            rows.add, rows.of_effects = self._text("editor.add.effects"), True
            return rows
        left_out = ("key", *MARK_KEYS, *tagged(inner, Tag.NOT_EDITED))
        fields = [self._field(inner, it, key) for it in inner.model_fields if it not in left_out]
        if source := shape.tag(PickedFrom):
            fields[0] = self._picked_definition(source.kind)
        keyed = "key" in inner.model_fields
        fields = arranged(fields, "" if source else key)
        return self._rows(key, parent, fields, inner.SHORTHAND, keyed=keyed, grows=bool(source))

    def _effect_fields(self, model: type[Effect], trigger: Trigger | None) -> Iterator[Input]:
        """Only what can apply where the list stands is offered."""

        def fits(**values: Any) -> bool:
            values.setdefault("kind", "damage")
            try:
                if trigger:
                    model.model_construct(**values).check_fit_for(trigger)
            except InputError:
                return False
            return True

        for key in model.model_fields:
            kinds = [kind for kind, own in model.keys_by_kind().items() if key in own]
            apart = _MEANINGS.get(key, ())
            for meaning in ([it for it in kinds if it not in apart], *([it] for it in apart)):
                if not meaning and key != "kind":
                    continue
                own_key = f"{meaning[0]}_{key}" if set(apart) & set(meaning) else key
                field = self._input(model, key, "effects", own_key)
                field.when = ("kind", meaning) if meaning else None
                field.shares = key if apart else ""
                if key == "part":
                    words = [
                        it for it in ("rolled", "hit") if not _names_a_part(model, meaning[0], it)
                    ]
                    field.options = self._words_of(key, words) | field.options
                if key in ("kind", "who", "part"):
                    field.options = {
                        it: text for it, text in field.options.items() if fits(**{key: it})
                    }
                yield field

    def _picked_definition(self, kind: str) -> Input:
        name = Input(**self._named("name", kind), **self._catalogue(kind))
        skills = self._known_skills["synonyms"]
        for each in self.known.records(kind) if kind == "abilities" else ():
            name.suggests[each.name.de] = skills.get(fold(each.skill.de), "") if each.skill else ""
            name.pools[each.name.de] = list(each.cost)
        return name

    def _amounts(self, key: str, amount: Shape) -> Rows:
        """By pool, or else by the grade of a roll."""
        name = Input(**self._named("name", key))
        if key in ("pools", "cost"):
            name.options = self._options(self.known.pools())["options"]
        else:
            name.control, name.options = (
                "choice",
                {it.de: it.de for it in self._vocabulary["grades"]},
            )
        value = Input(**self._named("value", key), **_typed_as(amount), required=True)
        if key == "cost" and "levels" in self._vocabulary:
            rolled = self._text("editor.rolled_cost")
            value.options, value.synonyms = {"roll": rolled}, {fold(rolled): "roll"}
        more = {"grows": True, "nameless": "error.amount_of_nothing"}
        return self._rows(key, "", [name, value], None, Ratings, **more)

    def _offered(self, key: str, parent: str) -> dict[str, Any]:
        """What a field offers that names something of the catalogue."""
        match key, parent:
            case "name", "effects":
                return self._catalogue("conditions")
            case "table_name", _:
                return self._catalogue("tables")
            case "pool_name", _:
                return {"options": self._options(self.known.pools())["options"]}
            case "type", _:
                return {"options": self._options(self.known.types())["options"]}
            case "zone", _:
                return self._options(self.known.zones())
            case (("part" | "heal_part" | "needs"), _):
                parts = self.known.parts().items()
                synonyms = {
                    fold(it): part for part, name in parts for it in (part, *name.spellings())
                }
                return {
                    "control": "choice",
                    "options": {part: self._words.show(name) for part, name in parts},
                    "synonyms": synonyms | {"none": "", "all": ""},
                }
            case "against", _:
                levels = self._options(self._vocabulary.get("levels", ()))["options"]
                offered = self._options(self.known.checks)
                for own, name in self.known.own_skills.items():
                    levels[own] = self._words.show(name)
                    offered["synonyms"] |= dict.fromkeys(map(fold, name.spellings()), own)
                return offered | {"options": levels | offered["options"]}
        return {}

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

    def _input(self, model: type[Entry], key: str, parent: str, own_key: str = "") -> Input:
        info, named = model.model_fields[key], self._named(own_key or key, parent)
        shape, required = shapes_of(model)[key], info.is_required()
        default = None if required else info.default
        named["required"] = required or Tag.NEEDED in shape.tags
        blank = self._own_text(named["key"], parent, ".blank") or self._text(f"editor.blank.{key}")
        named["blank"] = blank if default is None else ""
        if source := shape.tag(PickedFrom):
            return Input(**self._catalogue(source.kind) | named)
        if offered := self._offered(named["key"], parent):
            return Input(**offered | named)
        if key in ("text", "notes") and not parent:
            named["control"] = "lines"
        if shape.form == "flag":
            return Input(**named, control="flag", default="true" if default else "")
        if shape.words:
            options = self._words_of(key, shape.words)
            return Input(**named, control="choice", options=options, default=default or "")
        if default is not None:
            named["default" if self._is(RULES) else "blank"] = self._words.show(default)
        if shape.form == "label":
            if key == "skill" and self._is("abilities"):
                checks = self.known.checks
                named["options"] = {it: it for it in self._options(checks)["options"].values()}
                named["known"] = {fold(self._words.show(it)): it for it in checks}
            elif key == "skill":
                named["options"] = {each: each for each in self._known_skills["options"].values()}
                named["source"] = SKILLS
            return Wording(**named, language=self._words.language)
        if Tag.LEVEL in shape.tags:
            named["options"] = self._options(self._vocabulary["levels"])["options"]
        return Input(**_typed_as(shape) | named)

    def _words_of(self, key: str, words: Iterable[str]) -> dict[str, str]:
        stems = f"editor.{self._kind.key}.choice", "editor.choice", "choice"
        return {it: self._text(*(f"{stem}.{key}.{it}" for stem in stems)) or it for it in words}

    def _options(self, labels: Iterable[Label]) -> dict[str, Any]:
        listed = sorted(labels, key=lambda label: _natural(self._words.show(label)))
        return {
            "options": {label.de: self._words.show(label) for label in listed},
            "synonyms": {fold(each): label.de for label in listed for each in label.spellings()},
        }

    @cached_property
    def _known_skills(self) -> dict[str, Any]:
        return self._options(self.known.skills) | {"source": SKILLS}

    def _catalogue(self, kind: str) -> dict[str, Any]:
        """A replacement answers to the names of the house entry too."""
        items: list[Any] = self._library.items(kind)
        picked = self._options(item.record.name for item in items)
        for item in (item for item in items if item.house):
            spellings = map(fold, item.house.name.spellings())
            picked["synonyms"] |= dict.fromkeys(spellings, item.record.name.de)
        return picked | {"control": "choice", "blank": _NOTHING, "source": kind}

    def _fighter_field(self, model: type[Entry], key: str, parent: str) -> Field:
        info, named = model.model_fields[key], self._named(key, parent)
        shape = shapes_of(model)[key]
        source = shape.tag(PickedFrom)
        if key == "weapons":
            return self._weapons()
        if source and shape.form not in ("mapping", "list"):
            picked = self._catalogue(source.kind)
            default = picked["synonyms"].get(fold(info.default or ""), "")
            if shape.form == "text":
                picked["source"] = ""  # Other fields depend on it, so it is always a list.
                return Input(**named, **picked, default=default)
            return Piece(**named, **picked, catalogue=self._gear[source.kind])
        if key == "tactics":
            options = self._words_of(key, tactics_of(self._library.system))
            return Input(**named, control="choice", options=options, default=info.default)
        if body := shape.tag(ByPartOf):
            parts = self._by_part(body.key, source, shape.item())
            if source is None:
                return Group(**named, fields=parts)
            return Suit(**named, fields=parts, body_key=body.key, catalogue=self._gear[source.kind])
        if key == "skills":
            return self._skills(shape.item())
        if key in self._vocabulary and shape.form == "mapping":
            codes = [self._named(label.de, key) for label in self._vocabulary[key]]
            numbers: list[Field] = [
                Input(**each, **_typed_as(shape.item()), required=True) for each in codes
            ]
            return Group(**named, fields=numbers, inline=True)
        return self._field(model, key, parent)

    def _weapons(self) -> Rows:
        name = Input(key="name", label=self._text("field.weapon"), **self._catalogue("weapons"))
        skills = self._known_skills["synonyms"]
        for item in () if name.is_searched() else self._library.items("weapons"):
            name.suggests[item.record.name.de] = skills.get(fold(skill_of(item.record).de), "")
        return self._rows(
            "weapons", "", [name], "name", Weapons, grows=True, catalogue=self._gear["weapons"]
        )

    def _skills(self, rating: Shape) -> Rows:
        skills = self._known_skills
        name = Input(key="name", label=self._text("field.skill"), control="choice", **skills)
        name.blank = _NOTHING
        value = Input(
            key="value",
            label=self._text("field.value"),
            **_typed_as(rating),
            blank=self._text("editor.blank.dodge"),
            options=self._options(self._vocabulary.get("levels", ()))["options"],
        )
        return self._rows("skills", "", [name, value], None, Ratings, grows=True)

    def _by_part(self, body_key: str, source: PickedFrom | None, number: Shape) -> list[Field]:
        """The parts of every body, each shown only with the bodies that have it.

        Each takes a piece from the `source`, or else a `number`.
        """
        bodies = shapes_of(self._kind.model)[body_key].tag(PickedFrom)
        assert bodies
        parts: dict[str, dict[str, Any]] = {}
        for item in self._library.items(bodies.kind):
            for part in item.record.parts:
                name = part.name or Label.plain(part.key)
                new = {"key": part.key, "label": self._words.show(name), "when": (body_key, [])}
                named = parts.setdefault(part.key, new | {"spellings": ()})
                named["spellings"] += name.spellings()
                named["when"][1].append(item.record.name.de)
        if source is None:
            blank = self._text("editor.blank.part_life")
            return [Input(**named, **_typed_as(number), blank=blank) for named in parts.values()]
        pieces = self._catalogue(source.kind)
        pieces["catalogue"] = self._gear[source.kind]
        label = self._text("editor.whole_body")
        whole = Piece(key=self._vocabulary["whole_body"][0].de, label=label, **pieces)
        pieces["blank"] = self._text("editor.blank.part_armour")
        return [whole, *(Piece(**named, **pieces) for named in parts.values())]


def skill_of(weapon: Any) -> Label:
    skill: Label = getattr(weapon, "skill", None) or weapon.name
    return skill


def tactics_of(system: System) -> tuple[str, ...]:
    sheet = shapes_of(system.snapshot_model)["fighters"].item().model
    return shapes_of(sheet)["tactics"].words


def _typed_as(shape: Shape) -> dict[str, Any]:
    return {"control": "number" if shape.numeric else "text", "keypad": keypad_for(shape)}


def _names_a_part(model: type[Effect], kind: str, word: str) -> bool:
    values: dict[str, Any] = {"kind": kind, "part": word}
    return model.model_construct(**values).named_part() is not None


def _natural(text: str) -> tuple[str, int]:
    """So that W4 comes before W10."""
    stem = text.rstrip("0123456789")
    return fold(stem), int(text[len(stem) :] or 0)
