"""A campaign: fights in one SQLite file, each change committed before it is acknowledged."""

import json
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self
from weakref import WeakValueDictionary

from kampfrunde.campaign.history.catalogue_copies import CatalogueCopies
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.history.steps import Setup
from kampfrunde.campaign.history.undo import JournalState
from kampfrunde.campaign.library.library import Library
from kampfrunde.campaign.storage import schema
from kampfrunde.campaign.storage.campaign_name import checked_name, stored_name
from kampfrunde.campaign.storage.database import Database
from kampfrunde.campaign.storage.entry_table import EntryTable
from kampfrunde.campaign.storage.fight_codec import DAMAGE, FightCodec
from kampfrunde.campaign.storage.fight_summaries import FightSummary, summaries, write_summary
from kampfrunde.campaign.storage.participant_table import ParticipantTable
from kampfrunde.campaign.storage.pictures import Pictures
from kampfrunde.core.base.errors import NotFound
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.used_definitions import without_unused
from kampfrunde.systems import SYSTEMS

# Not REPLACE, which would bring a deleted fight back.
_STORE_FIGHT = """INSERT INTO fights VALUES (?, ?, ?, ?, NULL) ON CONFLICT (id) DO UPDATE
    SET updated = excluded.updated, summary = excluded.summary, checksum = excluded.checksum"""


class Campaign:
    """For any thread, but only one at a time. That goes for its journals too."""

    def __init__(self, path: Path, durable: bool = True) -> None:
        self.path = Path(path)
        self.database = Database(self.path, durable)
        self.pictures = Pictures(self.database)
        # Two journals of one fight would overwrite each other.
        self._journals: WeakValueDictionary[int, Journal] = WeakValueDictionary()
        self._last_update = 0
        self.entry_table = EntryTable(self.database)
        self._participant_table = ParticipantTable(self.database)
        self._libraries: dict[str, Library] = {}

    @property
    def name(self) -> str | None:
        return stored_name(self.setting(schema.NAME))

    def rename(self, name: str) -> None:
        self.store_setting(schema.NAME, json.dumps(checked_name(name)))

    def fights(self, deleted: bool = False) -> list[FightSummary]:
        """The latest first."""
        return summaries(self.database, deleted)

    def set_deleted(self, fight_id: int, deleted: bool) -> None:
        """A deleted fight's characters keep its wounds, and their fight before counts again."""
        self._row(fight_id)
        when = self.timestamp() if deleted else None
        with self.database.transaction() as connection:
            connection.execute("UPDATE fights SET deleted = ? WHERE id = ?", (when, fight_id))
            for system in SYSTEMS:
                self.library(system.name).participants.after_deleting_or_restoring(fight_id)

    def add(self, journal: Journal, along_with: Callable[[int], object] | None = None) -> int:
        """Store the fight with its history, and from now on every change to it.

        `along_with` gets its id, and what it writes is stored in the same transaction.
        """
        for fight_id, known in self._journals.items():
            if known is journal:
                return fight_id
        catalogue = self.definitions(journal.encounter.system.name)
        journal.copies = CatalogueCopies(without_unused(journal.encounter, catalogue))
        encounter, seats = journal.encounter, journal.first_seats.values()
        setup = Setup(encounter.file, encounter.language, encounter.start, journal.seed, *seats)
        fight = _StoredFight(self, setup, FightCodec([], partial(self._reading, 0)))
        try:
            with self.database.transaction():
                state = fight.commit(journal.state())
                self._journals[fight.id] = journal
                if along_with:
                    along_with(fight.id)
        except BaseException:
            self._journals.pop(fight.id, None)
            raise
        journal.restore(state)
        return self._attach(journal, fight)

    def open(self, fight_id: int) -> Journal:
        """While a fight's journal is in use, opening it again gives the same one."""
        if self._row(fight_id)[1] is not None:
            raise NotFound("error.fight_deleted", id=fight_id)
        return self._journal(fight_id)

    def _row(self, fight_id: int) -> tuple[int, int | None]:
        """The fight's checksum, and when it was deleted."""
        query = "SELECT checksum, deleted FROM fights WHERE id = ?"
        for checksum, deleted in self.database.rows_with_id(query, fight_id):
            return checksum, deleted
        raise NotFound("error.no_such_fight", id=fight_id)

    def _journal(self, fight_id: int) -> Journal:
        if journal := self._journals.get(fight_id):
            return journal
        stored_checksum, _ = self._row(fight_id)
        commits = self.database.rows(
            "SELECT lines FROM commits WHERE fight = ? ORDER BY number", fight_id
        )
        with self._reading(fight_id):
            text = b"".join(lines for (lines,) in commits)
            checksum = zlib.crc32(text)
            if checksum != stored_checksum:
                raise ValueError("the checksum differs")
            codec = FightCodec(text.decode("ascii").splitlines(), partial(self._reading, fight_id))
            setup, state = codec.latest()
            seats = setup.player_seat, setup.opponent_seat
            journal = Journal(_StoredEncounter(setup), setup.seed, *seats, state)
        self._attach(journal, _StoredFight(self, setup, codec, fight_id, len(commits), checksum))
        journal.resume()
        return journal

    def library(self, system: str) -> Library:
        found = SYSTEMS.find(system)
        if found.name not in self._libraries:
            tables = self.entry_table, self._participant_table
            self._libraries[found.name] = Library(found, *tables, self._journal)
        return self._libraries[found.name]

    def definitions(self, system: str) -> dict[str, Any]:
        """The same object for as long as they are unchanged."""
        return self.library(system).definitions()

    def setting(self, name: str) -> bytes | None:
        found = self.database.rows("SELECT value FROM settings WHERE name = ?", name)
        return found[0][0] if found else None

    def store_setting(self, name: str, value: str) -> None:
        with self.database.transaction() as connection:
            connection.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def close(self) -> None:
        """Its journals can still be read, but no longer changed."""
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _attach(self, journal: Journal, fight: "_StoredFight") -> int:
        journal.commit = fight.commit
        journal.copies.catalogue = partial(self.definitions, journal.encounter.system.name)
        self._journals[fight.id] = journal
        return fight.id

    def timestamp(self) -> int:
        """In microseconds, and never the same twice: a coarse clock must not blur the order."""
        self._last_update = max(time.time_ns() // 1000, self._last_update + 1)
        return self._last_update

    @contextmanager
    def _reading(self, fight_id: int) -> Iterator[None]:
        try:
            yield
        except DAMAGE as failure:
            raise self.database.error("error.fight_damaged", id=fight_id) from failure


class _StoredFight:
    def __init__(
        self,
        campaign: Campaign,
        setup: Setup,
        codec: FightCodec,
        fight_id: int = 0,
        commits: int = 0,
        checksum: int = 0,
    ) -> None:
        self.id = fight_id  # 0 until the first commit
        self._campaign = campaign
        self._setup = setup
        self._codec = codec
        self._commits = commits
        self._checksum = checksum

    def commit(self, state: JournalState) -> JournalState:
        with (
            self._codec.appending(self._setup, state) as lines,
            self._campaign.database.transaction() as connection,
        ):
            text = "\n".join(lines) + "\n"
            checksum = zlib.crc32(text.encode("ascii"), self._checksum)
            checkpoint = state.checkpoint
            summary = write_summary(checkpoint.snapshot, checkpoint.settled_snapshot().over)
            row = self.id or None, self._campaign.timestamp(), summary, checksum
            added = connection.execute(_STORE_FIGHT, row).lastrowid
            fight_id = self.id or added
            assert fight_id
            row_of_lines = fight_id, self._commits, text
            # Replacing, since a commit that reported a failure may have reached the disk after all.
            connection.execute("REPLACE INTO commits VALUES (?, ?, ?)", row_of_lines)
            library = self._campaign.library(self._setup.start.system)
            library.participants.on_commit(fight_id, checkpoint)
        self.id, self._commits, self._checksum = fight_id, self._commits + 1, checksum
        return self._codec.release_memory(state)


class _StoredEncounter(Encounter):
    """Its sheets are not built again, since the catalogue may have changed."""

    def __init__(self, setup: Setup) -> None:
        self.system = SYSTEMS.find(setup.start.system)
        self.file = setup.file
        self.language = setup.language
        self.sheet_builder = self.system.sheet_builder(setup.file)
        self.start = setup.start
