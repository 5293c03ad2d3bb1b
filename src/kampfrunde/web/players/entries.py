"""What a player enters: answers, a prepared turn, and taking back the last of them."""

from collections.abc import Sequence
from typing import Any

from kampfrunde.campaign.visibility.fighters import Viewer, ViewerKnowledge
from kampfrunde.campaign.visibility.prepared_turn import PreparedTurn, has_lapsed, may_prepare
from kampfrunde.campaign.visibility.questions import (
    as_seen,
    own_question,
    true_choice,
    with_shown_names,
)
from kampfrunde.campaign.visibility.taking_back import (
    LastEntry,
    all_that_is_seen,
    has_revealed_nothing,
)
from kampfrunde.core.base.errors import IllegalAnswer, StaleQuestion
from kampfrunde.core.model.questions import Choice, Decision, Roll, choice
from kampfrunde.web.session.commands import Command, Outcome
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.wording.words import Words

_QUOTED = 60  # characters of an entry, in the GM's log


class Confirmation(Command):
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


class _Withdrawal(Command):
    """The note stays in the GM's log, also where the entry had left no line to strike out."""

    answers: int
    note: str

    def _apply(self, fight: OpenFight, outcome: Outcome) -> None:
        with fight.journal.together():
            outcome.updates += [fight.journal.undo() for _ in range(self.answers)]
            outcome.updates.append(fight.journal.override(choice("note", text=self.note)))


def _seat(fight: OpenFight, knowledge: ViewerKnowledge) -> tuple[int, str]:
    return fight.id, knowledge.viewer.character or ""


def prepared_turn(
    viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge
) -> PreparedTurn | None:
    turn = viewers.prepared.get(_seat(fight, knowledge))
    if turn and has_lapsed(turn, fight.journal.checkpoint.step, knowledge):
        del viewers.prepared[_seat(fight, knowledge)]
        return None
    return turn


def keep_turn(
    viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, turn: PreparedTurn | None
) -> None:
    if turn is None:
        viewers.prepared.pop(_seat(fight, knowledge), None)
    elif may_prepare(knowledge):
        viewers.prepared[_seat(fight, knowledge)] = turn
    else:
        raise IllegalAnswer("error.cannot_prepare")
    viewers.wake()


def last_entry(viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge) -> LastEntry | None:
    """While the player has seen nothing follow it."""
    entry = viewers.last_entries.get(_seat(fight, knowledge))
    if entry is None or entry.revision == fight.revision:
        return entry
    if entry.seen != all_that_is_seen(fight.journal.checkpoint, knowledge):
        del viewers.last_entries[_seat(fight, knowledge)]
        return None
    return entry


async def perform(
    command: Command, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
) -> Outcome:
    outcome = await command.perform(fight, words)
    if outcome.error:
        outcome.error.message = with_shown_names(outcome.error.message, knowledge)
    return outcome


def note_entry(
    viewers: Viewers,
    fight: OpenFight,
    knew: ViewerKnowledge,
    question: Roll | Decision,
    given: Sequence[Any],
) -> None:
    """Just after `given` was stored: a roll, None for a digital one, or a verb for each answer."""
    viewers.last_entries.pop(_seat(fight, knew), None)
    seen, undoable = viewers.knowledge(knew.viewer.character), fight.journal.state().undoable
    if None in given or seen is None or seen[0] is not fight:
        return
    for _ in given[1:]:
        undoable = undoable and undoable.below
    assert undoable
    before, now, knows = undoable.top.checkpoint, fight.journal.checkpoint, seen[1]
    if has_revealed_nothing(question, before, knew, now, knows):
        viewers.last_entries[_seat(fight, knew)] = LastEntry(
            question, tuple(given), fight.revision, all_that_is_seen(now, knows)
        )


def entry_label(entry: LastEntry, words: Words) -> str:
    if isinstance(entry.question, Roll):
        return " ".join(words.show(entry.given[0]).split())[:_QUOTED]
    return ", ".join(words.say(f"verb.{verb}") for verb in entry.given)


async def take_back(
    viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
) -> None:
    entry = last_entry(viewers, fight, knowledge)
    if entry is None:
        raise IllegalAnswer("error.too_late_to_take_back")
    del viewers.last_entries[_seat(fight, knowledge)]
    viewers.wake()
    in_the_log = Words(fight.journal.encounter.language)
    name = knowledge.names[knowledge.viewer.character or ""]
    note = in_the_log.say("phones.took_back", name=name, entry=entry_label(entry, in_the_log))
    command = _Withdrawal(revision=entry.revision, answers=len(entry.given), note=note)
    outcome = await perform(command, fight, knowledge, words)
    if isinstance(outcome.error, StaleQuestion):
        raise IllegalAnswer("error.too_late_to_take_back")
    outcome.raise_error()
