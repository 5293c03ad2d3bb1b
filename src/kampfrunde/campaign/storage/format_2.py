"""From format 1, which read a character's state from their last fight, to format 2."""

import json
import sqlite3
import zlib
from contextlib import nullcontext, suppress
from functools import cache
from typing import Any

from kampfrunde.campaign.history.steps import Checkpoint, Setup
from kampfrunde.campaign.storage.arrivals import arrivals
from kampfrunde.campaign.storage.fight_codec import DAMAGE, FightCodec
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Data
from kampfrunde.core.content.character_state import CharacterState, Participant
from kampfrunde.core.content.kinds import CHARACTERS, kinds_of, over_definitions
from kampfrunde.core.content.lasting_values import values_of
from kampfrunde.core.content.lone_sheet import lone_sheet
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.schema.validation import as_written, read
from kampfrunde.core.system.contract import System
from kampfrunde.core.system.sheet_builder import SheetBuilder
from kampfrunde.systems import SYSTEMS


def to_format_2(connection: sqlite3.Connection) -> None:
    """Each character gets what format 1 showed of them, also in the rows that undo brings back."""
    connection.execute("ALTER TABLE entries ADD COLUMN tracking TEXT")
    connection.execute(
        """CREATE TABLE participants (fight INTEGER NOT NULL, character INTEGER NOT NULL,
        data TEXT NOT NULL, PRIMARY KEY (fight, character))"""
    )
    characters = _Characters(connection)
    query = "SELECT id, system, data, fight, fighter FROM entries WHERE fight IS NOT NULL"
    for row_id, system, data, fight, fighter in connection.execute(query).fetchall():
        with suppress(*DAMAGE):  # It stays as it is, and the party's page names it.
            row = {"id": row_id, "system": system.decode(), "data": json.loads(data)}
            row = characters.converted(row | {"fight": fight, "fighter": fighter.decode()})
            connection.execute(
                "UPDATE entries SET data = ?, fight = ?, fighter = ?, tracking = ? WHERE id = ?",
                (
                    json.dumps(row["data"]),
                    row["fight"],
                    row["fighter"],
                    row.get("tracking"),
                    row_id,
                ),
            )
    for (change_id,) in connection.execute("SELECT id FROM changes ORDER BY id DESC").fetchall():
        query = "SELECT rows FROM changes WHERE id = ?"
        with suppress(*DAMAGE):
            sides = json.loads(connection.execute(query, [change_id]).fetchone()[0])
            rows = json.dumps([[characters.converted(row) for row in side] for side in sides])
            connection.execute("UPDATE changes SET rows = ? WHERE id = ?", (rows, change_id))


class _Characters:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._fight = cache(self._read_fight)
        self._definitions = cache(self._read_definitions)

    def converted(self, row: Data) -> Data:
        """One whose fight cannot be read keeps pointing at it, without any tracking."""
        if row["fight"] and (fight := self._fight(row["fight"])):
            with suppress(*DAMAGE, InputError):
                return self._following(row, SYSTEMS.find(row["system"]), fight)
        return row

    def _following(self, row: Data, system: System, fight: "_Fight") -> Data:
        record = read(system.fighter_model, row["data"])
        first, now = fight.first_sheets.get(row["fighter"]), fight.sheets.get(row["fighter"])
        if first and now:
            record = read(system.fighter_model, system.after_fight(record, first, now))
        row = row | {"data": (entry := as_written(record))}
        try:
            sheet_builder = fight.sheet_builder(self._definitions(system))
            sheet = lone_sheet(sheet_builder, sheet_builder.fitted(record))
        except InputError:
            return row | {"fight": None, "fighter": None}
        start = values_of(system, first or sheet)
        participant = Participant(
            fighter=row["fighter"],
            start=start,
            now=start,
            late=row["fighter"] not in fight.starters,
        ).showing(system, first and now, fight.snapshot)
        # All that has happened so far is in the entry, so the fight counts from where it is now.
        state = CharacterState.first(system, entry, sheet)
        pause = state.first_pause(participant.now)
        participant = participant.model_copy(update={"pauses": (pause,)})
        state = state.counting(row["fight"], participant).with_latest(row["fight"])
        self._connection.execute(
            "INSERT OR IGNORE INTO participants VALUES (?, ?, ?)",
            (row["fight"], row["id"], participant.model_dump_json()),
        )
        return row | {"tracking": state.tracking.model_dump_json()}

    def _read_fight(self, fight_id: int) -> "_Fight | None":
        query = "SELECT lines FROM commits WHERE fight = ? ORDER BY number"
        with suppress(*DAMAGE, InputError):
            text = b"".join(lines for (lines,) in self._connection.execute(query, [fight_id]))
            query = "SELECT 1 FROM fights WHERE id = ? AND checksum = ?"
            if self._connection.execute(query, (fight_id, zlib.crc32(text))).fetchone():
                setup, state = FightCodec(text.decode("ascii").splitlines(), nullcontext).latest()
                return _Fight(setup, state.checkpoint)
        return None

    def _read_definitions(self, system: System) -> dict[str, Any]:
        found: dict[str, tuple[Any, ...]] = {}
        query = "SELECT data FROM entries WHERE system = ? AND kind = ? AND deleted IS NULL"
        for key, kind in kinds_of(system).items():
            if key != CHARACTERS and not kind.single:
                records = []
                for (data,) in self._connection.execute(query, (system.name, key)):
                    with suppress(*DAMAGE, InputError):
                        records.append(read(kind.model, json.loads(data)))
                found[key] = tuple(records)
        return found


class _Fight:
    """Only what its characters need, since many fights may be held at once."""

    def __init__(self, setup: Setup, checkpoint: Checkpoint) -> None:
        self._system, self._file = SYSTEMS.find(setup.start.system), setup.file
        self._sheet_builder: SheetBuilder | None = None
        self.starters = _by_id(setup.start)
        self.sheets = _by_id(checkpoint.snapshot)
        self.snapshot = checkpoint.snapshot.model_copy(update={"map": None})
        self.first_sheets = dict(self.starters)
        for fighter, entry in arrivals(checkpoint).items():
            with suppress(InputError):
                record = read(self._system.fighter_model, entry)
                self.first_sheets[fighter] = lone_sheet(
                    self._system.sheet_builder(self._file), record
                )

    def sheet_builder(self, catalogue: dict[str, Any]) -> SheetBuilder:
        """The catalogue, and the fight's copy of what that has lost."""
        if not self._sheet_builder:
            copies = {key: getattr(self._file, key) for key in catalogue}
            file = over_definitions(self._file.model_copy(update=catalogue), copies)
            self._sheet_builder = self._system.sheet_builder(file)
        return self._sheet_builder


def _by_id(snapshot: Snapshot) -> dict[str, Sheet]:
    return {sheet.id: sheet for sheet in snapshot.fighters}
