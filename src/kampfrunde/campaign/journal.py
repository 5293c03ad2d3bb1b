"""A fight at the table: answers, overrides, corrections, undo and redo."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from kampfrunde.campaign.history import Moment, Override, Spare, Step, Update, compare
from kampfrunde.campaign.runner import Runner
from kampfrunde.core.chance import Chance
from kampfrunde.core.encounter import Encounter
from kampfrunde.core.errors import IllegalAnswer, StaleQuestion
from kampfrunde.core.events import Event
from kampfrunde.core.names import quoted
from kampfrunde.core.questions import Choice, Decision, Question, Roll, Rolled, read_roll
from kampfrunde.core.snapshot import Sheet
from kampfrunde.core.table import Answer, Key, Seat, Source, roll_digitally


@dataclass(frozen=True)
class PastRoll:
    """A roll that was made, and can be corrected."""

    step: int
    key: Key
    roll: Roll
    rolled: Rolled


@dataclass(frozen=True)
class _Turn:
    """A moment at which a person did something. Turns of one `action` can be undone together."""

    moment: Moment
    action: int | None
    seats: dict[str, Seat] = field(default_factory=dict)  # as they were, if the turn changed them


class Journal:
    def __init__(
        self,
        encounter: Encounter,
        seed: int,
        player_seat: Seat,
        opponent_seat: Seat,
    ) -> None:
        """Each fighter gets one of the two seats to begin with, latecomers too."""
        self.encounter = encounter
        self.seed = seed
        self.seats: dict[str, Seat] = {}
        self._first_seats = {True: player_seat, False: opponent_seat}
        self._undoable: list[_Turn] = []
        self._redoable: list[list[_Turn]] = []
        start = encounter.start
        first = Step(None, 0, 0, encounter.system.restore(start).step_name(), start)
        self._seat(start.fighters)
        self.moment = _with_ids(Runner(encounter, self.seats, Chance(seed)).run(first), None)

    def _seat(self, newcomers: Iterable[Sheet]) -> None:
        self.seats |= {sheet.id: self._first_seats[sheet.player] for sheet in newcomers}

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
        return self._arrive(runner.run(step, on_trial=key), runner, step.action)

    def override(self, given: Choice) -> Update:
        runner = self._runner(self._chance())
        step = runner.overridden(self.moment.step, given, bool(self.moment.step.answers))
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
        later: list[Step] = []
        for step in self.moment.step.backwards():
            if step.number == past.step:
                break
            later.append(step)
        later.reverse()
        spares = [Spare(each.start.round, each.name, each.answers) for each in later]
        runner = self._runner(chance, spares, [one for each in later for one in each.overrides])
        answers = tuple(corrected if each.key == past.key else each for each in step.answers)
        return self._arrive(runner.run(replace(step, answers=answers)), runner, None)

    def change_seats(self, seats: dict[str, Seat]) -> Update:
        """What is no longer a person's to answer is answered at once."""
        before = {fighter: self.seats[fighter] for fighter in seats}
        self.seats.update(seats)
        if not any(question.fighter in seats for question in self.questions):
            return Update()
        runner = self._runner(self._chance())
        moment = runner.run(self.moment.step)
        unmoved = moment.step.number == self.moment.step.number
        if unmoved and moment.questions.keys() == self.moment.questions.keys():
            return Update()
        update = self._arrive(moment, runner, None)
        self._undoable[-1] = replace(self._undoable[-1], seats=before)
        return update

    def play_out(self) -> Update:
        """Let standing tactics and digital dice finish the fight."""
        if self.moment.state.over:
            return Update()
        moment = self.moment
        runner = Runner(self.encounter, None, self._chance(), moment.spares, moment.later_overrides)
        return self._arrive(runner.run(self.moment.step), runner, None)

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    @property
    def can_redo(self) -> bool:
        return bool(self._redoable)

    def undo(self, whole_action: bool = False) -> Update:
        """Go back to the last thing that a person did, or to the first of that whole action."""
        if not self._undoable:
            raise IllegalAnswer("error.nothing_to_undo")
        undone = [_Turn(self.moment, None), self._swap_seats(self._undoable.pop())]
        action = undone[-1].action
        while whole_action and action is not None and self._undoable:
            if self._undoable[-1].action != action:
                break
            undone.append(self._undoable.pop())
        self._redoable.append(undone)
        return self._return_to(undone[-1].moment)

    def redo(self) -> Update:
        if not self._redoable:
            raise IllegalAnswer("error.nothing_to_redo")
        reached, *turns = self._redoable.pop()
        self._undoable += map(self._swap_seats, reversed(turns))
        return self._return_to(reached.moment)

    def _swap_seats(self, turn: _Turn) -> _Turn:
        current = {fighter: self.seats[fighter] for fighter in turn.seats}
        self.seats |= turn.seats
        return replace(turn, seats=current)

    def _return_to(self, moment: Moment) -> Update:
        """Nothing is run, so automatic play waits here too."""
        update = compare(self.moment.step, moment.step)
        self.moment = _with_ids(moment, self.moment)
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

    def _arrive(self, moment: Moment, runner: Runner, action: int | None) -> Update:
        old = self.moment
        self._undoable.append(_Turn(old, action))
        self._redoable.clear()
        self.moment = _with_ids(moment, old)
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


def _with_ids(moment: Moment, old: Moment | None) -> Moment:
    """A question keeps its id only while it stays open and the same.

    Ids are random, so that none is ever reused and none betrays how much has happened.
    """
    same_step = old and (old.step.number, old.step.name) == (moment.step.number, moment.step.name)
    questions = {}
    for key, question in moment.questions.items():
        earlier = old.questions.get(key) if old and same_step else None
        if earlier and question.model_copy(update={"id": earlier.id}) == earlier:
            questions[key] = earlier
        else:
            questions[key] = question.model_copy(update={"id": secrets.token_hex(8)})
    return replace(moment, questions=questions)
