"""What a TRAUMA character takes away from a fight. There is time to load before the next."""

from typing import Any

from kampfrunde.core import lasting
from kampfrunde.core.lasting import Data, without_nothing
from kampfrunde.trauma.entries import TraumaFighterEntry
from kampfrunde.trauma.sheets import TraumaSheet


def after_fight(entry: TraumaFighterEntry, start: TraumaSheet, now: TraumaSheet) -> Data:
    # Skills and dodging go together, since an entry may list dodging among its skills.
    data = lasting.after_fight(entry, start, now, "attributes", ("skills", "dodge"), "armour")
    data["wounds"] = now.max_life - now.life or None
    data["weapons"] = lasting.carried_weapons(entry.weapons, start.weapons, now.weapons, _shots)
    return without_nothing(data)


def _shots(weapon: Any) -> Data:
    return without_nothing({"ammunition": weapon.ammunition})
