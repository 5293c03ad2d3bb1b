"""What can run down on a sheet: life, the HA of gear, ammunition, pools and uses."""

from typing import NamedTuple

from kampfrunde.core.base.records import Label
from kampfrunde.core.content.lasting_values import key_of, pieces_of
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.system.contract import System


class Level(NamedTuple):
    """Life and armour have no `name`."""

    kind: str
    name: Label | None
    left: int
    full: int


def levels_of(system: System, sheet: Sheet) -> dict[str, Level]:
    """Under keys that stay the same from fight to fight. All armour counts as one."""
    levels = {"life": Level("life", None, max(0, sheet.life), sheet.max_life)}
    for path, piece in pieces_of(system, sheet):
        if (shots := getattr(piece, "ammunition", None)) is not None:
            levels[f"ammunition/{path}"] = Level("ammunition", piece.name, shots, shots)
        if getattr(piece, "ha", None) is None:
            continue
        if key_of(path) == "armour":
            *_, left, full = levels.get("armour", Level("armour", None, 0, 0))
            levels["armour"] = Level("armour", None, left + piece.ha, full + piece.max_ha)
        else:
            levels[path] = Level("wear", piece.name, piece.ha, piece.max_ha)
    for pool in sheet.pools:
        levels[f"pools/{pool.name}"] = Level("pool", Label.plain(pool.name), pool.left, pool.full)
    for known in sheet.abilities:
        if known.uses and known.left is not None:
            levels[f"uses/{known.name.de}"] = Level("uses", known.name, known.left, known.uses)
    return levels
