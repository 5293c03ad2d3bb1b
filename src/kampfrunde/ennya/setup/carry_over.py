"""What an Ennya character takes away from a fight: wounds, wear, ammunition and experience."""

from typing import Any

from kampfrunde.core.base.records import Data
from kampfrunde.core.content import carry_over
from kampfrunde.core.content.carry_over import without_nothing
from kampfrunde.ennya.model.file_model import TOTAL, EnnyaFighterEntry
from kampfrunde.ennya.model.sheets import BY_HAND, EnnyaSheet


def after_fight(entry: EnnyaFighterEntry, start: EnnyaSheet | None, now: EnnyaSheet) -> Data:
    data = carry_over.after_fight(entry, start, now) | {
        "bandaged": [part.key for part in now.parts if part.bandaged] or None,
        "minutes_to_live": now.minutes_to_live,
        "first_aid_minutes": now.first_aid_minutes or None,
        "experience": dict(now.experience) or None,
    }
    if start is None or _set_by_hand(now) != _set_by_hand(start):
        data["parts"] = _set_by_hand(now) or None
    wounds = {TOTAL: now.max_life - now.life}
    wounds |= {part.key: part.max_life - part.life for part in now.parts}
    if start is None:
        armour = {part.key: part.armour for part in now.parts if part.armour}
        gear = {"weapons": now.weapons, "shield": now.shield, "armour": armour}
        return without_nothing(data | gear | {"wounds": wounds})
    data["wounds"] = carry_over.without_unhurt(wounds)
    data["weapons"] = carry_over.carried_weapons(
        entry.weapons, start.weapons, now.weapons, _condition
    )
    if entry.shield and now.shield and carry_over.is_called(now.shield, entry.shield.name):
        data["shield"] = {"name": entry.shield.name, **_condition(now.shield)}
    if [part.armour for part in now.parts] != [part.armour for part in start.parts]:
        worn = (part for part in now.parts if part.armour)
        data["armour"] = {part.key: _piece(part.armour) for part in worn}
    return without_nothing(data)


def _set_by_hand(sheet: EnnyaSheet) -> dict[str, int]:
    """The maximum life of the parts that do not follow the total."""
    return {part.key: part.max_life for part in sheet.parts if part.share == BY_HAND}


def _piece(armour: Any) -> Data:
    return {"name": armour.name.de, **_condition(armour)}


def _condition(piece: Any) -> Data:
    """A whole piece has no `ha` of its own, and so follows the catalogue."""
    worn = piece.ha if piece.ha != piece.max_ha else None
    return without_nothing({"ha": worn, "ammunition": getattr(piece, "ammunition", None)})
