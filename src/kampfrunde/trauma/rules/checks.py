"""T1: making a check, and grading its roll."""

from typing import Final

from kampfrunde.core.base.records import message, secret_shares
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.questions import Roll
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.fight import TraumaFight
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model import events

WOUND_PENALTY: Final = -20


def grade_of(roll: int, value: int, doubles: bool) -> int:
    """`value` has all its modifiers, and may be above 100 or below 0."""
    if roll <= value and roll != 100:
        if _is_double(roll) if doubles else roll * 10 <= value:
            return grades.SPECIAL_SUCCESS
        return grades.GOOD_SUCCESS if roll * 2 <= value else grades.SUCCESS
    failing_rolls = 100 - max(0, min(99, value))
    in_top_tenth = (100 - roll) * 10 < failing_rolls
    special = _is_double(roll) if doubles else in_top_tenth
    return grades.SPECIAL_FAILURE if special else grades.FAILURE


def _is_double(roll: int) -> bool:
    return roll % 11 == 0 or roll == 100


def rolls_reaching(grade: int, value: int, doubles: bool) -> int:
    """How many of the 100 rolls give this grade or a better one."""
    count = 0
    for roll in range(1, 101):
        if grade_of(roll, value, doubles) >= grade:
            count += 1
    return count


def wound_penalty(fight: TraumaFight, host: Host, fighter: Fighter) -> int:
    """T18: at half of the life points or fewer."""
    wounded = fighter.life * 2 <= fighter.max_life and fight.uses_house_rules(host)
    return WOUND_PENALTY if wounded else 0


def condition(fight: TraumaFight, host: Host, fighter: Fighter, scope: str) -> int:
    """What modifiers (T15) and wounds (T18) add to a check."""
    return fighter.modifier(scope) + wound_penalty(fight, host, fighter)


def question(fighter: Fighter, purpose: str, value: int, scope: str) -> Roll:
    return Roll(
        fighter=fighter.id,
        purpose=purpose,
        prompt=message(
            "roll.resistance" if purpose == "resist" else f"roll.{purpose}", value=value
        ),
        secret_shares=secret_shares(value=fighter.secret_modifier(scope)),
        sides=100,
        words=grades.NAMES[::-1],
    )


def check(
    fight: TraumaFight,
    host: Host,
    fighter: Fighter,
    purpose: events.Purpose,
    skill: int,
    *,
    scope: str,
    situation: int = 0,
) -> int:
    """The grade. A person who has looked it up in the book may give it in place of the roll."""
    from_condition = condition(fight, host, fighter, scope)
    value = skill + from_condition + situation
    if host.asking:
        rolled = host.ask_roll(question(fighter, purpose, value, scope))
        roll, word = rolled.total, rolled.word
    else:
        roll, word = host.roll(fighter, purpose, 1, 100), None
    grade = grade_of(roll, value, fight.doubles) if word is None else grades.NAMES.index(word)
    if host.listening:
        unknown = fighter.secret_modifier(scope)
        checked = events.Check(
            fighter=fighter.id,
            purpose=purpose,
            skill=skill,
            condition=from_condition,
            situation=situation,
            value=value,
            roll=roll or None,
            grade=grades.NAMES[grade],
            secret=purpose == "initiative" and not fighter.player,
            secret_shares=secret_shares(condition=unknown, value=unknown),
        )
        fight.tell(host, checked)
    return grade
