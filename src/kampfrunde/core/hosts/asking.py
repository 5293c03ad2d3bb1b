"""The base of the hosts that turn each die and decision into a question."""

from collections.abc import Callable

from mypy_extensions import mypyc_attr

from kampfrunde.core.base.records import message
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.live.host import Host, Meaning
from kampfrunde.core.model.events import Allowed, Event
from kampfrunde.core.model.questions import Choice, Decision, Question, Roll, read_choice


class Waiting(Exception):
    """The step stopped at open questions. The live fight is now half changed: restore the step."""

    def __init__(self, questions: list[Question]) -> None:
        super().__init__(questions)
        self.questions = questions


@mypyc_attr(allow_interpreted_subclasses=True)
class AskingHost(Host):
    def __init__(self, fight: LiveFight, attended: bool = True) -> None:
        super().__init__(True, True, attended)
        self.fight = fight
        self.events: list[Event] = []

    def roll(self, who: Combatant, purpose: str, count: int, sides: int) -> int:
        prompt = message(f"roll.{purpose}")
        roll = Roll(fighter=who.id, purpose=purpose, prompt=prompt, count=count, sides=sides)
        return self.ask_roll(roll).total

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def accept(
        self, decision: Decision, given: Choice, interpret: Callable[[Choice], Meaning]
    ) -> tuple[Choice, Meaning]:
        """Check a choice against its question, and log any rule that the GM set aside."""
        exact, objections = read_choice(decision.options, given)
        meaning = interpret(exact)
        for objection in objections:
            self.fight.tell(self, Allowed(fighter=decision.fighter, reason=objection))
        return exact, meaning
