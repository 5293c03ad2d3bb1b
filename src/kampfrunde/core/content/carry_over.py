"""What of a sheet outlasts its fight, in any system."""

from collections.abc import Callable, Sequence
from typing import Any

from kampfrunde.core.base.names import fold
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.schema.to_plain_data import as_written

Data = dict[str, Any]


def after_fight(
    entry: FighterEntry, start: Sheet, now: Sheet, *keys: str | tuple[str, ...]
) -> Data:
    """The entry with its status and lasting modifiers, and those `keys` that the fight changed.

    What the fight left alone stays as the entry has it, which may have been edited meanwhile.
    The keys of a tuple are written together if one of them changed.
    """
    data: Data = as_written(entry)
    data["status"] = now.status if now.status in ("down", "dead") else None
    data["modifiers"] = [as_written(each) for each in now.modifiers if each.until is None] or None
    if now.max_life != start.max_life:
        data["life"] = now.max_life
    for group in ((each,) if isinstance(each, str) else each for each in keys):
        if any(getattr(start, key) != getattr(now, key) for key in group):
            data |= {key: as_written(getattr(now, key)) for key in group}
    return data


def carried_weapons(
    listed: Sequence[Any],
    start: Sequence[Any],
    now: Sequence[Any],
    condition: Callable[[Any], Data],
) -> list[Data]:
    """The listed weapons in the condition that they are in now, and those gained in the fight."""
    unclaimed = list(enumerate(now))
    weapons = []
    for entry in listed:
        found = next((each for each in unclaimed if is_called(each[1], entry.name)), None)
        if found:
            unclaimed.remove(found)
        weapons.append({"name": entry.name, **condition(found[1])} if found else as_written(entry))
    gained = (weapon for number, weapon in unclaimed if number >= len(start))
    return [*weapons, *({"name": each.name.de, **condition(each)} for each in gained)]


def is_called(piece: Any, name: str) -> bool:
    return fold(name) in map(fold, piece.name.spellings())


def without_nothing(data: Data) -> Data:
    return {key: value for key, value in data.items() if value is not None}
