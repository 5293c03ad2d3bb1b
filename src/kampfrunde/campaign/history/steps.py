"""A fight's history: a chain of steps that never change. Undo goes back to an older checkpoint."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from kampfrunde.core.base.records import Language
from kampfrunde.core.content.used_definitions import Definitions
from kampfrunde.core.hosts.interactive import ORDER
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


# In place of a step's name in `Override.met_at`.
AFTER_THE_END = ""  # so that care for the losers is never replayed before they have lost
AFTER_THE_STEP = "postponed"


@dataclass(frozen=True)
class Override:
    """`met_at` is the round and the name of the step that it interrupted."""

    choice: Choice
    met_at: tuple[int, str]
    mid_step: bool
    events: tuple[Event, ...]
    rolled: tuple[Answer, ...] = ()
    copies: Definitions = field(default_factory=dict)  # of the catalogue's entries that it used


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
    # Only while it is unfinished:
    kept: tuple[Answer, ...] = ()  # from before a change, for questions that may still come
    postponed: tuple[Override, ...] = ()  # drawing on the map, which counts from the next step

    def continues_action(self) -> bool:
        return self.action != self.number

    def told(self) -> list[Event]:
        before, after = (
            [event for each in overrides for event in each.events]
            for overrides in (self.overrides, self.postponed)
        )
        return [*before, *self.events, *after]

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


Item = DeferredAnswers | Override


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """Where the fight waits. `step` is unfinished, and `snapshot` is how things stand within it."""

    step: Step
    snapshot: Snapshot
    questions: Mapping[Key, Question]
    deferred: tuple[Item, ...]  # in the order in which they had happened
    later_overrides: tuple[Override, ...]  # only in format 1, which kept them apart
    dice_position: int
    before: Step | None = None  # the log before the change that led here, if results differ
    set_aside: tuple[Item, ...] = ()

    def is_replaying(self) -> bool:
        """Whether part of what the table had seen has yet to happen again."""
        waiting = (each for each in self.deferred if getattr(each, "name", "") != ORDER)
        return bool(self.step.kept or self.later_overrides or any(waiting))

    def settled_snapshot(self) -> Snapshot:
        """For the party, who are not healed just because a correction waits for an answer."""
        if self.before is None or not self.is_replaying():
            return self.snapshot
        then, now = ((each.start.round, each.number) for each in (self.before, self.step))
        return self.before.start if now < then else self.snapshot

    def names(self) -> dict[str, str]:
        """By id, also of a latecomer who had arrived only before the change."""
        return (self.before.start.names() if self.before else {}) | self.snapshot.names()

    def waiting_overrides(self) -> list[Override]:
        return [it for it in (*self.deferred, *self.later_overrides) if isinstance(it, Override)]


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
