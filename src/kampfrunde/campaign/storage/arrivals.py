"""Finding latecomers in a fight's history."""

from kampfrunde.campaign.history.steps import Checkpoint
from kampfrunde.core.base.records import Data
from kampfrunde.core.model.events import Joined


def arrivals(checkpoint: Checkpoint) -> dict[str, Data]:
    """By their ids in the fight, the entries of all who were added as a whole entry.

    That includes those whose arrival a correction has yet to play again.
    """
    is_settled = checkpoint.settled_snapshot() is checkpoint.snapshot
    logs = (checkpoint.step, None if is_settled else checkpoint.before)
    return {
        event.fighter: entry
        for last in filter(None, logs)
        for step in last.backwards()
        for override in step.overrides
        if isinstance(entry := override.choice.details.get("who"), dict)
        for event in override.events
        if isinstance(event, Joined) and event.fighter
    }
