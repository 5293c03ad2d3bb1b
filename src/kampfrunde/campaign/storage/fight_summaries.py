"""What the list of fights says of each, so that none has to be opened for it."""

import json
from datetime import UTC, datetime, timedelta

from kampfrunde.campaign.storage.database import Database
from kampfrunde.core.base.records import Label, Record
from kampfrunde.core.model.snapshot import Snapshot

_EPOCH = datetime.fromtimestamp(0, UTC)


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
    return [_read_summary(*row) for row in database.rows(query, deleted)]


def summary_of(database: Database, fight_id: int) -> FightSummary | None:
    """None if it is deleted."""
    query = "SELECT id, updated, summary FROM fights WHERE id = ? AND deleted IS NULL"
    return next((_read_summary(*row) for row in database.rows_with_id(query, fight_id)), None)


def write_summary(snapshot: Snapshot) -> str:
    values = {key: getattr(snapshot, key) for key in ("system", "round", "over", "winner")}
    names = [sheet.name for sheet in snapshot.fighters if sheet.status != "removed"]
    return json.dumps(values | {"title": dict(snapshot.title), "fighters": names})


def _read_summary(fight_id: int, updated: int, summary: bytes) -> FightSummary:
    try:
        known = {"id": fight_id, "updated": _EPOCH + timedelta(microseconds=updated)}
        return FightSummary.model_validate(json.loads(summary) | known)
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
        )
