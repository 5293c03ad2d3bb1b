"""Who did what to whom, read from what a viewer has learnt of and from nothing else."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from kampfrunde.core.base.names import fold
from kampfrunde.core.model.events import Event, StatusChanged, SubEvent, ValueSet
from kampfrunde.review.moments import Story, Told

_FALLEN = ("down", "dead")

DeedKind = Literal["attack", "use", "hit", "harm", "critical", "fumble", "fall"]


@dataclass(frozen=True)
class KnownDeed:
    """With true ids. `by` is None if unknown or no enemy, and `damage` if it is not known."""

    kind: DeedKind
    moment: int
    round: int
    by: str | None
    on: str | None = None
    damage: int | None = None


def deeds_of(story: Story) -> list[KnownDeed]:
    """In order. All the harm that one action does to one fighter is one deed."""
    reader, found = _Reader(story), []
    rulings = deque(_untold_rulings(story))
    for moment in story.moments:
        told, due = moment.told, []
        while rulings and told and rulings[0].piece.step.number <= told[-1].piece.step.number:
            due.append(rulings.popleft())
        in_order = sorted((*due, *told), key=lambda each: each.piece.step.number)
        for _, action in groupby(in_order, lambda each: each.piece.step.action):
            found += _joined(reader.of_action(moment.number, action))
    return found


def _untold_rulings(story: Story) -> Iterator[Told]:
    """A status that the GM sets is in no player's log, but they see it on the figure."""
    for piece in () if story.knowledge.viewer.gm else story.course.pieces[1:]:
        for event in piece.step.events if piece.by_the_gm else ():
            if _ruled_status(event) and story.is_seen_after(piece, event.fighter):
                yield Told(event, None, piece)


def _ruled_status(event: Event) -> str | None:
    return event.after if isinstance(event, ValueSet) and fold(event.key) == "status" else None


class _Reader:
    def __init__(self, story: Story) -> None:
        self._deeds = story.course.system.telling.deeds
        self._sheets = story.knowledge.sheets
        self._last_harm: dict[str | None, KnownDeed] = {}
        at_start = story.moments[0].snapshot.fighters
        self._fallen: set[str | None] = {each.id for each in at_start if each.status in _FALLEN}
        self._heading: Event | None = None  # the attack or ability that is under way
        self._attacking = False

    def of_action(self, moment: int, action: Iterable[Told]) -> Iterator[KnownDeed]:
        self._heading = None
        for told in action:
            event = told.event
            if told.piece.step.played_out and event.indent() < SubEvent.INDENT:
                self._heading = None  # Its actions are not told apart in any other way.
            for kind, cause in self._deeds(event):
                if kind in ("attack", "use"):
                    self._heading, self._attacking = event, kind == "attack"
                if kind == "harm":
                    yield self._harm(moment, told, cause)
                elif self._heading and (self._attacking or kind == "use"):
                    yield KnownDeed(kind, moment, event.round, *self._those_involved())
            if isinstance(event, StatusChanged):
                yield from self._fall(moment, told, event.outcome)
            elif status := _ruled_status(event):
                yield from self._fall(moment, told, status)

    def _those_involved(self) -> tuple[str | None, str | None]:
        return (self._heading.fighter, self._heading.target) if self._heading else (None, None)

    def _harm(self, moment: int, told: Told, cause: str | None) -> KnownDeed:
        event, seen, _ = told
        by, on = cause or self._those_involved()[0], event.fighter
        if seen and by not in self._those_involved():
            by = None  # Players are not told who rolled. They only see who acts, and on whom.
        # A wound that the GM has ruled may have no number.
        amount = getattr(event, "damage", None)
        is_known = seen is None or "damage" in seen.values
        damage = (amount or 0) if is_known else None
        harm = KnownDeed("harm", moment, event.round, self._enemy(by, on), on, damage)
        earlier = self._last_harm.get(on)
        if not (is_known and amount == 0 and earlier and earlier.round == event.round):
            self._last_harm[on] = harm
        return harm

    def _fall(self, moment: int, told: Told, status: str) -> Iterator[KnownDeed]:
        """To the last who harmed them in this round, since a wound may take effect late."""
        event, on, by_the_gm = told.event, told.event.fighter, told.piece.by_the_gm
        if status not in _FALLEN:
            self._fallen.discard(on)
        elif on not in self._fallen or (status == "down" and not by_the_gm):
            # The GM may have put them back on their feet out of the players' sight.
            self._fallen.add(on)
            blow = self._last_harm.pop(on, None)
            acting = self._enemy(self._those_involved()[0], on)
            by = acting or (blow.by if blow and blow.round == event.round else None)
            yield KnownDeed("fall", moment, event.round, None if by_the_gm else by, on)

    def _enemy(self, by: str | None, on: str | None) -> str | None:
        return by if by and on and self._sheets[by].side != self._sheets[on].side else None


def _joined(deeds: Iterator[KnownDeed]) -> list[KnownDeed]:
    found: list[KnownDeed] = []
    places: dict[tuple[str | None, str | None], int] = {}
    for deed in deeds:
        if deed.kind in ("attack", "use"):
            places.clear()
        at = places.setdefault((deed.by, deed.on), len(found)) if deed.kind == "harm" else None
        if at is None or at == len(found):
            found.append(deed)
        else:
            found[at] = replace(found[at], damage=total([found[at].damage, deed.damage]))
    return found


def total(amounts: list[int | None]) -> int | None:
    """None unless all are known."""
    return None if None in amounts else sum(each or 0 for each in amounts)
