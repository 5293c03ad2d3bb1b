"""What TRAUMA's events, rolls and sheets mean for the review of a fight."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from kampfrunde.core.model.events import Event
from kampfrunde.core.system import telling
from kampfrunde.core.system.telling import HIGH, LOW, Change, Deed, Telling
from kampfrunde.trauma.model import events
from kampfrunde.trauma.model.sheets import TraumaSheet

_OF_A_GRADE = {"EE": (Deed("critical"),), "FF": (Deed("fumble"),)}


def _deeds(event: Event) -> tuple[Deed, ...]:
    match event:
        case events.Strike():
            return (Deed("attack"),)
        case events.Check(purpose="hit"):
            return _OF_A_GRADE.get(event.grade, ())
        case events.Damage() | events.TableHit():
            return Deed("hit"), Deed("harm", event.rolled_by)
        case events.Ruled():
            return Deed("hit"), Deed("harm")
    return telling.shared_deeds(event)


def _changes(first: TraumaSheet, last: TraumaSheet, glance: Mapping[str, Any]) -> Iterator[Change]:
    yield from telling.shared_changes(first, last, glance)
    yield from telling.ammunition(first.weapons, last.weapons)


TELLING = Telling(
    deeds=_deeds,
    # A check comes with the strike or the ability that it is for, except the initiative.
    quiet=frozenset(
        {"round_began", "move_declared", "declared", "check", "attack_order", "phase_began"}
        | {"ambush_laid", "movement_set", "moved"}
    ),
    # Not the zone and the wound, since a group may order its tables as it likes.
    good_rolls=dict.fromkeys(get_args(events.Purpose), LOW) | {"damage": HIGH, "healing": HIGH},
    changes=_changes,
)
