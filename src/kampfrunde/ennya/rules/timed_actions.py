"""E21: named actions that take time, and how the GM settles them."""

from typing import TYPE_CHECKING, Any

from kampfrunde.core.base.errors import IllegalAnswer, InputError
from kampfrunde.core.base.records import message
from kampfrunde.core.dice.notation import parse_dice
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.events import Noted
from kampfrunde.core.model.questions import Choice, Field, Option, optional_pick, pick
from kampfrunde.ennya.dialogue import candidates
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.live.gear import Skill
from kampfrunde.ennya.model import events
from kampfrunde.ennya.model.sheets import TimedAction
from kampfrunde.ennya.rules import dying, event_builders, experience, wounds
from kampfrunde.ennya.rules.verdict import NO_ROLL, Verdict, defender_rolls, judge

if TYPE_CHECKING:
    from kampfrunde.ennya.live.fight import EnnyaFight

MODIFIER_SCOPES = ("all", "attack", "defence", "damage")


def begin(fight: "EnnyaFight", host: Host, fighter: Fighter, action: TimedAction) -> None:
    fight.reveal(host, fighter)
    fighter.action = action
    begun = events.ActionBegun(
        fighter=fighter.id, target=action.target, name=action.name, done_in=action.done_in
    )
    fight.tell(host, begun)


def settle(fight: "EnnyaFight", host: Host, fighter: Fighter, action: TimedAction) -> None:
    """After an opposed roll, or an effect marked `more`, the GM is asked again."""
    ruling = Choice(verb="done")
    if host.asking:
        options = _options(fight, action.target or fighter.id)
        asked = question_builders.decision(
            fighter, "settle", "ruling", options, ruling, name=action.name
        )
        ruling = host.decide(asked, lambda given: _checked(fight, fighter, given))
    if ruling.verb == "oppose":
        _oppose(fight, host, fighter, ruling.details)
        return
    if not ruling.details.get("more"):
        fighter.action = None
        if host.listening:
            fight.tell(host, events.ActionDone(fighter=fighter.id, name=action.name))
    _take_effect(fight, host, fighter, ruling)


def _target(fighters: list[Fighter], likely: str) -> Field:
    among_them = any(fighter.id == likely for fighter in fighters)
    return pick("target", question_builders.named(fighters), likely if among_them else None)


def _options(fight: "EnnyaFight", likely_target: str) -> list[Option]:
    present = [fighter for fighter in fight.fighters if fighter.is_present()]
    target = _target(present, likely_target)
    alive = _target([each for each in present if each.status is not Status.DEAD], likely_target)
    patient = _target([each for each in present if dying.is_dying(each)], likely_target)
    nobody_dying = None if patient.candidates else message("reason.nobody_dying")
    amount = Field(name="amount", kind="dice", required=True)
    part = optional_pick("part", candidates.parts(fight.fighters))
    more = Field(name="more", kind="flag")
    levels = [Field(name=name, kind="text", required=True) for name in ("level", "against")]
    armour = Field(name="armour", kind="flag", default=True)
    return [
        Option(verb="done", fields=(Field(name="note", kind="text"),)),
        Option(verb="oppose", fields=(target, *levels)),
        Option(verb="damage", fields=(target, amount, part, armour, more)),
        Option(verb="heal", fields=(alive, amount, part, more)),
        Option(verb="first_aid", fields=(patient, more), forbidden=nobody_dying, allowable=False),
        Option(
            verb="modifier",
            fields=(target, *question_builders.modifier_fields(MODIFIER_SCOPES), more),
        ),
    ]


def _checked(fight: "EnnyaFight", fighter: Fighter, ruling: Choice) -> Choice:
    details = ruling.details
    if ruling.verb == "done":
        return ruling
    target = fight.fighter(details["target"])
    candidates.chosen_part(target, details.get("part"))
    if ruling.verb == "oppose":
        try:
            fighter.skill_or_level(details["level"])
            target.skill_or_level(details["against"])
        except InputError as error:
            raise IllegalAnswer(error.message) from None
    return ruling


def _oppose(fight: "EnnyaFight", host: Host, fighter: Fighter, details: dict[str, Any]) -> None:
    """Judged like an exchange (E8), without tables or wear."""
    target = fight.fighter(details["target"])
    own: Skill = fighter.skill_or_level(details["level"])
    other: Skill = target.skill_or_level(details["against"])
    face, answer = host.roll(fighter, "opposed", 1, own.sides), NO_ROLL
    if defender_rolls(fight.rules, face, own.sides):
        answer = host.roll(target, "resist", 1, other.sides)
    bonus = own.bonus + fighter.modifier("attack")
    other_bonus = other.bonus + target.modifier("defence")
    lead = face + bonus - answer - other_bonus
    verdict = judge(fight.rules, face, own.sides, answer, other.sides, lead)
    opposed = events.Opposed(
        fighter=fighter.id,
        target=target.id,
        attack=events.Thrown(sides=own.sides, face=face, bonus=bonus, total=face + bonus),
        defence=event_builders.thrown(other.sides, answer, other_bonus),
        outcome="won" if verdict in (Verdict.HIT, Verdict.CRITICAL) else "lost",
    )
    fight.tell(host, opposed)
    for roller, skill, rolled in ((fighter, own, face), (target, other, answer)):
        if skill in roller.skills:
            experience.learn(fight, host, roller, skill, rolled)


def _take_effect(fight: "EnnyaFight", host: Host, fighter: Fighter, ruling: Choice) -> None:
    details = ruling.details
    if ruling.verb == "done":
        if note := details.get("note"):
            fight.tell(host, Noted(note=note))
        return
    target = fight.fighter(details["target"])
    part = candidates.chosen_part(target, details.get("part"))
    if ruling.verb == "damage":
        dice = parse_dice(details["amount"])
        target.rouse()
        wounds.hit(fight, host, fighter, target, part, dice, 0, details["armour"])
    elif ruling.verb == "heal":
        dice = parse_dice(details["amount"])
        amount = max(0, host.roll_faces(fighter, "healing", dice) + dice.bonus)
        dying.heal(fight, host, target, amount, part)
        wounds.take_stock(fight, host, target)
    elif ruling.verb == "first_aid":
        dying.give_first_aid(fight, host, target)
    else:
        fight.add_modifier(host, target, question_builders.read_modifier(fight, details))
