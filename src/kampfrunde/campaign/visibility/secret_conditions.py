"""X2: a fight, and the numbers of its prompts and events, without its secret conditions."""

from collections.abc import Mapping
from typing import Any

from kampfrunde.core.base.records import Message, SecretShares, updated
from kampfrunde.core.model.snapshot import Sheet, Snapshot


def for_players(snapshot: Snapshot) -> Snapshot:
    """Cards, odds and previews are worked out from this. The GM's notes are gone too."""
    return updated(snapshot, {"fighters": tuple(map(_sheet, snapshot.fighters))})


def _sheet(sheet: Sheet) -> Sheet:
    if not (sheet.conditions or sheet.notes):
        return sheet
    known = tuple(each for each in sheet.conditions if not each.definition.secret)
    return updated(sheet, {"conditions": known, "notes": None})


def without_shares(values: Mapping[str, Any], shares: SecretShares) -> dict[str, Any]:
    """Also within a message, such as the prompt of a roll that was corrected."""
    found = dict(values)
    for name, amount in shares:
        if found.get(name) is not None:
            found[name] -= amount
    for name, value in values.items() if shares else ():
        if isinstance(value, Message):
            found[name] = Message(key=value.key, values=without_shares(value.values, shares))
    return found
