"""The table host: runs one step from recorded answers, and routes what is still unanswered."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Annotated, Literal, NamedTuple

from kampfrunde.core.asking import AskingHost, Waiting
from kampfrunde.core.chance import Chance
from kampfrunde.core.combatant import Combatant
from kampfrunde.core.errors import IllegalAnswer
from kampfrunde.core.events import Corrected
from kampfrunde.core.host import Meaning
from kampfrunde.core.questions import Choice, Decision, Question, Roll, Rolled
from kampfrunde.core.reading import Entry
from kampfrunde.core.records import Record
from kampfrunde.core.state import State
from kampfrunde.core.values import one_of

Source = Literal["person", "digital", "tactics", "lot"]
_DiceWord = Literal["digital", "typed"]
_RouteWord = Literal["person", "tactics"]


class Seat(Entry):
    """Who answers for a fighter. `defence` may also name a standing defence, such as "dodge"."""

    dice: Annotated[_DiceWord, one_of(_DiceWord)] = "digital"
    actions: Annotated[_RouteWord, one_of(_RouteWord)] = "person"
    defence: str = "person"


UNATTENDED = Seat(actions="tactics", defence="tactics")
ASKED_EVERYTHING = Seat(dice="typed")


class Key(NamedTuple):
    """What an answer is for, within its step. Decisions and lots have no dice."""

    fighter: str | None
    purpose: str
    dice: int = 0
    sides: int = 0
    occurrence: int = 0


class Answer(Record):
    key: Key
    value: Rolled | Choice | int
    source: Source
    roll: Roll | None = None  # kept so that a die can be corrected later
    was: Rolled | None = None  # what it showed before the GM corrected it
    standing: tuple[str, ...] = ()  # the fighters that a choice names, and who were in the fight


class TableHost(AskingHost):
    """Whatever is rolled, drawn or chosen is recorded, so running the step again repeats it."""

    def __init__(
        self,
        state: State,
        recorded: Iterable[Answer],
        seats: Mapping[str, Seat] | None,
        chance: Chance,
        on_trial: Key | None = None,
    ) -> None:
        """Without `seats` nobody is at the table. `on_trial` is an answer given just now."""
        super().__init__(state, attended=seats is not None)
        self.unused = {answer.key: answer for answer in recorded}
        self.used: list[Answer] = []
        self.refused: list[Answer] = []
        self.open: dict[Key, Question] = {}
        self.accepted: Container[str] = ()  # purposes for which a person takes the suggestion
        self._asked_for_actions: set[str] = set()
        self._have_decided = {key.fighter for key in self.unused if not key.sides}
        self._seats = seats or {}
        self._chance = chance
        self._on_trial = on_trial
        self._asked: Counter[Key] = Counter()

    def ask_roll(self, roll: Roll) -> Rolled:
        self.expect([roll])
        key = self._next_key(roll)
        kept = self.unused[key]
        if kept.roll and kept.roll.prompt != roll.prompt:
            # After a correction, a kept damage die may belong to another part.
            self.unused[key] = kept.model_copy(update={"roll": roll})
        rolled = self._use(key)
        assert isinstance(rolled, Rolled)
        return rolled

    def expect(self, rolls: list[Roll]) -> None:
        for roll in rolls:
            key = self._next_key(roll)
            if key in self.unused:
                continue
            if self._seat(roll).dice == "typed":
                self.open[key] = roll
            else:
                rolled = roll_digitally(roll, self._chance)
                self.unused[key] = Answer(key=key, value=rolled, source="digital", roll=roll)
        if self.open:
            raise Waiting(list(self.open.values()))

    def asks_for_actions(self, who: Combatant) -> bool:
        by_tactics = self._seats.get(who.id, UNATTENDED).actions == "tactics"
        asks = not by_tactics or who.id in self._have_decided
        if asks:
            self._asked_for_actions.add(who.id)
        return asks

    def answers_tell_all(self) -> bool:
        """Whether the step can be run again from its answers alone, without the seats."""
        return self._asked_for_actions <= deciders(self.used)

    def lot(self, choices: int) -> int:
        key = self._numbered(Key(None, "lot", sides=choices))
        if key not in self.unused:
            self.unused[key] = Answer(key=key, value=self._chance.roll(choices) - 1, source="lot")
        drawn = self._use(key)
        assert isinstance(drawn, int)
        return drawn

    def decide(self, decision: Decision, interpret: Callable[[Choice], Meaning]) -> Meaning:
        key = self._next_key(decision)
        recorded = self.unused.get(key)
        if recorded and self._standing_among(recorded.standing) != recorded.standing:
            self.refused.append(self.unused.pop(key))
        elif recorded and isinstance(recorded.value, Choice):
            try:
                return self._take(key, recorded.source, decision, recorded.value, interpret)
            except IllegalAnswer:
                if key == self._on_trial:
                    raise
                self.refused.append(self.unused.pop(key))
        standing = self._standing_choice(decision)
        if standing is None and decision.purpose in self.accepted:
            return self._take(key, "person", decision, decision.suggestion, interpret)
        if standing is None:
            self.open[key] = decision
            raise Waiting([decision])
        return self._take(key, "tactics", decision, standing, interpret)

    def _take(
        self,
        key: Key,
        source: Source,
        decision: Decision,
        given: Choice,
        interpret: Callable[[Choice], Meaning],
    ) -> Meaning:
        exact, meaning = self.accept(decision, given, interpret)
        named = self._standing_among(exact.details.values())
        self.unused[key] = Answer(key=key, value=exact, source=source, standing=named)
        self._use(key)
        return meaning

    def _standing_among(self, values: Iterable[object]) -> tuple[str, ...]:
        fighters = (self.state.by_id.get(value) for value in values if isinstance(value, str))
        return tuple(fighter.id for fighter in fighters if fighter and fighter.active)

    def _standing_choice(self, decision: Decision) -> Choice | None:
        if decision.topic == "ruling":
            return None if self.attended else decision.standing
        seat = self._seat(decision)
        route = seat.defence if decision.topic == "defence" else seat.actions
        if route == "person":
            return None
        if any(option.verb == route and not option.forbidden for option in decision.options):
            return Choice(verb=route)
        return decision.standing

    def _seat(self, question: Question) -> Seat:
        return self._seats.get(question.fighter or "", UNATTENDED)

    def _next_key(self, question: Question) -> Key:
        if isinstance(question, Roll):
            key = Key(question.fighter, question.purpose, question.count, question.sides)
            return self._numbered(key)
        return self._numbered(Key(question.fighter, question.purpose))

    def _numbered(self, key: Key) -> Key:
        return key._replace(occurrence=self._asked[key])

    def _use(self, key: Key) -> Rolled | Choice | int:
        self._asked[key._replace(occurrence=0)] += 1
        answer = self.unused.pop(key)
        self.used.append(answer)
        if answer.was and answer.roll and isinstance(answer.value, Rolled):
            before, after = (each.word or each.total for each in (answer.was, answer.value))
            corrected = Corrected(
                fighter=key.fighter, roll=answer.roll.prompt, before=before, after=after
            )
            self.state.tell(self, corrected)
        return answer.value


def deciders(answers: Iterable[Answer]) -> set[str | None]:
    """The fighters for whom a person has decided something."""
    return {each.key.fighter for each in answers if each.source == "person" and not each.roll}


def roll_digitally(roll: Roll, chance: Chance) -> Rolled:
    faces = tuple(chance.roll(roll.sides) for _ in range(roll.count))
    return Rolled(total=sum(faces), faces=faces)
