"""What the page and the API can do to a fight. Each command is on disk before it returns."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StrictInt

from kampfrunde.campaign.history.changes import Update
from kampfrunde.core.base.errors import IllegalAnswer, KampfrundeError, StaleQuestion, StorageError
from kampfrunde.core.base.records import Record
from kampfrunde.core.model.questions import Choice, Decision, Roll
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.wording.words import Words

Faces = StrictInt | str | list[StrictInt]
MANY_EVENTS = 300


@dataclass
class Outcome:
    """What a command did, which may be a part of it if there is an `error`."""

    words: Words
    updates: list[Update] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    notice: str = ""
    error: KampfrundeError | None = None

    def raise_error(self) -> None:
        if self.error:
            try:
                raise self.error
            finally:
                self.error = None  # Its traceback holds the caller's frame, and that holds this.

    def is_large(self) -> bool:
        """Whether putting it into words is long work."""
        return sum(len(each.events) + each.retracted for each in self.updates) > MANY_EVENTS


def _without_frames(error: KampfrundeError) -> KampfrundeError:
    """They would hold the fight and the outcome in a cycle."""
    error.__context__ = error.__cause__ = None
    return error.with_traceback(None)


class Command(Record):
    revision: str | None = Field(
        default=None, description="If given, the fight must still be at it."
    )

    async def perform(
        self, fight: OpenFight, words: Words, around: AbstractContextManager[None] | None = None
    ) -> Outcome:
        """Waits for earlier commands. With `around`, a refusal is raised inside that."""
        try:
            async with fight.one_command():
                with around or nullcontext():
                    if self.revision not in (None, fight.revision):
                        raise StaleQuestion("error.stale_view")
                    outcome = await fight.change(partial(self._attempt, words))
                    if around:
                        outcome.raise_error()
                    return outcome
        except (StaleQuestion, StorageError) as error:
            return Outcome(words, error=_without_frames(error))

    def _attempt(self, words: Words, fight: OpenFight) -> Outcome:
        outcome = Outcome(words)
        try:
            self._apply(fight, outcome)
        except StorageError as error:
            # Whatever was done before the commit failed has been taken back.
            return Outcome(words, error=_without_frames(error))
        except KampfrundeError as error:
            outcome.error = _without_frames(error)
        return outcome

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        raise NotImplementedError


class Answer(Command):
    """With neither `roll` nor `verb`, the dice are rolled digitally or the suggestion is taken."""

    do: Literal["answer"]
    question: str
    roll: Faces | None = Field(
        default=None, description="The faces, their sum, or one of the words."
    )
    verb: str | None = None
    details: dict[str, Any] = {}
    allow: StrictBool = Field(
        default=False, description="The GM's leave for what the rules forbid."
    )

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        given: object = self.roll
        asked = next((each for each in fight.questions if each.id == self.question), None)
        chooses = self.verb or self.details or self.allow
        if chooses and (self.roll is not None or (isinstance(asked, Roll) and not self.verb)):
            raise IllegalAnswer("error.either_or", one="roll", other="verb, details, allow")
        suggested = asked.suggestion.verb if isinstance(asked, Decision) and chooses else None
        if verb := self.verb or suggested:
            given = Choice(verb=verb, details=self.details, allow=self.allow)
        outcome.updates.append(fight.journal.answer(self.question, given))


class Override(Command):
    do: Literal["override"]
    verb: str
    details: dict[str, Any] = {}

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        outcome.updates.append(fight.journal.override(Choice(verb=self.verb, details=self.details)))


class Correction(Command):
    do: Literal["correct"]
    id: str = Field(description="The id of one of the fight's `rolls`.")
    roll: Faces

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        rolls = fight.journal.past_rolls()
        past = next((each for each in rolls if roll_id(each.step, each.key) == self.id), None)
        if past is None:
            raise StaleQuestion("error.roll_gone")
        outcome.updates.append(fight.journal.correct(past, self.roll))


def roll_id(step: int, key: tuple[object, ...]) -> str:
    return "/".join(map(str, (step, *key)))


class Seating(Command):
    """Who answers for some fighters, or with no `fighters` for all."""

    do: Literal["seat"]
    fighters: list[str] = []
    dice: Literal["digital", "typed"] | None = None
    actions: Literal["person", "tactics"] | None = None
    defence: str | None = Field(
        default=None, description='"person", "tactics", or a defence such as "dodge".'
    )

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        routes = self.model_dump(include={"dice", "actions", "defence"}, exclude_none=True)
        outcome.updates.append(fight.seat(*self.fighters, **routes))


class History(Command):
    """`undo` takes back one entry, `undo_action` a whole attack; `play` lets tactics finish."""

    do: Literal["undo", "undo_action", "redo", "play"]

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        moves: dict[str, Callable[[], Update]] = {
            "undo": fight.undo,
            "undo_action": lambda: fight.undo(whole_action=True),
            "redo": fight.redo,
            "play": fight.play,
        }
        outcome.updates.append(moves[self.do]())


PublicCommand = Answer | Override | Correction | Seating | History
ApiCommand = Annotated[PublicCommand, Field(discriminator="do")]
