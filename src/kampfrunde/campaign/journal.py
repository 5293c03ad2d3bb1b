"""A fight at the table: answers, overrides, corrections, undo and redo."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from kampfrunde.campaign.history import Moment, Override, Spare, Step, Update, compare, with_ids
from kampfrunde.campaign.runner import Runner
from kampfrunde.campaign.undo import Pile, Standing, Turn, as_one_action
from kampfrunde.core.chance import Chance
from kampfrunde.core.encounter import Encounter
from kampfrunde.core.errors import IllegalAnswer, KampfrundeError, StaleQuestion, StorageError
from kampfrunde.core.events import Event
from kampfrunde.core.names import quoted
from kampfrunde.core.questions import Choice, Decision, Question, Roll, Rolled, read_roll
from kampfrunde.core.records import Message, message
from kampfrunde.core.snapshot import Sheet
from kampfrunde.core.table import ASKED_EVERYTHING, Answer, Key, Seat, Source, roll_digitally


@dataclass(frozen=True)
class PastRoll:
    """A roll that was made, and can be corrected."""

    step: int
    key: Key
    roll: Roll
    rolled: Rolled


class Journal:
    def __init__(
        self,
        encounter: Encounter,
        seed: int,
        player_seat: Seat,
        opponent_seat: Seat,
        standing: Standing | None = None,
    ) -> None:
        """Each fighter gets one of the two seats to begin with, latecomers too.

        With `standing` the fight goes on from there, and no rule is run.
        """
        self.encounter = encounter
        self.seed = seed
        self.seats: dict[str, Seat] = {}
        self.first_seats = {True: player_seat, False: opponent_seat}
        self.notices: list[Message] = []
        # Stores a change, and gives back an equal standing. If it raises, the change is void.
        self.commit: Callable[[Standing], Standing] | None = None
        self._undoable: Pile[Turn] | None = None
        self._redoable: Pile[tuple[Turn, ...]] | None = None
        self._changing = False
        if standing:
            self.restore(standing)
            return
        start = encounter.start
        first = Step(None, 0, 0, encounter.system.restore(start).step_name(), start)
        self._seat(start.fighters)
        self.moment = with_ids(Runner(encounter, self.seats, Chance(seed)).run(first), None)

    def _seat(self, newcomers: Iterable[Sheet]) -> None:
        self.seats |= {sheet.id: self.first_seats[sheet.player] for sheet in newcomers}

    def standing(self) -> Standing:
        return Standing(self.moment, dict(self.seats), self._undoable, self._redoable)

    def restore(self, standing: Standing) -> None:
        self.moment = standing.moment
        if self.seats != standing.seats:
            self.seats.clear()
            self.seats |= standing.seats
        self._undoable, self._redoable = standing.undoable, standing.redoable

    @contextmanager
    def _change(self) -> Iterator[None]:
        """All or nothing. The outermost change commits."""
        before, nested = self.standing(), self._changing
        self._changing = True
        try:
            yield
            if self.commit and not nested and (after := self.standing()) != before:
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

    def resume(self) -> None:
        """The rules may have changed since the fight was stored: see that its step still fits."""
        old = self.moment
        if not old.questions:
            return
        # Whatever the seats are by now, nothing may be answered here that was left open.
        runner = Runner(self.encounter, dict.fromkeys(self.seats, ASKED_EVERYTHING), self._chance())
        try:
            step, questions = runner.rehearse(old.step)
        except KampfrundeError:
            step, questions = old.step, {}
        if questions.keys() == old.questions.keys() and not runner.dropped:
            moment = with_ids(replace(old, questions=questions), old)
            if moment.questions == old.questions:
                return
            self.moment = replace(moment, step=step)
        else:
            moment = self._runner(self._chance()).run(replace(old.step, answers=(), events=()))
            self.moment = with_ids(moment, None)
            if old.step.answers:
                self.notices.append(message("notice.step_restarted"))
        if self.commit:
            # A full disk must not keep the GM from looking. The next change stores this too.
            with suppress(StorageError):
                self.restore(self.commit(self.standing()))

    @property
    def questions(self) -> list[Question]:
        return list(self.moment.questions.values())

    def events(self) -> list[Event]:
        steps = list(self.moment.step.backwards())
        return [event for step in reversed(steps) for event in step.told()]

    def answer(self, question_id: str, given: object) -> Update:
        """`given` is a choice or a roll; None takes the suggestion, or rolls digitally."""
        key, question = self._open(question_id)
        chance = self._chance()
        answer = _answer(key, question, given, chance)
        step = replace(self.moment.step, answers=(*self.moment.step.answers, answer))
        runner = self._runner(chance)
        with self._change():
            return self._arrive(runner.run(step, on_trial=key), runner, step.action)

    def override(self, given: Choice) -> Update:
        runner = self._runner(self._chance())
        step = runner.overridden(self.moment.step, given, bool(self.moment.step.answers))
        with self._change():
            self._seat(step.start.fighters[len(self.moment.state.fighters) :])
            return self._arrive(runner.run(step), runner, None)

    def past_rolls(self) -> Iterator[PastRoll]:
        """The latest first. Automatic play must be undone before what led to it is corrected."""
        for step in self.moment.step.backwards():
            if step.played_out:
                return
            for answer in reversed(step.answers):
                if answer.roll and isinstance(answer.value, Rolled):
                    yield PastRoll(step.number, answer.key, answer.roll, answer.value)

    def correct(self, past: PastRoll, given: object) -> Update:
        """Change a die and run the fight again from there, with every answer that still fits."""
        if past not in self.past_rolls():
            raise StaleQuestion("error.roll_gone")
        corrected = _answer(past.key, past.roll, given, chance := self._chance())
        corrected = corrected.model_copy(update={"was": past.rolled})
        later: list[Step] = []
        for step in self.moment.step.backwards():
            if step.number == past.step:
                break
            later.append(step)
        later.reverse()
        spares = [Spare(each.start.round, each.name, each.answers) for each in later]
        runner = self._runner(chance, spares, [one for each in later for one in each.overrides])
        answers = tuple(corrected if each.key == past.key else each for each in step.answers)
        with self._change():
            return self._arrive(runner.run(replace(step, answers=answers)), runner, None)

    def change_seats(self, seats: dict[str, Seat]) -> Update:
        """What is no longer a person's to answer is answered at once."""
        before = {fighter: self.seats[fighter] for fighter in seats}
        with self._change():
            self.seats.update(seats)
            if not any(question.fighter in seats for question in self.questions):
                return Update()
            runner = self._runner(self._chance())
            moment = runner.run(self.moment.step)
            unmoved = moment.step.number == self.moment.step.number
            if unmoved and moment.questions.keys() == self.moment.questions.keys():
                return Update()
            return self._arrive(moment, runner, None, before)

    def play_out(self) -> Update:
        """Let standing tactics and digital dice finish the fight."""
        if self.moment.state.over:
            return Update()
        moment = self.moment
        runner = Runner(self.encounter, None, self._chance(), moment.spares, moment.later_overrides)
        with self._change():
            return self._arrive(runner.run(self.moment.step), runner, None)

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    @property
    def can_redo(self) -> bool:
        return bool(self._redoable)

    def undone(self) -> Update:
        """What `redo` would do to the log."""
        if not self._redoable:
            return Update()
        return compare(self.moment.step, self._redoable.top[0].moment.step)

    def undo(self, whole_action: bool = False) -> Update:
        """Go back to the last thing that a person did, or to the first of that whole action."""
        if not self._undoable:
            raise IllegalAnswer("error.nothing_to_undo")
        with self._change():
            undone = [Turn(self.moment, None)]
            action = self._undoable.top.action if whole_action else None
            while self._undoable:
                undone.append(self._swap_seats(self._undoable.top))
                self._undoable = self._undoable.below
                if action is None or not self._undoable or self._undoable.top.action != action:
                    break
            self._redoable = Pile.on(self._redoable, tuple(undone))
            return self._return_to(undone[-1].moment)

    def redo(self) -> Update:
        if not self._redoable:
            raise IllegalAnswer("error.nothing_to_redo")
        with self._change():
            reached, *turns = self._redoable.top
            self._redoable = self._redoable.below
            for turn in reversed(turns):
                self._undoable = Pile.on(self._undoable, self._swap_seats(turn))
            return self._return_to(reached.moment)

    def _swap_seats(self, turn: Turn) -> Turn:
        current = {fighter: self.seats[fighter] for fighter in turn.seats}
        self.seats |= turn.seats
        return replace(turn, seats=current)

    def _return_to(self, moment: Moment) -> Update:
        """Nothing is run, so automatic play waits here too."""
        update = compare(self.moment.step, moment.step)
        self.moment = with_ids(moment, self.moment)
        return update

    def _open(self, question_id: str) -> tuple[Key, Question]:
        for key, question in self.moment.questions.items():
            if question.id == question_id:
                return key, question
        raise StaleQuestion("error.stale")

    def _chance(self) -> Chance:
        return Chance(self.seed, 0, self.moment.dice_position)

    def _runner(
        self, chance: Chance, spares: Iterable[Spare] = (), overrides: Iterable[Override] = ()
    ) -> Runner:
        spares = [*spares, *self.moment.spares]
        overrides = [*overrides, *self.moment.later_overrides]
        return Runner(self.encounter, self.seats, chance, spares, overrides)

    def _arrive(
        self,
        moment: Moment,
        runner: Runner,
        action: int | None,
        seats: dict[str, Seat] | None = None,
    ) -> Update:
        old = self.moment
        self._undoable = Pile.on(self._undoable, Turn(old, action, seats or {}))
        self._redoable = None
        self.moment = with_ids(moment, old)
        worth_showing = [each for each in runner.dropped if each.source in ("person", "digital")]
        return compare(old.step, moment.step, tuple(worth_showing))


def _answer(key: Key, question: Question, given: object, chance: Chance) -> Answer:
    if isinstance(question, Roll):
        if isinstance(given, Choice):
            raise IllegalAnswer(
                "error.roll_expected", found=quoted(given.verb), sides=question.sides
            )
        source: Source = "digital" if given is None else "person"
        rolled = roll_digitally(question, chance) if given is None else read_roll(question, given)
        return Answer(
            key=key, value=rolled, source=source, roll=question.model_copy(update={"id": ""})
        )
    assert isinstance(question, Decision)
    chosen = question.suggestion if given is None else given
    if not isinstance(chosen, Choice):
        chosen = Choice(verb=str(chosen))
    return Answer(key=key, value=chosen, source="person")
