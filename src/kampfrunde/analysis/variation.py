"""An encounter with one thing changed: `Ork.count`, `Hedda.weapon`, `rules.failed_aim`."""

from collections import ChainMap
from collections.abc import Callable
from itertools import islice
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import Directory, fold, quoted, slug, unknown
from kampfrunde.core.base.records import updated
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import RULES, kinds_of
from kampfrunde.core.content.roster import entry_name
from kampfrunde.core.model.abilities import Ability
from kampfrunde.core.model.file_model import FighterEntry
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.model.tables import Table
from kampfrunde.core.schema.field_tags import OwnSkill, Tag, shapes_of, tagged
from kampfrunde.core.schema.field_types import within
from kampfrunde.core.schema.set_by_path import NOTHING, patched, typed
from kampfrunde.core.schema.validation import read


class UnknownSubject(InputError):
    """The key begins with a name that this encounter does not have."""


def varied(encounter: Encounter, key: str, value: object, fighters: bool = True) -> Encounter:
    """`key` begins with `rules`, `hits`, a definition or, with `fighters`, a name for those."""
    entries, definitions = entry_directory(encounter), _definitions(encounter)
    subject, path = _split(key, lambda name: entries.get(name) or definitions.get(name))
    with located("place.setting", name=quoted(key)):
        if not path:
            raise InputError("error.not_a_setting")
        file: Any = encounter.file
        singles = {key: it for key, it in kinds_of(encounter.system).items() if it.single}
        single = singles.get(fold(subject))
        is_a_switch = fold(path) in map(fold, type(getattr(file, RULES)).model_fields)
        if single and (is_a_switch or not entries.get(subject)):  # A fighter may be called "Rules".
            record = getattr(file, single.key) or single.house[0]
            return encounter.with_keys(**{single.key: patched(record, path, value)[0]})
        if fighters and (places := entries.get(subject)):
            changed = tuple(
                _changed(encounter, entry, sheets[0], path, value) if place in places else entry
                for place, (entry, sheets) in enumerate(with_sheets(encounter))
            )
            return encounter.with_keys(fighters=changed, **_scenes(encounter, changed))
        found = definitions.get(subject)
        if found is None:
            if entries.get(subject):
                raise InputError("error.fighters_unused")
            known = [*(entries.spellings() if fighters else ()), *singles, *definitions.spellings()]
            raise UnknownSubject(unknown("what.subject", subject, known))
        kind, definition = found
        others = tuple(each for each in getattr(file, kind) if each is not definition)
        return encounter.with_keys(**{kind: (*others, _redefined(definition, path, value))})


def _definitions(encounter: Encounter) -> Directory[tuple[str, Any]]:
    """Each with its key in the file. Gear outranks what is used, and that what is not.

    Whatever is outranked can be named with its key, as `conditions.Schlaf`.
    """
    found: Directory[tuple[str, Any]] = Directory("what.subject")
    gear, effects = encounter.sheet_builder.gear(), encounter.sheet_builder.effects
    kinds = ("abilities", "conditions", "tables") if effects else ()
    directories = gear | {kind: getattr(effects, kind) for kind in kinds}
    used = {(type(each), each.name) for each in encounter.start.effect_definitions()}
    every = [
        (kind, spelling, known.find(spelling))
        for kind, known in reversed(directories.items())
        for spelling in known.spellings()
    ]
    every.sort(key=lambda it: (it[0] in gear, (type(it[2]), it[2].name) in used))
    for kind, spelling, definition in every:
        found.add([f"{kind}.{spelling}", spelling], (kind, definition))
    return found


def _redefined(definition: Any, path: str, value: object) -> Any:
    steps = [fold(each) for each in path.split(".")]
    if isinstance(definition, Table) and len(steps) == 3 and steps[::2] == ["rows", "from"]:
        return _with_row_from(definition, steps[1], value)
    if isinstance(definition, Ability) and steps == ["cost"] and not str(value).startswith("{"):
        value = dict.fromkeys(definition.cost, value) or value
    if steps == ["dice"]:
        path = _first_dice(definition) or path
    return patched(definition, path, value)[0]


def _first_dice(definition: Any) -> str | None:
    """The path to the dice of the first effect that has any."""
    with_dice = (
        f"{key}.{number}.dice"
        for key in ("effects", "on_tick", "on_end")
        for number, effect in enumerate(getattr(definition, key, ()), 1)
        if effect.dice
    )
    return next(with_dice, None)


def _with_row_from(table: Table, place: str, value: object) -> Table:
    """The row before gives way, since one range alone cannot change without leaving a gap."""
    rows = sorted(table.rows, key=lambda row: row.range)
    index = within(place, 1, len(rows)) - 1
    lowest = rows[index - 1].range[0] + 1 if index else -limits.NUMBER
    first = within(value, lowest, min(rows[index].range[1], limits.NUMBER))
    rows[index] = updated(rows[index], {"range": (first, rows[index].range[1])})
    if index:
        rows[index - 1] = updated(rows[index - 1], {"range": (lowest - 1, first - 1)})
    return updated(table, {"rows": tuple(rows)})


def _split(key: str, is_known: Callable[[str], object]) -> tuple[str, str]:
    """The subject and the path. A name such as "Dr. Zahn" has a full stop of its own."""
    stops = [place for place, char in enumerate(key[: 2 * limits.NAME_CHARACTERS]) if char == "."]
    for place in reversed(stops):
        if is_known(key[:place]):
            return key[:place], key[place + 1 :]
    subject, _, path = key.partition(".")
    return subject, path


def with_sheets(encounter: Encounter) -> list[tuple[Any, list[Sheet]]]:
    sheets = iter(encounter.start.fighters)
    return [(entry, list(islice(sheets, entry.count))) for entry in encounter.file.fighters]


def entry_directory(encounter: Encounter) -> Directory[list[int]]:
    """The places of the file's entries, by `all`, side, name and `id`. The later outranks."""
    entries = with_sheets(encounter)
    names = [entry_name(entry, encounter.sheet_builder) for entry, _ in entries]
    found: Directory[list[int]] = Directory("what.fighter")
    found.add(["all", "alle"], list(range(len(entries))))
    for labels in (
        [(entry.side, sheets[0].side) for entry, sheets in entries],
        [(name, fold(name.de)) for name in names],
    ):
        same: dict[str, list[int]] = {}
        for place, (label, identity) in enumerate(labels):
            same.setdefault(identity, []).append(place)
            found.add(label.spellings(), same[identity])
    for place, (entry, _) in enumerate(entries):
        found.add([slug(entry.id), entry.id] if entry.id else [], [place])
    return found


def _scenes(encounter: Encounter, entries: tuple[FighterEntry, ...]) -> dict[str, Any]:
    """Where an ambush names a copy that a new count does away with, the first takes its place."""
    stand_ins = {
        sheet.id: entry_name(new, encounter.sheet_builder).de
        for new, (old, sheets) in zip(entries, with_sheets(encounter), strict=True)
        for number, sheet in enumerate(sheets)
        if new.count != old.count and not 0 < number < new.count
    }
    scenes, fighters = {}, encounter.fighters()
    for key in tagged(type(encounter.file), Tag.NAMES_FIGHTERS):
        if scene := getattr(encounter.file, key):
            renamed = {
                role: stand_ins[sheet.id]
                for role, name in scene
                if role != "side" and isinstance(name, str)
                if (sheet := fighters.get(name)) and sheet.id in stand_ins
            }
            scenes[key] = scene.model_copy(update=renamed)
    return scenes


def _changed(
    encounter: Encounter, entry: FighterEntry, sheet: Sheet, path: str, value: object
) -> FighterEntry:
    first, _, rest = path.partition(".")
    key = fold(first)
    if rest and key in ("count", "weapon"):
        raise InputError("error.no_keys_inside", name=quoted(rest))
    if key == "count":
        # Copies beyond the file's positions are placed with their side.
        count = within(value, 1, limits.FIGHTERS)
        positions = entry.given_positions()[:count] or None
        return entry.model_copy(update={"count": count, "position": None, "positions": positions})
    if key == "weapon":
        return _rearmed(encounter, entry, sheet, str(value))
    takes_off = not rest and fold(str(value)) in NOTHING
    if key == "armour" and (keys := sheet.armour_keys(rest, 0 if takes_off else typed(value))):
        given = read(type(entry), keys)
        return entry.model_copy(
            update={each: getattr(given, each) for each in given.model_fields_set}
        )
    if takes_off and key in ("armour", "abilities", "conditions"):
        return entry.model_copy(update={key: type(entry).model_fields[key].get_default()})
    for own_key, shape in shapes_of(type(entry)).items():
        skill = shape.tag(OwnSkill)
        is_meant = skill and key == "skills" and fold(rest) in map(fold, skill.name.spellings())
        if is_meant and _needed_for(own_key, encounter, entry).get(own_key) is not None:
            key = path = own_key
    # A blank entry checks the value, whatever else has been changed in this one.
    blank = entry.model_construct(**_needed_for(key, encounter, entry))
    checked = patched(blank, path, value)[0]
    values = {each: getattr(checked, each) for each in checked.model_fields_set}
    if key == "skills":
        return _with_skills(entry, values["skills"])
    return entry.model_copy(update=values)


def _needed_for(key: str, encounter: Encounter, entry: FighterEntry) -> dict[str, Any]:
    """What a change to `key` builds on: mostly its present value, which may be the template's."""
    if key == "skills":
        return {}
    if key == "positions":
        return {"count": entry.count, "position": None}
    sources = [entry]
    if entry.template is not None:
        sources.insert(0, encounter.sheet_builder.templates.find(entry.template))
    return {
        each: getattr(source, each)
        for source in sources
        for each in source.model_fields_set
        if fold(each) == key
    }


def _rearmed(encounter: Encounter, entry: FighterEntry, sheet: Any, name: str) -> FighterEntry:
    """Another weapon in hand, wielded with the skill of the old one unless it is trained itself."""
    new: Any = encounter.sheet_builder.weapon(name)
    condition = set(shapes_of(type(entry))["weapons"].item().model.model_fields) - {"name"}
    spare = [
        {"name": each.name.de} | each.model_dump(include=condition, exclude_none=True)
        for each in sheet.weapons[1:]
        if not each.natural and each.name != new.name
    ]
    weapons: Any = read(type(entry), {"weapons": [name, *spare]})
    entry = entry.model_copy(update={"weapons": weapons.weapons})
    skill = sheet.skills.get(new.skill.de, sheet.skills.get(sheet.weapons[0].skill.de))
    return entry if skill is None else _with_skills(entry, {new.skill.de: skill})


def _with_skills(entry: Any, skills: dict[str, Any]) -> FighterEntry:
    """They outrank the entry's own, in whichever language those are named."""
    changed: FighterEntry = entry.model_copy(update={"skills": ChainMap(skills, entry.skills)})
    return changed
