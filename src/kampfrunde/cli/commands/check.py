"""`check`: validates a file, and shows what was read."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from kampfrunde.analysis.ability_odds import untrained
from kampfrunde.cli.options import Json, Lang, console, print_json
from kampfrunde.cli.terminal.cut_off import warn_if_cut_off
from kampfrunde.cli.terminal.status import status_table
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, KampfrundeError, located
from kampfrunde.core.base.names import Directory
from kampfrunde.core.base.records import Record
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.model import tables
from kampfrunde.core.model.abilities import Ability
from kampfrunde.core.model.conditions import Condition
from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.core.schema.validation import Definition, as_written, read
from kampfrunde.core.system.contract import System
from kampfrunde.formats.encounter import reading
from kampfrunde.formats.maps import uvtt
from kampfrunde.formats.pictures import read_picture
from kampfrunde.formats.spreadsheets.columns import ROWS, model_of
from kampfrunde.formats.spreadsheets.importing import (
    Imported,
    importable,
    read_import,
    read_roll_table,
)
from kampfrunde.formats.spreadsheets.vocabulary import TABLE
from kampfrunde.formats.text import decode, read_bytes
from kampfrunde.systems import SYSTEMS
from kampfrunde.wording.sentences import Sentences
from kampfrunde.wording.words import Words

_ENCOUNTER = "encounter"


def check(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE")],
    kind: Annotated[str, typer.Option("--as", metavar="KIND")] = _ENCOUNTER,
    sheet: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    mend: Annotated[bool, typer.Option("--mend")] = False,
    as_json: Json = False,
    lang: Lang = None,
) -> None:
    words: Words = context.obj.speak(lang)
    system, key = _kinds().find(kind)
    if key == _ENCOUNTER and Path(file).suffix.lower() in uvtt.SUFFIXES:
        _check_map(file, words, as_json)
        return
    if key == _ENCOUNTER:
        _check_encounter(file, words, as_json)
        return
    with located("place.file", name=file):
        content = read_bytes(Path(file), limits.FILE_BYTES)
        if system:
            imported = read_import(content, system, key, mend=mend, sheet=sheet)
        else:
            imported = read_roll_table(content, mend=mend, sheet=sheet)
        if imported.problems:
            raise _refusal(imported, words)
    for note in imported.notes:
        print(words.message(note), file=sys.stderr)
    if as_json:
        print_json(_normalised(imported, system, key), indent=2)
    else:
        _show(imported, words)


def _kinds() -> Directory[tuple[System | None, str]]:
    kinds: Directory[tuple[System | None, str]] = Directory("what.kind")
    for key in (_ENCOUNTER, TABLE):
        kinds.add([key], (None, key))
    for system in SYSTEMS:
        for key in importable(system):
            kinds.add([f"{system.name}-{key}".replace("_", "-")], (system, key))
    return kinds


def _check_encounter(file: str, words: Words, as_json: bool) -> None:
    encounter = reading.load_encounter(file, words.language)
    start = encounter.start
    warn_if_cut_off(encounter, words)
    for sheet in start.fighters:
        for known in sheet.untrained_abilities():
            print(words.message(untrained(sheet, known.definition)), file=sys.stderr)
    if as_json:
        fighters = [_without_bookkeeping(sheet) for sheet in start.fighters]
        # Only a campaign can hold a picture.
        drawn = start.map and start.map.model_dump(mode="json", exclude={"picture"})
        print_json(_without_bookkeeping(start) | {"fighters": fighters, "map": drawn}, indent=2)
        return
    print(
        words.say("cli.checked", title=start.title, system=start.system, count=len(start.fighters))
    )
    console().print(status_table(encounter.system, start, words))
    _list_definitions(encounter, words)


def _list_definitions(encounter: Encounter, words: Words) -> None:
    """The file's own abilities, conditions and tables, and the house ones that it uses."""
    sentences = Sentences.in_fight(encounter.start, words, for_the_gm=True)
    used = encounter.start.effect_definitions()
    kinds: dict[str, tuple[type[Definition], Callable[[Any], str]]] = {
        "abilities": (Ability, sentences.ability),
        "conditions": (Condition, sentences.condition),
        "tables": (
            tables.Table,
            lambda it: words.say("cli.checked_table", dice=it.dice, rows=len(it.rows)),
        ),
    }
    for key, (model, worded) in kinds.items():
        found = [*getattr(encounter.file, key, ()), *used]
        by_name = {words.show(it.name): it for it in found if isinstance(it, model)}
        if by_name:
            print(words.say(f"cli.checked_{key}"))
            print(*(f"  {name}: {worded(it)}" for name, it in by_name.items()), sep="\n")


def _check_map(file: str, words: Words, as_json: bool) -> None:
    """As an upload reads it by default: on squares of 1 m, with open portals as doors."""
    with located("place.file", name=file):
        drawing = uvtt.read_drawing(decode(read_bytes(Path(file), limits.MAP_FILE_BYTES)), 1)
        found = read(Map, {"grid": "square"} | drawing.map_keys("square"))
        with located("place.key", name="image"):
            content = drawing.picture()
            picture = content is not None and bool(read_picture(content))
    if as_json:
        keys = {"width", "height", "walls", "doors"}
        print_json(found.model_dump(mode="json", include=keys) | {"picture": picture}, indent=2)
        return
    closed = sum(door.closed for door in found.doors)
    counts = {"walls": len(found.walls), "closed": closed, "open": len(found.doors) - closed}
    print(
        words.say(
            "cli.checked_map", width=found.width, height=found.height, picture=picture, **counts
        )
    )
    if counts["open"]:
        print(words.say("cli.open_portals"))


def _without_bookkeeping(record: Snapshot | Sheet) -> dict[str, Any]:
    """What only a running fight fills in was not read from the file, and is not promised."""
    model = type(record)
    fixed = tagged(model, Tag.FIXED)
    untouched = {key for key in fixed if getattr(record, key) == model.model_fields[key].default}
    left_out = _running(record) | dict.fromkeys(untouched - {"system"}, True)
    return record.model_dump(mode="json", exclude=left_out)


def _running(record: Record) -> dict[str, Any]:
    """Also in the records that it lists, in the form that `exclude` takes."""
    lists = {
        key: {place: _running(it) for place, it in enumerate(value) if isinstance(it, Record)}
        for key, value in record
        if isinstance(value, tuple)
    }
    return lists | dict.fromkeys(tagged(type(record), Tag.RUNNING), True)


def _refusal(imported: Imported, words: Words) -> KampfrundeError:
    """One message: the first problem, how many follow, and the fix if there is one."""
    first, *others = imported.problems
    problem = words.error(first.error)
    return InputError("importing.refused", problem=problem, more=len(others), fix=imported.fix)


def _normalised(imported: Imported, system: System | None, kind: str) -> dict[str, Any]:
    """Every key, with its default where the file has no value."""
    records = [read(model_of(system, kind), entry) for entry in imported.entries]
    about = {"system": system.name} if system else {"die": imported.die}
    if imported.die is None:
        return about | {kind: [as_written(dict(record)) for record in records]}
    table = dict(records[0])
    return {**about, **as_written(table | {ROWS: [dict(row) for row in table[ROWS]]})}


def _show(imported: Imported, words: Words) -> None:
    used = [index for index, (_, key) in enumerate(imported.columns) if key]
    table = Table(box=None)
    for header in (words.say("importing.row"), *(imported.columns[index][0] for index in used)):
        table.add_column(header, overflow="fold")
    for number, cells in imported.preview:
        table.add_row(str(number), *(cells[index] for index in used))
    print(words.say("importing.checked", count=len(imported.preview), die=imported.die))
    console().print(table)
