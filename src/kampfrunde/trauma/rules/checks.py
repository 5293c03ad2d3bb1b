"""T1: making a check."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from kampfrunde.core.base.records import message
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.questions import Roll
from kampfrunde.trauma.live import grades
from kampfrunde.trauma.live.fighter import Fighter
from kampfrunde.trauma.model import events

if TYPE_CHECKING:
    from kampfrunde.trauma.live.fight import TraumaFight

WOUND_PENALTY: Final = -20


def wound_penalty(fight: TraumaFight, host: Host, fighter: Fighter) -> int:
    """T18: at half of the life points or fewer."""
    wounded = fighter.life * 2 <= fighter.max_life and fight.uses_house_rules(host)
    return WOUND_PENALTY if wounded else 0


def condition(fight: TraumaFight, host: Host, fighter: Fighter, scope: str) -> int:
    """What modifiers (T15) and wounds (T18) add to a check."""
    return fighter.modifier(scope) + wound_penalty(fight, host, fighter)


def question(fighter: Fighter, purpose: str, value: int) -> Roll:
    return Roll(
        fighter=fighter.id,
        purpose=purpose,
        prompt=message(f"roll.{purpose}", value=value),
        sides=100,
        words=grades.NAMES[::-1],
    )


def check(
    fight: TraumaFight,
    host: Host,
    fighter: Fighter,
    purpose: events.Purpose,
    skill: int,
    condition: int,
    situation: int = 0,
) -> int:
    """The grade. A person may give it in place of the number, and so play by the book's rule."""
    value = skill + condition + situation
    if host.asking:
        rolled = host.ask_roll(question(fighter, purpose, value))
        roll, word = rolled.total, rolled.word
    else:
        roll, word = host.roll(fighter, purpose, 1, 100), None
    grade = (
        grades.grade_of(roll, value, fight.doubles) if word is None else grades.NAMES.index(word)
    )
    if host.listening:
        checked = events.Check(
            fighter=fighter.id,
            purpose=purpose,
            skill=skill,
            condition=condition,
            situation=situation,
            value=value,
            roll=roll or None,
            grade=grades.NAMES[grade],
            secret=purpose == "initiative" and not fighter.player,
        )
        fight.tell(host, checked)
    return grade
