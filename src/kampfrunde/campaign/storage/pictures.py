"""The pictures that lie under a campaign's maps, each stored once under the hash of its bytes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from kampfrunde.campaign.storage.database import Database
from kampfrunde.core.base.errors import StorageError


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, picture_id: str) -> tuple[str, bytes] | None:
        """Its media type and its bytes."""
        found = self._database.rows("SELECT type, data FROM pictures WHERE id = ?", picture_id)
        return (found[0][0].decode("ascii", "replace"), found[0][1]) if found else None

    def add(self, picture_id: str, media_type: str, data: bytes) -> bool:
        """Whether it is new."""
        with self._database.transaction() as connection:
            insert = "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)"
            return bool(connection.execute(insert, (picture_id, media_type, data)).rowcount)

    @contextmanager
    def adding(self, picture_id: str, media_type: str, data: bytes) -> Iterator[None]:
        """Stored before a fight can name it, and taken out again if the block fails."""
        is_new = self.add(picture_id, media_type, data)
        try:
            yield
        except BaseException:
            if is_new:
                with suppress(StorageError), self._database.transaction() as connection:
                    connection.execute("DELETE FROM pictures WHERE id = ?", (picture_id,))
            raise
