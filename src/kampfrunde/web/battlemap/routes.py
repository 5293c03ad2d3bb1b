"""The routes that read the map, and the GM's upload of a picture or a Universal VTT file."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import JSONResponse, Response

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.core.base.errors import NotFound
from kampfrunde.core.battlemap.model import GridWord, Map
from kampfrunde.formats.maps.uploads import Upload, read_upload
from kampfrunde.formats.maps.uvtt import OpenPortals
from kampfrunde.web.battlemap import measuring, scene, uncovered_picture
from kampfrunde.web.http.pictures import one_at_a_time, picture_response
from kampfrunde.web.session.commands import Override
from kampfrunde.web.session.dependencies import RequestWords, TheFight, TheFights

router = APIRouter()


def reading_routes(prefix: str, viewer: Callable[..., Any], with_outlook: bool = True) -> APIRouter:
    """The same for everyone. `viewer` is the dependency that gives their `ViewerKnowledge`."""
    routes, known = APIRouter(prefix=prefix), Depends(viewer)

    @routes.get("/terrain")
    async def terrain(fights: TheFights, knowledge: ViewerKnowledge = known) -> JSONResponse:
        seen, true_id = measuring.map_of(knowledge), knowledge.covered_picture
        if true_id is None:
            return JSONResponse(scene.terrain(seen))
        tiles = await uncovered_picture.listed(fights.campaign.pictures, true_id, seen)
        return JSONResponse(scene.terrain(seen) | {"tiles": tiles})

    @routes.get("/picture/{alias}/{name}")
    async def tile(
        alias: str, name: str, fights: TheFights, knowledge: ViewerKnowledge = known
    ) -> Response:
        seen, true_id = measuring.map_of(knowledge), knowledge.covered_picture
        if not (true_id and seen.picture and seen.picture.id == alias):
            raise NotFound("error.no_such_page")
        data = await uncovered_picture.tile(fights.campaign.pictures, true_id, seen, name)
        return picture_response(("image/jpeg", data))

    @routes.get("/picture/{picture_id}")
    async def picture(
        picture_id: str, fights: TheFights, knowledge: ViewerKnowledge = known
    ) -> Response:
        return _map_picture(fights.campaign, knowledge.snapshot.map, picture_id)

    @routes.get("/measure")
    async def measure(
        start: str, end: str, words: RequestWords, knowledge: ViewerKnowledge = known
    ) -> dict[str, Any]:
        return measuring.measure(knowledge, words, start, end)

    async def outlook(
        attacker: str, target: str, words: RequestWords, knowledge: ViewerKnowledge = known
    ) -> dict[str, Any]:
        return measuring.outlook(knowledge, words, attacker, target)

    async def area(
        user: str, ability: str, cell: str, words: RequestWords, knowledge: ViewerKnowledge = known
    ) -> dict[str, Any]:
        return measuring.area(knowledge, words, user, ability, cell)

    if with_outlook:
        routes.get("/area")(area)
        routes.get("/outlook")(outlook)
    return routes


async def _gm(fight: TheFight) -> ViewerKnowledge:
    return fight.gm_knowledge()


router.include_router(reading_routes("/fights/{fight_id}", _gm))


def _map_picture(campaign: Campaign, battle_map: Map | None, picture_id: str) -> Response:
    """Only the picture that lies under this very map."""
    shown = battle_map and battle_map.picture and battle_map.picture.id == picture_id
    return picture_response(campaign.pictures.get(picture_id) if shown else None)


@dataclass
class MapFile:
    """An upload. `metres` is the length of a cell in a Universal VTT file."""

    request: Request
    grid: GridWord | None = None
    metres: Annotated[float, Query(ge=0.1, le=100)] = 1
    open_portals: OpenPortals = "doors"

    async def read(
        self, current: Map | None, campaign: Campaign
    ) -> tuple[Upload, AbstractContextManager[None]]:
        """What was read, and what stores its picture while the override `map` is applied."""
        kind = self.grid or (current.grid if current else "square")
        given = await self.request.body(), current, kind, self.metres, self.open_portals
        read = await one_at_a_time(read_upload, *given)
        if picture := read.picture:
            return read, campaign.pictures.adding(picture.id, picture.media_type, picture.data)
        return read, nullcontext()


@router.post("/fights/{fight_id}/map-file", status_code=204)
async def upload(
    file: Annotated[MapFile, Depends()], fight: TheFight, fights: TheFights, words: RequestWords
) -> None:
    read, storing = await file.read(fight.state.map, fights.campaign)
    command = Override(do="override", verb="map", details=read.details)
    (await command.perform(fight, words, around=storing)).raise_error()
