"""The campaign's SQLite file: whose it is, who holds it, and what its failures mean."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from errno import ENOSPC
from pathlib import Path
from typing import Any

from kampfrunde.core.errors import StorageError

APPLICATION_ID = int.from_bytes(b"Kmpf")
VERSION = 1

_SCHEMA = (
    """CREATE TABLE fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        updated INTEGER NOT NULL,
        summary TEXT NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    """CREATE TABLE commits (
        fight INTEGER NOT NULL REFERENCES fights,
        number INTEGER NOT NULL,
        lines TEXT NOT NULL,
        PRIMARY KEY (fight, number)
    )""",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        system TEXT NOT NULL,
        kind TEXT NOT NULL,
        data TEXT NOT NULL,
        fight INTEGER,
        fighter TEXT,
        deleted INTEGER
    )""",
    """CREATE TABLE changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        system TEXT NOT NULL,
        what TEXT NOT NULL,
        rows TEXT NOT NULL
    )""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE pictures (id TEXT PRIMARY KEY, type TEXT NOT NULL, data BLOB NOT NULL)",
)
_PROBLEMS = {
    sqlite3.SQLITE_BUSY: "error.campaign_in_use",
    sqlite3.SQLITE_LOCKED: "error.campaign_in_use",
    sqlite3.SQLITE_FULL: "error.disk_full",
    sqlite3.SQLITE_NOTADB: "error.campaign_foreign",
    sqlite3.SQLITE_CORRUPT: "error.campaign_damaged",
    sqlite3.SQLITE_CONSTRAINT: "error.campaign_damaged",
    sqlite3.SQLITE_ERROR: "error.campaign_damaged",  # a table or a column is missing
}


class Database:
    """Holds SQLite's own lock from opening to closing. The system frees it if the process dies.

    It keeps a rollback journal rather than a write-ahead log, so that the one file holds every
    acknowledged answer even after a crash, and copying it loses nothing.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._closed = False
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._look_without_touching()
            self.connection = sqlite3.connect(
                path.absolute(), timeout=0.2, isolation_level=None, check_same_thread=False
            )
        self.connection.text_factory = bytes  # Damaged text must not fail a whole query.
        try:
            self._take_over()
        except BaseException:
            self.close()
            raise

    def _look_without_touching(self) -> None:
        """An ordinary connection would finish another program's interrupted work on its file."""
        size = self.path.stat().st_size if self.path.is_file() else 0
        if size == 1:  # SQLite takes this for an empty file.
            raise self.error("error.campaign_foreign")
        if size:
            # Not with open(): on POSIX, closing that would free a lock that this process holds.
            uri = f"{self.path.absolute().as_uri()}?mode=ro&immutable=1"
            # A commit that was cut short looks damaged until it is rolled back.
            with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as connection:
                self._check_identity(connection)

    def _check_identity(self, connection: sqlite3.Connection) -> None:
        if _pragma(connection, "application_id") != APPLICATION_ID:
            raise self.error("error.campaign_foreign")
        version = _pragma(connection, "user_version")
        if version > VERSION:
            raise self.error("error.campaign_newer", found=version, known=VERSION)
        if version < 1:
            raise self.error("error.campaign_damaged")

    def _take_over(self) -> None:
        with self._explained():
            for setting in ("locking_mode = EXCLUSIVE", "synchronous = FULL", "fullfsync = ON"):
                self.connection.execute(f"PRAGMA {setting}")
        with self.transaction() as connection:
            size = self.path.stat().st_size
            if size == 0:
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {VERSION}")
                for statement in _SCHEMA:
                    connection.execute(statement)
                return
            self._check_identity(connection)
            whole = size >= _pragma(connection, "page_count") * _pragma(connection, "page_size")
            if not whole or _pragma(connection, "quick_check(1)") != b"ok":
                raise self.error("error.campaign_damaged")
            connection.execute("SELECT id, updated, summary, checksum FROM fights LIMIT 0")
            connection.execute("SELECT fight, number, lines FROM commits LIMIT 0")
            connection.execute("SELECT name, value FROM settings LIMIT 0")
            connection.execute("SELECT id, type, data FROM pictures LIMIT 0")

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self.connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            try:
                self.connection.execute("BEGIN EXCLUSIVE")
                yield self.connection
                self.connection.execute("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):
                    self.connection.rollback()
                raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Surrounds the decoding of what rows hold."""
        try:
            yield
        except (ValueError, TypeError, AttributeError, RecursionError) as failure:
            raise self.error("error.campaign_damaged") from failure

    def close(self) -> None:
        self._closed = True
        self.connection.close()

    def error(self, key: str, **values: object) -> StorageError:
        return StorageError(key, file=str(self.path), **values)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        if self._closed:
            raise self.error("error.campaign_closed")
        try:
            yield
        except sqlite3.Error as failure:
            code = getattr(failure, "sqlite_errorcode", 0) & 0xFF
            key = _PROBLEMS.get(code, "error.campaign_access")
            raise self.error(key, reason=str(failure)) from failure
        except UnicodeDecodeError as failure:  # SQLite's complaint quotes a garbled schema.
            raise self.error("error.campaign_damaged") from failure
        except OSError as failure:
            key = "error.disk_full" if failure.errno == ENOSPC else "error.campaign_access"
            raise self.error(key, reason=failure.strerror) from failure


def _pragma(connection: sqlite3.Connection, name: str) -> Any:
    return connection.execute(f"PRAGMA {name}").fetchone()[0]
