"""What an editor says of an entry while it is typed: its effects in plain words."""

from collections.abc import Iterator
from typing import Any

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.content.lone_sheet import lone_sheet
from kampfrunde.core.model.abilities import Ability
from kampfrunde.core.model.conditions import Condition
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.schema.validation import read
from kampfrunde.web.forms.editor import Editor
from kampfrunde.web.forms.fields import FieldError, Flat
from kampfrunde.wording.sentences import Sentences
from kampfrunde.wording.words import Words


def sentence_of(record: Any, sentences: Sentences) -> str:
    if isinstance(record, Ability):
        return sentences.ability(record)
    if isinstance(record, Condition):
        return sentences.condition(record)
    return sentences.on_hit(record.on_hit)


def read_back(editor: Editor, form: Flat, words: Words) -> tuple[Any, dict[str, Any]]:
    """The definition and its `sentence`, or what is `missing`; of a fighter, `notes` by row."""
    sentences = Sentences(words, editor.known.labels())
    if issubclass(editor.kind.model, FighterEntry):
        return None, {"notes": dict(_fighter_notes(editor, form, sentences, words))}
    record, missing = editor.draft(form)
    if record is None:
        return None, {"missing": words.say("editor.missing", cause=missing)}
    return record, {"sentence": sentence_of(record, sentences)}


def _fighter_notes(
    editor: Editor, form: Flat, sentences: Sentences, words: Words
) -> Iterator[tuple[str, dict[str, str]]]:
    effects, typed = editor.library.sheet_builder().effects, editor.form.typed(form, "")
    for key in ("abilities", "conditions") if effects else ():
        for number, row in enumerate(typed[key]):
            if record := getattr(effects, key).get(row["name"]):
                lacks = key == "abilities" and _is_untrained(editor, form, record)
                warning = words.say("editor.untrained", skill=record.skill) if lacks else ""
                yield (
                    f"{key}.{number}",
                    {"text": sentence_of(record, sentences), "warning": warning},
                )


def _is_untrained(editor: Editor, form: Flat, ability: Ability) -> bool:
    """The form need not make a whole fighter yet, so a stand-in is given its ratings."""
    library = editor.library
    stand_in = library.system.starter().arenas[0].fighter | {"name": "-"}
    stand_in |= {"abilities": [ability.name.de], "pools": dict.fromkeys(ability.cost, 1)}
    try:
        data = editor.data(form)
        stand_in |= {key: data.get(key) for key in editor.known.own_skills}
        stand_in["skills"] = data.get("skills", {})
        if "attributes" in data:
            stand_in["attributes"] = stand_in["attributes"] | data["attributes"]
        sheet = lone_sheet(library.sheet_builder(), read(editor.kind.model, stand_in))
    except (FieldError, InputError):
        return False  # Saving names the fault.
    return bool(sheet.untrained_abilities())
