"""What a page shows of each fighter and needs a rule for, at the start of a step."""

from typing import Any

from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.system.contract import System

Glances = dict[str, dict[str, Any]]  # by fighter

_latest: tuple[Snapshot | None, Glances] = None, {}


def note_glances(start: Snapshot, fight: LiveFight) -> Glances:
    """For whoever has the live fight at hand, since building it costs twenty times the looking."""
    global _latest
    glances = {each.id: fight.at_a_glance(each) for each in fight.combatants}
    _latest = start, glances
    return glances


def glances_at(start: Snapshot, system: System) -> Glances:
    noted, glances = _latest
    return glances if noted is start else note_glances(start, system.restore(start))
