"""What of a sheet outlasts its fight, in any system."""

from collections.abc import Callable, Sequence
from typing import Any

from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Data
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.schema.field_tags import OwnSkill, Tag, tagged
from kampfrunde.core.schema.validation import as_written


def after_fight(entry: FighterEntry, start: Sheet | None, now: Sheet) -> Data:
    """The entry with its status and lasting modifiers, and the LASTING values that were changed.

    Without a `start` it has all that lasts, changed or not. A system then adds the gear as the
    sheet's own records, and the wounds of every part of the body, the total first.
    """
    data: Data = as_written(entry)
    data["status"] = now.status if now.status in ("down", "dead") else None
    data["modifiers"] = [as_written(each) for each in now.modifiers if each.until is None] or None
    if not start or now.max_life != start.max_life:
        data["life"] = now.max_life
    lasting = tagged(type(entry), Tag.LASTING)
    changed = {key for key in lasting if not start or getattr(start, key) != getattr(now, key)}
    changed = written_together(type(entry), changed)
    return data | {key: as_written(getattr(now, key)) for key in lasting if key in changed}


def written_together(model: type[FighterEntry], changed: set[str]) -> set[str]:
    """An entry may list dodging among its skills, so neither is written without the other."""
    skills = {"skills", *tagged(model, OwnSkill)}
    return changed | skills if changed & skills else changed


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


def without_unhurt(wounds: dict[str, int]) -> dict[str, int] | None:
    """The first is the total, which stays even at 0: else it would be the sum of the parts."""
    kept = {key: each for at, (key, each) in enumerate(wounds.items()) if each or at == 0}
    return kept if any(kept.values()) else None


def is_called(piece: Any, name: str) -> bool:
    return fold(name) in map(fold, piece.name.spellings())


def without_nothing(data: Data) -> Data:
    return {key: value for key, value in data.items() if value is not None}
