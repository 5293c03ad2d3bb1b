"""The builder's drafts list fighters by name, so they follow a new one."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kampfrunde.campaign.storage import schema
from kampfrunde.campaign.storage.entry_table import EntryTable
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Data, Label
from kampfrunde.core.content.kinds import CHARACTERS


def rename_in_drafts(table: EntryTable, system: str, kind: str, old: Label, new: Label) -> None:
    """In the saved ones, deleted or not, and in the current one."""
    names = {fold(old.en): new.en, fold(old.de): new.de}
    for row in (*table.rows(system), *table.rows(system, deleted=True)):
        if (
            row.kind == schema.SAVED_DRAFTS
            and (data := _renamed(row.data, kind, names)) != row.data
        ):
            table.write([replace(row, data=data)], None)
    setting = schema.CURRENT_DRAFT.format(system=system)
    for (text,) in table.database.rows("SELECT value FROM settings WHERE name = ?", setting):
        data = {}
        with suppress(ValueError, TypeError):  # A damaged one is not used anyway.
            data = _renamed(dict(json.loads(text)), kind, names)
        if data:
            table.database.rows("REPLACE INTO settings VALUES (?, ?)", setting, json.dumps(data))


def _renamed(draft: Data, kind: str, names: dict[str, str]) -> Data:
    def new_name(old: Any) -> Any:
        return names.get(fold(old), old) if isinstance(old, str) else old

    changed = {}
    for key in (CHARACTERS,) if kind == CHARACTERS else ("allies", "opponents", "groups"):
        if isinstance(listed := draft.get(key), list) and all(type(it) is dict for it in listed):
            changed[key] = [each | {"name": new_name(each.get("name"))} for each in listed]
    # A character and an opponent may share a name, and the opener is of the side that lurks.
    lurking = ("opponents",) if draft.get("ambush") == "enemies" else (CHARACTERS, "allies")
    if draft.get("opener") and any(changed[key] != draft[key] for key in changed if key in lurking):
        changed["opener"] = new_name(draft["opener"])
    return draft | changed
