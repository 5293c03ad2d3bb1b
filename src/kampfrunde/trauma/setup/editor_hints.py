"""TRAUMA in the editors and the builder."""

from dataclasses import asdict

from kampfrunde.core.system.editor_hints import Ambush, Data, Preparation
from kampfrunde.trauma.model.sheets import DODGE


def _lay_ambush(data: Data, ambush: Ambush) -> Data:
    return data | {
        "ambush": {key: each for key, each in asdict(ambush).items() if each is not None}
    }


PREPARATION = Preparation(
    chief_keys=("attributes", "dodge", "damage", "weapons", "skills", "armour"),
    scene_keys=("surprised", "lookout", "speed"),
    cared_keys=("wounds",),
    picked_from={"weapons": "weapons", "mount": "mounts"},
    lay_ambush=_lay_ambush,
    has_opener=True,
    victim_flags=("lookout",),
    map_numbers=("speed",),
    weapon_condition=("loaded", "ammunition"),
    skills_apart={"dodge": DODGE},
)
