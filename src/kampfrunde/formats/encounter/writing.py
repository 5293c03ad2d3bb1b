"""Writing an encounter file that gives the same fight in any campaign."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomli_w

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.content.kinds import CHARACTERS, RULES, kinds_of
from kampfrunde.core.content.used_definitions import used_at_the_start
from kampfrunde.core.model.file_model import FORMAT
from kampfrunde.core.schema.roll_tables import OPEN_END, span
from kampfrunde.core.schema.validation import as_written
from kampfrunde.formats.encounter.portraits import embed_portraits
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.formats.maps.embedded_picture import embedded
from kampfrunde.formats.pictures import within

_SPARE_BYTES = 200_000  # for edits by hand, and for other line ends
_NUMBERS = re.compile(r"\[\n((?: +-?[\d.]+,\n)+) *\]")  # No text is written with a line end in it.


def encounter_toml(
    encounter: Encounter, picture: bytes | None = None, portraits: Mapping[str, bytes] | None = None
) -> str:
    """`picture` is that of its map. It is shrunk if the file could not be read otherwise."""
    data = _sufficient_data(encounter)
    embed_portraits(data, portraits or {})
    if "picture" in data.get("map", ()):
        room = limits.FILE_BYTES - len(_written(data).encode()) - _SPARE_BYTES
        fitting = within(picture, room * 3 // 4) if picture and room > 0 else None  # for base64
        keys = data.pop("map")  # It goes last, since it is long.
        data["map"] = embedded(keys, fitting)
    return _written(data)


def _written(data: dict[str, Any]) -> str:
    """A cell or a point takes one line, not four."""
    return _NUMBERS.sub(lambda found: f"[{' '.join(found[1].split())[:-1]}]", tomli_w.dumps(data))


def _sufficient_data(encounter: Encounter) -> dict[str, Any]:
    """House entries and switches are written too, or another campaign's would take their place."""
    lean = _data(encounter, unused_too=False)
    with suppress(InputError):
        if build_encounter(lean, "", encounter.language).start == encounter.start:
            return lean
    # A weapon that nobody carries can still decide what a skill is called.
    return _data(encounter, unused_too=True)


def _data(encounter: Encounter, unused_too: bool) -> dict[str, Any]:
    file, start = encounter.file, encounter.start
    kinds = {key: kind for key, kind in kinds_of(encounter.system).items() if key != CHARACTERS}
    data = {"format": FORMAT, "system": start.system, "title": as_written(start.title)}
    data[RULES] = as_written({key: each for key, each in getattr(file, RULES) if each is not None})
    data |= {key: each for key, each in as_written(file).items() if key not in (*data, *kinds)}
    used = used_at_the_start(encounter)
    for key, kind in kinds.items():
        own = getattr(file, key)
        if kind.single:
            data.setdefault(key, as_written(own or kind.house[0]))
        elif needed := {id(it): it for it in (*used.get(key, ()), *(own if unused_too else ()))}:
            data[key] = as_written(list(needed.values()))
    for row in (row for table in data.get("tables", ()) for row in table["rows"]):
        if row["range"][1] == OPEN_END:
            row["range"] = span(*row["range"])
    return data
