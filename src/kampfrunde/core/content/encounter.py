"""An encounter: the fight that a file describes, and the definitions that came with it."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import Directory
from kampfrunde.core.base.records import Label, Language
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.content.roster import Roster, entry_name, file_directory
from kampfrunde.core.model.file_model import EncounterFile, FighterEntry
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.core.schema.validation import read
from kampfrunde.core.system.contract import System


class Encounter:
    def __init__(self, system: System, file: EncounterFile, title: str, language: Language) -> None:
        """`title` stands in if the file has none; `language` picks among bilingual names."""
        self.system = system
        self.file = file
        self.language = language
        self.sheet_builder = system.sheet_builder(self.file)
        self.sheet_builder.check_definitions()
        self._title = file.title or Label.plain(title)
        self.start = self.start_with(file.fighters)

    def start_with(self, fighters: Sequence[FighterEntry]) -> Snapshot:
        """Quicker than `with_keys`. With a `lurking_side` it takes only the file's own fighters."""
        file = self.file
        roster = Roster(self.sheet_builder, file.map, self.language, lurking=file.lurking_side())
        sheets = roster.sheets(fighters)
        if len({sheet.side for sheet in sheets}) < 2:
            raise InputError("error.one_side", side=sheets[0].side)
        shared = {"system": self.system.name, "title": self._title, "map": file.map}
        start = self.sheet_builder.first_snapshot(shared | {"fighters": tuple(sheets)})
        start = self.sheet_builder.completed(start)
        start.check_room_for(sheets)
        return start

    def with_keys(self, **keys: Any) -> "Encounter":
        """The encounter of a file with other values, which must be valid records already."""
        file = self.file.model_copy(update=keys)
        return Encounter(self.system, file, self.start.title.de, self.language)

    def with_definitions(self, file: EncounterFile) -> "Encounter":
        """The same start, with the definitions of `file` for whoever comes later."""
        changed = copy(self)
        changed.file, changed.sheet_builder = file, self.system.sheet_builder(file)
        return changed

    def with_only(self, fighters: tuple[FighterEntry, ...], battle_map: Map | None) -> "Encounter":
        """Another fight under the same rules and definitions."""
        scene = dict.fromkeys(tagged(type(self.file), Tag.NAMES_FIGHTERS))
        return self.with_keys(**scene | {"fighters": fighters, "map": battle_map})

    def fighters(self) -> Directory[Sheet]:
        return file_directory(self.file.fighters, self.start.fighters, self.sheet_builder)

    def recruits(self, snapshot: Snapshot, who: object, changes: dict[str, Any]) -> list[Sheet]:
        """Sheets for latecomers: `who` is a whole entry, or names one of the file or a template."""
        keys = who if isinstance(who, dict) else self._keys_of(str(who))
        entry = read(self.system.fighter_model, keys | changes)
        if entry.side is None:
            enemies = [each for each in snapshot.fighters if each.has_arrived() and not each.player]
            side = (enemies or snapshot.fighters)[-1].side
            entry = entry.model_copy(update={"side": Label.plain(side)})
        return Roster(self.sheet_builder, snapshot.map, self.language, snapshot.fighters).sheets(
            [entry]
        )

    def reinforcements(self) -> Directory[FighterEntry]:
        known: Directory[FighterEntry] = Directory("what.fighter")
        for entry in (*self.sheet_builder.templates, *self.file.fighters):
            known.add(entry_name(entry, self.sheet_builder).spellings(), entry)
        return known

    def _keys_of(self, name: str) -> dict[str, Any]:
        entry = self.reinforcements().find(name)
        copied = entry.model_fields_set.difference(tagged(type(entry), Tag.NOT_COPIED))
        return {key: getattr(entry, key) for key in copied}
