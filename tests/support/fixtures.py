"""What is compared between a kept campaign and the expectations beside it."""

import hashlib
import inspect
from pathlib import Path

from kampfrunde.campaign.drafts import Drafts
from kampfrunde.campaign.library.party import Party
from kampfrunde.campaign.scenes import Scenes
from kampfrunde.campaign.storage.stored_names import stored_classes
from kampfrunde.core.base.records import Record
from kampfrunde.core.schema.validation import as_written
from kampfrunde.systems import SYSTEMS
from kampfrunde.web.http.access import Keys

FIXTURES = Path(__file__).parent.parent / "fixtures"


def required_fields():
    """By stored name, the fields that a stored record cannot do without."""
    return {name: " ".join(sorted(_required(each))) for name, each in stored_classes().items()}


def _required(stored):
    if issubclass(stored.kind, Record):
        needed = [name for name, it in stored.kind.model_fields.items() if it.is_required()]
    else:
        parameters = inspect.signature(stored.kind).parameters.values()
        needed = [each.name for each in parameters if each.default is each.empty]
    return [stored.fields[name] for name in needed]


def differences(expected, found, place=""):
    """A later release may know more keys, but no fewer."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for key, value in expected.items():
            yield from differences(value, found.get(key, "<missing>"), f"{place}/{key}")
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for number, pair in enumerate(zip(expected, found, strict=True)):
            yield from differences(*pair, f"{place}/{number}")
    elif expected != found:
        yield f"{place}: {found!r:.200} instead of {expected!r:.200}"


def contents(campaign, brief=False):
    """`brief` leaves out values that are at their defaults. It undoes and redoes every fight."""

    def dump(record):
        return record.model_dump(mode="json", exclude_defaults=brief)

    listed, deleted = campaign.fights(), campaign.fights(deleted=True)
    seen = {
        "name": campaign.name,
        "invitations": dump(Keys(campaign, "").invitations),
        "fights": [each.id for each in listed],
        "deleted fights": [each.id for each in deleted],
        "scenes": [dump(each) for each in Scenes(campaign).all().values()],
    }
    for system in SYSTEMS:
        seen |= {f"{system.name} {k}": v for k, v in _library(campaign, system.name, dump).items()}
    for summary in deleted:
        campaign.set_deleted(summary.id, False)
    for summary in (*listed, *deleted):
        not_counted = campaign.library(summary.system).participants.not_counted(summary.id)
        fight = {"summary": dump(summary), "not counted": [each.de for each in not_counted]}
        fight |= _fight(campaign, campaign.open(summary.id), dump)
        seen |= {f"fight {summary.id} {key}": value for key, value in fight.items()}
    return seen


def _library(campaign, system, dump):
    library = campaign.library(system)
    drafts = Drafts(campaign, system)
    members = Party(library, "de").members()
    return {
        kind: [as_written(item.record) for item in library.items(kind) if item.id]
        for kind in library.kinds
    } | {
        "deleted": [as_written(item.record) for item in library.deleted()],
        "last change": library.last_change() and library.last_change().what.key,
        "last undone": library.last_undone() and library.last_undone().what.key,
        "party": [[each.item.fight, dump(each.sheet)] for each in members],
        "encounters": [dump(each.draft) for each in drafts.saved()],
        "draft": dump(drafts.current()),
    }


def _fight(campaign, journal, dump):
    state = journal.checkpoint.snapshot
    picture = state.map and state.map.picture and campaign.pictures.get(state.map.picture.id)
    return {
        "state": dump(state),
        "picture": picture and [picture[0], hashlib.sha256(picture[1]).hexdigest()],
        "seats": {fighter: dump(seat) for fighter, seat in journal.seats.items()},
        "events": [dump(each) | {"kind": each.kind} for each in journal.events()],
        "rolls": [each.rolled.total for each in journal.past_rolls()],
        "questions": [[each.purpose, each.fighter] for each in journal.questions],
        "history": _history(journal),
    }


def _history(journal):
    """Back to the start, on to the last redo, and back to where it stood."""
    moments, ahead = [], 0
    for move, step in ((journal.undo, -1), (journal.redo, 1)):
        while journal.can_undo if step < 0 else journal.can_redo:
            move()
            ahead += step
            lives = [sheet.life for sheet in journal.checkpoint.snapshot.fighters]
            moments.append([ahead, len(journal.events()), lives])
    for _ in range(ahead):
        journal.undo()
    return moments
