"""Builders for tests of conditions, abilities and tables."""

from kampfrunde.core.model.questions import choice
from support import ennya as ennya_support
from support.fights import Scene, encounter

CARRY_ON = choice("carry_on")


def damage(dice, **keys):
    return {"kind": "damage", "dice": str(dice), **keys}


def gives(name, **keys):
    return {"kind": "condition", "name": name, **keys}


def rolls_on(name, **keys):
    return {"kind": "table", "name": name, **keys}


def row(faces, text, *effects, **keys):
    return {"range": faces, "text": text, "effects": list(effects), **keys}


def use(ability, *targets, **details):
    return choice("use", ability=ability, targets=targets or None, **details)


def ennya_with(*fighters, weapons=(), **keys):
    """Ennya's usual test encounter, with further definitions."""
    gear = ennya_support.GEAR | {"weapons": [*ennya_support.GEAR["weapons"], *weapons]}
    rules = {"table_results": "apply" if "critical_table" in keys else "ignore"}
    return encounter("ennya", *fighters, rules=rules, **gear, **keys)


def ennya_scene(*fighters, **keys):
    return Scene(ennya_with(*fighters, **keys))


def borne(sheet):
    return [each.name.de for each in sheet.conditions]


def ticks(scene):
    return [(event.round, event.fighter) for event in scene.told("ticked")]


def pool(sheet):
    return sheet.pools[0].left


def why_not(scene, ability):
    """Why it cannot be begun, or None."""
    offered = scene.option("use").fields[0].candidates
    forbidden = next(each.forbidden for each in offered if each.value == ability)
    return forbidden and forbidden.key.removeprefix("reason.")
