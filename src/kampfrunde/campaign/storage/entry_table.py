"""The rows in which a campaign keeps its definitions and characters, and their undo and redo."""

import json
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from kampfrunde.campaign.storage.database import Database
from kampfrunde.core.base.errors import NotFound
from kampfrunde.core.base.records import Message

_CHANGES_KEPT = 200
_SELECT = "SELECT system, kind, data, id, fight, fighter, deleted FROM entries WHERE"


@dataclass(frozen=True)
class Row:
    """`data` is as in an encounter file. A character may be away in a `fight`, as `fighter`."""

    system: str
    kind: str
    data: dict[str, Any]
    id: int | None = None
    fight: int | None = None
    fighter: str | None = None
    deleted: int | None = None  # seconds since 1970

    def as_deleted(self) -> "Row":
        return replace(self, deleted=int(time.time()))


@dataclass(frozen=True)
class Change:
    """`rows` are what undoing it writes, or redoing it if it is `undone`."""

    id: int
    what: Message
    undone: bool
    rows: list[Row]


def forget_redo(connection: sqlite3.Connection, fight_id: int) -> None:
    """A fight changes the characters who follow it, and a redo would write over that."""
    connection.execute(
        """DELETE FROM changes WHERE undone AND system IN
        (SELECT system FROM entries WHERE fight = ? AND deleted IS NULL)""",
        (fight_id,),
    )


class EntryTable:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.writes: Counter[tuple[str, str]] = Counter()  # by system and kind

    def rows(self, system: str, deleted: bool = False) -> list[Row]:
        query = f"{_SELECT} system = ? AND (deleted IS NOT NULL) = ? ORDER BY id"
        return self._decoded(self._database.rows(query, system, deleted))

    def revision(self) -> int:
        """It grows with anything that is written to the campaign, a fight's steps included."""
        return int(self._database.rows("SELECT total_changes()")[0][0])

    def row(self, row_id: int) -> Row:
        found = self._decoded(self._database.rows_with_id(f"{_SELECT} id = ?", row_id))
        if not found:
            raise NotFound("error.no_such_entry")
        return found[0]

    def is_deleted_fight(self, fight_id: int | None) -> bool:
        query = "SELECT 1 FROM fights WHERE id = ? AND deleted IS NOT NULL"
        return bool(self._database.rows(query, fight_id))

    def write(self, rows: Iterable[Row], what: Message | None) -> list[int]:
        """All or nothing. With `what` it can be undone, and nothing earlier can be redone."""
        pairs = [(self.row(row.id) if row.id else None, row) for row in rows]
        with self._database.transaction() as connection:
            written = []
            for _, row in pairs:
                self.writes[row.system, row.kind] += 1
                values = (row.id, row.system, row.kind, json.dumps(row.data))
                added = connection.execute(
                    "REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (*values, row.fight, row.fighter, row.deleted),
                )
                written.append(replace(row, id=added.lastrowid))
            if what and written:
                before = [
                    old or new.as_deleted() for (old, _), new in zip(pairs, written, strict=True)
                ]
                both = json.dumps([[asdict(each) for each in side] for side in (before, written)])
                change = written[0].system, what.model_dump_json(), both
                connection.execute("DELETE FROM changes WHERE system = ? AND undone", change[:1])
                last = connection.execute("INSERT INTO changes VALUES (NULL, ?, ?, ?, 0)", change)
                oldest = (last.lastrowid or 0) - _CHANGES_KEPT
                connection.execute("DELETE FROM changes WHERE id <= ?", (oldest,))
        return [row.id or 0 for row in written]

    def last_change(self, system: str, undone: bool = False) -> Change | None:
        """The next to undo, or to redo. None also if something else has touched its rows since."""
        query = f"""SELECT id, what, rows FROM changes WHERE system = ? AND undone = ?
            ORDER BY id {"ASC" if undone else "DESC"} LIMIT 1"""
        for change_id, what, rows in self._database.rows(query, system, undone):
            with self._database.reading():
                before, after = ([Row(**each) for each in side] for side in json.loads(rows))
                now, wanted = (before, after) if undone else (after, before)
                change = Change(change_id, Message.model_validate_json(what), undone, wanted)
            if all(self.row(each.id or 0) == each for each in now):
                return change
        return None

    def reverse(self, change: Change) -> None:
        """Undoes it, or redoes it if it is undone."""
        with self._database.transaction() as connection:
            connection.execute("UPDATE changes SET undone = NOT undone WHERE id = ?", (change.id,))
            for row in change.rows:
                self.writes[row.system, row.kind] += 1
                connection.execute(
                    "UPDATE entries SET data = ?, fight = ?, fighter = ?, deleted = ? WHERE id = ?",
                    (json.dumps(row.data), row.fight, row.fighter, row.deleted, row.id),
                )

    def _decoded(self, found: list[Any]) -> list[Row]:
        with self._database.reading():
            rows: Any = ([it.decode() if type(it) is bytes else it for it in row] for row in found)
            return [
                Row(system, kind, json.loads(data), *rest) for system, kind, data, *rest in rows
            ]
