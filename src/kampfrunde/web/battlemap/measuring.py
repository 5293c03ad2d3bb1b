"""The ruler, an ability's area, and the outlook: whether a target will be in reach."""

from collections.abc import Collection
from typing import Any, NamedTuple

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import unknown
from kampfrunde.core.battlemap.model import Map, board_of
from kampfrunde.core.battlemap.reach_preview import Outlook
from kampfrunde.core.geometry.grid import bulk_of
from kampfrunde.core.schema import field_types
from kampfrunde.wording.words import Words

Cell = tuple[int, int]


class OutlookLine(NamedTuple):
    text: str = ""
    in_vain: bool = False  # The target is certain to stay out of reach.


def map_of(knowledge: ViewerKnowledge) -> Map:
    if knowledge.snapshot.map is None:
        raise InputError("error.nothing_to_measure")
    return knowledge.snapshot.map


def measure(knowledge: ViewerKnowledge, words: Words, start: str, end: str) -> dict[str, Any]:
    """The cells are written "9,6"."""
    return _between(knowledge, words, _cell(start), _cell(end))


def _cell(text: str) -> Cell:
    column, row = (field_types.whole_number(each) for each in field_types.pair(text))
    return column, row


def _between(
    knowledge: ViewerKnowledge, words: Words, start: Cell, end: Cell, bulk: int = 0
) -> dict[str, Any]:
    battle_map = map_of(knowledge)
    battle_map.check_inside(start)
    battle_map.check_inside(end)
    board = board_of(battle_map)
    one, other = board.grid.cell(*start), board.grid.cell(*end)
    found = {
        "distance": max(0, board.grid.distance(one, other) - bulk),
        "in_sight": board.in_sight(one, other),
        "cover": board.cover[other],
    }
    return found | {"text": words.say("map.measured", **found)}


def outlook(knowledge: ViewerKnowledge, words: Words, attacker: str, target: str) -> dict[str, Any]:
    """Distance and reach between two handles. A hidden figure is refused like an unknown one."""
    attacker_id, target_id = (knowledge.id_of(each) or "" for each in (attacker, target))
    cells = _cell_of(knowledge, attacker_id), _cell_of(knowledge, target_id)
    found = _between(knowledge, words, *cells, _bulk(knowledge, attacker_id, target_id))
    if knowledge.map_rules() is None:
        distance = found["distance"]
        text = words.say("map.metres", distance=distance)
        return {"distance": distance, "text": text, "phases": [], "notes": []}
    ahead = knowledge.outlooks(attacker_id, [target_id]).get(target_id)
    if ahead is None:
        return found | {"phases": [], "notes": []}
    reach = words.say("map.range" if ahead.missile else "map.reach", metres=ahead.reach)
    assumed = [words.say("map.assumed", name=knowledge.names[each]) for each in ahead.assumed]
    remarks = " · ".join(_remarks(words, ahead))
    return found | {
        "reach": ahead.reach,
        "text": f"{found['text']} · {reach}" if ahead.reach else found["text"],
        "phases": [_phase(words, *each) for each in ahead.phases.items()],
        "notes": [remarks] if remarks else assumed,
    }


def area(
    knowledge: ViewerKnowledge, words: Words, user: str, ability: str, cell: str
) -> dict[str, Any]:
    """Its cells, and the figures in view on them. `user` is a handle whose sheet is known."""
    user_id, centre = knowledge.id_of(user), _cell(cell)
    map_of(knowledge).check_inside(centre)
    rules = knowledge.map_rules()
    if rules is None or user_id is None or not knowledge.knows_sheet(user_id):
        raise InputError("error.no_such_figure")
    known = enumerate(knowledge.sheets[user_id].abilities)
    places = {each.name.de: place for place, each in known if each.definition.radius}
    if ability not in places:
        raise InputError(unknown("what.ability", ability, places))
    found = rules.area(knowledge.snapshot, user_id, places[ability], centre)
    there = [each for key, each in knowledge.figures.items() if key in found.fighters]
    return {
        "cells": found.cells,
        "in_range": found.in_range,
        "figures": [each.handle for each in there],
        "text": words.say("map.area", names=[each.name for each in there]),
        "notes": [] if found.in_range else [words.say("map.area_too_far")],
    }


def outlook_lines(
    knowledge: ViewerKnowledge, words: Words, attacker_id: str, target_ids: Collection[str]
) -> dict[str, OutlookLine]:
    """A line for each target's button, by true id; none without a map."""
    if knowledge.snapshot.map is None or not target_ids:
        return {}
    ahead = knowledge.outlooks(attacker_id, target_ids)
    lines = {}
    for each in target_ids:
        metres = words.say("map.metres", distance=metres_between(knowledge, attacker_id, each))
        lines[each] = _line(words, metres, ahead[each]) if each in ahead else OutlookLine(metres)
    return lines


def metres_between(knowledge: ViewerKnowledge, one: str, other: str) -> int:
    grid = map_of(knowledge).cells()
    start, end = (grid.cell(*_cell_of(knowledge, each)) for each in (one, other))
    return max(0, grid.distance(start, end) - _bulk(knowledge, one, other))


def metres_to(knowledge: ViewerKnowledge, start: Cell, end: str) -> int:
    grid = map_of(knowledge).cells()
    return grid.distance(grid.cell(*start), grid.cell(*_cell(end)))


def _bulk(knowledge: ViewerKnowledge, one: str, other: str) -> int:
    return bulk_of(knowledge.figures[one].size, knowledge.figures[other].size)


def _cell_of(knowledge: ViewerKnowledge, fighter: str) -> Cell:
    figure = knowledge.figures.get(fighter)
    if figure is None or figure.position is None:
        raise InputError("error.no_such_figure")
    return figure.position


def _phase(words: Words, phase: int, modifier: int | None) -> dict[str, Any]:
    key = "map.phase_out" if modifier is None else "map.phase_in"
    text = words.say(key, phase=phase, modifier=modifier)
    return {"phase": phase, "in_reach": modifier is not None, "modifier": modifier, "text": text}


def _remarks(words: Words, ahead: Outlook) -> list[str]:
    """S2 and S3: when the attack would come, and the target's cover."""
    remarks = []
    if plan := ahead.approach:
        key = "blocked" if plan.blocked else "walk_up" if plan.steps else "attack_later"
        remarks.append(words.say(f"map.{key}", round=plan.due_in))
    if ahead.cover:
        remarks.append(words.say("map.cover_penalty", penalty=ahead.cover))
    return remarks


def _line(words: Words, metres: str, ahead: Outlook) -> OutlookLine:
    if not ahead.phases:
        return OutlookLine(" · ".join([metres, *_remarks(words, ahead)]), not ahead.is_reached())
    phases = ahead.phases_in_reach()
    key = "never" if not phases else "always" if len(phases) == len(ahead.phases) else "sometimes"
    brief = words.say(f"map.reached_{key}", phases=phases)
    if ahead.assumed:
        return OutlookLine(f"{metres} · {words.say('map.likely', outlook=brief)}")
    return OutlookLine(f"{metres} · {brief}", in_vain=not phases)
