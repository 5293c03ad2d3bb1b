"""The GM's routes for reading the map, and what the players' routes share with them."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from kampfrunde.campaign.sight import GM, Sight
from kampfrunde.core import values
from kampfrunde.web import map_readings, map_scene
from kampfrunde.web.context import FightRoom, RequestWords
from kampfrunde.wording.words import Words

router = APIRouter()


def terrain_for(sight: Sight) -> dict[str, Any]:
    return map_scene.terrain(map_readings.map_of(sight))


def measure_for(sight: Sight, words: Words, start: str, end: str) -> dict[str, Any]:
    """The cells are written "9,6"."""
    return map_readings.measure(sight, words, _cell(start), _cell(end))


def outlook_for(sight: Sight, words: Words, attacker: str, target: str) -> dict[str, Any]:
    """Both are handles. One that is out of view is refused like one that does not exist."""
    ids = (sight.id_of(each) or "" for each in (attacker, target))
    return map_readings.outlook(sight, words, *ids)


def _cell(text: str) -> tuple[int, int]:
    column, row = (values.whole_number(each) for each in values.pair(text))
    return column, row


@router.get("/fights/{fight_id}/terrain")
async def terrain(room: FightRoom) -> JSONResponse:
    return JSONResponse(terrain_for(Sight(room.journal.moment, GM)))


@router.get("/fights/{fight_id}/measure")
async def measure(start: str, end: str, room: FightRoom, words: RequestWords) -> dict[str, Any]:
    return measure_for(Sight(room.journal.moment, GM), words, start, end)


@router.get("/fights/{fight_id}/outlook")
async def outlook(
    attacker: str, target: str, room: FightRoom, words: RequestWords
) -> dict[str, Any]:
    return outlook_for(Sight(room.journal.moment, GM), words, attacker, target)
