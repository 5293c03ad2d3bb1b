"""Who did what to whom, read from the events that a viewer has learnt of and from no others."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from kampfrunde.core.model.events import StatusChanged
from kampfrunde.review.moments import Story, Told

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
    found: list[KnownDeed] = []
    last_harm: dict[str | None, KnownDeed] = {}
    fallen: set[str | None] = set()
    for moment in story.moments:
        for _, action in groupby(moment.told, lambda each: each.piece.step.action):
            found += _joined(_of_action(story, moment.number, list(action), last_harm, fallen))
    return found


def _of_action(
    story: Story,
    moment: int,
    action: list[Told],
    last_harm: dict[str | None, KnownDeed],
    fallen: set[str | None],
) -> Iterator[KnownDeed]:
    sheets, is_gm = story.knowledge.sheets, story.knowledge.viewer.gm
    actor = target = None
    attacking = False

    def enemy(by: str | None, on: str | None) -> str | None:
        return by if by and on and sheets[by].side != sheets[on].side else None

    for event, seen, piece in action:
        if piece.step.played_out and event.indent() < 2:  # Its actions are not told apart.
            actor = target = None
        for kind, cause in story.course.system.telling.deeds(event):
            if kind in ("attack", "use"):
                actor, target, attacking = event.fighter, event.target, kind == "attack"
            if kind == "harm":
                # Players are not told who rolled, but they see who acts, and on whom.
                by = cause or actor
                by = by if is_gm or by == actor or (actor and by == target) else None
                damage = seen.values.get("damage") if seen else getattr(event, "damage", None)
                on = event.fighter
                harm = KnownDeed(kind, moment, event.round, enemy(by, on), on, damage)
                if damage != 0:
                    last_harm[on] = harm
                yield harm
            elif actor and (attacking or kind == "use"):
                yield KnownDeed(kind, moment, event.round, actor, target)
        if isinstance(event, StatusChanged):
            on = event.fighter
            if event.outcome not in ("down", "dead"):
                fallen.discard(on)
            elif on not in fallen:
                fallen.add(on)
                blow = last_harm.pop(on, None)
                by = blow.by if blow and blow.round == event.round else enemy(actor, on)
                yield KnownDeed("fall", moment, event.round, None if piece.by_the_gm else by, on)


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
