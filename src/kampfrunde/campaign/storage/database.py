"""The campaign's open SQLite file: its lock, its transactions and its copies."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from kampfrunde.campaign.storage import integrity, migrations, schema
from kampfrunde.campaign.storage.fight_codec import DAMAGE
from kampfrunde.core.base.errors import StorageError


class Database:
    """Holds SQLite's own lock from opening to closing. The system frees it if the process dies.

    It keeps a rollback journal rather than a write-ahead log, so that the one file holds every
    acknowledged answer even after a crash, and copying it loses nothing.
    """

    def __init__(self, path: Path, durable: bool = True) -> None:
        """Unless it is `durable`, a commit does not wait for the disk."""
        self.path = path
        self.backup: Path | None = None  # the file as it was, if opening it took a migration
        # What keeps rows in memory forgets them here.
        self.on_rollback: list[Callable[[], object]] = []
        # Every use of the file passes these, so threads that share it can take turns here.
        self.around_reading: Callable[[], AbstractContextManager[None]] = nullcontext
        self.before_writing: Callable[[], None] = lambda: None
        self._closed = False
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            integrity.look_without_touching(path)
            self.connection = sqlite3.connect(
                path.absolute(), timeout=0.2, isolation_level=None, check_same_thread=False
            )
        self.connection.text_factory = bytes  # Damaged text must not fail a whole query.
        try:
            if (version := self._lock_and_check(durable)) < migrations.current_version():
                self._migrate(version)
        except BaseException:
            self.close()
            raise

    def _lock_and_check(self, durable: bool) -> int:
        """Gives the format's version."""
        with self._explained():
            waiting = f"synchronous = {'FULL' if durable else 'OFF'}"
            for setting in ("locking_mode = EXCLUSIVE", waiting, "fullfsync = ON"):
                self.connection.execute(f"PRAGMA {setting}")
        with self.transaction() as connection:
            if integrity.has_content(self.path):
                return integrity.check_whole(connection, self.path)
            connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {migrations.current_version()}")
            schema.create_tables(connection)
            return migrations.current_version()

    def _migrate(self, version: int) -> None:
        backup = migrations.new_backup_path(self.path, version)
        self.copy_to(backup)
        try:
            with self.transaction() as connection:
                migrations.migrate(connection, version)
                integrity.check_tables(connection)
        except Exception as failure:
            with suppress(OSError):  # It equals the file, and each attempt would leave another.
                backup.unlink()
            reason = str(failure.__cause__ or repr(failure))
            raise integrity.MigrationFailed(
                file=str(self.path), found=version, reason=reason
            ) from failure
        self.backup = backup

    def copy_to(self, target: Path) -> None:
        """As of the last commit. The copy is there whole or not at all."""
        unfinished = target.with_name(f"{target.name}.part")
        with self._explained():
            unfinished.unlink(missing_ok=True)
            try:
                with closing(sqlite3.connect(unfinished.absolute())) as copy:
                    self.connection.backup(copy)
                unfinished.replace(target)
            finally:
                unfinished.unlink(missing_ok=True)

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.around_reading(), self._explained():
            return self.connection.execute(query, values).fetchall()

    def rows_with_id(self, query: str, row_id: int) -> list[Any]:
        """An id from a link may be too large for SQLite. No row has it."""
        return self.rows(query, row_id) if 0 < row_id < 2**63 else []

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Within another, it is a part of that one."""
        self.before_writing()
        with self._explained():
            if self.connection.in_transaction:
                yield self.connection
                return
            try:
                self.connection.execute("BEGIN EXCLUSIVE")
                yield self.connection
                self.connection.execute("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):
                    self.connection.rollback()
                for forget in self.on_rollback:
                    forget()
                raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Surrounds the decoding of what rows hold."""
        try:
            yield
        except DAMAGE as failure:
            raise integrity.Unreadable(file=str(self.path)) from failure

    def close(self) -> None:
        self._closed = True
        self.connection.close()

    def error(self, key: str, **values: object) -> StorageError:
        return StorageError(key, file=str(self.path), **values)

    def _explained(self) -> AbstractContextManager[None]:
        if self._closed:
            raise self.error("error.campaign_closed")
        return integrity.explained(self.path)
