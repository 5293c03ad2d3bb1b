"""From a file's fighter entries to sheets: templates, numbered copies, ids and places."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, MissingValue, located
from kampfrunde.core.base.names import Directory, fold, slug
from kampfrunde.core.base.records import Label, Language
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.battlemap.placement import Placed, Placer
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.core.system.sheet_builder import SheetBuilder

_OF_EACH_COPY = ("id", "name", "alias", "position", "heading")


@dataclass
class _Copy:
    entry: FighterEntry
    shared: dict[str, Any]


class Roster:
    def __init__(
        self,
        sheet_builder: SheetBuilder,
        battle_map: Map | None,
        language: Language,
        existing: Sequence[Sheet] = (),
        lurking: str | None = None,
    ) -> None:
        """`lurking` names a side that will be hidden, whatever its entries say."""
        self._lurking = lurking
        self._sheet_builder = sheet_builder
        self._map = battle_map
        self._language = language
        self._existing = existing
        self._names = {fold(sheet.name) for sheet in existing}
        self._ids = {sheet.id for sheet in existing}
        self._sides: Directory[str] = Directory("what.side")
        for sheet in existing:
            self._sides.add([sheet.side], sheet.side)

    def sheets(self, entries: Sequence[FighterEntry]) -> list[Sheet]:
        total = sum(entry.count for entry in entries)
        total += sum(sheet.status != "removed" for sheet in self._existing)
        if total > limits.FIGHTERS:
            raise InputError("error.too_many_fighters", found=total, limit=limits.FIGHTERS)
        groups: list[list[_Copy]] = []
        for number, entry in enumerate(entries, 1):
            with located("place.fighter", name=entry.name or entry.template or number):
                groups.append(self._copies(completed_entry(entry, self._sheet_builder)))
        if self._map:
            self._place(self._map, [copy for copies in groups for copy in copies])
        return [sheet for copies in groups for sheet in self._sheets_of(*copies)]

    def _sheets_of(self, first: _Copy, *others: _Copy) -> list[Sheet]:
        """Copies share all but who and where they are."""
        with located("place.fighter", name=first.entry.name):
            effects = self._sheet_builder.effects
            held = effects.sheet_values(first.entry) if effects else {}
            sheet = self._sheet_builder.sheet(first.entry, first.shared | held)
        own = ({key: each.shared[key] for key in _OF_EACH_COPY} for each in others)
        return [sheet, *(sheet.model_copy(update=values) for values in own)]

    def _copies(self, entry: FighterEntry) -> list[_Copy]:
        assert entry.name
        assert entry.side
        positions = entry.given_positions()
        self._check_on_map(entry)
        name, base_id = self._in_language(entry.name), slug(entry.id or entry.name.de)
        # A returning name gets the next number; in a file it is more likely a slip.
        may_be_numbered = entry.count > 1 or self._existing or entry.arrives
        first_number = self._highest_number(name, base_id) + 1 if may_be_numbered else 1
        numbered = entry.count > 1 or first_number > 1
        copies = []
        for index in range(entry.count):
            suffix = f" {first_number + index}" if numbered else ""
            shared: dict[str, Any] = {
                "id": slug(base_id + suffix),
                "name": name + suffix,
                "alias": self._in_language(entry.alias) + suffix if entry.alias else None,
                "side": self._side(entry.side),
                "portrait": entry.portrait,
                "player": entry.player,
                "hidden": entry.hidden,
                "tactics": entry.tactics,
                "morale": entry.morale,
                "status": "awaited" if entry.arrives else entry.status,
                "arrives": entry.arrives,
                "status_ruled": entry.status == "dead",
                "modifiers": entry.modifiers,
                "notes": entry.notes,
                "max_life": entry.life,
                "position": positions[index] if index < len(positions) else None,
                "size": entry.size,
                "heading": entry.heading or "E",
            }
            self._claim(shared["name"], shared["id"])
            copies.append(_Copy(entry, shared))
        return copies

    def _check_on_map(self, entry: FighterEntry) -> None:
        with located("place.key", name="positions" if entry.positions else "position"):
            for position in entry.given_positions():
                if self._map is None:
                    raise InputError("error.no_map")
                self._map.check_inside(position)
        if self._map and entry.heading:
            with located("place.key", name="heading"):
                self._map.check_heading(entry.heading)

    def _highest_number(self, name: str, base_id: str) -> int:
        """Among all who ever bore this name or id. A bare name counts as number 1."""
        highest = 0
        for stem, taken in ((fold(name), self._names), (base_id, self._ids)):
            pattern = re.compile(re.escape(stem) + r"(?:[ -]([0-9]{1,9}))?")
            matches = filter(None, map(pattern.fullmatch, taken))
            highest = max([highest, *(int(match[1] or 1) for match in matches)])
        return highest

    def _claim(self, name: str, fighter_id: str) -> None:
        if fold(name) in self._names:
            raise InputError("error.name_taken", name=name)
        if fighter_id in self._ids:
            raise InputError("error.id_taken", name=fighter_id)
        self._names.add(fold(name))
        self._ids.add(fighter_id)

    def _side(self, label: Label) -> str:
        side = self._sides.get(label.de) or self._sides.get(label.en) or self._in_language(label)
        self._sides.add(label.spellings(), side)
        return side

    def _in_language(self, label: Label) -> str:
        return label.de if self._language == "de" else label.en

    def _place(self, battle_map: Map, everyone: list[_Copy]) -> None:
        """Those who are awaited come last, so that nobody's place tells of them."""
        copies = [each for each in everyone if not each.entry.arrives]
        lurking = self._sides.get(self._lurking or "")

        def is_hidden(copy: _Copy) -> bool:
            return copy.entry.hidden or copy.shared["side"] == lurking

        placed = [
            Placed(sheet.side, sheet.position, sheet.size, sheet.hidden)
            for sheet in self._existing
            if sheet.position and sheet.stands_on_map()
        ]
        placed += [
            Placed(each.shared["side"], each.shared["position"], each.entry.size, is_hidden(each))
            for each in copies
            if each.shared["position"]
        ]
        unplaced = sum(not each.shared["position"] for each in copies)
        placer = Placer(battle_map, placed, len(placed) + unplaced)
        for group in (
            [each for each in copies if not is_hidden(each)],
            [each for each in copies if is_hidden(each)],
            [each for each in everyone if each.entry.arrives],
        ):
            for shared in (each.shared for each in group):
                shared["position"] = shared["position"] or placer.place(
                    shared["side"], size=shared["size"]
                )
            for shared in (each.shared for each in group if each.entry.heading is None):
                shared["heading"] = placer.heading(
                    shared["side"], shared["position"], shared["player"]
                )
            placer.turn_to_the_hidden()


def completed_entry(entry: FighterEntry, sheet_builder: SheetBuilder) -> FighterEntry:
    if entry.template is not None:
        with located("place.key", name="template"):
            template: FighterEntry = sheet_builder.templates.find(entry.template)
        own = {key: getattr(entry, key) for key in entry.model_fields_set}
        entry = template.model_copy(update=own | sheet_builder.inherited(own, template))
    for key in tagged(type(entry), Tag.NEEDED):
        if getattr(entry, key) is None:
            raise MissingValue(name=key)
    return entry


def entry_name(entry: FighterEntry, sheet_builder: SheetBuilder) -> Label:
    name: Label = entry.name or sheet_builder.templates.find(entry.template or "").name
    return name


def file_directory(
    entries: Sequence[FighterEntry], sheets: Sequence[Sheet], sheet_builder: SheetBuilder
) -> Directory[Sheet]:
    """A file's fighters, by their names in both languages. "Ork" is the first of "Ork 1" on."""
    found: Directory[Sheet] = Directory("what.fighter")
    copies = iter(sheets)
    for entry in entries:
        spellings = entry_name(entry, sheet_builder).spellings()
        own = list(islice(copies, entry.count))
        found.add([each for each in spellings if found.get(each) is None], own[0])
        for sheet in own if entry.count > 1 else ():
            found.add([f"{each} {sheet.name.split()[-1]}" for each in spellings], sheet)
    for sheet in sheets:
        found.add([sheet.id, sheet.name], sheet)
    return found


def unnumbered_firsts(sheets: Sequence[Sheet]) -> dict[str, str]:
    """By id, what players call those who were alone until an "Ork 2" came: "Ork 1"."""
    names = {fold(sheet.name) for sheet in sheets}
    stems = {stem for stem, _, last in (each.rpartition(" ") for each in names) if last.isdecimal()}
    return {
        sheet.id: f"{sheet.name} 1"
        for sheet in sheets
        if fold(sheet.name) in stems and f"{fold(sheet.name)} 1" not in names
    }


def sheet_directory(sheets: Sequence[Sheet]) -> Directory[Sheet]:
    found: Directory[Sheet] = Directory("what.fighter")
    firsts = unnumbered_firsts(sheets)
    for sheet in sheets:
        found.add([firsts[sheet.id]] if sheet.id in firsts else [], sheet)
    for sheet in sheets:
        found.add([sheet.id, sheet.name], sheet)
    return found
