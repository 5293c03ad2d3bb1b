"""The single steps of a fight that was played out in one go, found by playing it again."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from kampfrunde.campaign.history.first_release_tactics import with_first_release_tactics
from kampfrunde.campaign.history.shared_snapshots import can_pass_on_start
from kampfrunde.campaign.history.steps import Step
from kampfrunde.core.base.errors import KampfrundeError
from kampfrunde.core.dice.rng import Rng
from kampfrunde.core.live.combatant import Combatant
from kampfrunde.core.live.host import Host
from kampfrunde.core.model.answers import Answer, Key
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Rolled
from kampfrunde.core.system.contract import System

# The search gives up once its failed tries have played so many steps, times the fighters.
_SHEETS_TO_TRY = 10_000
_FEWEST_STEPS = 300


@dataclass(frozen=True)
class Replayed:
    """`dice` stands where it did at `step.start`, which lies `step.behind` steps back."""

    step: Step
    dice: Rng


class _DiffersError(Exception):
    pass


class _CheckingHost(Host):
    """Rolls as the automatic host does, notes the dice, and stops at the first other event."""

    def __init__(self, rng: Rng, expected: tuple[Event, ...]) -> None:
        super().__init__(False, True, False)
        self._rng, self._expected = rng, expected
        self.told = 0
        self.rolls: list[Answer] = []

    def roll(self, who: Combatant, purpose: str, count: int, sides: int) -> int:
        rolled = Rolled(total=sum(self._rng.roll(sides) for _ in range(count)))
        key = Key(who.id, purpose, count, sides)
        self.rolls.append(Answer(key=key, value=rolled, source="digital"))
        return rolled.total

    def lot(self, choices: int) -> int:
        return self._rng.roll(choices) - 1

    def tell(self, event: Event) -> None:
        if self.told == len(self._expected) or not is_same(event, self._expected[self.told]):
            raise _DiffersError
        self.told += 1


def is_same(event: Event, stored: Event) -> bool:
    """An older release stored less about who may see an event."""
    return event == stored or _public(event) == _public(stored)


def _public(event: Event) -> dict[str, object]:
    return event.model_dump(exclude={"audience"})


def single_steps(system: System, whole: Step, seed: int, last_position: int) -> list[Replayed]:
    """Empty unless every event comes out as it is stored, which other rules or tactics prevent.

    Where the dice stood is not stored. It is near where the recorded dice alone would leave them.
    """
    guess = _position_after(whole, Rng(seed))
    nearest = sorted(range(last_position + 1), key=lambda position: abs(position - guess))
    renamed = with_first_release_tactics(whole.start)
    starts = [whole] if renamed is whole.start else [whole, replace(whole, start=renamed)]
    steps_left = max(_FEWEST_STEPS, _SHEETS_TO_TRY // len(whole.start.fighters))
    for position, start in product(nearest, starts):
        found: list[Replayed] = []
        with suppress(_DiffersError, KampfrundeError):
            for each in _play(system, start, Rng(seed, 0, position)):
                steps_left -= 1
                if each.step.events or each.step.answers:  # The others' snapshots would pile up.
                    found.append(each)
            return found
        steps_left -= 1
        if steps_left < 0 and position != guess:
            break
    return []


def _position_after(last: Step, rng: Rng) -> int:
    for step in reversed(list(last.backwards())):
        rolled = (each for override in step.overrides for each in override.rolled)
        for answer in (*rolled, *step.answers):
            if answer.source in ("digital", "lot") and answer.key.sides:
                for _ in range(answer.key.dice or 1):
                    rng.roll(answer.key.sides)
    return rng.position()


def _play(system: System, whole: Step, rng: Rng) -> Iterator[Replayed]:
    fight, host = system.restore(whole.start), _CheckingHost(rng, whole.events)
    step, dice = Step(None, whole.number, whole.action, whole.name, whole.start), rng.copy()
    while not fight.over:
        known, host.rolls = host.told, []
        fight.step(host)
        events = whole.events[known : host.told]
        yield Replayed(replace(step, answers=tuple(host.rolls), events=events), dice)
        number, name = step.number + 1, fight.step_name()
        action = step.action if fight.continues_action(name) else number
        if can_pass_on_start(step, fight):
            step = Step(None, number, action, name, step.start, behind=step.behind + 1)
        else:
            step, dice = Step(None, number, action, name, fight.snapshot()), rng.copy()
    if host.told != len(whole.events):
        raise _DiffersError
