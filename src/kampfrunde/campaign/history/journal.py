"""A fight at the table: answers, overrides, corrections, undo and redo."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import product, takewhile

from kampfrunde.campaign.history.answers import PastRoll, answer_to, rolls_until
from kampfrunde.campaign.history.catalogue_copies import CatalogueCopies
from kampfrunde.campaign.history.changes import ChangedResult, Update, compare, report_at
from kampfrunde.campaign.history.runner import Runner, checked_against_rules
from kampfrunde.campaign.history.steps import Checkpoint, Step, with_ids
from kampfrunde.campaign.history.undo import (
    JournalState,
    Stack,
    UndoEntry,
    after_redo,
    after_undo,
    after_undoing_change,
    as_one_action,
)
from kampfrunde.core.base.errors import StaleQuestion, StorageError
from kampfrunde.core.base.records import Message, message, updated
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.model.answers import Answer, Seat
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Choice, Decision, Question, Rolled
from kampfrunde.core.model.snapshot import Sheet


class Journal:
    def __init__(
        self,
        encounter: Encounter,
        seed: int,
        player_seat: Seat,
        opponent_seat: Seat,
        state: JournalState | None = None,
        on_work: Callable[[int], object] | None = None,
    ) -> None:
        """Each fighter gets one of the two seats to begin with, latecomers too.

        With `state` the fight goes on from there, and no rule is run. `on_work` serves the start.
        """
        self.copies = CatalogueCopies(encounter)
        self.seed = seed
        self.seats: dict[str, Seat] = {}
        self.first_seats = {True: player_seat, False: opponent_seat}
        self.notices: list[Message] = []
        # Stores a change, and gives back an equal state. If it raises, the change is void.
        self.commit: Callable[[JournalState], JournalState] | None = None
        # Is told the round now and then during long work, which it may stop by raising.
        self.on_work: Callable[[int], object] | None = None
        self._dice_follow = False
        self._undoable: Stack[UndoEntry] | None = None
        self._redoable: Stack[tuple[UndoEntry, ...]] | None = None
        self._changing = False
        if state:
            self.restore(state)
            return
        start = encounter.start
        first = Step(None, 0, 0, encounter.system.restore(start).step_name(), start)
        self._seat(start.fighters)
        self.checkpoint = with_ids(
            Runner(self.copies, self.seats, Rng(seed), on_work).run(first), None
        )

    @property
    def encounter(self) -> Encounter:
        return self.copies.encounter

    def encounter_now(self) -> Encounter:
        """With all that a latecomer or a new weapon can be taken from."""
        return self.copies.encounter_at(self.checkpoint.step)

    def _seat(self, newcomers: Iterable[Sheet]) -> None:
        self.seats |= {sheet.id: self.first_seats[sheet.player] for sheet in newcomers}

    def state(self) -> JournalState:
        return JournalState(self.checkpoint, dict(self.seats), self._undoable, self._redoable)

    def restore(self, state: JournalState) -> None:
        self.checkpoint = state.checkpoint
        if self.seats != state.seats:
            self.seats.clear()
            self.seats |= state.seats
        self._undoable, self._redoable = state.undoable, state.redoable

    @contextmanager
    def _change(self) -> Iterator[None]:
        """All or nothing. The outermost change commits."""
        before, nested = self.state(), self._changing
        self._changing = True
        try:
            yield
            if self.commit and not nested and (after := self.state()) != before:
                self.restore(self.commit(after))
        except BaseException:
            self.restore(before)
            raise
        finally:
            self._changing = nested

    @contextmanager
    def together(self) -> Iterator[None]:
        """Several changes as one commit and one whole action. An exception keeps those made."""
        failure: BaseException | None = None
        with self._change():
            height = self._undoable.height if self._undoable else 0
            try:
                yield
            except BaseException as error:
                failure = error
            self._undoable = as_one_action(self._undoable, height)
        if failure is not None:
            raise failure

    @contextmanager
    def dice_following(self, more_dice: bool) -> Iterator[None]:
        """Dice that are typed on the same line outrank those that a correction has kept."""
        self._dice_follow = more_dice
        try:
            yield
        finally:
            self._dice_follow = False

    def resume(self) -> None:
        """The rules may have changed since the fight was stored: see that its step still fits."""
        old = self.checkpoint
        checkpoint = checked_against_rules(self.copies, old, self._rng())
        if checkpoint is old:
            return
        if checkpoint is None:
            fresh = replace(old.step, answers=(), events=(), kept=())
            checkpoint = with_ids(self._runner(self._rng()).run(fresh), None)
            if old.step.answers:
                self.notices.append(message("notice.step_restarted"))
        self.checkpoint = checkpoint
        if self.commit:
            # A full disk must not keep the GM from looking. The next change stores this too.
            with suppress(StorageError):
                self.restore(self.commit(self.state()))

    @property
    def questions(self) -> list[Question]:
        return list(self.checkpoint.questions.values())

    def events(self) -> list[Event]:
        steps = list(self.checkpoint.step.backwards())
        return [event for step in reversed(steps) for event in step.told()]

    def answer(self, question_id: str, given: object) -> Update:
        """`given` is a choice or a roll; None takes the suggestion, or rolls digitally."""
        return self.answer_all({question_id: given})

    def answer_all(self, given: Mapping[str, object]) -> Update:
        """Open questions by their ids, in one run and as one entry for undo."""
        keys = {question.id: key for key, question in self.checkpoint.questions.items()}
        if not given or not given.keys() <= keys.keys():
            raise StaleQuestion("error.stale")
        rng, asked, step = self._rng(), self.checkpoint.questions, self._open_step()
        new = [answer_to(keys[each], asked[keys[each]], given[each], rng) for each in given]
        step, runner = replace(step, answers=(*step.answers, *new)), self._runner(rng)
        with self._change():
            # A decision is open alone, and only a decision can be refused by the rules.
            reached = runner.run(step, on_trial=new[0].key, dice_follow=self._dice_follow)
            return self._move_to(reached, runner, step.action)

    def accept_suggestions(self, purposes: Collection[str], spared: Container[str] = ()) -> Update:
        """For this round's decisions with these purposes, until any other question is open.

        It also stops at a fighter who is `spared`, unless they are being asked already.
        """
        questions, runner = self.questions, self._runner(self._rng())
        if not any(isinstance(each, Decision) and each.purpose in purposes for each in questions):
            return Update()
        others = (each.id for each in self.checkpoint.snapshot.fighters if each.id not in spared)
        accepted = set(product([questions[0].fighter, *others], purposes))
        with self._change():
            return self._move_to(runner.run(self._open_step(), accepted=accepted), runner, None)

    def override(self, given: Choice) -> Update:
        runner = self._runner(self._rng())
        step = runner.override(self.checkpoint, self._open_step(), given)
        # The override itself is no changed result.
        before = replace(self.checkpoint.step, overrides=step.overrides, postponed=step.postponed)
        with self._change():
            self._seat(step.start.fighters[len(self.checkpoint.snapshot.fighters) :])
            return self._move_to(runner.run(step), runner, None, before=before)

    def past_rolls(self) -> Iterator[PastRoll]:
        return rolls_until(self.checkpoint.step)

    def correct(self, past: PastRoll, given: object) -> Update:
        """Change a die. All later choices, dice and overrides stay, as long as they are legal."""
        if past not in self.past_rolls():
            raise StaleQuestion("error.roll_gone")
        corrected = answer_to(past.key, past.roll, given, rng := self._rng())
        assert isinstance(corrected.value, Rolled)
        if (corrected.value.total, corrected.value.word) == (past.rolled.total, past.rolled.word):
            return Update()
        return self.run_again_with(past.step, updated(corrected, {"was": past.rolled}), rng)

    def run_again_with(self, step_number: int, answer: Answer, rng: Rng | None = None) -> Update:
        """Run the fight again from a step, in which `answer` replaces the one with its key."""
        last = self.checkpoint.step
        repeated = list(takewhile(lambda it: it.number >= step_number, last.backwards()))[::-1]
        runner = self._runner(rng or self._rng(), repeated)
        step = runner.with_set_aside_answers(repeated[0])
        answers = tuple(answer if each.key == answer.key else each for each in step.answers)
        with self._change():
            reached = runner.run(replace(step, answers=answers))
            return self._move_to(reached, runner, None, before=last)

    def change_seats(self, seats: dict[str, Seat]) -> Update:
        """What is no longer a person's to answer is answered at once."""
        before = {fighter: self.seats[fighter] for fighter in seats}
        with self._change():
            self.seats.update(seats)
            if not any(question.fighter in seats for question in self.questions):
                return Update()
            runner = self._runner(self._rng())
            checkpoint = runner.run(self._open_step())
            unmoved = checkpoint.step.number == self.checkpoint.step.number
            if unmoved and checkpoint.questions.keys() == self.checkpoint.questions.keys():
                return Update()
            return self._move_to(checkpoint, runner, None, before)

    def play_out(self) -> Update:
        """Let tactics and digital dice finish the fight."""
        if self.checkpoint.snapshot.over:
            return Update()
        runner = Runner(self.copies, None, self._rng(), self.on_work, self.checkpoint)
        with self._change():
            return self._move_to(runner.run(self._open_step()), runner, None)

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    @property
    def can_redo(self) -> bool:
        return bool(self._redoable)

    def undone(self) -> Update:
        """What `redo` would do to the log. Those who have not arrived yet go by their names."""
        if not self._redoable:
            return Update()
        later = self._redoable.top[0].checkpoint
        update = compare(self.checkpoint.step, later.step)
        absent = {
            each.id: each.name
            for each in later.snapshot.fighters[len(self.checkpoint.snapshot.fighters) :]
        }
        if not absent:
            return update
        return replace(update, events=tuple(event.renamed(absent) for event in update.events))

    def undo(self, whole_action: bool = False) -> Update:
        """Go back to the last thing that a person did, or to the first of that whole action."""
        return self._return_to(after_undo(self.state(), whole_action))

    def undo_change(self) -> Update:
        """Go back to before the correction or override whose changes are being reported."""
        return self._return_to(after_undoing_change(self.state()))

    def redo(self) -> Update:
        return self._return_to(after_redo(self.state()))

    def _return_to(self, state: JournalState) -> Update:
        """Nothing is run, so automatic play waits here too."""
        old = self.checkpoint
        with self._change():
            self.restore(replace(state, checkpoint=with_ids(state.checkpoint, old)))
        return compare(old.step, state.checkpoint.step)

    def _open_step(self) -> Step:
        """Undone events that can no longer be redone stay in the log, struck out."""
        step, lost = self.checkpoint.step, self.undone().events
        return replace(step, taken_back=step.taken_back + lost) if lost else step

    def _rng(self) -> Rng:
        return Rng(self.seed, 0, self.checkpoint.dice_position)

    def _runner(self, rng: Rng, repeated: Sequence[Step] = ()) -> Runner:
        return Runner(self.copies, self.seats, rng, self.on_work, self.checkpoint, repeated)

    def _move_to(
        self,
        checkpoint: Checkpoint,
        runner: Runner,
        action: int | None,
        seats: dict[str, Seat] | None = None,
        before: Step | None = None,
    ) -> Update:
        """`before` is the log whose results the change may have altered."""
        old = self.checkpoint
        known: tuple[ChangedResult, ...] = ()
        if old.before and old.is_replaying():
            before, known = old.before, report_at(old).changed
        checkpoint = with_ids(replace(checkpoint, before=before), old)
        report = report_at(checkpoint)
        if before and not (report.changed or checkpoint.is_replaying()):
            checkpoint = replace(checkpoint, before=None)
        self._undoable = Stack.on(self._undoable, UndoEntry(old, action, seats or {}))
        self._redoable, self.checkpoint = None, checkpoint
        # An arrival that is replayed after a correction may come under a new id.
        self._seat([each for each in checkpoint.snapshot.fighters if each.id not in self.seats])
        return replace(
            compare(old.step, checkpoint.step),
            dropped=tuple(it for it in runner.dropped if it.source in ("person", "digital")),
            changed=tuple(each for each in report.changed if each not in known),
        )
