"""The warning that the sides of a fight cannot meet."""

import sys

from kampfrunde.core.content.encounter import Encounter
from kampfrunde.wording.words import Words


def warn_if_cut_off(encounter: Encounter, words: Words) -> None:
    counts = encounter.system.map_rules and encounter.start.counts_distance()
    if counts and (sides := encounter.start.sides_cut_off()):
        print(words.say("cli.cut_off", sides=sides), file=sys.stderr)
