"""All that a character takes from a fight to the next, as single values under their paths.

They are read from a sheet, so they do not depend on how an entry spells or shortens them:
"skills/Axt", "wounds/head", "weapons/0", "armour/head", "conditions/Blutung".
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.records import Data
from kampfrunde.core.content import carry_over
from kampfrunde.core.content.kinds import CONDITIONS, kinds_of
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.schema.field_tags import ByPartOf, PickedFrom, Shape, Tag, shapes_of
from kampfrunde.core.schema.validation import as_written
from kampfrunde.core.system.contract import System

Values = dict[str, Any]
STATUS, WOUNDS = "status", "wounds"


class Sort(Enum):
    SETTING = auto()  # such as a skill
    AMOUNT = auto()  # wounds, experience, and what is spent or used
    LIST = auto()  # modifiers, bandages and injuries
    STACK = auto()  # of one condition: the `clocks`, one for each time it is borne, and the `most`
    PIECE = auto()  # of gear: its `name`, `ha`, `max_ha` and `ammunition`
    STATUS = auto()  # with all that depends on it, such as a death clock, as one value


def key_of(path: str) -> str:
    return path.partition("/")[0]


def shape_at(system: System, path: str) -> Shape:
    return shapes_of(system.fighter_model)[key_of(path)]


def sort_at(system: System, path: str) -> Sort:
    return _sort_of(system, key_of(path))


@cache
def _sort_of(system: System, key: str) -> Sort:
    shape = shape_at(system, key)
    if key == CONDITIONS:
        return Sort.STACK
    if shape.tag(PickedFrom):
        return Sort.PIECE
    if key in ("life", "pools") or Tag.LASTING in shape.tags or shape.tag(ByPartOf) is not None:
        return Sort.SETTING
    if key == WOUNDS or shape.form == "mapping":
        return Sort.AMOUNT
    return Sort.LIST if shape.form == "list" else Sort.STATUS


def catalogue_kind(system: System, path: str) -> str:
    """Of the piece at this path."""
    picked = shape_at(system, path).tag(PickedFrom)
    assert picked
    return picked.kind


def values_of(system: System, sheet: Sheet) -> Values:
    values: Values = {STATUS: {}}
    for path, value in _paths(system, sheet):
        sort = sort_at(system, path)
        if sort is Sort.STATUS:
            values[STATUS][path] = value
        elif sort is Sort.PIECE:
            condition = {key: getattr(value, key, None) for key in ("ha", "max_ha", "ammunition")}
            values[path] = {"name": value.name.de, **carry_over.without_nothing(condition)}
        else:
            values[path] = value
    return values


def pieces_of(system: System, sheet: Sheet) -> list[tuple[str, Any]]:
    """The sheet's own records of its gear, by their paths."""
    return [each for each in _paths(system, sheet) if sort_at(system, each[0]) is Sort.PIECE]


def definition_of(system: System, sheet: Sheet, path: str) -> Data:
    """A catalogue's entry for the piece that the sheet has at this path."""
    piece = dict(_paths(system, sheet))[path]
    own_keys = {defined: own for own, defined in piece.DEFINED_AS.items()}
    keys = kinds_of(system)[catalogue_kind(system, path)].model.model_fields
    data = {key: as_written(getattr(piece, own_keys.get(key, key))) for key in keys}
    return {key: value for key, value in data.items() if value not in (None, [])}


@cache
def _blank_entry(system: System) -> Any:
    return system.fighter_model.model_construct()


def _paths(system: System, sheet: Sheet) -> Iterator[tuple[str, Any]]:
    for key, value in system.after_fight(_blank_entry(system), None, sheet).items():
        if isinstance(value, dict):
            yield from ((f"{key}/{name}", each) for name, each in value.items())
        elif isinstance(value, tuple):
            yield from ((f"{key}/{number}", each) for number, each in enumerate(value))
        else:
            yield key, value


def changed_entry(system: System, entry: Data, before: Values, after: Values) -> Data:
    """`before` are the entry's values. Keys without a change stay exactly as they are written."""
    changed = {key_of(path) for path in before | after if before.get(path) != after.get(path)}
    data = dict(entry)
    for key in sorted(carry_over.written_together(system.fighter_model, changed)):
        if key == STATUS:
            data |= dict.fromkeys(before[STATUS]) | after[STATUS]
        else:
            data[key] = _written(system, key, entry.get(key), before, after)
    return carry_over.without_nothing(data)


def _written(system: System, key: str, old: Any, before: Values, after: Values) -> Any:
    own = {path.partition("/")[2]: each for path, each in after.items() if key_of(path) == key}
    sort, form = sort_at(system, key), shape_at(system, key).form
    if sort is Sort.STACK:
        return carry_over.listed_conditions(own)
    if sort is Sort.PIECE and form == "list":
        return _weapons(key, own, old or [], before)
    if sort is Sort.PIECE:
        own = {place: _piece(each, {}) for place, each in own.items()}
    if form == "mapping":
        return carry_over.without_unhurt(own) if key == WOUNDS else own or None
    return own.get("") if sort is Sort.SETTING else own.get("") or None


def _weapons(key: str, pieces: Values, listed: list[Data], before: Values) -> list[Data]:
    """A sheet ends with what everyone has, such as fists. The entry need not list those."""
    by_place = {str(number): each for number, each in enumerate(listed)}
    weapons = []
    for place, piece in pieces.items():
        if piece != before.get(f"{key}/{place}"):
            weapons.append(_piece(piece, by_place.get(place, {})))
        elif place in by_place:
            weapons.append(by_place[place])
    return weapons[: limits.WEAPONS]


def _piece(piece: Data, old: Data) -> Data:
    """A whole piece has no `ha` of its own, and so follows the catalogue."""
    worn = piece.get("ha") if is_worn(piece) else None
    condition = {"ha": worn, "ammunition": piece.get("ammunition")}
    return carry_over.without_nothing({"name": piece["name"]} | old | condition)


def is_worn(piece: Data) -> bool:
    return piece.get("ha") != piece.get("max_ha")
