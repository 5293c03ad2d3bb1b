"""The rows in which a campaign keeps its definitions and characters, and their undo and redo."""

import json
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from kampfrunde.campaign.storage.database import Database
from kampfrunde.core.base.errors import NotFound
from kampfrunde.core.base.records import Message

_CHANGES_KEPT = 200
_SELECT = "SELECT system, kind, data, id, fight, fighter, deleted, tracking FROM entries"
_STORE = """REPLACE INTO entries (system, kind, data, id, fight, fighter, deleted, tracking)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""


@dataclass(frozen=True)
class Row:
    """`data` is as in an encounter file. Rows are shared, so it must never be changed in place.

    `fight` is the one that counts for a character, who is `fighter` there.
    """

    system: str
    kind: str
    data: dict[str, Any]
    id: int | None = None
    fight: int | None = None
    fighter: str | None = None
    deleted: int | None = None  # seconds since 1970
    tracking: str | None = None  # a character's `Tracking`, as JSON

    def as_deleted(self) -> "Row":
        return replace(self, deleted=int(time.time()))

    def equals_but_for_its_fight(self, other: "Row") -> bool:
        """What a fight does to a character is none of the library's changes."""
        return self == (replace(other, data=self.data) if self.fight and self.tracking else other)


@dataclass(frozen=True)
class Change:
    """`rows` are what undoing it writes, or redoing it if it is `undone`."""

    id: int
    what: Message
    undone: bool
    rows: list[Row]


class EntryTable:
    """It reads the file once, and from then on writes both there and to memory.

    Other threads may read its rows while one writes.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self._rows: dict[int, Row] | None = None
        # By system, and whether it is undone: a change, and the rows that it expects.
        self._last: dict[tuple[str, bool], tuple[Change, list[Row]]] = {}
        self.writes: Counter[tuple[str, str]] = Counter()  # by system and kind
        # Told of each fight that begins or stops counting for someone, within the transaction.
        self.on_counting_changed: Callable[[int], None] = lambda _: None
        self._loading = threading.Lock()
        self._rollbacks = 0
        database.on_rollback.append(self._forget)

    def rows(self, system: str, deleted: bool = False) -> list[Row]:
        rows = list(self._all().values())
        return [it for it in rows if it.system == system and (it.deleted is not None) == deleted]

    def revision(self) -> int:
        """It grows whenever a row may have changed."""
        return self._rollbacks + sum(list(self.writes.values()))

    def revision_of(self, system: str, kinds: Iterable[str]) -> int:
        return self._rollbacks + sum(self.writes[system, kind] for kind in kinds)

    def row(self, row_id: int) -> Row:
        if row_id not in self._all():
            raise NotFound("error.no_such_entry")
        return self._all()[row_id]

    def write(self, rows: Iterable[Row], what: Message | None) -> list[int]:
        """All or nothing. With `what` it can be undone, and nothing earlier can be redone."""
        with self.database.transaction():
            pairs = [(self.row(row.id) if row.id else None, row) for row in rows]
            written = [self._store(row) for _, row in pairs]
            if what and written:
                before = [
                    old or new.as_deleted() for (old, _), new in zip(pairs, written, strict=True)
                ]
                self._record(what, before, written)
        return [row.id or 0 for row in written]

    def forget_redo(self, system: str) -> None:
        self.database.rows("DELETE FROM changes WHERE system = ? AND undone", system)

    def last_change(self, system: str, undone: bool = False) -> Change | None:
        """The next to undo, or to redo. None also if something else has touched its rows since."""
        query = f"""SELECT id FROM changes WHERE system = ? AND undone = ?
            ORDER BY id {"ASC" if undone else "DESC"} LIMIT 1"""
        for (change_id,) in self.database.rows(query, system, undone):
            known = self._last.get((system, undone))
            if not known or known[0].id != change_id:
                known = self._last[system, undone] = self._read_change(change_id, undone)
            change, expected = known
            if all(each.equals_but_for_its_fight(self.row(each.id or 0)) for each in expected):
                return change
        return None

    def reverse(self, change: Change) -> None:
        """Undoes it, or redoes it if it is undone."""
        with self.database.transaction() as connection:
            connection.execute("UPDATE changes SET undone = NOT undone WHERE id = ?", (change.id,))
            for row in change.rows:
                self._store(row)

    def _store(self, row: Row) -> Row:
        rows, data = self._all(), json.dumps(row.data)
        rest = row.fight, row.fighter, row.deleted, row.tracking
        cursor = self.database.connection.execute(
            _STORE, (row.system, row.kind, data, row.id, *rest)
        )
        row_id = cursor.lastrowid or 0
        if (counted := rows[row_id].fight if row_id in rows else None) != row.fight:
            for fight_id in filter(None, (counted, row.fight)):
                self.on_counting_changed(fight_id)
        rows[row_id] = Row(row.system, row.kind, row.data, row_id, *rest)
        self.writes[row.system, row.kind] += 1
        return rows[row_id]

    def _record(self, what: Message, before: list[Row], after: list[Row]) -> None:
        system, connection = after[0].system, self.database.connection
        both = json.dumps([[vars(each) for each in side] for side in (before, after)])
        self.forget_redo(system)
        query = "INSERT INTO changes VALUES (NULL, ?, ?, ?, 0)"
        change_id = (
            connection.execute(query, (system, text := what.model_dump_json(), both)).lastrowid or 0
        )
        connection.execute("DELETE FROM changes WHERE id <= ?", (change_id - _CHANGES_KEPT,))
        change = Change(change_id, Message.model_validate_json(text), False, before)
        self._last[system, False] = change, after

    def _read_change(self, change_id: int, undone: bool) -> tuple[Change, list[Row]]:
        ((what, rows),) = self.database.rows(
            "SELECT what, rows FROM changes WHERE id = ?", change_id
        )
        with self.database.reading():
            before, after = ([Row(**each) for each in side] for side in json.loads(rows))
            expected, wanted = (before, after) if undone else (after, before)
            return Change(change_id, Message.model_validate_json(what), undone, wanted), expected

    def _all(self) -> dict[int, Row]:
        while (rows := self._rows) is None:
            revision = self.revision()
            loaded = self._decoded(self.database.rows(f"{_SELECT} ORDER BY id"))
            with self._loading:
                if self._rows is None and revision == self.revision():
                    self._rows = loaded
        return rows

    def _decoded(self, found: list[Any]) -> dict[int, Row]:
        with self.database.reading():
            rows: Any = ([it.decode() if type(it) is bytes else it for it in row] for row in found)
            return {
                row_id: Row(system, kind, json.loads(data), row_id, *rest)
                for system, kind, data, row_id, *rest in rows
            }

    def _forget(self) -> None:
        with self._loading:
            self._rows, self._last = None, {}
            self._rollbacks += 1
