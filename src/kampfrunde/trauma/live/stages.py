"""T6: the stages of a fight and of its rounds, and the attack phases."""

from enum import StrEnum
from typing import Final

LAST_PHASE: Final = 3


class Stage(StrEnum):
    START = "start"
    HIDING = "hiding"
    SPOTTING = "spotting"
    OPENING = "opening"
    AFTER_OPENING = "after_opening"
    NEXT_ROUND = "next_round"
    DECLARE_MOVES = "declare_moves"
    DECLARE = "declare"
    INITIATIVE = "initiative"
    CHOOSE_PHASES = "choose_phases"
    PHASE_BEGINS = "phase_begins"
    ATTACKS = "attacks"
    MOVE = "move"
    SLOW_DEEDS = "slow_deeds"
