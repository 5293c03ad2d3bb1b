"""Whom the players have seen so far, in which order, and under which names."""

from collections import Counter
from weakref import WeakKeyDictionary

from kampfrunde.campaign.history.steps import Checkpoint, Step
from kampfrunde.campaign.visibility.under_fog import Exposed, exposed_after, hidden_by_fog
from kampfrunde.core.base.names import fold, stem
from kampfrunde.core.model.events import Event, FogSet, Joined, Revealed, ValueSet
from kampfrunde.core.model.snapshot import Sheet, Snapshot

# The ids of those who had been seen when a step ended, in the order of their appearance.
_SEEN_BY: WeakKeyDictionary[Step, dict[frozenset[str], tuple[str, ...]]] = WeakKeyDictionary()


def sides_of(snapshot: Snapshot, character: str | None) -> frozenset[str]:
    """Everyone looks at the shared screen, so it has a side only if all players share one."""
    sides = frozenset(
        sheet.side
        for sheet in snapshot.fighters
        if sheet.player and sheet.has_arrived() and character in (None, sheet.id)
    )
    return sides if len(sides) == 1 else frozenset()


def is_companion(sheet: Sheet, own_sides: frozenset[str]) -> bool:
    return sheet.player and sheet.side in own_sides


def _appearances(checkpoint: Checkpoint, own_sides: frozenset[str]) -> tuple[str, ...]:
    """Names and handles go by this order, since the file's would betray those still hidden."""
    seen: tuple[str, ...] = ()
    unread = []
    for step in checkpoint.step.backwards():
        if own_sides in _SEEN_BY.get(step, ()):
            seen = _SEEN_BY[step][own_sides]
            break
        unread.append(step)
    for step in reversed(unread):
        seen = _with_newcomers(seen, step.start, step.told(), own_sides, exposed_after(step))
        _SEEN_BY.setdefault(step, {})[own_sides] = seen
    return _with_newcomers(seen, checkpoint.snapshot, [], own_sides, exposed_after(checkpoint.step))


def _with_newcomers(
    seen: tuple[str, ...],
    snapshot: Snapshot,
    told: list[Event],
    own_sides: frozenset[str],
    exposed: Exposed,
) -> tuple[str, ...]:
    """Those who were there already, then those whom the events bring into view, in that order."""
    if len(seen) == len(snapshot.fighters):
        return seen
    companions = {sheet.id for sheet in snapshot.fighters if is_companion(sheet, own_sides)}
    awaited = {sheet.id for sheet in snapshot.fighters if not sheet.has_arrived()}
    arrivals: list[str] = []
    for event in told:
        if isinstance(event, FogSet):
            arrivals += event.found
        elif (
            event.fighter
            and (_is_an_entrance(event) or event.fighter in dict(event.fogged))
            and (isinstance(event, Joined) or event.fighter not in awaited)
            and (event.fighter not in event.unseen or event.fighter in companions)
            and exposed.issuperset(event.fogged)
        ):
            arrivals.append(event.fighter)
    later = hidden_by_fog(snapshot, exposed).union(arrivals)
    arrived = filter(Sheet.has_arrived, snapshot.fighters)
    there = (each.id for each in arrived if not each.hidden or each.id in companions)
    return tuple(dict.fromkeys([*seen, *(each for each in there if each not in later), *arrivals]))


def _is_an_entrance(event: Event) -> bool:
    if isinstance(event, ValueSet):
        return fold(event.key) == "hidden" and event.before != event.after
    return isinstance(event, Revealed | Joined)


def shown_names(checkpoint: Checkpoint, character: str | None = None) -> dict[str, str]:
    """By id. Opponents are numbered as they appear: "Ork 3" alone would tell of two more."""
    sheets = {sheet.id: sheet for sheet in checkpoint.snapshot.fighters}
    known = [
        sheets[each] for each in _appearances(checkpoint, sides_of(checkpoint.snapshot, character))
    ]
    stems = {sheet.id: stem(sheet.alias or sheet.name) for sheet in known if not sheet.player}
    totals, so_far = Counter(stems.values()), Counter[str]()
    names = {sheet.id: sheet.name for sheet in known}
    for sheet in known:
        if (name := stems.get(sheet.id)) is None:
            continue
        so_far[name] += 1
        shown = f"{name} {so_far[name]}" if totals[name] > 1 else name
        unmasked = f" ({stem(sheet.name)})" if sheet.open and sheet.alias else ""
        names[sheet.id] = shown + unmasked
    return names
