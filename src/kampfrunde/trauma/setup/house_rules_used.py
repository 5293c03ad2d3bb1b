"""What figures on a TRAUMA fight rest on."""

from typing import Any

from kampfrunde.core.base.records import Message, message
from kampfrunde.core.schema.provenance import house_effects, house_values
from kampfrunde.core.schema.validation import Definition
from kampfrunde.trauma.model.sheets import TraumaSnapshot


def automatic_rules(snapshot: TraumaSnapshot) -> dict[str, Any]:
    rules = snapshot.rules.model_dump()
    return rules | {"resolution": "house"} if rules["resolution"] == "gm" else rules


def house_rules(snapshot: TraumaSnapshot) -> list[Message]:
    sheets = snapshot.fighters
    found = [message("house.grades"), *_of_hits(snapshot)]
    gear: list[Definition | None] = [weapon for sheet in sheets for weapon in sheet.weapons]
    if snapshot.map is not None:
        found.append(message("house.movement"))
        gear += [sheet.mount for sheet in sheets]
    found += house_values(gear) + house_effects(snapshot.effect_definitions())
    if opponents := list(dict.fromkeys(sheet.ready_made for sheet in sheets if sheet.ready_made)):
        found.append(message("house.ready_made", names=opponents))
    return found


def _of_hits(snapshot: TraumaSnapshot) -> list[Message]:
    """X8: under a group's tables nothing of T18 applies."""
    if snapshot.rules.resolution != "tables":
        return [message("house.hits")]
    applying = {
        "house.hit_tables": True,
        "house.defence": snapshot.hits.defence != "none",
        "house.hit_values": snapshot.hits.source == "house",
    }
    return [message(key) for key, applies in applying.items() if applies]
