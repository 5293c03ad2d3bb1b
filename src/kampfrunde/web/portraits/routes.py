"""The GM's upload of a portrait, its use in a running fight, and its way to every page."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from kampfrunde.core.base.errors import NotFound
from kampfrunde.core.model.snapshot import PortraitId
from kampfrunde.formats.pictures import read_for_cropping, read_portrait
from kampfrunde.web.faces.looks import portrait_address
from kampfrunde.web.http.pictures import one_at_a_time, picture_response
from kampfrunde.web.session.commands import Override
from kampfrunde.web.session.dependencies import (
    RequestBody,
    RequestWords,
    TheFight,
    TheFights,
    TheViewers,
)
from kampfrunde.web.session.viewers import Viewers

router = APIRouter()


@router.post("/portrait-files/preview")
async def preview(request: Request) -> Response:
    """The picture for the page to crop. Stores nothing."""
    picture = await one_at_a_time(read_for_cropping, await request.body())
    return Response(picture.data, media_type=picture.media_type)


@router.post("/portrait-files")
async def upload(request: Request, fights: TheFights) -> dict[str, str]:
    picture = await one_at_a_time(read_portrait, await request.body())
    fights.campaign.pictures.add(picture.id, picture.media_type, picture.data)
    return {"id": picture.id, "address": portrait_address(picture.id)}


class Portrayal(RequestBody):
    """No `portrait` removes it. With `alike`, "Ork 2" stands for every "Ork" who is no player's."""

    fighter: str
    portrait: PortraitId | None
    alike: bool = False


@router.post("/fights/{fight_id}/portrait", status_code=204)
async def portray(body: Portrayal, fight: TheFight, fights: TheFights, words: RequestWords) -> None:
    if body.portrait and fights.campaign.pictures.get(body.portrait) is None:
        raise NotFound("portrait.unknown")
    sheet = fight.fighter(body.fighter)
    kind = fight.state.of_the_same_kind(sheet) if body.alike else []
    others = [each.id for each in kind if each is not sheet]
    details = {"fighters": [sheet.id, *others], "portrait": body.portrait}
    command = Override(do="override", verb="portrait", details=details)
    (await command.perform(fight, words)).raise_error()


@router.get("/portraits/{portrait}")
async def show(portrait: str, request: Request, fights: TheFights, viewers: TheViewers) -> Response:
    is_permitted = await _may_see(request, viewers, portrait)
    return picture_response(fights.campaign.pictures.get(portrait) if is_permitted else None)


async def _may_see(request: Request, viewers: Viewers, portrait: str) -> bool:
    if "gm" in viewers.keys.roles(request):
        return True
    await viewers.open_shown_fight()
    # Everyone at the table sees the shared screen.
    known = map(viewers.knowledge, {None, viewers.keys.character_of(request)})
    figures = (each for _, it in filter(None, known) for each in it.figures.values())
    return any(each.portrait == portrait for each in figures)
