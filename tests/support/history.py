"""Two small encounters with round numbers, for tests of everything around the rules."""

from support.fights import encounter

WEAPONS = [
    {"name": "Quick", "ak": 2, "pk": "A", "ha": 5, "damage": "2W6"},
    {"name": "Slow", "ak": 3, "pk": "B", "ha": 5, "damage": "1W8"},
]


def duel(**rules):
    """Ada (W12, dodge W8) is first to act, in round 2. Bo (W10, dodge W8) follows in round 3."""
    ada = {"name": "Ada", "side": "A", "player": True, "skills": {"Quick": "W12"}, "life": 60}
    bo = {"name": "Bo", "side": "B", "skills": {"Slow": "W10"}, "life": 60, "tactics": "aggressive"}
    fighters = ada | {"weapons": ["Quick"]}, bo | {"weapons": ["Slow"]}
    return encounter("ennya", *fighters, weapons=WEAPONS, rules=rules)


def brawl():
    """Three fighters with fists; the first two are players."""
    shared = {"life": 20, "attributes": {"RA": 50, "SE": 50}, "skills": {"Faust": 50}}
    return encounter(
        "trauma",
        {"name": "Ada", "side": "A", "player": True, **shared},
        {"name": "Bo", "side": "A", "player": True, **shared},
        {"name": "Cy", "side": "B", **shared},
    )


def answer_all(fight, *answers):
    for answer in answers:
        update = fight.answer(answer)
    return update


def asked(fight):
    return [(question.fighter, question.purpose) for question in fight.questions]
