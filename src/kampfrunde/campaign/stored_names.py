"""The one table from the names in a campaign's file to the classes and fields of the code.

A released name never changes; what it points at may. Of several names for one class, the first
is written. Each system adds its own part.
"""

import dataclasses

from kampfrunde.campaign import history, undo
from kampfrunde.core import events, map_events, maps, questions, reading, records, snapshot, table
from kampfrunde.core.system import Renamed, StoredNames
from kampfrunde.systems import SYSTEMS

SHARED: StoredNames = {
    "campaign.Moment": history.Moment,
    "campaign.Override": history.Override,
    "campaign.Spare": history.Spare,
    "campaign.Step": history.Step,
    "campaign.Setup": history.Setup,
    "campaign.Pile": undo.Pile,
    "campaign.Standing": undo.Standing,
    "campaign.Turn": undo.Turn,
    "core.Allowed": events.Allowed,
    "core.Began": events.Began,
    "core.Corrected": events.Corrected,
    "core.Ended": events.Ended,
    "core.Equipped": events.Equipped,
    "core.FlightFailed": events.FlightFailed,
    "core.Joined": events.Joined,
    "core.Modified": events.Modified,
    "core.ModifierEnded": events.ModifierEnded,
    "core.Noted": events.Noted,
    "core.Revealed": events.Revealed,
    "core.StatusChanged": events.StatusChanged,
    "core.ValueSet": events.ValueSet,
    "core.DoorMoved": map_events.DoorMoved,
    "core.Erased": map_events.Erased,
    "core.MapRemoved": map_events.MapRemoved,
    "core.MapSet": map_events.MapSet,
    "core.Painted": map_events.Painted,
    "core.PictureSet": map_events.PictureSet,
    "core.WallDrawn": map_events.WallDrawn,
    "core.Door": maps.Door,
    "core.Map": maps.Map,
    "core.Picture": maps.Picture,
    "core.Candidate": questions.Candidate,
    "core.Choice": questions.Choice,
    "core.Decision": questions.Decision,
    "core.Field": questions.Field,
    "core.Option": questions.Option,
    "core.Roll": questions.Roll,
    "core.Rolled": questions.Rolled,
    "core.Definition": reading.Definition,
    "core.Label": records.Label,
    "core.Message": records.Message,
    "core.ModifierRecord": snapshot.ModifierRecord,
    "core.Answer": table.Answer,
    "core.Seat": table.Seat,
}


class StoredClass:
    """`fields` has the stored name of each field, by its name in the code."""

    def __init__(self, name: str, listed: type | Renamed) -> None:
        self.name = name
        self.kind = kind = listed.kind if isinstance(listed, Renamed) else listed
        renamed = listed.fields if isinstance(listed, Renamed) else {}
        own = getattr(kind, "model_fields", None) or [it.name for it in dataclasses.fields(kind)]
        self.fields = {each: renamed.get(each, each) for each in own}


def stored_classes() -> dict[str, StoredClass]:
    """A file can name these and nothing else."""
    tables = (SHARED, *(system.stored_names for system in SYSTEMS))
    return {name: StoredClass(name, each) for part in tables for name, each in part.items()}
