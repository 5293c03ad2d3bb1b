"""New catalogue entries for what characters have from a fight: its file's, or typed in there."""

from collections.abc import Iterable
from dataclasses import replace

from kampfrunde.campaign.library.catalogue import Catalogue, ReadRow
from kampfrunde.campaign.library.contents import Contents
from kampfrunde.campaign.library.entry_reader import EntryReader
from kampfrunde.campaign.storage.entry_table import Row
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.content.gained import Gained

_EFFECTS = ("on_hit", "on_tick", "on_end")


def missing_entries(reader: EntryReader, rows: list[Row], copies: Iterable[Gained]) -> list[Row]:
    """Those of the `copies` that the `rows` need, and that the catalogue lacks even with them."""
    catalogue = reader.catalogue()
    offered = [
        reader.read(Row(catalogue.system.name, kind, data))
        for gained in copies
        for kind, by_name in gained.items()
        for name, data in by_name.items()
        if not catalogue.has(kind, name)
    ]
    if not offered:
        return []
    coming = [reader.read(each) for each in rows if not each.deleted]
    catalogue = Contents(catalogue, []).after(coming).catalogue
    new: list[ReadRow] = []
    wanted = set[str]().union(*(each.mentions for each in coming))
    while entry := next((it for it in offered if not wanted.isdisjoint(it.names)), None):
        offered.remove(entry)
        known, name = Catalogue(catalogue.system, catalogue.entries + new), entry.record.name
        if not known.has(entry.row.kind, name.de):
            if known.has(entry.row.kind, name.en):
                entry = reader.read(replace(entry.row, data=entry.row.data | {"name": name.de}))
            new.append(entry)
            wanted |= entry.mentions
    try:
        Contents(catalogue, []).check(new)
    except InputError:
        # Its effects need what the catalogue has otherwise, such as a table or a body part.
        return [_without_effects(each.row) for each in new]
    return [each.row for each in new]


def _without_effects(row: Row) -> Row:
    data = {key: value for key, value in row.data.items() if key not in _EFFECTS}
    if "rows" in data:
        data["rows"] = [each | {"effects": []} for each in data["rows"]]
    return replace(row, data=data)
