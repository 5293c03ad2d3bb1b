"""Encounter files of any size."""

from typing import Any

import tomli_w

from speed import ENNYA, SWORDS, TRAUMA

PLAYERS = 4
SYSTEMS = {"ennya": ENNYA, "trauma": TRAUMA}


def battle(
    system: str,
    fighters: int,
    cells: int = 0,
    life: int = 30,
    fighter: dict[str, Any] | None = None,
    weapon: dict[str, Any] | None = None,
) -> str:
    """Four players and their allies against as many foes, with a map of `cells` by `cells`."""
    common = SYSTEMS[system] | {"life": life} | (fighter or {})
    groups = [
        common | {"name": "Foe", "side": "Blue", "count": fighters // 2},
        common | {"name": "Ally", "side": "Red", "count": fighters // 2 - PLAYERS},
        # Last, where tactics look least, so that the fight keeps coming back to them.
        common | {"name": "Hero", "side": "Red", "count": PLAYERS, "player": True},
    ]
    data: dict[str, Any] = {"system": system, "weapons": [SWORDS[system] | (weapon or {})]}
    data["fighters"] = [group for group in groups if group["count"]]
    if cells:
        data["map"] = {"grid": "hex", "width": cells, "height": cells}
    return tomli_w.dumps(data)
