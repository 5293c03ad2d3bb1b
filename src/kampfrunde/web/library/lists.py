"""What the catalogue's lists show of each entry."""

from dataclasses import dataclass
from textwrap import shorten
from typing import Any
from urllib.parse import urlencode

from kampfrunde.campaign.library.library import Item, Library
from kampfrunde.core.content.kinds import Kind, names_of
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.schema.provenance import marks
from kampfrunde.core.schema.validation import as_written
from kampfrunde.web.forms.fields import Field, Group, Input
from kampfrunde.web.forms.from_model import Forms
from kampfrunde.web.forms.read_back import sentence_of
from kampfrunde.web.forms.rows import Ratings, Rows
from kampfrunde.web.views.searching import matching
from kampfrunde.wording.sentences import Sentences
from kampfrunde.wording.words import Words

PAGE_SIZE = 100
_LONGEST_CELL = 240


@dataclass(frozen=True)
class Line:
    """`cells` has a text and its mark for each column."""

    item: Item
    address: str
    cells: list[tuple[str, str]]


@dataclass(frozen=True)
class Page:
    """The `items` of page `number`, the first of which is number `first` of `count` matches."""

    items: list[Item]
    number: int
    first: int
    count: int

    @property
    def last(self) -> int:
        return self.first + len(self.items) - 1


def page_of(items: list[Item], search: str, number: int = 1, size: int = PAGE_SIZE) -> Page:
    """A page past the end gives the last, as after deleting its only entry."""
    found = matching(items, lambda item: names_of(item.record), search)
    number = max(1, min(number, -(-len(found) // size)))
    skipped = (number - 1) * size
    return Page(found[skipped : skipped + size], number, skipped + 1, len(found))


def address_of(library: Library, item: Item) -> str:
    stem = f"/library/{library.system.name}/{item.kind.key}"
    if item.kind.single:
        return stem
    return f"{stem}/{item.id or 'house?' + urlencode({'name': item.record.name.de})}"


def has_house_values(item: Item) -> bool:
    could_have = item.kind.single or item.record.source == "house"
    return could_have and "house" in marks(item.record).values()


def listing(
    library: Library, kind: Kind, items: list[Item], words: Words
) -> tuple[list[Field], list[Line]]:
    """The columns are the fields that any entry fills; of fighters, only the chief ones.

    An ability or a condition is one sentence.
    """
    entries = [(item, as_written(item.record)) for item in items]
    forms = Forms(library, kind, words)
    sentences = Sentences(words, forms.known.labels())
    if kind.key in ("abilities", "conditions"):
        told = [
            (sentence_of(it.record, sentences), "house" if has_house_values(it) else "own")
            for it in items
        ]
        lines = [
            Line(it, address_of(library, it), [cell]) for it, cell in zip(items, told, strict=True)
        ]
        return [Input(key="sentence", label=words.say("editor.sentence"))], lines
    fields = (each for each in forms.form().fields if each.key != "name")
    columns = [each for each in fields if any(each.key in data for _, data in entries)]
    if issubclass(kind.model, FighterEntry):
        columns = [each for each in columns if each.key in forms.chief_keys]
    lines = []
    for item, data in entries:
        whose = marks(item.record)
        cells = []
        for each in columns:
            text = _text(each, each.shown(data[each.key])) if each.key in data else ""
            if each.key == "on_hit":
                text = sentences.effects(item.record.on_hit)
            cells.append(
                (
                    shorten(text, _LONGEST_CELL, placeholder=" …")
                    if kind.key == "tables"
                    else text,
                    _mark(whose, each),
                )
            )
        lines.append(Line(item, address_of(library, item), cells))
    return columns, lines


def _mark(whose: dict[str, str], column: Field) -> str:
    """A list of skills or body parts counts as a house value while any value in it does."""
    found = {mark for path, mark in whose.items() if path.split(".")[0] == column.key}
    return "house" if "house" in found else "".join(found)


def _text(field: Field, raw: Any) -> str:
    if isinstance(field, Input):
        return "✓" if field.control == "flag" and raw else str(field.options.get(raw, raw))
    if isinstance(field, Rows):
        shown = field.row.fields[
            : 2 if field.keyed or field.key == "rows" or isinstance(field, Ratings) else 1
        ]
        return ", ".join(" ".join(_text(each, row[each.key]) for each in shown) for row in raw)
    assert isinstance(field, Group)
    filled = (each for each in field.fields if raw[each.key])
    return ", ".join(f"{each.label}: {_text(each, raw[each.key])}" for each in filled)
