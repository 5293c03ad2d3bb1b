"""What a phone can send. Each is checked against what its player sees."""

from typing import Any, Literal

from kampfrunde.campaign.visibility.fighters import Viewer, ViewerKnowledge
from kampfrunde.campaign.visibility.prepared_turn import (
    PreparedTurn,
    rehearse,
    with_answer,
    without_last_part,
)
from kampfrunde.campaign.visibility.questions import (
    as_seen,
    cutting_in,
    own_question,
    true_choice,
    with_shown_names,
)
from kampfrunde.core.base.errors import IllegalAnswer, StaleQuestion
from kampfrunde.core.model.questions import Choice, Decision, Roll, choice
from kampfrunde.web.players import preparing, taking_back
from kampfrunde.web.session.commands import Answer, Command, Faces, Outcome, Override, Seating
from kampfrunde.web.session.dependencies import RequestBody
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.wording.words import Words


class Reply(RequestBody):
    """Like the GM's answer, but it cannot allow what the rules forbid."""

    do: Literal["answer"]
    question: str
    roll: Faces | None = None
    verb: str | None = None
    details: dict[str, Any] = {}

    async def carry_out(
        self, viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
    ) -> None:
        given = Choice(verb=self.verb or "", details=self.details)
        turn = preparing.prepared_turn(viewers, fight, knowledge)
        if turn and self.question.startswith(turn.id):
            longer = with_answer(turn, self.question, given, knowledge)
            return preparing.keep_turn(viewers, fight, knowledge, longer)
        seen, true_id = _asked(viewers, fight, knowledge, self.question)
        answer: dict[str, Any] = {"roll": self.roll}
        if isinstance(seen, Decision):
            chosen = true_choice(seen, given, knowledge)
            answer = {"verb": chosen.verb, "details": chosen.details}
        elif self.verb or self.details:
            raise IllegalAnswer("error.either_or", one="roll", other="verb")
        command = Answer(do="answer", question=true_id, **answer)
        (await _perform(command, fight, knowledge, words)).raise_error()
        entered = answer.get("verb", self.roll)
        return taking_back.note_entry(viewers, fight, knowledge, seen, [entered])


def _asked(
    viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, shown_id: str
) -> tuple[Roll | Decision, str]:
    """The player's question as they see it, and its true id."""
    seen, asked = viewers.question(fight, knowledge), own_question(fight.questions, knowledge)
    if seen is None or asked is None or seen.id != shown_id:
        raise StaleQuestion("error.stale")
    return seen, asked.id


class Prepare(RequestBody):
    """Begins a prepared turn, asks again for its last part, or drops it."""

    do: Literal["prepare", "discard"]

    async def carry_out(
        self, viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
    ) -> None:
        if self.do == "discard":
            turn = None
        elif turn := preparing.prepared_turn(viewers, fight, knowledge):
            turn = without_last_part(turn, knowledge)
        else:
            turn = PreparedTurn(fight.journal.checkpoint.step.number)
        preparing.keep_turn(viewers, fight, knowledge, turn)


class Confirm(RequestBody):
    """Answers with what has been prepared, as far as that is still possible."""

    do: Literal["confirm"]
    question: str

    async def carry_out(
        self, viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
    ) -> None:
        seen, true_id = _asked(viewers, fight, knowledge, self.question)
        turn = preparing.prepared_turn(viewers, fight, knowledge)
        parts = rehearse(turn, knowledge).possible if turn else []
        if not parts or parts[0].question.purpose != seen.purpose:
            raise IllegalAnswer("error.nothing_prepared")
        choices = {each.question.purpose: each.choice for each in parts}
        own = knowledge.viewer.character or ""
        command = _PreparedAnswers(character=own, question=true_id, choices=choices)
        outcome = await _perform(command, fight, knowledge, words)
        if verbs := [each.choice.verb for each in parts[: len(outcome.updates)]]:
            taking_back.note_entry(viewers, fight, knowledge, seen, verbs)
        outcome.raise_error()


class _PreparedAnswers(Command):
    """Gives the prepared `choices`, by purpose, for as long as they are asked for in a row."""

    character: str
    question: str
    choices: dict[str, Choice]

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        journal = fight.journal
        if all(each.id != self.question for each in journal.questions):
            raise StaleQuestion("error.stale")
        with journal.together():
            for purpose, given in self.choices.items():
                knowledge = ViewerKnowledge(journal.checkpoint, Viewer(character=self.character))
                asked = own_question(journal.questions, knowledge)
                if asked is None or asked.purpose != purpose:
                    return
                seen = as_seen(asked, knowledge, suggesting=False)
                assert isinstance(seen, Decision)
                exact = true_choice(seen, given, knowledge)
                outcome.updates.append(journal.answer(asked.id, exact))


class TakeBack(RequestBody):
    do: Literal["take_back"]

    async def carry_out(
        self, viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
    ) -> None:
        entry = taking_back.last_entry(viewers, fight, knowledge)
        if entry is None:
            raise IllegalAnswer("error.too_late_to_take_back")
        taking_back.forget_entry(viewers, fight, knowledge)
        in_the_log = Words(fight.journal.encounter.language)
        name = knowledge.names[knowledge.viewer.character or ""]
        label = taking_back.entry_label(entry, in_the_log)
        note = in_the_log.say("phones.took_back", name=name, entry=label)
        command = _Withdrawal(revision=entry.revision, answers=len(entry.given), note=note)
        outcome = await _perform(command, fight, knowledge, words)
        if isinstance(outcome.error, StaleQuestion):
            raise IllegalAnswer("error.too_late_to_take_back")
        outcome.raise_error()


class _Withdrawal(Command):
    """The note stays in the GM's log, also where the entry had left no line to strike out."""

    answers: int
    note: str

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        with fight.journal.together():
            outcome.updates += [fight.journal.undo() for _ in range(self.answers)]
            outcome.updates.append(fight.journal.override(choice("note", text=self.note)))


class CutIn(RequestBody):
    do: Literal["cut_in"]

    async def carry_out(
        self, viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
    ) -> None:
        call = cutting_in(viewers.question(fight, knowledge), knowledge)
        if call is None:
            raise IllegalAnswer("error.cannot_cut_in")
        command = Override(
            do="override", verb=call.verb, details=call.details, revision=fight.revision
        )
        (await _perform(command, fight, knowledge, words)).raise_error()


class DiceChoice(RequestBody):
    do: Literal["dice"]
    dice: Literal["digital", "typed"]

    async def carry_out(
        self, viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
    ) -> None:
        own = knowledge.viewer.character or ""
        command = Seating(do="seat", fighters=[own], dice=self.dice)
        (await _perform(command, fight, knowledge, words)).raise_error()


async def _perform(
    command: Command, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
) -> Outcome:
    outcome = await command.perform(fight, words)
    if outcome.error:
        outcome.error.message = with_shown_names(outcome.error.message, knowledge)
    return outcome


PhoneCommand = Reply | Prepare | Confirm | TakeBack | CutIn | DiceChoice
