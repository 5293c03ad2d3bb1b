"""A draft's figures on its map, as data for the page."""

from contextlib import suppress
from typing import Any

from kampfrunde.analysis.doors import needs_open_doors
from kampfrunde.campaign.drafts import Draft
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.battlemap.starting_places import Figure
from kampfrunde.core.model.snapshot import Sheet
from kampfrunde.web.battlemap.scene import terrain
from kampfrunde.web.builder.available_fighters import AvailableFighters
from kampfrunde.web.builder.draft_to_encounter import cells_of, encounter_of
from kampfrunde.web.faces.looks import looks
from kampfrunde.wording.words import Words


def layout(draft: Draft, available: AvailableFighters) -> dict[str, Any] | None:
    """None without a map. `base` is the address of its terrain."""
    battle_map, words = available.map(draft), available.words
    if battle_map is None:
        return None
    if gone := available.gone(draft):
        raise InputError("error.fighters_gone", names=gone)
    cells = cells_of(draft, available)
    headings: dict[object, str] = {}
    sheets: dict[object, Sheet] = {}  # by place; a wave has yet to spread out, so also by name
    warnings: list[str] = []
    with suppress(InputError):  # The win chance says what is lacking.
        start = encounter_of(draft, available).start
        headings = {each.position: each.heading for each in start.fighters}
        sheets = {key: each for each in start.fighters for key in (each.position, each.name)}
        if start.counts_distance() and (cut_off := start.sides_cut_off()):
            warnings.append(words.say("builder.cut_off", sides=cut_off))
        if needs_open_doors(start):
            warnings.append(words.say("builder.doors_opened"))
    sides = [
        *dict.fromkeys((available.party_side, available.enemy_side, *(it.side for it in cells)))
    ]
    figures = [
        _token(each, words)
        | _face(sheets.get(each.name) or sheets.get(at))
        | {"cell": at, "heading": headings.get(at, "E"), "colour": sides.index(each.side)}
        for each, at in cells.items()
    ]
    blank = f"/blank-map/{draft.grid}/{draft.width}/{draft.height}"
    return {
        "base": f"/scene/{draft.scene}" if available.scene(draft) else blank,
        "terrain": terrain(battle_map)["version"],
        "figures": figures,
        "warning": " ".join(warnings),
    }


def _face(sheet: Sheet | None) -> dict[str, Any]:
    if sheet is None:
        return {"emblem": "stranger", "portrait": None, "life": None}
    face = looks(sheet)
    return {"emblem": face.emblem, "portrait": face.portrait, "life": [sheet.life, sheet.max_life]}


def _token(figure: Figure, words: Words) -> dict[str, Any]:
    """A wave is drawn like the hidden, with its round in place of a face."""
    badges, arrival = [], None
    if figure.arrives:
        round_number = None if figure.arrives == "gm" else figure.arrives
        text = words.say("builder.comes", round=round_number)
        badges = [{"name": "⇥", "left": round_number, "secret": True, "text": text}]
        arrival = str(round_number or "⇥")
    return {
        "handle": " ".join(map(str, figure.handle)),
        "troop": figure.troop(),
        "name": figure.name,
        "size": figure.size,
        "hidden": figure.hidden or bool(figure.arrives),
        "badges": badges,
        "arrival": arrival,
    }
