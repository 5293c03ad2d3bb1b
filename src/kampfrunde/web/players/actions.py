"""What has lately been done in a fight, as far as a viewer has seen it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from kampfrunde.campaign.history.steps import Step
from kampfrunde.campaign.visibility.events import SeenEvent, as_seen
from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.core.model.events import Event
from kampfrunde.core.system.telling import Telling
from kampfrunde.systems import SYSTEMS

_LEAST_EVENTS = 30
# They follow a result at once, and would push it out of sight.
_SEQUELS = frozenset(
    {"life_changed", "status", "walked", "condition_ended", "modifier_ended", "ended"}
)
_WEIGHTY = "critical", "fumble"
_FALLS = "down", "dead"
_VERDICTS = "fumble", "stopped", "critical", "hit", "wide"  # the first that applies
_MISSES = {"stopped": "stopped", "warded_off": "stopped", "wide": "wide", "missed": "wide"}


@dataclass(eq=False)
class Action:
    """An event with its details. Fighters are given by their ids, and only if they were seen."""

    round: int
    phase: int | None
    fighter: str | None
    target: str | None
    events: list[SeenEvent] = field(default_factory=list)
    deeds: set[str] = field(default_factory=set)
    harm: Counter[str] = field(default_factory=Counter)  # by whom it came to
    # A critical, a fumble or a fall, with whose it is.
    moments: dict[tuple[str, str], None] = field(default_factory=dict)
    is_quiet: bool = True  # it only prepares or keeps time

    def add(self, event: Event, seen: SeenEvent, telling: Telling) -> None:
        deeds = {each.kind for each in telling.deeds(event)}
        self.events.append(seen)
        self.deeds |= deeds
        self.is_quiet &= event.kind in telling.quiet and "grade" not in seen.values
        if not (fighter := _in_role("fighter", event, seen)):
            return
        if "harm" in deeds and seen.values.get("damage") is not None:
            self.harm[fighter] += seen.values["damage"]
        for kind in _WEIGHTY:  # A defender's is known by the table that it leads to.
            if kind in deeds or seen.values.get("table") == kind:
                self.moments[kind, fighter] = None
        if event.kind == "status" and seen.values["outcome"] in _FALLS:
            self.moments[seen.values["outcome"], fighter] = None

    def is_deed(self) -> bool:
        return not self.deeds.isdisjoint(("attack", "use"))

    def has_fall_of(self, fighter: str) -> bool:
        return any((kind, fighter) in self.moments for kind in _FALLS)

    def verdict(self) -> str | None:
        """None unless it is an attack, and decided."""
        if "attack" not in self.deeds:
            return None
        told = self.deeds | {_MISSES.get(each.values.get("outcome", "")) for each in self.events}
        return next((each for each in _VERDICTS if each in told), None)

    def damage(self) -> int | None:
        """Only if it came to one fighter, since a sum over several would mislead."""
        return self.harm.total() if len(self.harm) == 1 else None


def recent_actions(last: Step, knowledge: ViewerKnowledge) -> list[Action]:
    """The oldest first. Each round is there as a whole or not at all."""
    actions: list[Action] = []
    for _, latest_first in groupby(_backwards(last), lambda pair: pair[1].round):
        actions[:0] = _of_a_round(list(latest_first)[::-1], knowledge)
        if sum(len(each.events) for each in actions) >= _LEAST_EVENTS:
            break
    return actions


def under_way(actions: list[Action]) -> Action | None:
    """An attack of which nothing more has been seen yet."""
    last = actions[-1] if actions else None
    return last if last and "attack" in last.deeds and not last.events[1:] else None


def last_result(actions: list[Action]) -> Action | None:
    """Within a round, a blow is not pushed aside by someone who only draws a weapon."""
    ended = actions[:-1] if under_way(actions) else actions
    results = [
        each
        for each in ended
        if not each.is_quiet and any(event.kind not in _SEQUELS for event in each.events)
    ]
    blows = [each for each in results if each.deeds and each.round == results[-1].round]
    return (blows or results)[-1] if results else None


def _backwards(last: Step) -> Iterator[tuple[Step, Event]]:
    return ((step, event) for step in last.backwards() for event in reversed(step.told()))


def _of_a_round(told: list[tuple[Step, Event]], knowledge: ViewerKnowledge) -> list[Action]:
    telling = SYSTEMS.find(knowledge.snapshot.system).telling
    actions: list[Action] = []
    phase = last_action = None
    for step, event in told:
        phase = getattr(event, "phase", phase)
        if (seen := as_seen(event, knowledge, step)) is None:
            continue
        if seen.indent < 2 or step.action != last_action:
            roles = _in_role("fighter", event, seen), _in_role("target", event, seen)
            actions.append(Action(event.round, phase, *roles))
        last_action = step.action
        actions[-1].add(event, seen, telling)
    return actions


def _in_role(role: str, event: Event, seen: SeenEvent) -> str | None:
    return getattr(event, role) if seen.values.get(role) else None
