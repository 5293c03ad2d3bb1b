"""What undo and redo go back to. Nothing here changes, so a commit stores only what is new."""

from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from kampfrunde.campaign.history import Moment
from kampfrunde.core.errors import IllegalAnswer
from kampfrunde.core.table import Seat

Item = TypeVar("Item")


@dataclass(frozen=True)
class Turn:
    """A moment at which a person did something. Turns of one `action` can be undone together."""

    moment: Moment
    action: int | None
    seats: dict[str, Seat] = field(default_factory=dict)  # as they were, if the turn changed them


@dataclass(frozen=True, eq=False)
class Pile(Generic[Item]):
    """A stack that shares everything below its top. The empty one is None."""

    height: int
    top: Item
    below: "Pile[Item] | None" = field(repr=False)

    @staticmethod
    def on(below: "Pile[Item] | None", top: Item) -> "Pile[Item]":
        return Pile(below.height + 1 if below else 1, top, below)


@dataclass(frozen=True)
class Standing:
    """Everything about a journal that can change."""

    moment: Moment
    seats: dict[str, Seat]
    undoable: Pile[Turn] | None
    redoable: Pile[tuple[Turn, ...]] | None


def after_undo(now: Standing, whole_action: bool) -> Standing:
    pile, seats = now.undoable, dict(now.seats)
    if pile is None:
        raise IllegalAnswer("error.nothing_to_undo")
    action = pile.top.action if whole_action else None
    undone = [Turn(now.moment, None)]
    while pile:
        undone.append(_swap_seats(pile.top, seats))
        pile = pile.below
        if action is None or (pile and pile.top.action != action):
            break
    return Standing(undone[-1].moment, seats, pile, Pile.on(now.redoable, tuple(undone)))


def after_redo(now: Standing) -> Standing:
    if now.redoable is None:
        raise IllegalAnswer("error.nothing_to_redo")
    reached, *turns = now.redoable.top
    pile, seats = now.undoable, dict(now.seats)
    for turn in reversed(turns):
        pile = Pile.on(pile, _swap_seats(turn, seats))
    return Standing(reached.moment, seats, pile, now.redoable.below)


def _swap_seats(turn: Turn, seats: dict[str, Seat]) -> Turn:
    current = {fighter: seats[fighter] for fighter in turn.seats}
    seats |= turn.seats
    return replace(turn, seats=current)


def as_one_action(pile: Pile[Turn] | None, height: int) -> Pile[Turn] | None:
    """Make the turns above `height` one action: the one that they lie in or continue, if any."""
    turns, below = [], pile
    while below and below.height > height:
        turns.append(below.top)
        below = below.below
    if len(turns) < 2:
        return pile
    action = turns[-1].action
    only_answers = all(turn.action is not None and turn.action >= 0 for turn in turns)
    goes_on = below is not None and below.top.action == action
    if not (only_answers and (goes_on or turns[0].action == action)):
        action = -1 - height  # negative, so that it is no step's number
    for turn in reversed(turns):
        below = Pile.on(below, replace(turn, action=action))
    return below
