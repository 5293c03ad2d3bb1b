"""What Ennya's events, rolls and sheets mean for the review of a fight."""

from collections.abc import Iterator, Mapping
from typing import Any

from kampfrunde.core.base.records import Label
from kampfrunde.core.model.events import Event
from kampfrunde.core.system import telling
from kampfrunde.core.system.telling import HIGH, Change, Deed, Telling, changed
from kampfrunde.ennya.model import events
from kampfrunde.ennya.model.levels import DODGE
from kampfrunde.ennya.model.sheets import EnnyaSheet

_OF_A_CONTEST = {
    "hit": (Deed("hit"),),
    "critical": (Deed("hit"), Deed("critical")),
    "fumble": (Deed("fumble"),),
}


def _deeds(event: Event) -> tuple[Deed, ...]:
    match event:
        case events.Attack():
            return (Deed("attack"),)
        case events.Contest():
            return _OF_A_CONTEST.get(event.outcome, ())
        case events.Hit():
            return (Deed("harm", event.rolled_by),)
        case events.Worsened():
            return (Deed("harm"),)
        case events.Opposed() | events.ActionDone():
            return (Deed("use"),)
    return telling.shared_deeds(event)


def _changes(first: EnnyaSheet, last: EnnyaSheet, glance: Mapping[str, Any]) -> Iterator[Change]:
    if last.status == "down" and last.minutes_to_live is not None:
        yield Change("dying", after=last.minutes_to_live)
        if last.first_aid_minutes:
            yield Change("first_aid", after=last.first_aid_minutes)
    yield from telling.shared_wounds(first, last)
    parts = list(zip(first.parts, last.parts, strict=True))
    for old, new in parts:
        if new.life < new.max_life:
            yield Change("part", new.name, old.life, new.life, new.max_life)
    for held in (*zip(first.weapons, last.weapons, strict=False), (first.shield, last.shield)):
        yield from _wear(*held)
    for old, new in parts:
        yield from _wear(old.armour, new.armour, new.name)
    yield from telling.ammunition(first.weapons, last.weapons)
    yield from telling.shared_supplies(first, last)
    yield from _learnt(first, last)
    yield from (Change("can_rise", name) for name in glance["can_rise"])


def _wear(old: Any, new: Any, where: Label | None = None) -> Iterator[Change]:
    if old and new and old.name == new.name and old.ha != new.ha:
        yield Change("wear", new.name, old.ha, new.ha, new.max_ha, where)


def _learnt(first: EnnyaSheet, last: EnnyaSheet) -> Iterator[Change]:
    def label(name: str) -> Label:
        return DODGE if name == DODGE.de else last.skill_label(name)

    for name, points in last.experience.items():
        yield from changed("experience", label(name), first.experience.get(name, 0), points)
    for name, level in last.skills.items():
        yield from changed("level", label(name), first.skills.get(name, first.level), level)
    yield from changed("level", DODGE, first.dodge or first.level, last.dodge or last.level)


TELLING = Telling(
    deeds=_deeds,
    quiet=frozenset({"held", "set_out"}),
    # Not the location, and not the W100 tables, whose rows a group may order as it likes.
    good_rolls=dict.fromkeys(
        ("attack", "defence", "opposed", "resist", "ability", "damage", "extra_damage", "healing"),
        HIGH,
    ),
    changes=_changes,
)
