"""What figures on a TRAUMA fight rest on."""

from typing import Any

from kampfrunde.core.provenance import house_values
from kampfrunde.core.reading import Definition
from kampfrunde.core.records import Message, message
from kampfrunde.trauma.sheets import TraumaSnapshot


def automatic_rules(snapshot: TraumaSnapshot) -> dict[str, Any]:
    return snapshot.rules.model_dump() | {"resolution": "house"}


def house_rules(snapshot: TraumaSnapshot) -> list[Message]:
    sheets = snapshot.fighters
    found = [message("house.grades"), message("house.hits")]
    gear: list[Definition | None] = [weapon for sheet in sheets for weapon in sheet.weapons]
    if snapshot.map is not None:
        found.append(message("house.movement"))
        gear += [sheet.mount for sheet in sheets]
    found += house_values(gear)
    if opponents := list(dict.fromkeys(sheet.ready_made for sheet in sheets if sheet.ready_made)):
        found.append(message("house.ready_made", names=opponents))
    return found
