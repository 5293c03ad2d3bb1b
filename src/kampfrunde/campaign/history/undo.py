"""What undo and redo go back to. Nothing here changes, so a commit stores only what is new."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from kampfrunde.campaign.history.steps import Checkpoint
from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.model.answers import Seat

Item = TypeVar("Item")


@dataclass(frozen=True)
class UndoEntry:
    """Where the fight waited when a person did something. One `action` can be undone at once."""

    checkpoint: Checkpoint
    action: int | None
    seats: dict[str, Seat] = field(default_factory=dict)  # as they were, if they were changed


@dataclass(frozen=True, eq=False)
class Stack(Generic[Item]):
    """A stack that shares everything below its top. The empty one is None."""

    height: int
    top: Item
    below: "Stack[Item] | None" = field(repr=False)

    @staticmethod
    def on(below: "Stack[Item] | None", top: Item) -> "Stack[Item]":
        return Stack(below.height + 1 if below else 1, top, below)


@dataclass(frozen=True)
class JournalState:
    """Everything about a journal that can change."""

    checkpoint: Checkpoint
    seats: dict[str, Seat]
    undoable: Stack[UndoEntry] | None
    redoable: Stack[tuple[UndoEntry, ...]] | None


def after_undo(now: JournalState, whole_action: bool) -> JournalState:
    action = now.undoable.top.action if now.undoable and whole_action else None
    return _undone(now, lambda _, earlier: action is not None and earlier.action == action)


def after_undoing_change(now: JournalState) -> JournalState:
    """With the answers that were given since, while the fight was being run again."""
    before = now.checkpoint.before
    return _undone(now, lambda last, _: before is not None and last.checkpoint.before is before)


def _undone(now: JournalState, goes_on: Callable[[UndoEntry, UndoEntry], bool]) -> JournalState:
    """`goes_on` gets the entry that was just undone, and the one before it."""
    stack, seats = now.undoable, dict(now.seats)
    if stack is None:
        raise IllegalAnswer("error.nothing_to_undo")
    undone = [UndoEntry(now.checkpoint, None)]
    while stack and (len(undone) == 1 or goes_on(undone[-1], stack.top)):
        undone.append(_swap_seats(stack.top, seats))
        stack = stack.below
    return JournalState(undone[-1].checkpoint, seats, stack, Stack.on(now.redoable, tuple(undone)))


def after_redo(now: JournalState) -> JournalState:
    if now.redoable is None:
        raise IllegalAnswer("error.nothing_to_redo")
    reached, *entries = now.redoable.top
    stack, seats = now.undoable, dict(now.seats)
    for entry in reversed(entries):
        stack = Stack.on(stack, _swap_seats(entry, seats))
    return JournalState(reached.checkpoint, seats, stack, now.redoable.below)


def _swap_seats(entry: UndoEntry, seats: dict[str, Seat]) -> UndoEntry:
    current = {fighter: seats[fighter] for fighter in entry.seats}
    seats |= entry.seats
    return replace(entry, seats=current)


def as_one_action(stack: Stack[UndoEntry] | None, height: int) -> Stack[UndoEntry] | None:
    """Make the entries above `height` one action, so that one undo takes them all back."""
    entries, below = [], stack
    while below and below.height > height:
        entries.append(below.top)
        below = below.below
    if len(entries) < 2:
        return stack
    action = entries[-1].action
    only_answers = all(entry.action is not None and entry.action >= 0 for entry in entries)
    goes_on = below is not None and below.top.action == action
    if not (only_answers and (goes_on or entries[0].action == action)):
        action = -1 - height  # negative, so that it is no step's number
    for entry in reversed(entries):
        below = Stack.on(below, replace(entry, action=action))
    return below
