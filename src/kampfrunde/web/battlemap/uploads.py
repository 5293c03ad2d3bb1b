"""Uploading a picture or a Universal VTT file for a fight's map, and serving the picture."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.battlemap.model import GridWord, Map
from kampfrunde.formats.maps.pictures import MEDIA_TYPE
from kampfrunde.formats.maps.uploads import read_upload
from kampfrunde.web.session.commands import Override
from kampfrunde.web.session.dependencies import RequestWords, TheFight, TheFights

router = APIRouter()
# One file at a time, since a picture within the limits can take several hundred MB to decode.
_reader = ThreadPoolExecutor(max_workers=1, thread_name_prefix="map-file")


def picture_response(campaign: Campaign, battle_map: Map | None, picture_id: str) -> Response:
    """Only the picture that lies under this very map."""
    shown = battle_map and battle_map.picture and battle_map.picture.id == picture_id
    found = campaign.pictures.get(picture_id) if shown else None
    if found is None:
        raise InputError("error.no_such_page")
    media_type, data = found
    kept = {"Cache-Control": "private, max-age=86400, immutable"}  # The id is a hash of the bytes.
    return Response(data, media_type=media_type, headers=kept)


@router.get("/fights/{fight_id}/picture/{picture_id}")
async def picture(fight: TheFight, fights: TheFights, picture_id: str) -> Response:
    return picture_response(fights.campaign, fight.state.map, picture_id)


@router.post("/fights/{fight_id}/map-file", status_code=204)
async def upload(
    request: Request,
    fight: TheFight,
    fights: TheFights,
    words: RequestWords,
    grid: GridWord | None = None,
    metres: Annotated[float, Query(ge=0.1, le=100)] = 1,
) -> None:
    """`metres` is the length of a cell in a Universal VTT file."""
    current = fight.state.map
    kind = grid or (current.grid if current else "square")
    read = await asyncio.get_running_loop().run_in_executor(
        _reader, read_upload, await request.body(), current, kind, metres
    )
    fight = fights.get(fight.id)  # It may have been let go meanwhile.
    storing: AbstractContextManager[None] = nullcontext()
    if read.picture:
        storing = fights.campaign.pictures.adding(read.picture.id, MEDIA_TYPE, read.picture.data)
    with storing:
        outcome = Override(do="override", verb="map", details=read.details).perform(fight, words)
        if outcome.error:
            raise outcome.error
