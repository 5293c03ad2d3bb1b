"""What a TRAUMA character takes away from a fight. There is time to load before the next."""

from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.records import Data
from kampfrunde.core.content import carry_over
from kampfrunde.core.content.carry_over import without_nothing
from kampfrunde.core.schema.validation import as_written
from kampfrunde.trauma.model.file_model import TraumaFighterEntry
from kampfrunde.trauma.model.sheets import TraumaSheet


def after_fight(entry: TraumaFighterEntry, start: TraumaSheet | None, now: TraumaSheet) -> Data:
    data = carry_over.after_fight(entry, start, now)
    data["wounds"] = now.max_life - now.life or None
    data["injuries"] = as_written(now.injuries[-limits.KEYS :]) or None
    data["protection"] = data.get("protection") or None
    if start is None:
        return without_nothing(data | {"weapons": now.weapons})
    data["weapons"] = carry_over.carried_weapons(entry.weapons, start.weapons, now.weapons, _shots)
    return without_nothing(data)


def _shots(weapon: Any) -> Data:
    return without_nothing({"ammunition": weapon.ammunition})
