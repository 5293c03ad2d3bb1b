"""What a system says about its events, rolls and sheets, so that a fight can be reviewed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from kampfrunde.core.base.records import Label
from kampfrunde.core.model.effect_events import AbilityUsed, EffectDamage
from kampfrunde.core.model.events import Event, Knowledge
from kampfrunde.core.model.snapshot import Sheet

HIGH, LOW = 1, -1


class Deed(NamedTuple):
    """What an event counts as. Whoever learns of the event may know its `kind`.

    "harm" comes to the event's `fighter`, and its amount is the event's `damage`. Every other
    deed belongs to whoever acts at that moment, who is the `fighter` of an "attack" or a "use".
    """

    kind: Literal["attack", "use", "hit", "harm", "critical", "fumble"]
    by: str | None = None  # who caused the harm; without it, whoever acts at that moment


ChangeKind = Literal[
    "life",  # `after` of `full` life points
    "part",  # the same for the body part `name`
    "injury",  # `name` is a Message
    "wound",  # a lasting modifier of `after`, with the GM's note as its `name`
    "dying",  # `after` minutes to live
    "first_aid",  # `after` minutes for which first aid still holds
    "condition",  # `after` times, if it is stacked
    "wear",  # `after` of `full` durability; `where` is the body part that armour covers
    "ammunition",
    "pool",
    "uses",  # of the ability `name`
    "experience",  # points in the skill `name`
    "level",  # the skill `name` has risen
    "can_rise",
]


@dataclass(frozen=True)
class Change:
    """Something that outlasts the fight. `before` is how it stood when the fighter came in."""

    kind: ChangeKind
    name: Any = None  # a Label, a Message or plain text
    before: int | str | None = None
    after: int | str | None = None
    full: int | None = None
    where: Label | None = None

    def needs(self) -> Knowledge:
        shows = ("life", "part", "injury", "wound", "dying", "first_aid", "condition")
        return "wounds" if self.kind in shows else "sheet"


def shared_deeds(event: Event) -> tuple[Deed, ...]:
    if isinstance(event, EffectDamage):
        return (Deed("harm", event.rolled_by),)
    return (Deed("use"),) if isinstance(event, AbilityUsed) else ()


def changed(
    kind: ChangeKind, name: Any, before: Any, after: Any, full: int | None = None
) -> Iterator[Change]:
    if before != after:
        yield Change(kind, name, before, after, full)


def shared_wounds(first: Sheet, last: Sheet) -> Iterator[Change]:
    """Wounds from before the fight stay too."""
    if last.life < last.max_life or last.life != first.life:
        yield Change("life", None, first.life, last.life, last.max_life)
    yield from (Change("injury", each) for each in last.injuries_shown())
    for modifier in filter(last.is_wound, last.modifiers):
        if modifier.until is None:
            yield Change("wound", modifier.note, after=modifier.value)
    lasting = Counter(each.definition.name for each in last.conditions if each.definition.lasting)
    for name, stacks in lasting.items():
        yield Change("condition", name, after=stacks if stacks > 1 else None)


def ammunition(first: Sequence[Any], last: Sequence[Any]) -> Iterator[Change]:
    for old, new in zip(first, last, strict=False):
        yield from changed("ammunition", new.name, old.ammunition, new.ammunition)


def shared_supplies(first: Sheet, last: Sheet) -> Iterator[Change]:
    for full, rest in zip(first.pools, last.pools, strict=False):
        yield from changed("pool", rest.name, full.left, rest.left, rest.full)
    for old, new in zip(first.abilities, last.abilities, strict=False):
        yield from changed("uses", new.name, old.left, new.left, new.uses)


def shared_changes(first: Sheet, last: Sheet, glance: Mapping[str, Any]) -> Iterator[Change]:
    yield from shared_wounds(first, last)
    yield from shared_supplies(first, last)


@dataclass(frozen=True, eq=False)
class Telling:
    deeds: Callable[[Event], tuple[Deed, ...]] = shared_deeds
    # The kinds of events that only prepare or keep time, and so make no moment of their own.
    quiet: frozenset[str] = frozenset()
    # By purpose, HIGH or LOW. Any other roll counts for nobody's luck.
    good_rolls: Mapping[str, int] = field(default_factory=dict)
    # Takes a fighter's first and last sheet, and what `at_a_glance` says of the last.
    changes: Callable[[Any, Any, Mapping[str, Any]], Iterator[Change]] = shared_changes
