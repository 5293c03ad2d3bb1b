"""The points of a fight that a slider steps through and the curve is drawn over, for one viewer.

Use it so: `course = course_of(journal)`, then `story = moments(course, viewer)`. `facts`, `curve`
and `turning_moments` take that story. Nothing here touches the journal again.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from kampfrunde.campaign.history.steps import Checkpoint
from kampfrunde.campaign.visibility.events import SeenEvent, as_seen
from kampfrunde.campaign.visibility.fighters import GM, Viewer, ViewerKnowledge
from kampfrunde.core.base.records import updated
from kampfrunde.core.model.effect_events import Ticked
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.snapshot import Snapshot, party_side
from kampfrunde.review.course import Course, Piece

# Moments times the fighters and their ticking conditions, each of which both makes moments and is
# shown in all. Beyond it, as in a crowd, several actions make one moment.
_MOST_SHEETS = 12_000
_FEWEST_MOMENTS = 40
_QUIET = frozenset({"began", "noted", "portrait_set", "corrected", "allowed", "modifier_ended"})


class Told(NamedTuple):
    """An event that the viewer learns of. Only `seen` may reach a player; the GM has none."""

    event: Event
    seen: SeenEvent | None
    piece: Piece


@dataclass(frozen=True, eq=False)
class Moment:
    """The start (`number` 0), or how things stood after an action, or the end.

    For the GM, show `snapshot` and `events`. For anyone else show only `knowledge` and `seen`,
    as the live pages do: the other two have every secret. Both states are worked out on first use.
    """

    number: int
    round: int
    told: tuple[Told, ...] = field(repr=False)  # since the moment before, in order
    _state: Callable[[], Snapshot] = field(repr=False)
    _knowledge: Callable[[], ViewerKnowledge] = field(repr=False)

    @property
    def snapshot(self) -> Snapshot:
        return self._state()

    @cached_property
    def knowledge(self) -> ViewerKnowledge:
        """Its figures have the names that they had at the end, as in the log."""
        return self._knowledge()

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(each.event for each in self.told)

    @cached_property
    def seen(self) -> tuple[SeenEvent, ...]:
        """The earliest first. Their `step` is this moment's number."""
        return tuple(replace(each.seen, step=self.number) for each in self.told if each.seen)


@dataclass(frozen=True, eq=False)
class Story:
    """A fight as one viewer knows it. `knowledge` is today's, with the care after the end."""

    course: Course
    knowledge: ViewerKnowledge
    moments: tuple[Moment, ...]

    @cached_property
    def party(self) -> str:
        """The side of the viewer's character, else the party's among those whom they know."""
        known = [self.knowledge.sheets[each] for each in self.knowledge.names]
        own = [each for each in known if each.id == self.knowledge.viewer.character]
        return party_side(own or known)

    def is_seen_after(self, piece: Piece, fighter: str | None) -> bool:
        return fighter in _knowledge_after(piece, self.course, self.knowledge).figures


def moments(course: Course, viewer: Viewer = GM) -> Story:
    """What the viewer does not learn of makes no moment, and moves none."""
    knowledge = ViewerKnowledge(course.now, viewer)
    first, *rest = course.pieces
    found = list(_cut(course, knowledge, rest))
    events = (each.event for _, told in found for each in told)
    ticking = {(each.fighter, each.name) for each in events if isinstance(each, Ticked)}
    most = max(_FEWEST_MOMENTS, _MOST_SHEETS // max(1, len(knowledge.names) + len(ticking)))
    size = max(1, -(-len(found) // most))
    cuts = [(first, _told(first, knowledge))]
    for at in range(0, len(found), size):
        together = found[at : at + size]
        cuts.append((together[-1][0], [each for _, told in together for each in told]))
    made = (_moment(number, *cut, course, knowledge) for number, cut in enumerate(cuts))
    return Story(course, knowledge, tuple(made))


def _told(piece: Piece, knowledge: ViewerKnowledge) -> list[Told]:
    if knowledge.viewer.gm:
        return [Told(each, None, piece) for each in piece.step.events]
    pairs = ((each, as_seen(each, knowledge, piece.step)) for each in piece.step.events)
    return [Told(event, seen, piece) for event, seen in pairs if seen]


def _cut(
    course: Course, knowledge: ViewerKnowledge, pieces: Sequence[Piece]
) -> Iterator[tuple[Piece, list[Told]]]:
    """After each action that did something, and early in a round if figures have moved.

    An action of which the viewer learns nothing is never a place to cut.
    """
    quiet = _QUIET | course.system.telling.quiet
    shown = course.pieces[0]
    last_round = _round(shown)
    waiting: list[Told] = []
    for _, steps in groupby(pieces, lambda each: each.step.action):
        action = list(steps)
        told = [each for piece in action for each in _told(piece, knowledge)]
        if not told:
            continue
        waiting += told
        last = action[-1]
        is_new_round, last_round = _round(last) != last_round, _round(last)
        if any(each.event.kind not in quiet for each in told) or (
            is_new_round and _have_moved(shown, last, course, knowledge)
        ):
            yield last, waiting
            shown, waiting = last, []


def _round(piece: Piece) -> int:
    return piece.step.events[-1].round if piece.step.events else piece.step.start.round


def _have_moved(then: Piece, now: Piece, course: Course, knowledge: ViewerKnowledge) -> bool:
    def places(piece: Piece) -> dict[str, object]:
        figures = _knowledge_after(piece, course, knowledge).figures
        return {key: each.position for key, each in figures.items()}

    return now.step.start.map is not None and places(then) != places(now)


def _moment(
    number: int, piece: Piece, told: list[Told], course: Course, knowledge: ViewerKnowledge
) -> Moment:
    return Moment(
        number,
        _round(piece),
        tuple(told),
        piece.after,
        lambda: _knowledge_after(piece, course, knowledge),
    )


def _knowledge_after(piece: Piece, course: Course, today: ViewerKnowledge) -> ViewerKnowledge:
    """Sheets are open, and names disguised, as the GM has them today."""
    snapshot = piece.after()
    if not today.viewer.gm:
        sheets = tuple(
            each if each.open == now.open else updated(each, {"open": now.open})
            for each, now in zip(snapshot.fighters, course.now.snapshot.fighters, strict=False)
        )
        # The round in which the next step falls would tell whose timer runs out.
        snapshot = updated(snapshot, {"fighters": sheets, "round": _round(piece)})
    checkpoint = Checkpoint(piece.step, snapshot, {}, (), (), 0)
    return ViewerKnowledge(checkpoint, today.viewer, today)
