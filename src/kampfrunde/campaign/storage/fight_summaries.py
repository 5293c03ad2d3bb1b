"""What the list of fights says of each, so that none has to be opened for it."""

import json
from datetime import UTC, datetime, timedelta

from kampfrunde.campaign.storage.database import Database
from kampfrunde.core.base.records import Label, Record
from kampfrunde.core.model.snapshot import Snapshot

_EPOCH = datetime.fromtimestamp(0, UTC)
_HAD_ENDED = "had_ended"
_SELECT_ONE = "SELECT id, updated, summary FROM fights WHERE id = ? AND deleted IS NULL"


class FightSummary(Record):
    id: int
    title: Label
    system: str
    round: int
    over: bool
    winner: str | None
    fighters: list[str]
    updated: datetime


def summaries(database: Database, deleted: bool) -> list[FightSummary]:
    """The latest first."""
    query = """SELECT id, updated, summary FROM fights WHERE (deleted IS NOT NULL) = ?
        ORDER BY deleted DESC, updated DESC, id DESC"""
    return [_read(*row)[0] for row in database.rows(query, deleted)]


def summary_of(database: Database, fight_id: int) -> FightSummary | None:
    """None if it is deleted."""
    return next((_read(*row)[0] for row in database.rows_with_id(_SELECT_ONE, fight_id)), None)


def summary_if_running(database: Database, fight_id: int) -> FightSummary | None:
    """For the party, a fight that had ended stays so while a correction waits for an answer."""
    for row in database.rows_with_id(_SELECT_ONE, fight_id):
        summary, had_ended = _read(*row)
        return None if summary.over or had_ended else summary
    return None


def write_summary(snapshot: Snapshot, had_ended: bool = False) -> str:
    values = {key: getattr(snapshot, key) for key in ("system", "round", "over", "winner")}
    if had_ended and not snapshot.over:
        values[_HAD_ENDED] = True
    names = [sheet.name for sheet in snapshot.fighters if sheet.status != "removed"]
    return json.dumps(values | {"title": dict(snapshot.title), "fighters": names})


def _read(fight_id: int, updated: int, summary: bytes) -> tuple[FightSummary, bool]:
    """Also whether it had ended before a correction that still waits."""
    try:
        known = {"id": fight_id, "updated": _EPOCH + timedelta(microseconds=updated)}
        values = json.loads(summary) | known
        had_ended = bool(values.pop(_HAD_ENDED, False))
        return FightSummary.model_validate(values), had_ended
    except (ValueError, TypeError, OverflowError):
        # The fight itself may be whole, and its next commit mends the summary.
        return FightSummary(
            id=fight_id,
            title=Label.plain(f"#{fight_id}"),
            system="",
            round=0,
            over=False,
            winner=None,
            fighters=[],
            updated=_EPOCH,
        ), False
