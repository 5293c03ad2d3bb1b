"""E21: the question of how the GM settles a timed action whose time is up, or (X1) an `ask`."""

from kampfrunde.core.base.errors import IllegalAnswer, InputError
from kampfrunde.core.base.records import Label, message
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.questions import Choice, Field, Option, optional_pick, pick
from kampfrunde.ennya.dialogue import candidates
from kampfrunde.ennya.live.fight import EnnyaFight
from kampfrunde.ennya.live.fighter import Fighter
from kampfrunde.ennya.rules import dying

MODIFIER_SCOPES = ("all", "attack", "defence", "damage")


def ask_ruling(
    fight: EnnyaFight, host: Host, fighter: Fighter, name: Label | str | None, likely_target: str
) -> Choice:
    options = _options(fight, likely_target)
    asked = question_builders.decision(
        fighter, "settle", "ruling", options, Choice(verb="done"), name=name
    )
    return host.decide(asked, lambda given: _checked(fight, fighter, given))


def _target(fighters: list[Fighter], likely: str) -> Field:
    among_them = any(fighter.id == likely for fighter in fighters)
    return pick("target", question_builders.named(fighters), likely if among_them else None)


def _options(fight: EnnyaFight, likely_target: str) -> list[Option]:
    present = [fighter for fighter in fight.fighters if fighter.is_present()]
    target = _target(present, likely_target)
    alive = _target([each for each in present if each.status is not Status.DEAD], likely_target)
    patient = _target([each for each in present if dying.needs_first_aid(each)], likely_target)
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


def _checked(fight: EnnyaFight, fighter: Fighter, ruling: Choice) -> Choice:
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
