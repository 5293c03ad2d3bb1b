"""Bringing a file of an earlier format up to date. docs/storage.md says how to add a step."""

import sqlite3
from collections.abc import Callable
from glob import escape
from itertools import count
from pathlib import Path

from kampfrunde.campaign.storage.format_2 import to_format_2

Migration = Callable[[sqlite3.Connection], object]

# The first leads from format 1 to 2, and so on. A step that has been released never changes.
MIGRATIONS: list[Migration] = [to_format_2]


def current_version() -> int:
    return len(MIGRATIONS) + 1


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Within the caller's transaction, which no step can end: `executescript` would."""
    connection.set_authorizer(_no_commits)
    try:
        for step in MIGRATIONS[version - 1 :]:
            step(connection)
    finally:
        connection.set_authorizer(None)
    connection.execute(f"PRAGMA user_version = {current_version()}")


def _no_commits(action: int, *_: str | None) -> int:
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK


def new_backup_path(path: Path, version: int) -> Path:
    """Never that of an earlier backup."""
    marks = (f"-{number}" if number > 1 else "" for number in count(1))
    paths = (path.with_name(f"{path.name}.format-{version}{mark}.backup") for mark in marks)
    return next(each for each in paths if not each.exists())


def backups_of(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{escape(path.name)}.format-*.backup"))
