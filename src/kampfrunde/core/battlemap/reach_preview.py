"""What rules for movement tell a map: declared plans, and what an attack can expect."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Plan:
    """`steps` are still to go: a column, a row, and when it is taken.

    That is a third of the round, or for a walk of several rounds, the round of its last step.
    """

    steps: list[tuple[int, int, int]]
    target: str | None
    due_in: int | None = None  # the round in which a walker attacks or is asked, if not too far off
    blocked: bool = False  # the walk ends short of its goal


@dataclass(frozen=True)
class InView:
    """The ids of the figures that someone sees, and of those whose declarations they know."""

    seen: Sequence[str]
    plans: Collection[str]


@dataclass(frozen=True)
class Outlook:
    reach: int | None  # in metres; of a missile weapon, its range, if it has one
    missile: bool
    # For each phase still to come: the modifier to hit, or None if the target is out of reach.
    phases: dict[int, int | None]
    assumed: list[str]  # who, of the two, is taken to keep speed and heading
    # S3, where there are no phases: what would come first, unless the attack can be made at once.
    approach: Plan | None = None
    cover: int = 0  # S2: what the shot loses

    def is_reached(self) -> bool:
        if self.phases:
            return bool(self.phases_in_reach())
        return not (self.approach and self.approach.blocked)

    def phases_in_reach(self) -> list[int]:
        return [phase for phase, modifier in self.phases.items() if modifier is not None]


@dataclass(frozen=True)
class Area:
    cells: list[tuple[int, int]]
    in_range: bool  # its centre, from where the user stands now
    fighters: list[str]  # the ids of all whose figures reach into it


@dataclass(frozen=True)
class MapRules:
    """All take the snapshot. The first two give their results by id."""

    plans: Callable[[Any, InView], dict[str, Plan]]
    # It also takes the ids of the attacker and of the targets.
    outlooks: Callable[[Any, InView, str, Collection[str]], dict[str, Outlook]]
    # It also takes the user's id, the ability's place in their list, and the centre.
    area: Callable[[Any, str, int, tuple[int, int]], Area]
    # The cells that a fighter, by id, can reach at a speed or at any, where questions offer them.
    moves: Callable[[Any, str, int | None], Sequence[Any]] | None = None
    has_phases: bool = True  # so even the GM's first tap on a target only shows the outlook
