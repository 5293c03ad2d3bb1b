"""The one table from the names in a campaign's file to the classes and fields of the code.

A released name never changes; what it points at may. Of several names for one class, the first
is written. Each system adds its own part.
"""

import dataclasses

from kampfrunde.campaign.history import steps, undo
from kampfrunde.core.base import records
from kampfrunde.core.battlemap import model
from kampfrunde.core.model import (
    abilities,
    answers,
    conditions,
    effect_events,
    effects,
    events,
    questions,
    snapshot,
)
from kampfrunde.core.schema import validation
from kampfrunde.core.system.contract import Renamed, StoredNames
from kampfrunde.systems import SYSTEMS

SHARED: StoredNames = {
    "campaign.Moment": Renamed(steps.Checkpoint, {"snapshot": "state", "deferred": "spares"}),
    "campaign.Override": steps.Override,
    "campaign.Spare": steps.DeferredAnswers,
    "campaign.Step": steps.Step,
    "campaign.Setup": steps.Setup,
    "campaign.Pile": undo.Stack,
    "campaign.Standing": Renamed(undo.JournalState, {"checkpoint": "moment"}),
    "campaign.Turn": Renamed(undo.UndoEntry, {"checkpoint": "moment"}),
    "core.Allowed": events.Allowed,
    "core.Began": events.Began,
    "core.Corrected": events.Corrected,
    "trauma.Danger": events.Danger,  # both games tell it
    "core.Ended": events.Ended,
    "core.Equipped": events.Equipped,
    "core.FlightFailed": events.FlightFailed,
    "core.Joined": events.Joined,
    "core.Modified": events.Modified,
    "core.ModifierEnded": events.ModifierEnded,
    "core.Noted": events.Noted,
    "core.PortraitSet": events.PortraitSet,
    "core.Revealed": events.Revealed,
    "core.StatusChanged": events.StatusChanged,
    "ennya.TimePassed": events.TimePassed,  # both games tell it
    "core.ValueSet": events.ValueSet,
    "core.DoorMoved": events.DoorMoved,
    "core.FogSet": events.FogSet,
    "core.Erased": events.Erased,
    "core.MapRemoved": events.MapRemoved,
    "core.MapSet": events.MapSet,
    "core.Painted": events.Painted,
    "core.PictureSet": events.PictureSet,
    "core.WallDrawn": events.WallDrawn,
    "core.Door": model.Door,
    "core.Map": model.Map,
    "core.Picture": model.Picture,
    "core.Candidate": questions.Candidate,
    "core.Choice": questions.Choice,
    "core.Decision": Renamed(questions.Decision, {"by_tactics": "standing"}),
    "core.Field": questions.Field,
    "core.Option": questions.Option,
    "core.Roll": questions.Roll,
    "core.Rolled": questions.Rolled,
    "core.Definition": validation.Definition,
    "core.Label": records.Label,
    "core.Message": records.Message,
    "core.ModifierRecord": snapshot.ModifierRecord,
    "core.Ability": abilities.Ability,
    "core.Condition": conditions.Condition,
    "core.Effect": effects.Effect,
    "core.AbilityEntry": abilities.AbilityEntry,
    "core.KnownAbility": abilities.KnownAbility,
    "core.Pool": abilities.Pool,
    "core.Use": abilities.UseRecord,
    "core.BorneCondition": conditions.BorneCondition,
    "core.ConditionEntry": conditions.ConditionEntry,
    "core.AbilityBegun": effect_events.AbilityBegun,
    "core.AbilityLost": effect_events.AbilityLost,
    "core.AbilityResult": effect_events.AbilityResult,
    "core.AbilityUsed": effect_events.AbilityUsed,
    "core.ConditionEnded": effect_events.ConditionEnded,
    "core.ConditionGained": effect_events.ConditionGained,
    "core.EffectDamage": effect_events.EffectDamage,
    "core.GmTableRoll": effect_events.GmTableRoll,
    "core.LeftToTheGm": effect_events.LeftToTheGm,
    "core.LifeNow": effect_events.LifeNow,
    "core.PoolChanged": effect_events.PoolChanged,
    "core.TableResult": effect_events.TableResult,
    "core.TableVoid": effect_events.TableVoid,
    "core.Ticked": effect_events.Ticked,
    "core.UsesLeft": effect_events.UsesLeft,
    "core.Answer": Renamed(answers.Answer, {"active": "standing"}),
    "core.Seat": answers.Seat,
}


class StoredClass:
    """`fields` has the stored name of each field, by its name in the code."""

    def __init__(self, name: str, listed: type | Renamed) -> None:
        self.name = name
        kind, renamed = listed if isinstance(listed, Renamed) else (listed, {})
        self.kind = kind
        own = getattr(kind, "model_fields", None) or [it.name for it in dataclasses.fields(kind)]
        self.fields = {each: renamed.get(each, each) for each in own}


def stored_classes() -> dict[str, StoredClass]:
    """A file can name these and nothing else."""
    tables = (SHARED, *(system.stored_names for system in SYSTEMS))
    return {name: StoredClass(name, each) for part in tables for name, each in part.items()}
