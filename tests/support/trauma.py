"""Small TRAUMA fights with weapons of their own, so that no test depends on the catalogue."""

import pytest

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.model.questions import choice
from support.fights import Scene, encounter

WEAPONS = [
    {"name": "Blade", "delay": 10, "damage": "1W20"},
    {"name": "Maul", "delay": 30, "damage": "2W6+3"},
    {"name": "Pike", "delay": 10, "damage": "1W20", "reach": 2},
    {"name": "Claws", "natural": True, "damage": "1W20"},
    {"name": "Arbalest", "delay": "(2) -20", "damage": "1W20", "range": 20},
    {"name": "Sling", "damage": "1W20", "range": 10},
]
MOUNTS = [{"name": "Pony", "top_speed": 12, "accelerate": 5, "brake": 2}]

WAIT = choice("wait")
LOAD = choice("load")
FLEE = choice("flee")
YIELD = choice("yield")
TWICE = choice("twice")
EARLY = choice("early")
PARRY = choice("parry")
DODGE = choice("dodge")
UNDEFENDED = choice("none")
CONTINUE = choice("continue")
STAND = choice("move", speed=0)
IDLE = (STAND, WAIT)
MISS = "F"
THIRDS = {"movement": "thirds"}


def fighter(name, side, **keys):
    """RA 60, SE 50, 60 with every weapon, dodge 40, 20 life points, no armour, and a Blade."""
    return {
        "name": name,
        "side": side,
        "attributes": {"RA": 60, "SE": 50},
        "skills": {weapon["name"]: 60 for weapon in WEAPONS},
        "dodge": 40,
        "life": 20,
        "weapons": ["Blade"],
        "tactics": "aggressive",
    } | keys


def red(name="Ada", **keys):
    return fighter(name, "Red", **keys)


def blue(name="Bo", **keys):
    return fighter(name, "Blue", **keys)


def trauma(*fighters, **keys):
    return encounter("trauma", *fighters, **({"weapons": WEAPONS, "mounts": MOUNTS} | keys))


def fight(*fighters, attended=True, **keys):
    """Ada against Bo, unless others are given. Whoever is no player declares in file order."""
    return Scene(trauma(*(fighters or (red(), blue())), **keys), attended)


def battle_map(grid="square", **terrain):
    return {"grid": grid, "width": 30, "height": 12, **terrain}


def at(column, row, heading="E", speed=0):
    return {"position": [column, row], "heading": heading, "speed": speed}


def attack(target, **details):
    return choice("attack", target=target, **details)


def move(speed=None, path=None, **details):
    return choice("move", speed=speed, path=path, **details)


def hit(damage, grade="E"):
    """The answers for a hit that its target does not defend against."""
    return grade, UNDEFENDED, damage


def checks(scene, purpose):
    return [event for event in scene.told("check") if event.purpose == purpose]


def values(scene, purpose):
    """What the checks of one kind were rolled against."""
    return [event.value for event in checks(scene, purpose)]


def strikes(scene):
    """Each attack as (phase, attacker). The opening attack has no phase."""
    found, phase = [], None
    for event in scene.events:
        if event.kind == "phase_began":
            phase = event.phase
        elif event.kind == "strike":
            found.append((phase, event.fighter))
    return found


def outcomes(scene, kind):
    return [event.outcome for event in scene.told(kind)]


def stops(scene, who):
    """Where a figure stood after each stretch of movement."""
    return [event.to for event in scene.told("moved") if event.fighter == who]


def refusal(scene, answer):
    with pytest.raises(IllegalAnswer) as refused:
        scene.play(answer)
    return refused.value.message.key


def verbs(scene):
    return {option.verb for option in scene.question.options}


def ending(scene):
    (ended,) = scene.told("ended")
    return ended.winner, ended.outcome
