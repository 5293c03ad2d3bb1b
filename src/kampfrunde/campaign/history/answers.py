"""What a person gives, as a recorded answer; and the rolls among those that were recorded."""

from collections.abc import Iterator
from dataclasses import dataclass

from kampfrunde.campaign.history.steps import Step
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.names import quoted
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.interactive import roll_digitally
from kampfrunde.core.model.answers import Answer, Key, Source
from kampfrunde.core.model.questions import Choice, Decision, Question, Roll, Rolled, read_roll


@dataclass(frozen=True)
class PastRoll:
    """A roll that was made, and can be corrected."""

    step: int
    key: Key
    roll: Roll
    rolled: Rolled


def rolls_until(last: Step) -> Iterator[PastRoll]:
    """The latest first. Automatic play must be undone before what led to it is corrected."""
    for step in last.backwards():
        if step.played_out:
            return
        for answer in reversed(step.answers):
            if answer.roll and isinstance(answer.value, Rolled):
                yield PastRoll(step.number, answer.key, answer.roll, answer.value)


def answer_to(key: Key, question: Question, given: object, rng: Rng) -> Answer:
    """`given` is a choice or a roll; None takes the suggestion, or rolls digitally."""
    if isinstance(question, Roll):
        if isinstance(given, Choice):
            raise IllegalAnswer(
                "error.roll_expected", found=quoted(given.verb), sides=question.sides
            )
        source: Source = "digital" if given is None else "person"
        rolled = roll_digitally(question, rng) if given is None else read_roll(question, given)
        return Answer(
            key=key, value=rolled, source=source, roll=question.model_copy(update={"id": ""})
        )
    assert isinstance(question, Decision)
    chosen = question.suggestion if given is None else given
    if not isinstance(chosen, Choice):
        chosen = Choice(verb=str(chosen))
    return Answer(key=key, value=chosen, source="person")
