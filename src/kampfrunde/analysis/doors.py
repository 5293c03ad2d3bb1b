"""Closed doors in a simulation."""

from kampfrunde.analysis.simulation import Situation
from kampfrunde.core.base.records import updated
from kampfrunde.core.battlemap.meeting import parted_by_doors
from kampfrunde.core.model.snapshot import Snapshot


def needs_open_doors(snapshot: Snapshot) -> bool:
    """Tactics open no door, so a fight with somebody behind a closed one would end in a draw."""
    if not (snapshot.map and snapshot.counts_distance()):
        return False
    positions = [
        each.position
        for each in snapshot.fighters
        if each.position
        and (each.status == "fighting" or (each.status == "awaited" and each.arrives != "gm"))
    ]
    return parted_by_doors(snapshot.map, positions)


def with_a_way_through(situation: Situation) -> Situation:
    """With the doors open if need be. A step's answers might not fit then, so it begins anew."""
    start = situation.snapshot
    if start.map and needs_open_doors(start):
        return Situation(updated(start, {"map": start.map.with_doors(closed=False)}))
    return situation
