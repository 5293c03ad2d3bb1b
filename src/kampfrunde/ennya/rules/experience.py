"""E20: experience."""

from typing import Final, Literal

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.live.host import Host
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Skill
from kampfrunde.ennya.model import events
from kampfrunde.ennya.model.levels import DICE

POINTS_TO_RISE: Final = 40


def learn(fight: EnnyaFight, host: Host, fighter: Fighter, skill: Skill, face: int) -> None:
    """A natural 1 or a top face earns the rolled skill a point. The general level is no skill."""
    if (face == 1 or face == skill.sides) and skill is not fighter.general:
        skill.experience += 1
        # Opponents learn too, but the log reports only the players' characters.
        if host.listening and fighter.player:
            fight.tell(host, _event(fighter, skill, "earned", skill.sides))


def can_rise(skill: Skill) -> bool:
    return skill.experience >= POINTS_TO_RISE and skill.sides != DICE[-1]


def offer_rises(fight: EnnyaFight, host: Host) -> None:
    for fighter in fight.fighters:
        for skill in fighter.skills:
            if fighter.player and not fighter.arrives and can_rise(skill):
                fight.tell(host, _event(fighter, skill, "offered", _next_die(skill)))


def rise(fight: EnnyaFight, host: Host, fighter: Fighter, skill: Skill) -> None:
    if skill.sides == DICE[-1]:
        raise IllegalAnswer("error.top_level", name=skill.name)
    if not can_rise(skill):
        raise IllegalAnswer(
            "error.too_little_experience",
            name=skill.name,
            found=skill.experience,
            limit=POINTS_TO_RISE,
        )
    skill.experience -= POINTS_TO_RISE
    fighter.set_level(skill, _next_die(skill))
    fight.tell(host, _event(fighter, skill, "risen", skill.sides))


def _next_die(skill: Skill) -> int:
    return DICE[DICE.index(skill.sides) + 1]


def _event(
    fighter: Fighter, skill: Skill, outcome: Literal["earned", "offered", "risen"], sides: int
) -> events.Experience:
    return events.Experience(
        fighter=fighter.id, skill=skill.name, points=skill.experience, outcome=outcome, sides=sides
    )
