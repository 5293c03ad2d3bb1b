"""A fighter outside any fight."""

from typing import Any

from kampfrunde.core.base.records import Label, Language
from kampfrunde.core.content.kinds import OPPONENTS
from kampfrunde.core.content.roster import Roster
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.core.system.sheet_builder import SheetBuilder


def lone_sheet(sheet_builder: SheetBuilder, entry: Any, language: Language = "de") -> Sheet:
    alone = entry.model_copy(update={"side": Label.plain(OPPONENTS), "count": 1})
    return Roster(sheet_builder, None, language).sheets([alone])[0]
