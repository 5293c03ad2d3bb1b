"""E8 and E9: who wins an exchange, given the dice."""

from enum import StrEnum
from typing import Final

from kampfrunde.ennya.live.fight import Rules

NO_ROLL: Final = 0


class Verdict(StrEnum):
    FUMBLE = "fumble"
    CRITICAL = "critical"
    HIT = "hit"
    STOPPED = "stopped"
    WIDE = "wide"  # a failed aim, where the house rule makes that a miss


def defender_rolls(rules: Rules, attack: int, attack_sides: int) -> bool:
    """Whether a declared defence is rolled against this face of the attacker's die."""
    return attack != 1 and (attack != attack_sides or rules.defender_answers_critical)


def judge(
    rules: Rules, attack: int, attack_sides: int, defence: int, defence_sides: int, lead: int
) -> Verdict:
    """E8. `lead` is the attack's total less the defence's; `defence` may be NO_ROLL."""
    if attack == 1:
        return Verdict.FUMBLE
    top_face = defence == defence_sides and defence != NO_ROLL
    if attack == attack_sides:
        return Verdict.STOPPED if top_face else Verdict.CRITICAL
    if defence == NO_ROLL:
        return Verdict.HIT
    if top_face and rules.defender_critical:
        return Verdict.STOPPED
    return Verdict.HIT if defence == 1 or lead > 0 else Verdict.STOPPED


def aim_holds(verdict: Verdict, defence: int, lead: int, penalty: int) -> bool:
    """E9: whether a blow that lands hits the chosen part."""
    return verdict is Verdict.CRITICAL or defence == NO_ROLL or lead - penalty > 0
