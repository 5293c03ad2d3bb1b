"""The host that the rules ask for dice and decisions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from mypy_extensions import mypyc_attr

from kampfrunde.core.base.records import Message
from kampfrunde.core.dice.notation import Dice
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Choice, Decision, Roll, Rolled

Meaning = TypeVar("Meaning")


@mypyc_attr(allow_interpreted_subclasses=True)
class Host:
    """The rules' only link to the world.

    Questions and events are objects that cost far more than a roll. So the rules build questions
    only for a host that is `asking` (any other follows each fighter's tactics), and events
    only for one that is `listening`. `attended` says that a game master is there to rule.
    """

    def __init__(self, asking: bool, listening: bool, attended: bool) -> None:
        self.asking = asking
        self.listening = listening
        self.attended = attended

    def roll(self, who: Combatant, purpose: str, count: int, sides: int) -> int:
        """The sum of the faces."""
        raise NotImplementedError

    def roll_faces(self, who: Combatant, purpose: str, dice: Dice) -> int:
        """What the dice of an expression show, without its bonus."""
        total = 0
        for term in dice.terms:
            total += term.sign * self.roll(who, purpose, term.count, term.sides)
        return total

    def expect_spans(self, purpose: str, ends: list[int], offset: int) -> None:
        """From now on, a roll with this purpose plus `offset` only picks a span, such as a row.

        `ends` has the last number of each. Exact odds then try one number of a span, not all.
        """

    def lot(self, choices: int) -> int:
        """A number from 0 to `choices - 1`, drawn without asking anyone."""
        raise NotImplementedError

    def ask_roll(self, roll: Roll) -> Rolled:
        """A roll with its own prompt or words. Only for an asking host."""
        raise NotImplementedError

    def ask_faces(self, who: Combatant, purpose: str, prompt: Message, dice: Dice) -> int:
        """Like `roll_faces`, with its own prompt. Only for an asking host."""
        total = 0
        for term in dice.terms:
            roll = Roll(
                fighter=who.id, purpose=purpose, prompt=prompt, count=term.count, sides=term.sides
            )
            total += term.sign * self.ask_roll(roll).total
        return total

    def keep_order(self, drawn: list[str]) -> list[str]:
        """Fighters whose order was just drawn by lot; after a correction, in the earlier order."""
        return drawn

    def asks_for_actions(self, who: Combatant) -> bool:
        """False if this fighter's actions are left to their tactics."""
        return self.asking

    def takes_tactics(self, who: Combatant, purpose: str, chosen: Choice) -> bool:
        """True if what the tactics have chosen stands. That saves building the question."""
        return False

    def expect(self, rolls: list[Roll]) -> None:
        """These rolls come next, and may be made in any order. Only for an asking host."""

    def decide(self, decision: Decision, interpret: Callable[[Choice], Meaning]) -> Meaning:
        """Only for an asking host. `interpret` may refuse a choice, and changes nothing."""
        raise NotImplementedError

    def tell(self, event: Event) -> None:
        """Only for a listening host."""
        raise NotImplementedError
