"""Finding latecomers in a fight's history."""

from kampfrunde.campaign.history.steps import Checkpoint
from kampfrunde.core.base.records import Data
from kampfrunde.core.model.events import Joined


def arrivals(checkpoint: Checkpoint) -> dict[str, Data]:
    """By their ids in the fight, the entries of all who were added as a whole entry."""
    return {
        event.fighter: entry
        for step in checkpoint.step.backwards()
        for override in step.overrides
        if isinstance(entry := override.choice.details.get("who"), dict)
        for event in override.events
        if isinstance(event, Joined) and event.fighter
    }
