"""A fight's history: a chain of steps that never change. Undo goes back to an older checkpoint."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from kampfrunde.core.base.records import Language
from kampfrunde.core.model.answers import Answer, Key, Seat
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.file_model import EncounterFile
from kampfrunde.core.model.questions import Choice, Question
from kampfrunde.core.model.snapshot import Snapshot


@dataclass(frozen=True)
class Setup:
    """Everything about a journal that never changes."""

    file: EncounterFile
    language: Language
    start: Snapshot
    seed: int
    player_seat: Seat
    opponent_seat: Seat


@dataclass(frozen=True)
class Override:
    """`met_at` is the round and the name of the step that it interrupted."""

    choice: Choice
    met_at: tuple[int, str]
    mid_step: bool
    events: tuple[Event, ...]


@dataclass(frozen=True, eq=False)
class Step:
    """`start` has the overrides in it already. `action` numbers the step that began the action."""

    previous: "Step | None" = field(repr=False)
    number: int
    action: int
    name: str
    start: Snapshot
    overrides: tuple[Override, ...] = ()
    answers: tuple[Answer, ...] = ()
    events: tuple[Event, ...] = ()
    played_out: bool = False  # the rest of the fight in one go, with no answers recorded
    behind: int = 0  # `start` is that of the step so many before this one; see shared_snapshots.py
    taken_back: tuple[Event, ...] = ()  # undone here and then done otherwise; for the GM's log only

    def told(self) -> list[Event]:
        return [*(event for each in self.overrides for event in each.events), *self.events]

    def backwards(self) -> Iterator["Step"]:
        step: Step | None = self
        while step is not None:
            yield step
            step = step.previous


@dataclass(frozen=True)
class DeferredAnswers:
    """The answers of a step that a change has undone, kept until the fight reaches it again."""

    round: int
    name: str
    answers: tuple[Answer, ...]


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """Where the fight waits. `step` is unfinished, and `snapshot` is how things stand within it."""

    step: Step
    snapshot: Snapshot
    questions: Mapping[Key, Question]
    deferred: tuple[DeferredAnswers, ...]
    later_overrides: tuple[Override, ...]  # undone by a correction, and applied again later
    dice_position: int


@dataclass(frozen=True)
class Update:
    """What a change did to the log: its last `retracted` events are void, and `events` follow."""

    events: tuple[Event, ...] = ()
    retracted: int = 0
    dropped: tuple[Answer, ...] = ()


def compare(old: Step | None, new: Step, dropped: tuple[Answer, ...] = ()) -> Update:
    """What differs between two logs. So an event is shown once, however often its step runs."""
    old_steps: list[Step] = []
    new_steps: list[Step] = []
    other: Step | None = new
    while old is not other:
        if old is not None and (other is None or old.number >= other.number):
            old_steps.append(old)
            old = old.previous
        elif other is not None:
            new_steps.append(other)
            other = other.previous
    before = [event for step in reversed(old_steps) for event in step.told()]
    after = [event for step in reversed(new_steps) for event in step.told()]
    kept = 0
    while kept < min(len(before), len(after)) and before[kept] == after[kept]:
        kept += 1
    return Update(tuple(after[kept:]), len(before) - kept, dropped)


def with_ids(checkpoint: Checkpoint, old: Checkpoint | None) -> Checkpoint:
    """A question keeps its id only while it stays open and the same.

    Ids are random, so that none is ever reused and none betrays how much has happened.
    """
    same_step = old and (old.step.number, old.step.name) == (
        checkpoint.step.number,
        checkpoint.step.name,
    )
    questions = {}
    for key, question in checkpoint.questions.items():
        earlier = old.questions.get(key) if old and same_step else None
        if earlier and question.model_copy(update={"id": earlier.id}) == earlier:
            questions[key] = earlier
        else:
            questions[key] = question.model_copy(update={"id": secrets.token_hex(8)})
    return replace(checkpoint, questions=questions)
