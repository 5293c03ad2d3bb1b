"""The battle map as data for the page, built from what one viewer may know."""

import hashlib
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from kampfrunde.campaign.visibility.fighters import Figure, ViewerKnowledge
from kampfrunde.core.base.records import Message
from kampfrunde.core.battlemap.model import Map
from kampfrunde.core.battlemap.reach_preview import Plan
from kampfrunde.core.model.questions import Decision, Field, Option
from kampfrunde.systems import SYSTEMS
from kampfrunde.web.battlemap.waves import waves
from kampfrunde.web.faces.looks import looks
from kampfrunde.wording.words import Words


@lru_cache(maxsize=8)
def terrain(battle_map: Map) -> dict[str, Any]:
    version = hashlib.sha256(battle_map.model_dump_json().encode()).hexdigest()[:16]
    return battle_map.model_dump(mode="json") | {"version": version}


def scene(
    knowledge: ViewerKnowledge,
    decision: Decision | None,
    words: Words,
    asked: Collection[str | None],
    round_number: int,
    roles: Mapping[str, str] | None = None,
) -> dict[str, Any] | None:
    """None without a map. Decision and round are as the viewer sees them. Fighters go by id."""
    snapshot = knowledge.snapshot
    if snapshot.map is None:
        return None
    rules = knowledge.map_rules()
    waiting = frozenset({*asked, decision.fighter if decision else None} & knowledge.figures.keys())

    def tokens() -> list[dict[str, Any]]:
        plans = knowledge.plans()
        placed = (each for each, figure in knowledge.figures.items() if figure.position)
        return [
            token(knowledge, each, plans.get(each), each in waiting, round_number, words)
            for each in placed
        ]

    battle_map, own = snapshot.map, knowledge.figures.get(knowledge.viewer.character or "")
    cut_off = rules and knowledge.viewer.gm and not snapshot.over and snapshot.sides_cut_off()
    figures = knowledge.alike(("tokens", waiting, words.language), tokens)
    if roles is not None:
        by_handle = {it.handle: roles.get(each) for each, it in knowledge.figures.items()}
        figures = [each | {"role": by_handle[each["handle"]]} for each in figures]
    return (
        {
            "terrain": knowledge.alike("terrain", lambda: terrain(battle_map)["version"]),
            "figures": figures,
            "own": own and own.handle,
            "choice": decision and _choice(knowledge, decision),
        }
        | ({"cut_off": True} if cut_off else {})
        | _entrances(knowledge)
    )


def _entrances(knowledge: ViewerKnowledge) -> dict[str, Any]:
    """S5: where each wave will come in."""
    marks = [
        {
            "cells": list(dict.fromkeys(each.position for each in wave.sheets)),
            "colour": knowledge.colour_of(wave.side),
            "name": wave.label,
            "round": wave.round,
        }
        for wave in (waves(knowledge.snapshot) if knowledge.viewer.gm else ())
    ]
    return {"waves": marks} if marks else {}


def token(
    knowledge: ViewerKnowledge,
    fighter: str,
    plan: Plan | None,
    asked: bool,
    round_number: int,
    words: Words,
) -> dict[str, Any]:
    figure = knowledge.figures[fighter]
    target = knowledge.figures.get(plan.target or "") if plan else None
    sheet, face = knowledge.sheets[fighter], looks(figure)
    return {
        "handle": figure.handle,
        "name": figure.name,
        "emblem": face.emblem,
        "portrait": face.portrait,
        "life": [sheet.life, sheet.max_life] if knowledge.knows_wounds(fighter) else None,
        "colour": figure.colour,
        "cell": figure.position,
        "size": figure.size,
        "heading": figure.heading,
        "speed": figure.speed,
        "state": figure.state,
        "hidden": figure.hidden,
        "mounted": figure.mounted,
        "asked": asked,
        "path": plan.steps if plan else [],
        "target": target.handle if target and target.position else None,
    } | _marks(knowledge, fighter, round_number, words)


def _marks(
    knowledge: ViewerKnowledge, fighter: str, round_number: int, words: Words
) -> dict[str, Any]:
    badges = [
        {
            "name": words.show(each.definition.name),
            "left": each.left,
            "secret": each.definition.secret,
            "text": words.message(each.label()),
        }
        for each in knowledge.badges(fighter, round_number)
    ]
    injuries = [words.message(each) for each in knowledge.sheets[fighter].injuries_shown()]
    return {"badges": badges, "injuries": injuries}


def _choice(knowledge: ViewerKnowledge, decision: Decision) -> dict[str, Any] | None:
    """What a tap can answer. A player, who cannot undo a slip of the finger, always confirms it."""
    may_undo, system = knowledge.viewer.gm, SYSTEMS.find(knowledge.snapshot.system)
    figure = knowledge.figures.get(decision.fighter or "")
    if figure is None:
        return None
    rules = knowledge.map_rules()
    options = [each for each in decision.options if each.fields and not each.forbidden]
    # A cell without candidates may be any.
    leads = ((each.verb, each.fields[0]) for each in options)
    walks = [verb for verb, lead in leads if lead.kind == "cell" and not lead.candidates]
    any_cell = {"any_cell": {"verb": walks[0], "at_once": may_undo}} if walks else {}
    for option in options:
        lead = option.fields[0]
        head = {"question": decision.id, "fighter": figure.handle, "verb": option.verb} | any_cell
        if lead.kind == "cell":
            suggested = decision.suggestion.details.get(lead.name)
            return head | {"cells": _cells(lead, may_undo), "suggested": suggested, "targets": {}}
        if option.verb in system.shortcuts.target_verbs:
            at_once = may_undo and not (rules and rules.has_phases)
            targets = _targets(knowledge, option, figure, at_once)
            return head | {"cells": {}, "targets": targets}
    return None


def _cells(field: Field, at_once: bool) -> dict[str, Any]:
    """The speed and the headings that lead to each cell."""
    return {
        each.value: each.label.values | {"at_once": at_once}
        for each in field.candidates
        if isinstance(each.label, Message)
    }


def _targets(
    knowledge: ViewerKnowledge, option: Option, attacker: Figure, at_once: bool
) -> dict[str, Any]:
    """Striking a companion always takes a second tap."""
    targets = {}
    for each in option.fields[0].candidates:
        figure = knowledge.figure_of(each.value)
        if figure and not each.forbidden:
            enemy = figure.is_enemy_of(attacker)
            targets[figure.handle] = {"enemy": enemy, "at_once": at_once and enemy}
    return targets
