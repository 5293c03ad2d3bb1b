"""The routes of the players' phones and of the shared screen. They are private."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, Request, WebSocket, WebSocketDisconnect, status
from fastapi.responses import HTMLResponse, Response
from pydantic import Field
from starlette.requests import HTTPConnection

from kampfrunde.campaign.visibility.fighters import ViewerKnowledge
from kampfrunde.campaign.visibility.prepared_turn import PreparedTurn, rehearse, with_answer
from kampfrunde.campaign.visibility.questions import (
    cutting_in,
    own_question,
    true_choice,
)
from kampfrunde.core.base.errors import IllegalAnswer, InputError, NotFound, StaleQuestion
from kampfrunde.core.model.questions import Choice, Decision, Roll
from kampfrunde.web.battlemap.routes import reading_routes
from kampfrunde.web.http.access import area_of, is_let_in
from kampfrunde.web.http.rendering import render
from kampfrunde.web.players import entries, stage, updates, views
from kampfrunde.web.session import commands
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


class Reply(RequestBody):
    """Like the GM's answer, but it cannot allow what the rules forbid."""

    do: Literal["answer"]
    question: str
    roll: commands.Faces | None = None
    verb: str | None = None
    details: dict[str, Any] = {}

    async def carry_out(
        self, viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
    ) -> None:
        given = Choice(verb=self.verb or "", details=self.details)
        turn = entries.prepared_turn(viewers, fight, knowledge)
        if turn and self.question.startswith(turn.id):
            longer = with_answer(turn, self.question, given, knowledge)
            return entries.keep_turn(viewers, fight, knowledge, longer)
        seen, true_id = _asked(viewers, fight, knowledge, self.question)
        answer: dict[str, Any] = {"roll": self.roll}
        if isinstance(seen, Decision):
            chosen = true_choice(seen, given, knowledge)
            answer = {"verb": chosen.verb, "details": chosen.details}
        elif self.verb or self.details:
            raise IllegalAnswer("error.either_or", one="roll", other="verb")
        command = commands.Answer(do="answer", question=true_id, **answer)
        (await entries.perform(command, fight, knowledge, words)).raise_error()
        return entries.note_entry(viewers, fight, knowledge, seen, [answer.get("verb", self.roll)])


def _asked(
    viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, shown_id: str
) -> tuple[Roll | Decision, str]:
    """The player's question as they see it, and its true id."""
    seen, asked = viewers.question(fight, knowledge), own_question(fight.questions, knowledge)
    if seen is None or asked is None or seen.id != shown_id:
        raise StaleQuestion("error.stale")
    return seen, asked.id


class Confirm(RequestBody):
    """Answers with what has been prepared, as far as that is still possible."""

    do: Literal["confirm"]
    question: str

    async def carry_out(
        self, viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
    ) -> None:
        seen, true_id = _asked(viewers, fight, knowledge, self.question)
        turn = entries.prepared_turn(viewers, fight, knowledge)
        parts = rehearse(turn, knowledge).possible if turn else []
        if not parts or parts[0].question.purpose != seen.purpose:
            raise IllegalAnswer("error.nothing_prepared")
        choices = {each.question.purpose: each.choice for each in parts}
        own = knowledge.viewer.character or ""
        command = entries.Confirmation(character=own, question=true_id, choices=choices)
        outcome = await entries.perform(command, fight, knowledge, words)
        if verbs := [each.choice.verb for each in parts[: len(outcome.updates)]]:
            entries.note_entry(viewers, fight, knowledge, seen, verbs)
        outcome.raise_error()


class Tap(RequestBody):
    """A button that needs no details."""

    do: Literal["prepare", "discard", "take_back", "cut_in"]

    async def carry_out(
        self, viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
    ) -> None:
        if self.do == "take_back":
            return await entries.take_back(viewers, fight, knowledge, words)
        if self.do != "cut_in":
            turn = (
                PreparedTurn(fight.journal.checkpoint.step.number) if self.do == "prepare" else None
            )
            return entries.keep_turn(viewers, fight, knowledge, turn)
        call = cutting_in(viewers.question(fight, knowledge), knowledge)
        if call is None:
            raise IllegalAnswer("error.cannot_cut_in")
        command = commands.Override(
            do="override", verb=call.verb, details=call.details, revision=fight.revision
        )
        return (await entries.perform(command, fight, knowledge, words)).raise_error()


class DiceChoice(RequestBody):
    do: Literal["dice"]
    dice: Literal["digital", "typed"]

    async def carry_out(
        self, viewers: Viewers, fight: OpenFight, knowledge: ViewerKnowledge, words: Words
    ) -> None:
        own = knowledge.viewer.character or ""
        command = commands.Seating(do="seat", fighters=[own], dice=self.dice)
        (await entries.perform(command, fight, knowledge, words)).raise_error()


@router.post("/play/command", status_code=204)
async def act(
    body: Annotated[Reply | Confirm | Tap | DiceChoice, Body(discriminator="do")],
    seen: Seen,
    viewers: TheViewers,
    words: RequestWords,
) -> None:
    await body.carry_out(viewers, *seen, words)
