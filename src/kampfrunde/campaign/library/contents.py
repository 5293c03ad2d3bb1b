"""A library's entries at one moment, and whether they are playable. Any thread may ask."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kampfrunde.campaign.library.catalogue import Catalogue, ReadRow
from kampfrunde.campaign.storage.entry_table import Row
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, KampfrundeError, UnknownName
from kampfrunde.core.base.names import quoted
from kampfrunde.core.content.kinds import CHARACTERS
from kampfrunde.core.content.lone_sheet import lone_sheet
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.system.sheet_builder import SheetBuilder


@dataclass(frozen=True)
class Fault:
    """Why an entry cannot be played. One that is not `readable` can only be deleted."""

    row: Row
    error: KampfrundeError
    readable: bool = True

    def name(self) -> str:
        name = self.row.data.get("name", self.row.kind)
        return quoted(name.get("de") if isinstance(name, dict) else name)


@dataclass(frozen=True)
class Contents:
    """Without what is deleted."""

    catalogue: Catalogue
    characters: list[ReadRow]

    def of_kind(self, kind: str) -> list[ReadRow]:
        if kind == CHARACTERS:
            return self.characters
        return [each for each in self.catalogue.entries if each.row.kind == kind]

    def unfit(self) -> list[Fault]:
        return _unfit(self.characters, self.catalogue.needed_by(self.characters).sheet_builder)

    def after(self, changed: list[ReadRow], removed: Iterable[Row] = ()) -> "Contents":
        ids = {row.id for row in (*(each.row for each in changed), *removed)}
        characters = [each for each in self.characters if each.row.id not in ids]
        characters += [each for each in changed if each.row.kind == CHARACTERS]
        entries = [each for each in self.catalogue.entries if each.row.id not in ids]
        new = [each for each in changed if each.row.kind != CHARACTERS]
        if not new and len(entries) == len(self.catalogue.entries):
            return Contents(self.catalogue, characters)
        return Contents(Catalogue(self.catalogue.system, entries + new), characters)

    def check(self, changed: list[ReadRow], removed: Sequence[Row] = ()) -> "Contents":
        """Refuses what the change would break, but not for what is broken already."""
        after = self.after(changed, removed)
        if len(after.characters) > max(limits.CHARACTERS, len(self.characters)):
            raise InputError("error.too_many_characters", limit=limits.CHARACTERS)
        characters = [each for each in changed if each.row.kind == CHARACTERS]
        if after.catalogue is self.catalogue:  # Nothing depends on a character.
            # All of it, so that a misspelt skill is noticed.
            faults = _unfit(characters, self.catalogue.sheet_builder) if characters else []
        else:
            ids = {row.id for row in (*(each.row for each in changed), *removed)}
            replaced = [each for each in self.catalogue.entries if each.row.id in ids]
            users = after.catalogue.users_of([*changed, *replaced])
            needed = after.catalogue.needed_by([*after.characters, *changed, *users], True)
            try:
                _check_catalogue(needed)
            except UnknownName:
                _check_catalogue(after.catalogue)  # Only all of it can tell what was meant.
                raise
            faults = _unfit(after.characters, needed.sheet_builder)
            broken = {each.row.id for each in self.unfit()} if faults else set()
            broken -= {each.row.id for each in characters}
            faults = [each for each in faults if each.row.id not in broken]
        if faults:
            raise faults[0].error
        return after


def character_sheet(sheet_builder: SheetBuilder, character: ReadRow) -> Sheet:
    return lone_sheet(sheet_builder, sheet_builder.fitted(character.record))


def _unfit(characters: list[ReadRow], sheet_builder: SheetBuilder) -> list[Fault]:
    faults = []
    for each in characters:
        try:
            _check_together(sheet_builder, [character_sheet(sheet_builder, each)])
        except InputError as error:
            faults.append(Fault(each.row, error))
    return faults


def _check_catalogue(catalogue: Catalogue) -> None:
    sheet_builder = catalogue.sheet_builder
    sheet_builder.check_definitions()
    _check_together(
        sheet_builder, [lone_sheet(sheet_builder, it) for it in sheet_builder.templates]
    )


def _check_together(sheet_builder: SheetBuilder, sheets: list[Sheet]) -> None:
    """With the rules' own tables. They may be more than one fight has room for."""
    shared = {"system": "-", "title": "-", "map": None, "fighters": sheets[:1]}
    snapshot = sheet_builder.first_snapshot(shared)
    sheet_builder.completed(snapshot.model_copy(update={"fighters": tuple(sheets)}))
