"""The short cuts that the GM's page has beyond the API's commands. They are private."""

from typing import Annotated, Any, Literal

from pydantic import Field

from kampfrunde.campaign.drafts import Drafts
from kampfrunde.campaign.library.party import Party
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.names import fold, quoted
from kampfrunde.core.content.kinds import CONDITIONS
from kampfrunde.core.model.questions import Decision, Roll
from kampfrunde.core.schema.validation import as_written
from kampfrunde.typed_lines.ability_names import offered_abilities
from kampfrunde.typed_lines.interpreter import Lines
from kampfrunde.web.gm.new_conditions import made_up_conditions
from kampfrunde.web.session.commands import Command, Outcome, PublicCommand
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.wording import phrases
from kampfrunde.wording.words import Words

_TERMINAL_ONLY = (
    *("status", "fix", "allow", "typed", "digital"),
    *("auto", "manual", "defence", "finish", "quit"),
)


class Line(Command):
    """Whatever the terminal takes as an answer, dice or an override; `undo`, `redo` or `?`."""

    do: Literal["line"]
    revision: str
    text: str = Field(max_length=2000)

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        if fold(self.text) in phrases.spellings("command", "undo"):
            outcome.updates.append(fight.undo(whole_action=True))
        elif fold(self.text) in phrases.spellings("command", "redo"):
            outcome.updates.append(fight.redo())
        elif self.text.strip() == "?" or fold(self.text) in phrases.spellings("command", "help"):
            outcome.notice = _line_help(fight, outcome.words)
        else:
            self._act(fight, outcome, phrases.split(self.text))

    def _act(self, fight: OpenFight, outcome: Outcome, typed: list[str]) -> None:
        lines = Lines(fight, outcome.words, outcome.updates.append)
        try:
            with fight.journal.together():
                outcome.unused = lines.act(typed)
        except IllegalAnswer:
            known = (word for it in _TERMINAL_ONLY for word in phrases.spellings("command", it))
            if typed and not outcome.updates and fold(typed[0]) in known:
                raise IllegalAnswer("error.terminal_only", found=quoted(typed[0])) from None
            raise


def _line_help(fight: OpenFight, words: Words) -> str:
    options = fight.question.options if isinstance(fight.question, Decision) else ()
    return words.say(
        "page.line_help",
        answers=[phrases.usage(each, words) for each in options if not each.forbidden]
        + [words.show(each.label) for each in offered_abilities(options) if not each.forbidden],
        overrides=[words.say(f"verb.{each.verb}") for each in fight.overrides],
    )


class BodyPartTap(Command):
    """A tap on a body diagram, which names no question."""

    do: Literal["tap_part"]
    revision: str
    target: str
    part: str

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        shortcuts = fight.system.shortcuts
        details: dict[str, Any] = {"target": self.target, shortcuts.part_detail: self.part}
        outcome.updates.append(fight.answer(shortcuts.attack_verb, **details))


class AcceptAll(Command):
    """Take the suggestion for each of this round's declarations, up to one that a phone gives."""

    do: Literal["accept_all"]
    on_phones: frozenset[str] = frozenset()  # The route fills it in.

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        purposes = fight.system.shortcuts.declared_together
        outcome.updates.append(fight.journal.accept_suggestions(purposes, self.on_phones))
        asked = fight.question
        if asked and asked.purpose in purposes and asked.fighter in self.on_phones:
            name = fight.state.names()[asked.fighter]
            outcome.notice = outcome.words.say("page.waits_for_phone", name=name)


class RollAll(Command):
    do: Literal["roll_all"]
    opponents_only: bool = False

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        spared = {each.id for each in fight.state.fighters if each.player and self.opponents_only}
        rolls = [
            each.id
            for each in fight.questions
            if isinstance(each, Roll) and each.fighter not in spared
        ]
        if rolls:
            outcome.updates.append(fight.journal.answer_all(dict.fromkeys(rolls)))


class PlayersRoll(Command):
    """Real dice for the players' characters, and digital ones for everyone else."""

    do: Literal["players_roll"]

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        seats = {
            each.id: fight.journal.seats[each.id].model_copy(
                update={"dice": "typed" if each.player else "digital"}
            )
            for each in fight.state.fighters
        }
        outcome.updates.append(fight.journal.change_seats(seats))


class UndoChange(Command):
    """The button beside the results that a correction or an override has changed."""

    do: Literal["undo_change"]

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        outcome.updates.append(fight.journal.undo_change())


class Arrival(Command):
    """A character of the party joins late."""

    do: Literal["arrive"]
    character: int

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        system = fight.state.system
        party = Party(fight.campaign.library(system), outcome.words.language)
        outcome.updates.append(party.bring_in(self.character, fight.id, fight.journal))
        Drafts(fight.campaign, system).count_in(self.character)


class MakeCount(Command):
    """The fight counts from now on for all characters of the party who are in it."""

    do: Literal["make_count"]

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        fight.campaign.library(fight.system.name).participants.make_count(fight.id)
        outcome.notice = outcome.words.say("page.counts_now")


class KeepCondition(Command):
    """A condition that was made up in this fight goes into the catalogue."""

    do: Literal["keep_condition"]
    name: str

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        for name, condition in made_up_conditions(fight).items():
            if name.de == self.name:
                fight.campaign.library(fight.system.name).save(CONDITIONS, as_written(condition))
                outcome.notice = outcome.words.say("page.kept", name=name)


_PageOnly = (
    Line
    | BodyPartTap
    | AcceptAll
    | RollAll
    | PlayersRoll
    | UndoChange
    | Arrival
    | MakeCount
    | KeepCondition
)
PageCommand = Annotated[PublicCommand | _PageOnly, Field(discriminator="do")]
