"""Who is in which fight, and whether it counts for them. It only reads."""

from kampfrunde.campaign.library.entry_reader import EntryReader
from kampfrunde.campaign.storage.entry_table import EntryTable, Row
from kampfrunde.campaign.storage.fight_summaries import FightSummary, summary_if_running
from kampfrunde.campaign.storage.integrity import Unreadable
from kampfrunde.campaign.storage.participant_table import ParticipantTable
from kampfrunde.core.base.records import Label
from kampfrunde.core.content.character_state import CharacterState, Tracking
from kampfrunde.core.content.kinds import CHARACTERS
from kampfrunde.core.system.contract import System


class ParticipantQueries:
    def __init__(
        self, system: System, entry_table: EntryTable, table: ParticipantTable, reader: EntryReader
    ) -> None:
        self._system = system
        self._entry_table = entry_table
        self._database = entry_table.database
        self._table = table
        self._reader = reader

    def present(self, fight_id: int) -> list[Row]:
        """The characters who are in this fight, whether it counts for them or not."""
        there = sorted(key for key, each in self._table.of(fight_id).items() if each.present)
        rows = [row for row in map(self._entry_table.row, there) if not row.deleted]
        if any(row.kind != CHARACTERS for row in rows):
            raise Unreadable(file=str(self._database.path))
        return rows

    def not_counted(self, fight_id: int) -> list[Label]:
        return [self.name(row) for row in self.present(fight_id) if row.fight != fight_id]

    def overruled(self, fight_id: int) -> list[tuple[Label, list[str]]]:
        """Who keeps edited values although this fight has changed them too, and in which keys."""
        found = []
        for row in (each for each in self.present(fight_id) if each.fight == fight_id):
            start, state = self._table.of(fight_id)[row.id or 0].start, self.state(row)
            with self._database.reading():
                keys = state.overruled(start) if state else []
            if keys:
                found.append((self.name(row), keys))
        return found

    def running_fight(self, row: Row) -> FightSummary | None:
        """The one that counts for them, unless it is over or deleted, or their arrival undone."""
        participant = self._table.of(row.fight).get(row.id or 0) if row.fight else None
        if not (row.fight and participant and participant.present):
            return None
        return summary_if_running(self._database, row.fight)

    def state(self, row: Row) -> CharacterState | None:
        if not row.tracking:
            return None
        with self._database.reading():
            tracking = Tracking.model_validate_json(row.tracking)
            now = self._table.of(row.fight)[row.id or 0].now if row.fight else {}
        return CharacterState(self._system, tracking, row.fight, now)

    def name(self, row: Row) -> Label:
        name: Label = self._reader.read(row).record.name
        return name
