"""The routes of the players' phones and of the shared screen. They are private."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, Request, WebSocket, WebSocketDisconnect, status
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import Field
from starlette.requests import HTTPConnection

from kampfrunde.campaign.visibility.questions import own_question, true_choice, with_shown_names
from kampfrunde.campaign.visibility.viewer import ViewerKnowledge
from kampfrunde.core.base.errors import IllegalAnswer, InputError, StaleQuestion
from kampfrunde.core.model.questions import Choice, Decision
from kampfrunde.web.battlemap import routes, uploads
from kampfrunde.web.http.rendering import render
from kampfrunde.web.http.role_paths import area_of, is_let_in
from kampfrunde.web.players import views
from kampfrunde.web.session import commands
from kampfrunde.web.session.dependencies import RequestBody, RequestWords, TheFights, TheViewers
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
    if (seen := viewers.knowledge(character)) is None:
        raise InputError("error.no_such_page")
    return seen


Seen = Annotated[tuple[OpenFight, ViewerKnowledge], Depends(_seen)]


def _view(request: HTTPConnection, viewers: Viewers, words: Words) -> dict[str, Any]:
    if area_of(request) == "screen":
        return views.shared_screen(viewers, words)
    return views.phone(viewers, viewers.keys.character_of(request), words)


@router.get("/play", response_class=HTMLResponse)
@router.get("/screen", response_class=HTMLResponse)
async def page(request: Request, words: RequestWords) -> str:
    """Only the frame: the socket brings a full view whenever it connects."""
    return render("gallery/page.html", words, area=area_of(request))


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
        news.clear()
        if not is_let_in(socket, viewers.keys):
            return await _send(socket.close(_SHUT_OUT))
        try:
            view = _view(socket, viewers, words)
        except Exception:
            # Closed, the page says so and tries again; left open, it would just stand still.
            logging.exception("A view could not be built.")
            return await _send(socket.close(status.WS_1011_INTERNAL_ERROR))
        if changes := {name: part for name, part in view.items() if sent.get(name, ...) != part}:
            sent = view
            await _send(socket.send_json(changes))
    return None


async def _send(sending: Awaitable[None]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The phone has gone meanwhile.
        await sending


@router.get("/play/terrain")
@router.get("/screen/terrain")
async def terrain(seen: Seen) -> JSONResponse:
    return JSONResponse(routes.terrain_for(seen[1]))


@router.get("/play/picture/{picture_id}")
@router.get("/screen/picture/{picture_id}")
async def picture(picture_id: str, seen: Seen, fights: TheFights) -> Response:
    return uploads.picture_response(fights.campaign, seen[1].snapshot.map, picture_id)


@router.get("/play/measure")
@router.get("/screen/measure")
async def measure(start: str, end: str, seen: Seen, words: RequestWords) -> dict[str, Any]:
    return routes.measure_for(seen[1], words, start, end)


@router.get("/play/outlook")
async def outlook(attacker: str, target: str, seen: Seen, words: RequestWords) -> dict[str, Any]:
    return routes.outlook_for(seen[1], words, attacker, target)


class SeatWish(RequestBody):
    """With no `character`, the phone gives its own up."""

    character: Annotated[str, Field(max_length=1000)] | None = None


@router.post("/play/seat", status_code=204)
async def take_seat(wish: SeatWish, request: Request, viewers: TheViewers) -> Response:
    keys, response = viewers.keys, Response(status_code=204)
    own = keys.character_of(request)
    if wish.character is None:
        keys.free_seat(own or "")
    elif keys.roles(request).isdisjoint({"guest", "gm"}):
        raise InputError("error.no_invitation")
    elif wish.character not in (sheet.id for sheet in viewers.free_to_take()):
        raise InputError("error.seat_taken")
    elif wish.character != own:
        keys.remember(response, keys.take_seat(wish.character, own))
    viewers.seats_changed()
    return response


class Reply(RequestBody):
    """Like the GM's answer, but with no leave for what is forbidden."""

    do: Literal["answer"]
    question: str
    roll: commands.Faces | None = None
    verb: str | None = None
    details: dict[str, Any] = {}

    def for_the_rules(
        self, viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge
    ) -> commands.Command:
        seen, asked = (
            viewers.question(fight, knowledge),
            own_question(fight.questions, knowledge),
        )
        if seen is None or asked is None or seen.id != self.question:
            raise StaleQuestion("error.stale")
        if not isinstance(seen, Decision):
            if self.verb or self.details:
                raise IllegalAnswer("error.either_or", one="roll", other="verb")
            return commands.Answer(do="answer", question=asked.id, roll=self.roll)
        chosen = true_choice(seen, Choice(verb=self.verb or "", details=self.details), knowledge)
        return commands.Answer(
            do="answer", question=asked.id, verb=chosen.verb, details=chosen.details
        )


class DiceWish(RequestBody):
    do: Literal["dice"]
    dice: Literal["digital", "typed"]

    def for_the_rules(
        self, _: Viewers, __: OpenFight, knowledge: ViewerKnowledge
    ) -> commands.Command:
        return commands.Seating(
            do="seat", fighters=[knowledge.viewer.character or ""], dice=self.dice
        )


@router.post("/play/command", status_code=204)
async def act(
    wish: Annotated[Reply | DiceWish, Body(discriminator="do")],
    seen: Seen,
    viewers: TheViewers,
    words: RequestWords,
) -> None:
    fight, knowledge = seen
    if error := wish.for_the_rules(viewers, fight, knowledge).perform(fight, words).error:
        error.message = with_shown_names(error.message, knowledge)
        raise error
