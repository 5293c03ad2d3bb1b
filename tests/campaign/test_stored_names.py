"""The file format is the table of stored names, whatever the code calls things."""

import json
from contextlib import nullcontext
from typing import get_args

import pytest

from kampfrunde.api import start_journal
from kampfrunde.campaign.storage import stored_names
from kampfrunde.campaign.storage.fight_codec import FightCodec
from kampfrunde.campaign.storage.stored_names import stored_classes
from kampfrunde.core.base.records import Record
from kampfrunde.core.model.events import Event, Noted
from kampfrunde.core.model.questions import Choice
from kampfrunde.core.system.contract import Renamed
from kampfrunde.systems import SYSTEMS
from support.history import duel

OLD_NOTE = [
    json.dumps({"class": "core.Noted", "fields": ["note", "round"], "unset": ["round"]}),
    json.dumps([0, "Rain", 0]),
]


def records_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Record):
        yield annotation
    for each in get_args(annotation):
        yield from records_in(each)


def subclasses(kind):
    return [found for each in kind.__subclasses__() for found in (each, *subclasses(each))]


def test_stored_classes_have_distinct_names():
    parts = [stored_names.SHARED, *(system.stored_names for system in SYSTEMS)]
    names = [name for part in parts for name in part]
    assert len(names) == len(set(names))


def test_every_event_and_whatever_a_stored_record_holds_has_a_stored_name():
    listed = {each.kind for each in stored_classes().values()}
    events = [each for each in subclasses(Event) if not each.model_fields["kind"].is_required()]
    needed = {each for each in events if each.__module__.startswith("kampfrunde.")}
    needed |= {model for it in SYSTEMS for model in (it.file_model, it.snapshot_model)}
    for kind in (each for each in listed if issubclass(each, Record)):
        kind.model_rebuild()
        needed |= {
            it for field in kind.model_fields.values() for it in records_in(field.annotation)
        }
    assert len(needed) > 80
    assert needed - listed == set()


def test_a_class_and_its_field_can_be_renamed_without_a_migration(monkeypatch):
    class Remark(Record):
        words: str
        round: int = 0

    monkeypatch.setitem(stored_names.SHARED, "core.Noted", Renamed(Remark, {"words": "note"}))
    remark = FightCodec(list(OLD_NOTE), nullcontext).decode([1])
    assert (remark, remark.model_fields_set) == (Remark(words="Rain"), {"words"})
    lines = []
    FightCodec(lines, nullcontext).encode(remark)
    assert list(map(json.loads, lines)) == list(map(json.loads, OLD_NOTE))


def test_a_second_name_of_a_class_is_read_but_not_written(monkeypatch):
    monkeypatch.setitem(stored_names.SHARED, "core.Jotted", Noted)
    note = FightCodec([OLD_NOTE[0].replace("Noted", "Jotted"), OLD_NOTE[1]], nullcontext).decode(
        [1]
    )
    assert (type(note), note.note) == (Noted, "Rain")
    lines = []
    FightCodec(lines, nullcontext).encode(note)
    assert json.loads(lines[0])["class"] == "core.Noted"


class Unlisted(Record):
    pass


@pytest.mark.parametrize("value", [frozenset({1}), Unlisted(), b"bytes"])
def test_what_has_no_stored_name_is_refused(value):
    with pytest.raises(TypeError, match=type(value).__name__):
        FightCodec([], nullcontext).encode(Choice(verb="set", details={"value": value}))


def test_a_change_that_cannot_be_stored_is_void(campaign, monkeypatch):
    monkeypatch.delitem(stored_names.SHARED, "core.Noted")
    journal = start_journal(duel(), 1, "typed", "person")
    campaign.add(journal)
    before = journal.events()
    with pytest.raises(TypeError, match="Noted"):
        journal.override(Choice(verb="note", details={"text": "Rain"}))
    assert journal.events() == before
