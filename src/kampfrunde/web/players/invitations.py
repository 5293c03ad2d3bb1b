"""The GM's side of phones and shared screens: the links, the QR code and the seats."""

import io
from ipaddress import ip_address
from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response
from pydantic import Field

from kampfrunde.campaign.visibility.fighters import SHARED_SCREEN, ViewerKnowledge
from kampfrunde.web.http.addresses import lan_addresses
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.dependencies import RequestBody, RequestWords, TheFight, TheViewers
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.wording.words import Words

router = APIRouter(prefix="/fights/{fight_id}/phones", default_response_class=HTMLResponse)


class PhonesCommand(RequestBody):
    do: Literal["show", "stop", "free", "renew_guest", "renew_screen", "open_lan", "close_lan"]
    character: Annotated[str, Field(max_length=1000)] = ""


def phones_label(viewers: Viewers, fight: OpenFight, words: Words) -> str:
    """For the GM's button: it names whoever has dropped out."""
    invitations = viewers.keys.invitations
    seated = [each for each in fight.state.fighters if each.id in invitations.seats]
    if invitations.fight != fight.id:
        return words.say("phones.button_elsewhere" if seated else "phones.button")
    gone = [each.name for each in seated if not viewers.connected[each.id]]
    return words.say("phones.button_count", count=len(seated) - len(gone), gone=gone[:2])


def _origins(request: Request) -> list[str]:
    """If the GM is on the network already, that address is known to work."""
    if not request.app.state.network.is_open:
        return [f"http://{request.url.netloc}"]
    port = f":{request.url.port}" if request.url.port else ""
    own = [] if _is_loopback(request.url.hostname or "") else [f"http://{request.url.netloc}"]
    return list(dict.fromkeys([*own, *(f"http://{each}{port}" for each in lan_addresses())]))


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _chosen(origins: list[str], origin: str) -> str:
    return origin if origin in origins else origins[0]


@router.get("")
async def panel(
    request: Request, fight: TheFight, viewers: TheViewers, words: RequestWords, origin: str = ""
) -> str:
    origins, snapshot = _origins(request), fight.state
    return render(
        "gm/dialogs/phones.html",
        words,
        fight=fight,
        snapshot=snapshot,
        lan=request.app.state.network.is_open,
        at_the_server=_is_loopback(request.url.hostname or ""),
        origins=origins,
        origin=_chosen(origins, origin),
        invitations=viewers.keys.invitations,
        connected=viewers.connected,
        present=[sheet for sheet in snapshot.fighters if sheet.takes_part()],
        seen=ViewerKnowledge(fight.journal.checkpoint, SHARED_SCREEN).figures,
    )


@router.post("", status_code=204)
async def change(
    request: Request, body: PhonesCommand, fight: TheFight, viewers: TheViewers
) -> None:
    match body.do:
        case "show" | "stop":
            viewers.keys.show(fight.id if body.do == "show" else None)
        case "open_lan" | "close_lan":
            await request.app.state.network.switch(body.do == "open_lan")
        case "free":
            viewers.keys.free_seat(body.character)
        case "renew_guest" | "renew_screen":
            viewers.keys.renew("guest" if body.do == "renew_guest" else "screen")
    viewers.seats_changed()


@router.get("/code.png")
async def qr_code(request: Request, _: TheFight, viewers: TheViewers, origin: str = "") -> Response:
    link = f"{_chosen(_origins(request), origin)}/play?key={viewers.keys.invitations.guest}"
    picture = io.BytesIO()
    segno.make(link, error="m", micro=False).save(picture, kind="png", scale=8)
    return Response(picture.getvalue(), media_type="image/png")
