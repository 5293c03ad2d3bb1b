"""Every value of a fighter or of the switches that the GM can set, as fields under headings."""

from dataclasses import dataclass, field
from typing import Any

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.geometry.grid import SQUARE_HEADINGS
from kampfrunde.core.model.abilities import KnownAbility
from kampfrunde.core.model.conditions import BorneCondition
from kampfrunde.core.model.effects import Effect
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.schema.field_tags import PlaceIn, Tag, shapes_of, tagged
from kampfrunde.core.schema.provenance import MARK_KEYS
from kampfrunde.core.schema.validation import Entry
from kampfrunde.web.views.keypad import keypad_for
from kampfrunde.wording.words import Words

_FIRST = {"life": 0, "max_life": 1}


@dataclass(frozen=True)
class Value:
    """`choices` maps each value to its label. `mark` is "published", "house" or empty."""

    path: str
    label: str
    text: str
    choices: dict[str, str] = field(default_factory=dict)
    mark: str = ""
    keypad: str = ""


Sections = list[tuple[str, list[Value]]]


def value_sections(record: Entry, title: str, prefix: str, words: Words) -> Sections:
    """`prefix` is the path to the record, as the override `set` takes it."""
    values: list[Value] = []
    nested: Sections = []
    for key, value in _settable(record, words):
        label, path = words.say(f"field.{key}"), prefix + key
        shape = shapes_of(type(record))[key]
        keypad = keypad_for(shape.item())
        if isinstance(value, dict):
            entries = [
                Value(
                    f"{path}.{name}", words.show(_key_label(record, name)), str(each), keypad=keypad
                )
                for name, each in value.items()
            ]
            nested += [(label, entries)] if entries else []
        elif isinstance(value, Entry):
            name = words.show(getattr(value, "name", None) or label)
            heading = f"{title} · {name}" if prefix else name
            nested += value_sections(value, heading, f"{path}.", words)
        elif isinstance(value, tuple) and key != "position":
            nested += _item_sections(value, key, path, words, f"{title} · " if prefix else "")
        elif value is not None or shape.form != "record":
            text, choices = _as_typed(value, words), _choices(record, key, words)
            values.append(Value(path, label, text, choices, _mark(record, key), keypad))
    return [(title, values), *nested] if values else nested


def chapters(sheet: Sheet, words: Words) -> list[tuple[str, str, Sections]]:
    """A fighter's sections by the key that they lie under, with its title: all weapons together."""
    title = words.say("page.values")
    found: dict[str, Sections] = {}
    for section in value_sections(sheet, title, "", words):
        key, is_nested, _ = section[1][0].path.partition(".")
        found.setdefault(key if is_nested else "", []).append(section)
    return [(key, words.say(f"field.{key}") if key else title, it) for key, it in found.items()]


def _settable(record: Entry, words: Words) -> list[tuple[str, Any]]:
    left_out = {*MARK_KEYS, *tagged(type(record), Tag.FIXED), *_without_meaning(record)}
    if isinstance(record, Sheet) and record.position is None:
        left_out |= {*tagged(type(record), Tag.ON_MAP)}
    items = [each for each in record if each[0] not in left_out and words.has(f"field.{each[0]}")]
    return sorted(items, key=lambda item: _FIRST.get(item[0], len(_FIRST)))


def _without_meaning(record: Entry) -> list[str]:
    if isinstance(record, Sheet):
        return ["arrives" if record.has_arrived() else "status"]
    if isinstance(record, BorneCondition):
        return [] if record.definition.on_tick else ["tick_in"]
    if isinstance(record, KnownAbility):
        uncounted = ["uses", "left"] if record.uses is None else []
        return uncounted if record.definition.recharge else [*uncounted, "ready_in"]
    return []


def _item_sections(items: tuple[Any, ...], key: str, path: str, words: Words, of: str) -> Sections:
    """`of` begins each heading. Effects are changed in the catalogue, where they are checked."""
    sections: Sections = []
    for number, item in enumerate(items, 1):
        if not isinstance(item, Entry) or isinstance(item, Effect):
            continue
        name = getattr(item, "name", None) or f"{words.say(f'field.{key}')} ({number})"
        named = f"values.{key}"
        heading = of + (words.say(named, name=name) if words.has(named) else words.show(name))
        prefix = f"{path}.{_address(item, items, number, words)}."
        sections += value_sections(item, heading, prefix, words)
    return sections


def _address(item: Entry, among: tuple[Any, ...], number: int, words: Words) -> str:
    """The log repeats the path, so it names the item where that is unambiguous."""
    label = getattr(item, "name", None)
    name = words.show(label) if label else ""
    if not name[:1].isalpha() or "." in name:
        return str(number)
    bearers = [each for each in among if fold(name) in map(fold, _names_of(each))]
    return name if len(bearers) == 1 else str(number)


def _names_of(item: Any) -> tuple[str, ...]:
    spellings = item.name.spellings() if isinstance(item.name, Label) else (item.name,)
    return *spellings, getattr(item, "key", "")


def _key_label(record: Entry, name: str) -> Label | str:
    return record.skill_label(name) if isinstance(record, Sheet) else name


def _as_typed(value: object, words: Words) -> str:
    if isinstance(value, Label | tuple | float):
        return words.show(value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _choices(record: Entry, key: str, words: Words) -> dict[str, str]:
    shape = shapes_of(type(record))[key]
    if place := shape.tag(PlaceIn):
        items = enumerate(getattr(record, place.key), 1)
        nowhere = {"": words.show(None)} if getattr(record, key) is None else {}
        return nowhere | {str(number): words.show(item.name) for number, item in items}
    if shape.form == "flag":
        return {"true": words.show(True), "false": words.show(False)}
    if key == "heading":
        return {each: words.say(f"compass.{each}") for each in SQUARE_HEADINGS}
    choices = {each: words.say(f"choice.{key}.{each}") for each in shape.words}
    if key == "status":
        choices.pop("awaited", None)  # Nobody who has arrived is awaited again.
    return {"": words.show(None)} | choices if choices and shape.optional else choices


def _mark(record: Entry, key: str) -> str:
    mark = record.mark(key)
    return "" if mark == "own" or key == "name" else mark
