"""The GM's routes for reading the map, and what the players' routes share with them."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from kampfrunde.campaign.visibility.viewer import GM, ViewerKnowledge
from kampfrunde.core.schema import field_types
from kampfrunde.web.battlemap import measuring, scene
from kampfrunde.web.session.dependencies import RequestWords, TheFight
from kampfrunde.wording.words import Words

router = APIRouter()


def terrain_for(knowledge: ViewerKnowledge) -> dict[str, Any]:
    return scene.terrain(measuring.map_of(knowledge))


def measure_for(knowledge: ViewerKnowledge, words: Words, start: str, end: str) -> dict[str, Any]:
    """The cells are written "9,6"."""
    return measuring.measure(knowledge, words, _cell(start), _cell(end))


def outlook_for(
    knowledge: ViewerKnowledge, words: Words, attacker: str, target: str
) -> dict[str, Any]:
    """Both are handles. One that is out of view is refused like one that does not exist."""
    ids = (knowledge.id_of(each) or "" for each in (attacker, target))
    return measuring.outlook(knowledge, words, *ids)


def _cell(text: str) -> tuple[int, int]:
    column, row = (field_types.whole_number(each) for each in field_types.pair(text))
    return column, row


@router.get("/fights/{fight_id}/terrain")
async def terrain(fight: TheFight) -> JSONResponse:
    return JSONResponse(terrain_for(ViewerKnowledge(fight.journal.checkpoint, GM)))


@router.get("/fights/{fight_id}/measure")
async def measure(start: str, end: str, fight: TheFight, words: RequestWords) -> dict[str, Any]:
    return measure_for(ViewerKnowledge(fight.journal.checkpoint, GM), words, start, end)


@router.get("/fights/{fight_id}/outlook")
async def outlook(
    attacker: str, target: str, fight: TheFight, words: RequestWords
) -> dict[str, Any]:
    return outlook_for(ViewerKnowledge(fight.journal.checkpoint, GM), words, attacker, target)
