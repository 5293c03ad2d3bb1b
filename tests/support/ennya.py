"""Builders for Ennya tests. The gear is defined here, so the catalogue's numbers do not matter.

Unless a test says otherwise, everyone has W8 in everything and 100 life points (legs 40, chest 50,
arms and head 30), every weapon does 1W10 and has HA 5, and the W100 tables are not rolled.
"""

from contextlib import contextmanager

import pytest

from kampfrunde.core.base.errors import KampfrundeError
from kampfrunde.core.model.questions import choice
from support.fights import Scene, encounter

# Faces of the W20 for the hit location.
RIGHT_LEG, LEFT_LEG, CHEST, RIGHT_ARM, LEFT_ARM, HEAD = 1, 4, 7, 13, 16, 19

PARRY, SHIELD, DODGE, NO_DEFENCE = (choice(verb) for verb in ("parry", "shield", "dodge", "none"))
HOLD = choice("hold")


def _weapon(name, ak, pk, **keys):
    return {"name": name, "ak": ak, "pk": pk, "damage": "1W10", "ha": 5, **keys}


GEAR = {
    "weapons": [
        _weapon("Needle", 1, "A"),
        _weapon("Knife", 2, "A"),
        _weapon("Cudgel", 3, "B"),
        _weapon("Sword", 4, "B"),
        _weapon("Maul", 6, "C", two_handed=True),
        _weapon("Flail", 2, "B", damage="2W6+1"),
        _weapon("Sling", 2, "A", missile=True, ammunition=2),
        _weapon("Beam", 1000, "C"),  # for someone who is only there to be attacked
        {"name": "Faust", "ak": 2, "pk": "A", "damage": "1W10"},
        {"name": "Fuß", "ak": 3, "pk": "A", "damage": "1W10"},
    ],
    "armours": [{"name": "Mail", "rs": 3, "ha": 4}, {"name": "Quilt", "rs": 1, "ha": 2}],
    "shields": [{"name": "Targe", "pk": "B", "ha": 3}, {"name": "Lid", "pk": "A", "ha": 3}],
}


def fighter(name, side, *weapons, **keys):
    usual = {"life": 100, "level": "W8", "tactics": "aggressive", "weapons": [*weapons] or ["Beam"]}
    return {"name": name, "side": side, **usual, **keys}


def hedda(*weapons, **keys):
    return fighter("Hedda", "Heroes", *weapons, **{"player": True, **keys})


def jorin(*weapons, **keys):
    return fighter("Jorin", "Heroes", *weapons, **{"player": True, **keys})


def ork(*weapons, **keys):
    return fighter("Ork", "Orcs", *weapons, **keys)


def troll(*weapons, **keys):
    return fighter("Troll", "Orcs", *weapons, **keys)


def table(*effects, when=()):
    """A W100 table with the same row for every face."""
    return [{"range": [1, 100], "text": "Result", "when": list(when), "effects": list(effects)}]


def ennya(*fighters, critical=None, fumble=None, **switches):
    """An encounter. Giving a table also sets `table_results` to "apply"."""
    rules = {"table_results": "apply" if critical or fumble else "ignore", **switches}
    tables = {"critical_table": critical or table(), "fumble_table": fumble or table()}
    return encounter("ennya", *fighters, rules=rules, **tables, **GEAR)


def scene(*fighters, **keys):
    return Scene(ennya(*fighters, **keys))


def attack(target="Ork", aim=None):
    return choice("attack", target=target, aim=aim)


def miss(target="Ork"):
    """An attack that is dodged, with no natural 1 or top face."""
    return attack(target), DODGE, 2, 3


def blow(location, damage, target="Ork"):
    """An ordinary, undefended hit."""
    return attack(target), NO_DEFENCE, 2, location, damage


def wound(played, name, amount, key):
    return played.override("damage", fighter=name, amount=amount, part=key, armour=False)


def part(sheet, key):
    return next(each for each in sheet.parts if each.key == key)


def in_hand(sheet):
    return None if sheet.in_hand is None else sheet.weapons[sheet.in_hand - 1].name.de


def now(played):
    """The round, who is asked, and for what."""
    return played.state.round, *played.asked


def attacks(played):
    return [(event.round, event.fighter) for event in played.told("attack")]


def verdict(played):
    return played.told("contest")[-1].outcome


def why_not(played, verb):
    """Why an option of the open question is forbidden, or None."""
    forbidden = played.option(verb).forbidden
    return forbidden and forbidden.key.removeprefix("reason.")


@contextmanager
def refused(key):
    with pytest.raises(KampfrundeError) as caught:
        yield
    assert caught.value.message.key == key
