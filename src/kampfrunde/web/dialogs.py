"""The contents of the screen's dialogs, fetched when they are opened."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from kampfrunde.core.errors import InputError
from kampfrunde.core.names import fold
from kampfrunde.core.reading import Definition, Entry
from kampfrunde.core.records import Label
from kampfrunde.core.roster import entry_name
from kampfrunde.web.log_view import log_entries
from kampfrunde.web.rendering import render
from kampfrunde.web.rooms import Room
from kampfrunde.wording.words import Words

_WHOLE_LOG_STEPS = 2000
_NOT_SHOWN = {
    "source",
    "published",
    "status_ruled",
    "anatomy",
    "damage_dealt",
    "damage_taken",
    "lurking",
}
_ONLY_ON_A_MAP = {"position", "heading", "speed", "top_speed", "accelerate", "brake"}
_MARKS = ("published", "reading", "house")


@dataclass(frozen=True)
class Value:
    """`choices` maps each value to its label. `mark` is "published", "house" or empty."""

    path: str
    label: str
    text: str
    choices: dict[str, str]
    mark: str


Sections = list[tuple[str, list[Value]]]


def _sections(record: Entry, title: str, prefix: str, words: Words) -> Sections:
    """Every value of a record that the GM can set, under headings."""
    values: list[Value] = []
    nested: Sections = []
    off_the_map = getattr(record, "position", True) is None
    for key, value in sorted(record, key=lambda item: item[0] not in ("life", "max_life")):
        if off_the_map and key in _ONLY_ON_A_MAP:
            continue
        if key in _NOT_SHOWN or key in record.FIXED or not words.has(f"field.{key}"):
            continue
        label, path = words.say(f"field.{key}"), prefix + key
        if isinstance(value, dict):
            entries = [
                Value(f"{path}.{name}", _skill_name(record, name, words), str(each), {}, "")
                for name, each in value.items()
            ]
            nested += [(label, entries)] if entries else []
        elif isinstance(value, Entry):
            name = getattr(value, "name", None)
            heading = " · ".join(
                filter(None, (title if prefix else "", words.show(name) if name else label))
            )
            nested += _sections(value, heading, f"{path}.", words)
        elif isinstance(value, tuple) and key != "position":
            for number, item in enumerate(value, 1):
                if isinstance(item, Entry):
                    heading = words.show(getattr(item, "name", None) or f"{label} {number}")
                    nested += _sections(
                        item, heading, f"{path}.{_address(item, value, number)}.", words
                    )
        elif value is not None or not _holds_a_record(type(record).model_fields[key].annotation):
            values.append(
                Value(
                    path,
                    label,
                    _as_typed(value, words),
                    _choices(record, key, words),
                    _mark(record, key),
                )
            )
    return [(title, values), *nested] if values else nested


def _address(item: Entry, among: tuple[Any, ...], number: int) -> str:
    """The log repeats the path, so it names the item where that is unambiguous."""

    def name(entry: Entry) -> str:
        label = getattr(entry, "name", None)
        return str(getattr(entry, "key", label.de if label else ""))

    unique = [fold(name(each)) for each in among].count(fold(name(item))) == 1
    return (
        name(item) if unique and name(item)[:1].isalpha() and "." not in name(item) else str(number)
    )


def _holds_a_record(annotation: Any) -> bool:
    return any(isinstance(each, type) and issubclass(each, Entry) for each in get_args(annotation))


def _skill_name(record: Entry, name: str, words: Words) -> str:
    skills = (weapon.skill for weapon in dict(record).get("weapons", ()))
    return words.show(next((skill for skill in skills if skill and skill.de == name), name))


def _as_typed(value: object, words: Words) -> str:
    if isinstance(value, Label | tuple):
        return words.show(value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _choices(record: Entry, key: str, words: Words) -> dict[str, str]:
    annotation = type(record).model_fields[key].annotation
    if key == "in_hand":
        weapons = enumerate(dict(record)["weapons"], 1)
        dropped = {"": words.show(None)} if dict(record)[key] is None else {}
        return dropped | {str(number): words.show(weapon.name) for number, weapon in weapons}
    if annotation is bool:
        return {"true": words.show(True), "false": words.show(False)}
    literals = get_args(annotation) if get_origin(annotation) is Literal else ()
    return {each: words.say(f"choice.{key}.{each}") for each in literals}


def _mark(record: Entry, key: str) -> str:
    if not isinstance(record, Definition) or key == "name":
        return ""
    return "" if (mark := record.mark(key)) == "own" else mark


def _fighter(room: Room, words: Words, subject: str) -> str:
    sheet = room.fight.fighter(subject)
    return render(
        "dialogs/fighter.html",
        words,
        sheet=sheet,
        seat=room.journal.seats[sheet.id],
        defences=room.journal.encounter.system.defences,
        sections=_sections(sheet, words.say("page.values"), "", words),
        options=list(_overrides_for(room, sheet.id)),
    )


def _overrides_for(room: Room, fighter_id: str) -> Iterator[Any]:
    for option in room.fight.overrides:
        lead = option.fields[0]
        if option.verb == "reveal" and not room.fight.fighter(fighter_id).hidden:
            continue
        if option.verb == "lift" and not room.fight.fighter(fighter_id).modifiers:
            continue
        if lead.name == "fighter" and any(each.value == fighter_id for each in lead.candidates):
            yield option


def _table(room: Room, words: Words, _: str) -> str:
    state: Any = room.fight.state
    sections = _sections(state.rules, words.say("page.switches"), "rules.", words)
    general = [
        each for each in room.fight.overrides if each.fields[0].name not in ("fighter", "who")
    ]
    general = [each for each in general if each.verb != "movement" or state.map]
    return render(
        "dialogs/table.html",
        words,
        state=state,
        sections=sections,
        options=general,
        fight_id=room.id,
    )


def _add(room: Room, words: Words, _: str) -> str:
    encounter, state = room.journal.encounter, room.fight.state
    names = [entry_name(each, encounter.outfitter) for each in encounter.reinforcements()]
    return render("dialogs/add.html", words, state=state, names=sorted(set(map(words.show, names))))


def _rule(_: Room, words: Words, subject: str) -> str:
    if not words.has(f"rule.{subject}.title"):
        raise InputError("error.no_such_page")
    texts = {mark: words.say(key) for mark in _MARKS if words.has(key := f"rule.{subject}.{mark}")}
    return render("dialogs/rule.html", words, rule=subject, texts=texts)


def _log(room: Room, words: Words, _: str) -> str:
    return render(
        "dialogs/log.html", words, entries=log_entries(room.journal, words, _WHOLE_LOG_STEPS)
    )


DIALOGS: dict[str, Callable[[Room, Words, str], str]] = {
    "fighter": _fighter,
    "table": _table,
    "add": _add,
    "rule": _rule,
    "log": _log,
}
