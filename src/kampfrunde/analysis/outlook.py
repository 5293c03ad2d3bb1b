"""The range of chances that a party's play makes, and what no simulation of the fight covers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from kampfrunde.analysis.results import SideResult, Simulation
from kampfrunde.core.base.records import Label, Message, message
from kampfrunde.core.model.abilities import Ability
from kampfrunde.core.model.conditions import Condition
from kampfrunde.core.model.effects import Effect
from kampfrunde.core.model.snapshot import Snapshot, with_tactics
from kampfrunde.core.schema.field_tags import shapes_of
from kampfrunde.systems import SYSTEMS

PLAYS = {"plain": "balanced", "ruthless": "ruthless"}  # and their tactics
_MOST_NAMES = 6


@dataclass(frozen=True)
class Outlook:
    """`plays` is empty if the run was stopped before both were known. Either may be the better."""

    side: str
    as_set: Simulation
    plays: dict[str, Simulation]
    omissions: list[Message]

    def wins(self) -> dict[str, SideResult]:
        return {play: result.sides[self.side] for play, result in self.plays.items()}

    def is_set_otherwise(self) -> bool:
        """Whether the party's own tactics are neither of the plays."""
        return all(result is not self.as_set for result in self.plays.values())


def playing(start: Snapshot, side: str, play: str) -> Snapshot:
    """The same object if the side plays so already, or if its system has no such tactics."""
    tactics = PLAYS[play]
    if tactics not in shapes_of(type(start.fighters[0]))["tactics"].words:
        return start
    return with_tactics(start, {each.id: tactics for each in start.fighters if each.side == side})


def runs_needed(start: Snapshot, side: str) -> int:
    return 1 + sum(playing(start, side, play) is not start for play in PLAYS)


def outlook_of(
    start: Snapshot,
    side: str,
    simulate: Callable[[Snapshot], Simulation],
    stop: Callable[[], bool] = lambda: False,
    doors_opened: bool = False,
) -> Outlook:
    """The fight as set comes first, and serves as the play that it is."""
    as_set, plays = simulate(start), {}
    for play in PLAYS:
        if not stop():
            changed = playing(start, side, play)
            plays[play] = as_set if changed is start else simulate(changed)
    omissions = list(omissions_of(start, doors_opened))
    return Outlook(side, as_set, {} if stop() else plays, omissions)


def omissions_of(start: Snapshot, doors_opened: bool) -> Iterator[Message]:
    awaited = (each for each in start.fighters if each.status == "awaited")
    if names := _few(each.name for each in awaited if each.arrives == "gm"):
        yield message("omitted.waves", names=names)
    if doors_opened:
        yield message("omitted.doors_opened")
    elif start.map and start.counts_distance() and any(each.closed for each in start.map.doors):
        yield message("omitted.doors_closed")
    if names := _few(_left_to_the_gm(start)):
        yield message("omitted.rulings", names=names)
    automatic = SYSTEMS.find(start.system).automatic_rules(start)
    for key, value in getattr(start, "rules", ()):
        if automatic.get(key, value) != value:
            yield message(f"omitted.{key}")
    if not start.counts_distance():
        yield message("omitted.distance")
    yield message("omitted.clever_play")


def _left_to_the_gm(start: Snapshot) -> Iterator[Label]:
    """Whatever asks for a ruling, or is only a text."""

    def asks(effects: Iterable[Effect]) -> bool:
        return any(each.kind == "ask" for each in effects)

    for each in start.effect_definitions():
        if isinstance(each, Ability):
            is_left = asks(each.effects) or not each.effects
        elif isinstance(each, Condition):
            is_left = asks((*each.on_tick, *each.on_end))
        else:
            is_left = any(asks(row.effects) for row in each.rows)
        if is_left:
            yield each.name
    for sheet in start.fighters:
        weapons = getattr(sheet, "weapons", ())
        yield from (each.name for each in weapons if asks(getattr(each, "on_hit", ())))


def _few(names: Iterable[Label | str]) -> list[Label | str]:
    distinct = list(dict.fromkeys(names))
    return distinct if len(distinct) <= _MOST_NAMES else [*distinct[: _MOST_NAMES - 1], "…"]
