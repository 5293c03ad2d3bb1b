"""Uploading a picture or a Universal VTT file for a fight's map, and serving the picture."""

from fastapi import APIRouter
from fastapi.responses import Response

from kampfrunde.campaign.store import Campaign
from kampfrunde.core.errors import InputError
from kampfrunde.core.maps import Map
from kampfrunde.web.context import FightRoom, OpenRooms

router = APIRouter()


def picture_response(campaign: Campaign, battle_map: Map | None, picture_id: str) -> Response:
    """Only the picture that lies under this very map."""
    shown = battle_map and battle_map.picture and battle_map.picture.id == picture_id
    found = campaign.pictures.get(picture_id) if shown else None
    if found is None:
        raise InputError("error.no_such_page")
    media_type, data = found
    return Response(data, media_type=media_type)


@router.get("/fights/{fight_id}/picture/{picture_id}")
async def picture(room: FightRoom, rooms: OpenRooms, picture_id: str) -> Response:
    return picture_response(rooms.campaign, room.fight.state.map, picture_id)
