"""The host for real play. It takes recorded answers, else digital dice or tactics, else waits."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Final, final

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.records import message
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.hosts.asking import AskingHost, Waiting
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Meaning
from kampfrunde.core.model.answers import UNATTENDED, Answer, Key, Seat, Source
from kampfrunde.core.model.events import Corrected
from kampfrunde.core.model.questions import Choice, Decision, Question, Roll, Rolled

ORDER: Final = "order"


@final
class InteractiveHost(AskingHost):
    """Whatever is rolled, drawn or chosen is recorded, so running the step again repeats it."""

    def __init__(
        self,
        fight: LiveFight,
        recorded: Iterable[Answer],
        seats: Mapping[str, Seat] | None,
        rng: Rng,
        on_trial: Key | None = None,
    ) -> None:
        """Without `seats` nobody is at the table. `on_trial` is an answer given just now."""
        super().__init__(fight, attended=seats is not None)
        self.unused = {answer.key: answer for answer in recorded}
        self.used: list[Answer] = []
        self.refused: list[Answer] = []
        self.open: dict[Key, Question] = {}
        # The fighters and purposes for which a person takes the suggestion.
        self.accepted: Container[tuple[str | None, str]] = ()
        self.expected: set[Key] = set()  # the rolls that this run has asked for
        self.earlier_orders: Mapping[int, Answer] = {}  # by round, from before a correction
        self.usual_seat = UNATTENDED  # of those who have none
        self._asked_for_actions: set[str] = set()
        self._decided_by_person = deciders(self.unused.values(), "person")
        self._decided_by_tactics = deciders(self.unused.values(), "tactics")
        self._seats = seats or {}
        self._rng = rng
        self._on_trial = on_trial
        self._asked: Counter[Key] = Counter()

    def ask_roll(self, roll: Roll) -> Rolled:
        if self.fight.in_secret:
            # No phone is sent a prompt with this value, so the roll stays with the GM.
            prompt = message(roll.prompt.key, **roll.prompt.values, secret=True)
            roll = roll.model_copy(update={"prompt": prompt})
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
            self.expected.add(key)
            if key in self.unused:
                continue
            if self._seat(roll.fighter).dice == "typed":
                self.open[key] = roll
            else:
                rolled = roll_digitally(roll, self._rng)
                self.unused[key] = Answer(key=key, value=rolled, source="digital", roll=roll)
        if self.open:
            raise Waiting(list(self.open.values()))

    def asks_for_actions(self, who: Combatant) -> bool:
        """What is recorded outranks the seat, which may have changed since."""
        by_tactics = who.id in self._decided_by_tactics or self._seat(who.id).actions == "tactics"
        asks = not by_tactics or who.id in self._decided_by_person
        if asks:
            self._asked_for_actions.add(who.id)
        return asks

    def takes_tactics(self, who: Combatant, purpose: str, chosen: Choice) -> bool:
        key = self._numbered(Key(who.id, purpose))
        recorded = self.unused.get(key)
        if recorded is None and self._seat(who.id).actions == "tactics":
            named = self._active_among(chosen.details.values())
            self.unused[key] = Answer(key=key, value=chosen, source="tactics", active=named)
        elif recorded is None or recorded.source != "tactics" or recorded.value != chosen:
            return False
        self._use(key)
        return True

    def can_replay_without_seats(self) -> bool:
        """Whether the step can be run again from its answers alone, without the seats."""
        return self._asked_for_actions <= deciders(self.used, "person")

    def lot(self, choices: int) -> int:
        key = self._numbered(Key(None, "lot", sides=choices))
        if key not in self.unused:
            self.unused[key] = Answer(key=key, value=self._rng.roll(choices) - 1, source="lot")
        drawn = self._use(key)
        assert isinstance(drawn, int)
        return drawn

    def keep_order(self, drawn: list[str]) -> list[str]:
        if not any(answer.source == "lot" for answer in self.used):
            return drawn
        key = Key(None, ORDER)
        recorded = self.unused.get(key) or self.earlier_orders.get(self.fight.round)
        earlier: tuple[str, ...] = ()
        if recorded and isinstance(recorded.value, Choice):
            earlier = recorded.value.details["ids"]
        # Those who were in the earlier order share out their places in that order again.
        known = set(drawn).intersection(earlier)
        in_order = iter([each for each in earlier if each in known])
        ids = [next(in_order) if each in known else each for each in drawn]
        value = Choice(verb=ORDER, details={"round": self.fight.round, "ids": tuple(ids)})
        self.unused[key] = Answer(key=key, value=value, source="lot")
        self._use(key)
        return ids

    def decide(self, decision: Decision, interpret: Callable[[Choice], Meaning]) -> Meaning:
        key = self._next_key(decision)
        recorded = self.unused.get(key)
        if recorded and self._active_among(recorded.active) != recorded.active:
            self.refused.append(self.unused.pop(key))
        elif recorded and isinstance(recorded.value, Choice):
            try:
                return self._take(key, recorded.source, decision, recorded.value, interpret)
            except IllegalAnswer:
                if key == self._on_trial:
                    raise
                self.refused.append(self.unused.pop(key))
        automatic = self._automatic_choice(decision)
        if automatic is None and (decision.fighter, decision.purpose) in self.accepted:
            return self._take(key, "person", decision, decision.suggestion, interpret)
        if automatic is None:
            self.open[key] = decision
            raise Waiting([decision])
        return self._take(key, "tactics", decision, automatic, interpret)

    def _take(
        self,
        key: Key,
        source: Source,
        decision: Decision,
        given: Choice,
        interpret: Callable[[Choice], Meaning],
    ) -> Meaning:
        exact, meaning = self.accept(decision, given, interpret)
        named = self._active_among(exact.details.values())
        self.unused[key] = Answer(key=key, value=exact, source=source, active=named)
        self._use(key)
        return meaning

    def _active_among(self, values: Iterable[object]) -> tuple[str, ...]:
        named = (each for it in values for each in (it if isinstance(it, tuple) else (it,)))
        fighters = (self.fight.by_id.get(each) for each in named if isinstance(each, str))
        return tuple(fighter.id for fighter in fighters if fighter and fighter.active)

    def _automatic_choice(self, decision: Decision) -> Choice | None:
        if decision.topic == "ruling":
            return None if self.attended else decision.by_tactics
        seat = self._seat(decision.fighter)
        route = seat.defence if decision.topic == "defence" else seat.actions
        if route == "person":
            return None
        if any(option.verb == route and not option.forbidden for option in decision.options):
            return Choice(verb=route)
        return decision.by_tactics

    def _seat(self, fighter: str | None) -> Seat:
        return self._seats.get(fighter or "", self.usual_seat)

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
                fighter=key.fighter,
                roll=answer.roll.prompt,
                before=before,
                after=after,
                secret_shares=answer.roll.secret_shares,
            )
            self.fight.tell(self, corrected)
        return answer.value


def deciders(answers: Iterable[Answer], source: Source) -> set[str | None]:
    """The fighters for whom a person, or else tactics, have decided something."""
    return {each.key.fighter for each in answers if each.source == source and not each.roll}


def roll_digitally(roll: Roll, rng: Rng) -> Rolled:
    faces = tuple(rng.roll(roll.sides) for _ in range(roll.count))
    return Rolled(total=sum(faces), faces=faces)
