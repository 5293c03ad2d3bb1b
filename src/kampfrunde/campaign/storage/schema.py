"""The tables of a campaign's file. Once they are released, a change needs a migration."""

import sqlite3
from contextlib import closing

APPLICATION_ID = int.from_bytes(b"Kmpf")

TABLES = {
    "fights": """
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        updated INTEGER NOT NULL,
        summary TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        deleted INTEGER
    """,
    "commits": """
        fight INTEGER NOT NULL REFERENCES fights,
        number INTEGER NOT NULL,
        lines TEXT NOT NULL,
        PRIMARY KEY (fight, number)
    """,
    "entries": """
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        system TEXT NOT NULL,
        kind TEXT NOT NULL,
        data TEXT NOT NULL,
        fight INTEGER,
        fighter TEXT,
        deleted INTEGER,
        tracking TEXT
    """,
    "participants": """
        fight INTEGER NOT NULL,
        character INTEGER NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (fight, character)
    """,
    "changes": """
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        system TEXT NOT NULL,
        what TEXT NOT NULL,
        rows TEXT NOT NULL,
        undone INTEGER NOT NULL
    """,
    "settings": "name TEXT PRIMARY KEY, value TEXT NOT NULL",
    "pictures": "id TEXT PRIMARY KEY, type TEXT NOT NULL, data BLOB NOT NULL",
}

# Rows of `settings`
NAME = "name"
INVITATIONS = "invitations"  # the players' keys, which never leave the computer
CURRENT_DRAFT = "draft.{system}"

SAVED_DRAFTS = "encounters"  # a `kind` in `entries`
SCENES = "scenes"  # a `kind` in `entries`, and their `system`, since they serve every game


def create_tables(connection: sqlite3.Connection) -> None:
    for table, definition in TABLES.items():
        connection.execute(f"CREATE TABLE {table} ({definition})")


def columns() -> dict[str, dict[str, str]]:
    """By table, each column's type."""
    query = "SELECT name, type FROM pragma_table_info(?)"
    with closing(sqlite3.connect(":memory:")) as connection:
        create_tables(connection)
        return {table: dict(connection.execute(query, [table])) for table in TABLES}
