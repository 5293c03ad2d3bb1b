"""What figures on a TRAUMA fight rest on."""

from typing import Any

from kampfrunde.core.provenance import house_values
from kampfrunde.core.records import Message, message
from kampfrunde.trauma.sheets import TraumaSnapshot


def automatic_rules(snapshot: TraumaSnapshot) -> dict[str, Any]:
    return snapshot.rules.model_dump() | {"resolution": "house"}


def house_rules(snapshot: TraumaSnapshot) -> list[Message]:
    found = [message("house.grades"), message("house.hits")]
    values = [weapon for sheet in snapshot.fighters for weapon in sheet.weapons]
    if snapshot.map is None:
        return found + house_values(values)
    found.append(message("house.movement"))
    return found + house_values([*values, *(sheet.mount for sheet in snapshot.fighters)])
