"""What of a sheet outlasts its fight, in any system."""

from collections.abc import Callable, Sequence
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Data, updated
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
    data |= _held(start, now)
    lasting = tagged(type(entry), Tag.LASTING)
    changed = {key for key in lasting if not start or getattr(start, key) != getattr(now, key)}
    changed = written_together(type(entry), changed)
    return data | {key: as_written(getattr(now, key)) for key in lasting if key in changed}


def _held(start: Sheet | None, now: Sheet) -> Data:
    """Pools, uses and conditions. The sheet's clocks must count from round 0."""
    spent = {each.name: each.full - each.left for each in now.pools}
    used = {
        it.name.de: it.uses - it.left for it in now.abilities if it.uses and it.left is not None
    }
    data: Data = {
        "pools": {each.name: each.full for each in now.pools} or None,
        "spent": {name: amount for name, amount in spent.items() if amount} or None,
        "used": {name: amount for name, amount in used.items() if amount} or None,
    }
    borne: dict[str, Data] = {}
    for each in now.conditions:
        most = limits.STACKED if each.definition.again == "stack" else 1
        tick_in = None if each.tick_in in (0, each.definition.every) else each.tick_in
        clock = without_nothing({"rounds": each.until, "tick_in": tick_in})
        borne.setdefault(each.name.de, {"most": most, "clocks": []})["clocks"].append(clock)
    if start is None:
        return data | {"conditions": borne}
    changed = now.conditions != start.conditions
    return data | {"conditions": listed_conditions(borne)} if changed else data


def is_depleted(sheet: Sheet) -> bool:
    held = _held(sheet, sheet)
    return bool(held["spent"] or held["used"])


def listed_conditions(borne: dict[str, Data]) -> list[Data] | None:
    listed = [{"name": name, **clock} for name, each in borne.items() for clock in each["clocks"]]
    return listed[: limits.KEYS] or None


def on_leaving(sheet: Sheet, in_round: int) -> Sheet:
    """X2: with only the lasting conditions, and their clocks set for the next fight."""
    lasting = []
    for each in (it for it in sheet.conditions if it.definition.lasting):
        until = None if each.until is None else max(0, each.until - in_round)
        tick_in = None if each.tick_in is None else max(1, each.tick_in - in_round)
        lasting.append(updated(each, {"until": until, "tick_in": tick_in}))
    return updated(sheet, {"conditions": tuple(lasting)}) if sheet.conditions else sheet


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
