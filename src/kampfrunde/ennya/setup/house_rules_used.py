"""What figures on an Ennya fight rest on."""

from typing import Any

from kampfrunde.core.base.records import Message, message
from kampfrunde.core.schema.provenance import house_effects, house_values
from kampfrunde.ennya.model.sheets import EnnyaSnapshot

TABLE_RULES = ("house.critical", "house.fumble", "house.no_tables")


def automatic_rules(snapshot: EnnyaSnapshot) -> dict[str, Any]:
    rules = snapshot.rules.model_dump()
    return rules | {"table_results": "apply"} if rules["table_results"] == "ask" else rules


def house_rules(snapshot: EnnyaSnapshot) -> list[Message]:
    sheets = snapshot.fighters
    found = house_values(
        [
            *(weapon for sheet in sheets for weapon in sheet.weapons),
            *(sheet.shield for sheet in sheets),
            *(part.armour for sheet in sheets for part in sheet.parts),
        ]
    )
    found += house_effects(snapshot.effect_definitions())
    if opponents := list(dict.fromkeys(sheet.ready_made for sheet in sheets if sheet.ready_made)):
        found.append(message("house.ready_made", names=opponents))
    if bodies := list(
        dict.fromkeys(sheet.anatomy.name for sheet in sheets if sheet.anatomy.source == "house")
    ):
        found.append(message("house.anatomy", names=bodies))
    if snapshot.rules.table_results == "ignore":
        found.append(message("house.no_tables"))
    else:
        tables = {"critical": snapshot.critical_table, "fumble": snapshot.fumble_table}
        found += [
            message(f"house.{name}") for name, table in tables.items() if table.source == "house"
        ]
    if snapshot.counts_distance():
        found.append(message("house.distance"))
    if snapshot.rules.critical_clash == "defender":
        found.append(message("house.critical_clash"))
    if snapshot.rules.failed_aim == "miss":
        found.append(message("house.failed_aim"))
    return found
