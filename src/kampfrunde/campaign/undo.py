"""What undo and redo go back to. Nothing here changes, so a commit stores only what is new."""

from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from kampfrunde.campaign.history import Moment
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


def as_one_action(pile: Pile[Turn] | None, height: int) -> Pile[Turn] | None:
    """Make the turns above `height` an action of their own. A single one stays in its action."""
    if pile is None or pile.height < height + 2:
        return pile
    turns = []
    while pile and pile.height > height:
        turns.append(pile.top)
        pile = pile.below
    for turn in reversed(turns):
        # Negative, so that it is no step's number.
        pile = Pile.on(pile, replace(turn, action=-1 - height))
    return pile
