"""Whether a file is a whole campaign, and what SQLite's failures mean."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from errno import ENOSPC
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from kampfrunde.campaign.storage import schema
from kampfrunde.campaign.storage.migrations import current_version
from kampfrunde.core.base.errors import StorageError


class FileInUse(StorageError):
    KEY = "error.campaign_in_use"


class Unreadable(StorageError):
    """The fault lies in the file's content. `IF_UPLOADED` words it for a file that is imported."""

    KEY, IF_UPLOADED = "error.campaign_damaged", "error.import_damaged"


class ForeignFile(Unreadable):
    KEY, IF_UPLOADED = "error.campaign_foreign", "error.import_foreign"


class NewerFile(Unreadable):
    KEY, IF_UPLOADED = "error.campaign_newer", "error.import_newer"


class MigrationFailed(Unreadable):
    KEY, IF_UPLOADED = "error.migration_failed", "error.import_unmigrated"


_BY_SQLITE_CODE: dict[int, type[StorageError]] = {
    sqlite3.SQLITE_BUSY: FileInUse,
    sqlite3.SQLITE_LOCKED: FileInUse,
    sqlite3.SQLITE_NOTADB: ForeignFile,
    sqlite3.SQLITE_CORRUPT: Unreadable,
    sqlite3.SQLITE_CONSTRAINT: Unreadable,
    sqlite3.SQLITE_MISMATCH: Unreadable,
    sqlite3.SQLITE_ERROR: Unreadable,  # a table or a column is missing
}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as failure:
        code = getattr(failure, "sqlite_errorcode", 0) & 0xFF
        if kind := _BY_SQLITE_CODE.get(code):
            raise kind(file=str(path)) from failure
        key = "error.disk_full" if code == sqlite3.SQLITE_FULL else "error.campaign_access"
        raise StorageError(key, file=str(path), reason=str(failure)) from failure
    except UnicodeDecodeError as failure:  # SQLite's complaint quotes a garbled schema.
        raise Unreadable(file=str(path)) from failure
    except OSError as failure:
        key = "error.disk_full" if failure.errno == ENOSPC else "error.campaign_access"
        raise StorageError(key, file=str(path), reason=failure.strerror) from failure


def uri_of(path: PurePath) -> str:
    """`as_uri` would make a network path's server the URI's host, which SQLite refuses."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def has_content(path: Path) -> bool:
    """On a Mac's FAT or exFAT drive, SQLite writes an "S" into an empty file as it opens it."""
    return path.stat().st_size > 1


def reader(path: Path, heed_locks: bool = False) -> closing[sqlite3.Connection]:
    """Never read with open(): on POSIX, closing that would free a lock that this process holds."""
    uri = f"{uri_of(path.absolute())}?mode=ro&immutable={int(not heed_locks)}"
    connection = sqlite3.connect(uri, uri=True, timeout=0.05)
    connection.text_factory = bytes
    return closing(connection)


def look_without_touching(path: Path) -> None:
    """An ordinary connection would finish another program's interrupted work on its file."""
    if not path.is_file():
        return
    if not has_content(path):
        # SQLite takes any single byte for an empty file. We hold no lock on one so short.
        if path.read_bytes() not in (b"", b"S"):
            raise ForeignFile(file=str(path))
    else:
        # A commit that was cut short looks damaged until it is rolled back.
        with suppress(sqlite3.Error), reader(path) as connection:
            version_of(connection, path)


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    if _pragma(connection, "application_id") != schema.APPLICATION_ID:
        raise ForeignFile(file=str(path))
    version: int = _pragma(connection, "user_version")
    if version > current_version():
        raise NewerFile(file=str(path), found=version, known=current_version())
    if version < 1:
        raise Unreadable(file=str(path))
    return version


def check_whole(connection: sqlite3.Connection, path: Path) -> int:
    """Gives the format's version."""
    version = version_of(connection, path)
    size = _pragma(connection, "page_count") * _pragma(connection, "page_size")
    if path.stat().st_size < size or _pragma(connection, "quick_check(1)") != b"ok":
        raise Unreadable(file=str(path))
    if version == current_version():
        check_tables(connection)
    return version


def check_tables(connection: sqlite3.Connection) -> None:
    for table, columns in schema.columns().items():
        connection.execute(f"SELECT {', '.join(columns)} FROM {table} LIMIT 0")


def _pragma(connection: sqlite3.Connection, name: str) -> Any:
    return connection.execute(f"PRAGMA {name}").fetchone()[0]
