"""The routes of the players' phones and of the shared screen. They are private."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Request, WebSocket, WebSocketDisconnect, status
from fastapi.responses import HTMLResponse, Response
from pydantic import Field
from starlette.requests import HTTPConnection

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.core.base.errors import InputError, NotFound
from kampfrunde.web.battlemap.routes import reading_routes
from kampfrunde.web.http.access import area_of, is_let_in
from kampfrunde.web.http.rendering import render
from kampfrunde.web.players import stage, updates, views
from kampfrunde.web.players.commands import PhoneCommand
from kampfrunde.web.session.dependencies import RequestBody, RequestWords, TheViewers
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.wording.words import Words

router = APIRouter()
_SHUT_OUT = 4001  # tells the page not to connect again


def _character(request: HTTPConnection, viewers: Viewers) -> str | None:
    """The shared screen has none, even in a player's browser."""
    return viewers.keys.character_of(request) if area_of(request) == "play" else None


async def _seen(request: HTTPConnection, viewers: TheViewers) -> tuple[OpenFight, ViewerKnowledge]:
    character = _character(request, viewers)
    if character is None and area_of(request) == "play":
        raise InputError("error.no_seat")
    await viewers.open_shown_fight()
    if (seen := viewers.knowledge(character)) is None:
        raise NotFound("error.no_such_page")
    return seen


Seen = Annotated[tuple[OpenFight, ViewerKnowledge], Depends(_seen)]


def _view(request: HTTPConnection, viewers: Viewers, words: Words) -> dict[str, Any]:
    if area_of(request) == "screen":
        return stage.view(viewers, words)
    return views.phone(viewers, viewers.keys.character_of(request), words)


@router.get("/play", response_class=HTMLResponse)
@router.get("/screen", response_class=HTMLResponse)
async def page(request: Request, words: RequestWords) -> str:
    """Only the frame: the socket brings a full view whenever it connects."""
    return render("players/page.html" if area_of(request) == "play" else "stage/page.html", words)


@router.websocket("/play/watch")
@router.websocket("/screen/watch")
async def watch(socket: WebSocket, viewers: TheViewers, words: RequestWords) -> None:
    character = _character(socket, viewers)
    news = asyncio.Event()
    news.set()
    await socket.accept()
    viewers.watchers.add(news)
    viewers.connected[character] += 1
    viewers.seats_changed()
    telling = asyncio.create_task(_tell(socket, viewers, words, news))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        telling.cancel()
        viewers.watchers.remove(news)
        viewers.connected[character] -= 1
        viewers.seats_changed()


async def _tell(socket: WebSocket, viewers: Viewers, words: Words, news: asyncio.Event) -> None:
    """Only what has changed for this viewer: even an empty message would tell of a secret."""
    sent: dict[str, Any] = {}
    while await news.wait():
        await viewers.open_shown_fight()
        news.clear()
        if not is_let_in(socket, viewers.keys):
            return await _send(socket.close(_SHUT_OUT))
        try:
            view = _view(socket, viewers, words)
        except Exception:
            # Closing makes the page reconnect. Left open, it would freeze without a notice.
            logging.exception("A view could not be built.")
            return await _send(socket.close(status.WS_1011_INTERNAL_ERROR))
        if changes := updates.changes(sent, view, by_token=area_of(socket) == "play"):
            sent = view
            await _send(socket.send_json(changes))
    return None


async def _send(sending: Awaitable[None]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The phone has gone meanwhile.
        await sending


async def _knowledge(seen: Seen) -> ViewerKnowledge:
    return seen[1]


router.include_router(reading_routes("/play", _knowledge))
router.include_router(reading_routes("/screen", _knowledge, with_outlook=False))


class SeatChoice(RequestBody):
    """With no `character`, the phone gives its own up."""

    character: Annotated[str, Field(max_length=1000)] | None = None


@router.post("/play/seat", status_code=204)
async def take_seat(body: SeatChoice, request: Request, viewers: TheViewers) -> Response:
    await viewers.open_shown_fight()
    keys, response = viewers.keys, Response(status_code=204)
    own = keys.character_of(request)
    if body.character is None:
        keys.free_seat(own or "")
    elif keys.roles(request).isdisjoint({"guest", "gm"}):
        raise InputError("error.no_invitation")
    elif body.character not in (sheet.id for sheet in viewers.free_to_take()):
        raise InputError("error.seat_taken")
    elif body.character != own:
        keys.remember(response, keys.take_seat(body.character, own))
        viewers.forget(body.character)
    viewers.seats_changed()
    return response


@router.post("/play/command", status_code=204)
async def act(
    body: Annotated[PhoneCommand, Body(discriminator="do")],
    seen: Seen,
    viewers: TheViewers,
    words: RequestWords,
) -> None:
    await body.carry_out(viewers, *seen, words)
