"""An evening's fights, the party that goes through them, and the care between them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.records import Data, Label, Language, updated
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import names_of, over_definitions
from kampfrunde.core.content.roster import completed_entry
from kampfrunde.core.content.used_definitions import used_definitions
from kampfrunde.core.model.file_model import EncounterFile, FighterEntry
from kampfrunde.core.overrides.care import Care
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.core.schema.validation import as_written, read
from kampfrunde.systems import SYSTEMS

MOST_FIGHTS = 12


@dataclass(frozen=True)
class Place:
    """Where a `character`, by their number in the party, stands in one fight, and on which side."""

    character: int
    keys: Data


@dataclass(frozen=True)
class Stage:
    """One fight, and the `care` after it. `roles` names a character as the file's ambush does."""

    file: EncounterFile
    title: Label
    line_up: tuple[FighterEntry | Place, ...]
    roles: Mapping[tuple[str, str], int]
    care: Care

    def characters(self) -> list[int]:
        return [each.character for each in self.line_up if isinstance(each, Place)]

    def keys_with(self, able: Mapping[int, Any]) -> Data:
        """Of the file with these characters. The first takes over an absent one's part in it."""
        fighters = tuple(
            able[each.character].model_copy(update=each.keys) if isinstance(each, Place) else each
            for each in self.line_up
            if not isinstance(each, Place) or each.character in able
        )
        keys: Data = {"fighters": fighters}
        for (key, role), character in self.roles.items():
            name = able.get(character, next(iter(able.values()))).name.de
            keys[key] = updated(keys.get(key, getattr(self.file, key)), {role: name})
        return keys


@dataclass(frozen=True)
class Plan:
    """Plain records only, so that it can be sent to a worker."""

    language: Language
    party: tuple[FighterEntry, ...]
    stages: tuple[Stage, ...]
    doors_opened: bool = False  # in one of them, by whoever made its encounter

    def encounters(self) -> list[Encounter]:
        """Each with all of its characters, as they are before the evening."""
        system = SYSTEMS.find(self.stages[0].file.system)
        found = []
        for stage in self.stages:
            keys = stage.keys_with({each: self.party[each] for each in stage.characters()})
            with located("place.fight", name=stage.title):
                file = stage.file.model_copy(update=keys)
                found.append(Encounter(system, file, stage.title.de, self.language))
        return found


def plan_of(
    encounters: Sequence[Encounter],
    care: Sequence[Care] = (),
    tactics: str | None = None,
    newcomers: bool = False,
) -> Plan:
    """The party is the first fight's players, and with `newcomers` also those of later fights.

    `care` is one for each gap, or one for all, or none. `tactics` replaces the party's own.
    """
    if not 1 <= len(encounters) <= MOST_FIGHTS:
        raise InputError("error.evening_length", found=len(encounters), limit=MOST_FIGHTS)
    first, gaps = encounters[0], len(encounters) - 1
    if len(care) not in (0, 1, gaps):
        raise InputError("error.care_count", found=len(care), gaps=gaps)
    for verb in (verb for each in care for verb in each.verbs()):
        if verb not in first.system.care:
            raise InputError("error.care_unknown", verb=verb, system=first.system.name)
    party: list[FighterEntry] = []
    definitions = []
    for encounter in encounters:
        with located("place.fight", name=encounter.start.title):
            _check(encounter, first)
        if newcomers or not party:
            new = [each for each in _players(encounter) if _number_in(party, each) is None]
            party += [_character(each, tactics) for each in new]
            sheets = [each for each in encounter.start.fighters if each.player]
            definitions.append(used_definitions(encounter, new, sheets))
    after = [*(care if len(care) == gaps else [care[0] if care else Care()] * gaps), Care()]
    stages = []
    for encounter, given in zip(encounters, after, strict=True):
        file = encounter.file
        for each in definitions:
            file = over_definitions(file, each)
        with located("place.fight", name=encounter.start.title):
            stages.append(_stage(encounter, file, party, given))
        # What a character catches here must be known in the later fights.
        lasting = [each for each in encounter.start.conditions.values() if each.lasting]
        definitions.append(used_definitions(encounter, lasting))
    plan = Plan(first.language, tuple(party), tuple(stages))
    plan.encounters()  # Refuses a party that does not fit into one of them.
    return plan


def _check(encounter: Encounter, first: Encounter) -> None:
    if encounter.system is not first.system:
        raise InputError(
            "error.evening_games", found=encounter.system.name, first=first.system.name
        )
    sides = list(dict.fromkeys(each.side for each in encounter.start.fighters if each.player))
    if not sides:
        raise InputError("error.evening_no_players")
    if len(sides) > 1:
        raise InputError("error.evening_sides", sides=sides)


def _singly(encounter: Encounter) -> Iterator[tuple[FighterEntry, str | None]]:
    """The file's entries, with one for each player character, who also has their id."""
    sheets = iter(encounter.start.fighters)
    for entry in encounter.file.fighters:
        copies = list(islice(sheets, entry.count))
        if not copies[0].player:
            yield entry, None
            continue
        whole, places = completed_entry(entry, encounter.sheet_builder), entry.given_positions()
        for number, sheet in enumerate(copies):
            own: Data = {"template": None, "count": 1, "positions": None}
            own["position"] = places[number] if places else None
            if whole.name and sheet.name not in whole.name.spellings():
                own |= {"name": Label.plain(sheet.name), "id": sheet.id}
            yield whole.model_copy(update=own), sheet.id


def _players(encounter: Encounter) -> list[FighterEntry]:
    return [entry for entry, player in _singly(encounter) if player]


def _number_in(party: Sequence[FighterEntry], entry: FighterEntry) -> int | None:
    return next((at for at, each in enumerate(party) if names_of(each) & names_of(entry)), None)


@cache
def _of_one_fight(model: type[FighterEntry]) -> tuple[str, ...]:
    """Also the flags and numbers with which someone begins it, such as being surprised."""
    begins = set(tagged(model, Tag.NOT_EDITED)).difference(tagged(model, Tag.NOT_COPIED))
    plain = (key for key in begins if isinstance(model.model_fields[key].default, int))
    return (*tagged(model, Tag.ONE_FIGHT), *sorted(plain))


def _character(entry: FighterEntry, tactics: str | None) -> FighterEntry:
    model = type(entry)
    data = {key: it for key, it in as_written(entry).items() if key not in _of_one_fight(model)}
    return read(model, data | {"player": True} | ({"tactics": tactics} if tactics else {}))


def _stage(
    encounter: Encounter, file: EncounterFile, party: Sequence[FighterEntry], care: Care
) -> Stage:
    players, model = _players(encounter), type(party[0])
    named = [_number_in(party, each) for each in players]
    strangers = [each.name for each, at in zip(players, named, strict=True) if at is None]
    if 0 < len(strangers) < len(players):
        raise InputError("error.evening_strangers", names=strangers)
    # Someone else has neither their id nor their speed.
    dropped = ("id", *tagged(model, Tag.ON_MAP)) if strangers else ()
    keys = [key for key in _of_one_fight(model) if key not in dropped]
    numbers = iter(range(len(party)) if strangers else named)
    line_up: list[FighterEntry | Place] = []
    by_id = {}
    for entry, player in _singly(encounter):
        if player is None:
            line_up.append(entry)
            continue
        number = next(numbers, None)
        by_id[player] = number or 0
        if number is not None:
            line_up.append(Place(number, {key: getattr(entry, key) for key in keys}))
    like_the_first = {key: getattr(players[0], key) for key in keys} | {"position": None}
    behind = 1 + max(at for at, each in enumerate(line_up) if isinstance(each, Place))
    line_up[behind:behind] = [Place(each, like_the_first) for each in numbers if each is not None]
    known = encounter.fighters()
    roles = {
        (key, role): by_id[sheet.id]
        for key in tagged(type(file), Tag.NAMES_FIGHTERS)
        for role, name in getattr(file, key) or ()
        if role != "side" and isinstance(name, str)
        if (sheet := known.get(name)) and sheet.id in by_id
    }
    return Stage(file, encounter.start.title, tuple(line_up), roles, care)
