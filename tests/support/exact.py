"""What the models in icepool share, and when a played count agrees with an exact chance."""

import math
from fractions import Fraction
from functools import cache

from icepool import d

FF, F, E, GOOD, EE = range(5)


@cache
def check(value, special="tenth"):
    """T1: the grade of a check."""
    failing = 100 - min(99, max(0, value))

    def grade(roll):
        double = roll % 11 == 0 or roll == 100
        if roll == 100 or roll > value:
            worst = double if special == "doubles" else roll > 100 - math.ceil(failing / 10)
            return FF if worst else F
        if double if special == "doubles" else roll <= value // 10:
            return EE
        return GOOD if roll <= value // 2 else E

    return d(100).map(grade)


def chance(die, condition):
    ways = sum(count for outcome, count in die.items() if condition(outcome))
    return Fraction(ways, die.denominator())


def agrees(count, total, chance):
    """Within four standard deviations."""
    return abs(count - total * chance) <= 4 * math.sqrt(total * chance * (1 - chance))


def distribution(die):
    return {each: die.probability(each) for each in die if die.probability(each)}


def by_name(chances):
    return {each.name.de: each.chance for each in chances}
