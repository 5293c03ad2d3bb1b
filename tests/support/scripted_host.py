"""The scripted host: answers from a list that must be used up exactly."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from kampfrunde.core.hosts.asking import AskingHost, Waiting
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Meaning
from kampfrunde.core.model.questions import Choice, Decision, Question, Roll, Rolled, read_roll


@dataclass(frozen=True)
class Lot:
    """The next lot. A script that names none leaves everyone in the order of the file."""

    drawn: int


class ByTactics:
    """Stands in a script for whatever the fighter's tactics choose."""


class ScriptError(AssertionError):
    """The script and the rules disagree about what comes next."""


class ScriptedHost(AskingHost):
    def __init__(self, fight: LiveFight, script: Iterable[object], attended: bool = True) -> None:
        super().__init__(fight, attended)
        self.script = deque(script)
        # Enough to take up the step that is waiting again, after an override.
        self.step_start = fight.snapshot()
        self.step_answers: list[object] = []
        self.events_before_step = 0

    def _take(self) -> object:
        self.step_answers.append(self.script.popleft())
        return self.step_answers[-1]

    def _next(self, question: Question) -> object:
        if not self.script:
            raise Waiting([question])
        answer = self._take()
        if isinstance(question, Decision) != isinstance(answer, Choice | ByTactics):
            raise ScriptError(f"{answer!r} does not answer {question.fighter}'s {question.purpose}")
        return answer

    def ask_roll(self, roll: Roll) -> Rolled:
        return read_roll(roll, self._next(roll))

    def lot(self, choices: int) -> int:
        if self.script and isinstance(lot := self.script[0], Lot):
            self._take()
            return lot.drawn
        return 0

    def decide(self, decision: Decision, interpret: Callable[[Choice], Meaning]) -> Meaning:
        answer = self._next(decision)
        given = answer if isinstance(answer, Choice) else decision.by_tactics
        return self.accept(decision, given, interpret)[1]

    def run(self) -> Question | None:
        """Play until the script is used up. Returns the question that is then open, if any."""
        try:
            while not self.fight.over:
                self.fight.step(self)
                self.step_start = self.fight.snapshot()
                self.step_answers = []
                self.events_before_step = len(self.events)
        except Waiting as waiting:
            return waiting.questions[0]
        if self.script:
            raise ScriptError(f"the fight ended before {list(self.script)!r}")
        return None
