"""The overrides that are carried out on the live fight, and those of them that every system has."""

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.effects import shared_kinds
from kampfrunde.core.live import question_builders
from kampfrunde.core.live.combatant import Status
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.occasion import Occasion
from kampfrunde.core.model import events
from kampfrunde.core.model.questions import Candidate, Field, Option, optional_pick, pick
from kampfrunde.core.overrides import effect_commands, side_commands
from kampfrunde.core.system.contract import Command, OverrideContext


def side_candidates(fight: LiveFight) -> tuple[Candidate, ...]:
    return tuple(Candidate(value=side, label=side) for side in fight.sides)


def commands_of(encounter: Encounter, fight: LiveFight) -> list[Command]:
    fighter = pick("fighter", question_builders.present(fight))
    modifier = (fighter, *question_builders.modifier_fields(encounter.system.modifier_scopes))
    sides = optional_pick("winner", side_candidates(fight))
    which = Field(name="number", kind="number", default=1, minimum=1)
    note = Field(name="text", kind="text", required=True)
    return [
        Command(Option(verb="modifier", fields=modifier), _modify),
        Command(Option(verb="lift", fields=(fighter, which)), _lift),
        Command(Option(verb="remove", fields=(fighter,)), _remove),
        Command(Option(verb="reveal", fields=(fighter,)), _reveal),
        Command(Option(verb="note", fields=(note,)), _note),
        Command(Option(verb="end", fields=(sides,)), _end),
        *encounter.system.commands(fight),
        *effect_commands.commands(encounter, fight),
        *side_commands.commands(fight),
    ]


def _modify(fight: LiveFight, context: OverrideContext) -> None:
    occasion = Occasion.of_the_gm(fight.by_id[context.details["fighter"]], "X1")
    shared_kinds.modify(fight, context.host, shared_kinds.ruled_modifier(context.details), occasion)


def _lift(fight: LiveFight, context: OverrideContext) -> None:
    fighter, number = fight.by_id[context.details["fighter"]], context.details["number"]
    if number > len(fighter.modifiers):
        raise IllegalAnswer(
            "error.no_such_modifier", name=fighter.name, count=len(fighter.modifiers)
        )
    lifted = fighter.modifiers[number - 1]
    fighter.modifiers = [each for each in fighter.modifiers if each is not lifted]
    ended = events.ModifierEnded(fighter=fighter.id, value=lifted.value, note=lifted.note)
    fight.tell(context.host, ended)


def _remove(fight: LiveFight, context: OverrideContext) -> None:
    fight.set_status(context.host, fight.by_id[context.details["fighter"]], Status.REMOVED, None)


def _reveal(fight: LiveFight, context: OverrideContext) -> None:
    fight.reveal(context.host, fight.by_id[context.details["fighter"]])


def _note(fight: LiveFight, context: OverrideContext) -> None:
    fight.tell(context.host, events.Noted(note=context.details["text"]))


def _end(fight: LiveFight, context: OverrideContext) -> None:
    if fight.over:
        raise IllegalAnswer("error.fight_over")
    fight.end(context.host, context.details.get("winner"), "called_off")
