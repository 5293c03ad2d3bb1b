"""Ennya in the editors and the builder."""

from kampfrunde.core.system.editor_hints import Ambush, Data, Preparation
from kampfrunde.ennya.model.levels import DODGE


def _lay_ambush(data: Data, ambush: Ambush) -> Data:
    fighters = [each | {"unaware": each["side"] != ambush.side} for each in data["fighters"]]
    return data | {"fighters": fighters}


PREPARATION = Preparation(
    chief_keys=(
        *("level", "dodge", "ak", "pk", "rs", "damage", "ha"),
        *("weapons", "skills", "armour", "shield"),
    ),
    scene_keys=("unaware",),
    cared_keys=("wounds", "bandaged", "experience", "minutes_to_live", "first_aid_minutes"),
    skill_keys=("skills", "experience"),
    level_keys=("level", "dodge"),
    picked_from={
        "weapons": "weapons",
        "shield": "shields",
        "armour": "armours",
        "anatomy": "anatomies",
    },
    body_key="anatomy",
    lay_ambush=_lay_ambush,
    weapon_condition=("ha", "ammunition"),
    skills_apart={"dodge": DODGE},
)
