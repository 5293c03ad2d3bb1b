"""What routes depend on. All are coroutines, so that they stay on the event loop's thread."""

from typing import Annotated

from fastapi import Depends, Path
from pydantic import ConfigDict
from starlette.requests import HTTPConnection

from kampfrunde.campaign.library.library import Library
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.records import Record
from kampfrunde.systems import SYSTEMS
from kampfrunde.web.http.language import words_for
from kampfrunde.web.session.open_campaign import Sittings
from kampfrunde.web.session.open_fights import Room, Rooms
from kampfrunde.web.session.viewers import Gallery
from kampfrunde.wording.words import Words


class RequestBody(Record):
    # Built only at the first request, FastAPI's adapter for it would print a warning.
    model_config = ConfigDict(defer_build=False)


async def _rooms(request: HTTPConnection) -> Rooms:
    rooms: Rooms = request.scope["sitting"].rooms
    return rooms


async def _gallery(request: HTTPConnection) -> Gallery:
    gallery: Gallery = request.scope["sitting"].gallery
    return gallery


async def _sittings(request: HTTPConnection) -> Sittings:
    sittings: Sittings = request.app.state.sittings
    return sittings


async def _words(request: HTTPConnection) -> Words:
    return words_for(request)


OpenRooms = Annotated[Rooms, Depends(_rooms)]
TheGallery = Annotated[Gallery, Depends(_gallery)]
AllSittings = Annotated[Sittings, Depends(_sittings)]
RequestWords = Annotated[Words, Depends(_words)]


async def _room(fight_id: Annotated[int, Path(ge=0, lt=2**63)], rooms: OpenRooms) -> Room:
    return rooms.get(fight_id)


FightRoom = Annotated[Room, Depends(_room)]


async def _library(system: str, rooms: OpenRooms) -> Library:
    if SYSTEMS.get(system) is None:
        raise InputError("error.no_such_page")
    return rooms.campaign.library(system)


SystemLibrary = Annotated[Library, Depends(_library)]
