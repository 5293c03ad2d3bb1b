"""The fighters at a glance."""

from rich import box
from rich.table import Table
from rich.text import Text

from kampfrunde.core.model.snapshot import Sheet, Snapshot
from kampfrunde.core.system.contract import System
from kampfrunde.wording.fighter_effects import badges, supplies
from kampfrunde.wording.words import Words


def status_table(system: System, snapshot: Snapshot, words: Words) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for column in ("fighter", "side", "life", "condition"):
        table.add_column(words.say(f"column.{column}"), overflow="fold")
    for sheet in snapshot.fighters:
        if sheet.status != "removed":
            life = f"{sheet.life}/{sheet.max_life}"
            cells = sheet.name, sheet.side, life, _condition(system, snapshot, sheet, words)
            table.add_row(*map(Text, cells), style=None if sheet.status == "fighting" else "dim")
    return table


def _condition(system: System, snapshot: Snapshot, sheet: Sheet, words: Words) -> str:
    phrases = [] if sheet.status == "fighting" else [words.say(f"state.{sheet.status}")]
    if sheet.arrives == "gm":
        phrases = [words.say("summary.arrives_when_told")]
    elif sheet.arrives:
        phrases = [words.say("summary.arrives", round=sheet.arrives)]
    if sheet.hidden:
        phrases.append(words.say("state.hidden"))
    if sheet.position and sheet.status != "fled":
        phrases.append(words.say("summary.position", position=sheet.position))
    phrases += [words.message(phrase) for phrase in system.summary(snapshot, sheet)]
    phrases += [words.say("summary.modifier", **dict(each)) for each in sheet.modifiers]
    borne = [each.label() for each in badges(sheet, snapshot.round, with_secrets=True)]
    phrases += map(words.message, [*borne, *supplies(sheet)])
    phrases += [words.say("summary.notes", notes=sheet.notes)] if sheet.notes else []
    return "; ".join(phrases)
