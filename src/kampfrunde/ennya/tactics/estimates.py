"""Quick whole-number estimates for `balanced`. Chances are in thousandths."""

from typing import Final

from kampfrunde.ennya.rules.verdict import NO_ROLL, Rules, Verdict, defender_rolls, judge

CERTAIN: Final = 1000
_WIDEST_EDGE: Final = 31  # beyond this, only criticals and fumbles decide

_hit_chances: Final[dict[int, int]] = {}


def hit_chance(rules: Rules, attack_sides: int, defence_sides: int, edge: int) -> int:
    """`edge` is the attack's bonus less the defence's."""
    edge = max(-_WIDEST_EDGE, min(_WIDEST_EDGE, edge))
    key = (attack_sides * 32 + defence_sides) * 64 + edge + _WIDEST_EDGE
    key = (
        key * 4
        + (2 if rules.defender_answers_critical else 0)
        + (1 if rules.defender_critical else 0)
    )
    chance = _hit_chances.get(key)
    if chance is None:
        hits = 0
        for attack in range(1, attack_sides + 1):
            for face in range(1, defence_sides + 1):
                defence = face if defender_rolls(rules, attack, attack_sides) else NO_ROLL
                lead = attack + edge - defence
                verdict = judge(rules, attack, attack_sides, defence, defence_sides, lead)
                hits += 1 if verdict is Verdict.HIT or verdict is Verdict.CRITICAL else 0
        chance = _hit_chances[key] = hits * CERTAIN // (attack_sides * defence_sides)
    return chance
