"""An encounter: the fight that a file describes, and the definitions that came with it."""

from typing import Any

from kampfrunde.core.entries import FighterEntry
from kampfrunde.core.errors import InputError
from kampfrunde.core.names import Directory
from kampfrunde.core.reading import read
from kampfrunde.core.records import Label, Language
from kampfrunde.core.roster import Roster, entry_name
from kampfrunde.core.snapshot import Sheet, Snapshot
from kampfrunde.core.system import System

_ONLY_FOR_THE_ORIGINAL = {"id", "count", "position", "positions", "heading", "wounds"}


class Encounter:
    def __init__(
        self, system: System, data: dict[str, Any], title: str, language: Language
    ) -> None:
        """`title` stands in if the data has none; `language` picks among bilingual names."""
        self.system = system
        self.data = data
        self.language = language
        self.file = read(system.file_model, data)
        self.outfitter = system.outfitter(self.file)
        sheets = Roster(self.outfitter, self.file.map, language).sheets(self.file.fighters)
        if len({sheet.side for sheet in sheets}) < 2:
            raise InputError("error.one_side", side=sheets[0].side)
        self.start = self.outfitter.first_snapshot(
            {
                "system": system.name,
                "title": self.file.title or Label.plain(title),
                "map": self.file.map,
                "fighters": tuple(sheets),
            }
        )
        self.start.check_room_for(sheets)

    def recruits(self, snapshot: Snapshot, who: object, changes: dict[str, Any]) -> list[Sheet]:
        """Sheets for latecomers: `who` is a whole entry, or names one of the file or a template."""
        keys = who if isinstance(who, dict) else self._keys_of(str(who))
        entry = read(self.system.fighter_model, keys | changes)
        if entry.side is None:
            enemies = [sheet for sheet in snapshot.fighters if not sheet.player]
            side = (enemies or snapshot.fighters)[-1].side
            entry = entry.model_copy(update={"side": Label.plain(side)})
        return Roster(self.outfitter, snapshot.map, self.language, snapshot.fighters).sheets(
            [entry]
        )

    def reinforcements(self) -> Directory[FighterEntry]:
        known: Directory[FighterEntry] = Directory("what.fighter")
        for entry in (*self.outfitter.templates, *self.file.fighters):
            known.add(entry_name(entry, self.outfitter).spellings(), entry)
        return known

    def _keys_of(self, name: str) -> dict[str, Any]:
        entry = self.reinforcements().find(name)
        return {key: getattr(entry, key) for key in entry.model_fields_set - _ONLY_FOR_THE_ORIGINAL}
