"""The rows that say which characters are in which fight, and how that fight has them."""

from kampfrunde.campaign.storage.database import Database
from kampfrunde.core.content.character_state import Participant

_FIGHTS_IN_MEMORY = 8


class ParticipantTable:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_fight: dict[int, dict[int, Participant]] = {}
        database.on_rollback.append(self._by_fight.clear)

    def of(self, fight_id: int) -> dict[int, Participant]:
        """By their characters' ids."""
        if (known := self._by_fight.get(fight_id)) is not None:
            return known
        query = "SELECT character, data FROM participants WHERE fight = ? ORDER BY character"
        rows = self._database.rows_with_id(query, fight_id)
        with self._database.reading():
            found = {character: Participant.model_validate_json(it) for character, it in rows}
        for oldest in list(self._by_fight)[:-_FIGHTS_IN_MEMORY]:
            self._by_fight.pop(oldest, None)
        return self._by_fight.setdefault(fight_id, found)  # Another thread may have been quicker.

    def store(self, fight_id: int, character: int, participant: Participant) -> None:
        """Within a transaction."""
        data = participant.model_dump_json()
        self._database.rows("REPLACE INTO participants VALUES (?, ?, ?)", fight_id, character, data)
        self.of(fight_id)[character] = participant
