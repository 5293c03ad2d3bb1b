"""Which kinds fit into a spreadsheet, and the columns of each, taken from its model."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import fold, unknown
from kampfrunde.core.content.kinds import kinds_of, names_of
from kampfrunde.core.schema.field_tags import Shape, Tag, shapes_of
from kampfrunde.core.schema.field_types import TextLabel
from kampfrunde.core.schema.roll_tables import Range
from kampfrunde.core.schema.validation import Entry
from kampfrunde.core.system.contract import System
from kampfrunde.formats.spreadsheets.cell_syntax import ARMOUR, PROTECTION
from kampfrunde.formats.spreadsheets.headers import FROM, RANGE, TEXT, TO, Layout
from kampfrunde.formats.spreadsheets.vocabulary import TABLE, TABLES, in_a_row, squeezed, vocabulary

ROWS = "rows"
WHOLE = "table_"
_CONDITIONS = "conditions"


class PlainRow(Entry):
    range: Range
    text: TextLabel


class PlainTable(Entry):
    """A lookup table of no system, for any die."""

    rows: tuple[PlainRow, ...]


def importable(system: System) -> list[str]:
    """Lookup tables, and the kinds whose entries fit into one row."""
    return [
        key
        for key, kind in kinds_of(system).items()
        if row_model(kind.model) is not kind.model or (not kind.single and _fits_a_row(kind.model))
    ]


def _fits_a_row(model: type[Entry]) -> bool:
    return not any(
        shape.inner and RANGE in shapes_of(shape.inner.model) for shape in shapes_of(model).values()
    )


def model_of(system: System | None, kind: str) -> type[Entry]:
    if system is None:
        return PlainTable
    if kind not in importable(system):
        raise InputError(unknown("what.value", kind, importable(system)))
    return kinds_of(system)[kind].model


def row_model(model: type[Entry]) -> Any:
    """The model of one row of the spreadsheet."""
    rows = shapes_of(model).get(ROWS)
    return rows.inner.model if rows and rows.inner else model


def table_keys(model: type[Entry]) -> dict[str, str]:
    """The keys of a lookup table as a whole, by the column that repeats them in each row."""
    return {WHOLE + key: key for key in model.model_fields if key != ROWS}


@cache
def layout_of(system: System | None, kind: str) -> Layout:
    model = model_of(system, kind)
    row = row_model(model)
    shapes, fields = in_a_row(row), row.model_fields
    required = [
        key for key in shapes if fields[key].is_required() or Tag.NEEDED in shapes[key].tags
    ]
    if row is not model:
        ends = {FROM: Shape("plain"), TO: Shape("plain")}
        whole = {column: shapes_of(model)[key] for column, key in table_keys(model).items()}
        shapes, title = ends | shapes | whole, TEXT
    else:
        required, title = ["name", *required], "name"
    words = vocabulary(system, kind if row is model or kind == TABLES else TABLE)
    parts: dict[str, tuple[str, str]] = {}
    for key in words.keys:
        outer, _, part = key.partition(".")
        if outer in shapes and part:
            parts |= {squeezed(each): (outer, part) for each in words.keys.all_of([key])}
        elif system and outer in shapes and (other := words.keys[key].named_like):
            names = (dict(each)["name"].spellings() for each in kinds_of(system)[other].house)
            parts |= {squeezed(name): (key, name) for both in names for name in both}
    conditions = kinds_of(system).get(_CONDITIONS) if system else None
    known = _names(conditions.house if conditions else ())
    return Layout(shapes, tuple(dict.fromkeys(required)), title, words, parts, known)


def _names(entries: Iterable[Entry]) -> frozenset[str]:
    return frozenset(name for each in entries for name in names_of(each))


def with_own_names(layout: Layout, own: Mapping[str, Any]) -> Layout:
    """A column may also be headed by one of the group's own entries, such as a weapon."""
    parts: dict[str, tuple[str, str]] = {}
    if PROTECTION in layout.shapes:
        words = layout.vocabulary
        zones = [*words.words.all_of(["zone"]), *zones_in(own)]
        pairs = product(words.keys.all_of([ARMOUR]), ("", ":"), zones)
        parts = {squeezed("".join(each)): (PROTECTION, each[-1]) for each in pairs}
    for key in (each for each in layout.vocabulary.keys if each in layout.shapes):
        for entry in own.get(layout.vocabulary.keys[key].named_like or "", ()):
            parts |= {squeezed(name): (key, name) for name in entry.name.spellings()}
    conditions = layout.conditions | _names(own.get(_CONDITIONS, ()))
    parts |= layout.parts_by_header
    return replace(layout, parts_by_header=parts, conditions=conditions, zones=tuple(zones_in(own)))


def for_armour(layout: Layout) -> Layout:
    """For the armour of fighters who exist: a name is enough, and a zone alone heads a column."""
    parts = {
        squeezed(zone): (PROTECTION, zone) for zone in layout.zones if PROTECTION in layout.shapes
    }
    return replace(layout, required=("name",), parts_by_header=layout.parts_by_header | parts)


def zones_in(own: Mapping[str, Any]) -> list[str]:
    """The texts of the group's table of hit zones, in both languages."""
    name = fold(getattr(own.get("hits"), "zones", None) or "")
    rows = (row for table in own.get(TABLES, ()) if name in names_of(table) for row in table.rows)
    return list(dict.fromkeys(zone for row in rows for zone in row.text.spellings()))
