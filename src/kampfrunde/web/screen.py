"""The fight screen, as regions of HTML that the page swaps in."""

import re
from dataclasses import dataclass
from typing import Any

from markupsafe import escape

from kampfrunde.campaign.sight import GM, Sight
from kampfrunde.core.errors import StaleQuestion
from kampfrunde.core.names import quoted
from kampfrunde.core.questions import Decision
from kampfrunde.core.snapshot import Sheet
from kampfrunde.web.cards import cards
from kampfrunde.web.commands import Outcome
from kampfrunde.web.log_view import log_entries
from kampfrunde.web.map_scene import scene
from kampfrunde.web.question_view import decision_view
from kampfrunde.web.rendering import render
from kampfrunde.web.rooms import Room
from kampfrunde.wording.words import Words

_LOG_STEPS = 12


@dataclass(frozen=True)
class Group:
    """Numbered copies of one fighter, or a single fighter."""

    name: str
    place: str  # the id of its heading, which is a region like a card
    sheets: list[Sheet]


def screen(room: Room, words: Words, whole_page: bool = False) -> dict[str, Any]:
    """Each card is a region of its own within "fighters", so that few have to be swapped."""
    journal, state, question = room.journal, room.fight.state, room.fight.question
    # From the step's start, where whoever is in mid-attack still has the turn.
    live = journal.encounter.system.restore(journal.moment.step.start)
    present = [sheet for sheet in state.fighters if sheet.status != "removed"]
    names = {sheet.id: sheet.name for sheet in state.fighters}
    asked = {each.fighter for each in room.fight.questions}
    glances = {each.id: live.at_a_glance(each) for each in live.combatants}
    sides = _groups_by_side(present)
    all_cards = cards(room, words, glances, asked) | _headings(sides, words)
    sight = Sight(journal.moment, GM)
    decision = question if isinstance(question, Decision) else None
    values = {
        "state": state,
        "journal": journal,
        "names": names,
        "present": present,
        "question": question,
        "asked": asked,
        "glance": glances,
        "sides": sides,
        "side_numbers": {side: number % 4 for number, side in enumerate(state.sides())},
        "decision": decision and decision_view(sight, decision, words, whole_page),
        "places": {sheet.id: f"card-{number}" for number, sheet in enumerate(state.fighters)},
        "cards": all_cards if whole_page else {},
        "entries": log_entries(journal, words, _LOG_STEPS),
    }
    regions = {
        name: render(f"{name}.html", words, **values)
        for name in ("clock", "question", "fighters", "log")
    }
    regions["timeline"] = render(f"{state.system}/timeline.html", words, **values)
    notices = [words.message(notice) for notice in journal.notices]
    return {
        "revision": room.revision,
        "regions": regions | all_cards,
        "notices": notices,
        "map": scene(sight, decision, asked),
    }


def changes_since(revision: str, room: Room, words: Words) -> dict[str, Any]:
    """The screen, without the regions that a tab at this revision has already."""
    whole = screen(room, words)
    regions = whole["regions"]
    had = room.last_screen[1] if room.last_screen[0] == (revision, words.language) else {}
    room.last_screen = (room.revision, words.language), regions
    if had.get("fighters") != regions["fighters"]:  # The cards' places are new, and empty.
        return whole
    return whole | {
        "regions": {name: html for name, html in regions.items() if had.get(name) != html}
    }


def _headings(sides: dict[str, list[Group]], words: Words) -> dict[str, str]:
    headings: dict[str, str] = {}
    for group in (each for groups in sides.values() for each in groups if each.sheets[2:]):
        standing = sum(sheet.status == "fighting" for sheet in group.sheets)
        counts = {"name": group.name, "count": len(group.sheets), "standing": standing}
        headings[group.place] = escape(words.say("page.group", **counts))
    return headings


def _groups_by_side(sheets: list[Sheet]) -> dict[str, list[Group]]:
    sides: dict[str, dict[str, Group]] = {}
    for number, sheet in enumerate(sheets):
        name = re.sub(r" [0-9]+$", "", sheet.name)
        groups = sides.setdefault(sheet.side, {})
        groups.setdefault(name, Group(name, f"card-group-{number}", [])).sheets.append(sheet)
    return {side: list(groups.values()) for side, groups in sides.items()}


def feedback(room: Room, outcome: Outcome) -> dict[str, Any]:
    """`error` belongs beside the field that was used; `notices` are about the fight."""
    words, error = outcome.words, outcome.error
    names = {sheet.id: sheet.name for sheet in room.fight.state.fighters}
    dropped = [words.answer(each, names) for update in outcome.updates for each in update.dropped]
    notices = [words.say("cli.dropped", answers=dropped)] if dropped else []
    if outcome.unused:
        notices.append(words.say("cli.unused", found=quoted(" ".join(outcome.unused))))
    if isinstance(error, StaleQuestion):
        notices.append(words.say("page.came_too_late"))
    return {
        "error": words.error(error) if error and not isinstance(error, StaleQuestion) else None,
        "refused": error is not None,
        "changed": bool(outcome.updates),
        "notices": notices,
    }
