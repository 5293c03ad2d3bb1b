"""A campaign as one file to give away, and such a file taken in. Both are slow."""

import hashlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from kampfrunde.campaign.storage import integrity, schema
from kampfrunde.campaign.storage.database import Database
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import quoted

# A picture is served as its type says, so it must not pass for a page or a script.
_PICTURE_TYPES = (b"image/webp", b"image/png", b"image/jpeg")
_LARGEST_NUMBER = 2**53  # that a page can count to


def write_export(source: Path, target: Path) -> None:
    """`source` is a closed file of the current format.

    Its rows go into new tables. So the players' keys do not linger in free pages, and nothing
    that a stranger wrote into the tables' definitions comes along.
    """
    with closing(Database(target)) as database:
        database.rows("ATTACH ? AS source", str(source.absolute()))
        with database.transaction() as connection:
            for table, columns in schema.columns().items():
                rows = f"SELECT {', '.join(columns)} FROM source.{table}"
                if table == "settings":
                    rows += f" WHERE name != '{schema.INVITATIONS}'"
                connection.execute(f"INSERT INTO main.{table} {rows}")


def read_upload(upload: Path, target: Path) -> Path | None:
    """Makes a campaign of an untrusted file. Gives the backup, if that took a migration."""
    try:
        with integrity.explained(upload), integrity.reader(upload) as connection:
            integrity.version_of(connection, upload)
            _check_passive(connection)
        with closing(Database(upload)) as database, integrity.explained(upload):
            _check_names(database.connection)
        write_export(upload, target)
        with integrity.explained(upload), integrity.reader(target) as connection:
            if not (_has_fit_values(connection) and _has_fit_pictures(connection)):
                raise integrity.Unreadable(file=str(upload))
    except integrity.Unreadable as error:
        raise InputError(error.IF_UPLOADED, **error.message.values) from error
    return database.backup


def _check_passive(connection: sqlite3.Connection) -> None:
    """Before anything is run on the file: in every format it has only plain tables."""
    query = """SELECT name, type, rootpage FROM sqlite_master
        WHERE NOT (type = 'index' AND sql IS NULL)"""
    for name, kind, first_page in connection.execute(query).fetchall():
        if kind != b"table" or not first_page:
            raise _extra(name)
        computed = "SELECT name FROM pragma_table_xinfo(CAST(? AS TEXT)) WHERE hidden"
        for (column,) in connection.execute(computed, [name]):
            raise _extra(column)


def _check_names(connection: sqlite3.Connection) -> None:
    known = schema.columns() | {"sqlite_sequence": {"name": "", "seq": ""}}
    query = """SELECT each.name, part.name
        FROM sqlite_master each, pragma_table_info(each.name) part WHERE each.type = 'table'"""
    for table, column in connection.execute(query):
        if table.decode() not in known:
            raise _extra(table)
        if column.decode() not in known[table.decode()]:
            raise _extra(column)


def _extra(name: bytes) -> InputError:
    return InputError("error.import_extra", name=quoted(name.decode(errors="replace")))


def _has_fit_values(connection: sqlite3.Connection) -> bool:
    for table, columns in schema.columns().items():
        for column, kind in columns.items():
            unfit = f"typeof({column}) IN ('integer', 'real')"
            if kind == "INTEGER":
                unfit = f"typeof({column}) = 'real' OR {column} NOT BETWEEN 0 AND {_LARGEST_NUMBER}"
            if connection.execute(f"SELECT 1 FROM {table} WHERE {unfit}").fetchone():
                return False
    try:
        entries = connection.execute("SELECT data FROM entries")
        return all(isinstance(json.loads(data), dict) for (data,) in entries)
    except (ValueError, RecursionError):
        return False


def _has_fit_pictures(connection: sqlite3.Connection) -> bool:
    return all(
        media_type in _PICTURE_TYPES and hashlib.sha256(data).hexdigest().encode() == picture_id
        for picture_id, media_type, data in connection.execute("SELECT * FROM pictures")
    )
