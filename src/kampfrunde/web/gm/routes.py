"""The routes that the browser uses. They are private."""

import asyncio
from contextlib import suppress
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Request, WebSocket, WebSocketDisconnect
from fastapi.responses import HTMLResponse, JSONResponse

from kampfrunde.campaign.storage.campaign_name import title_of
from kampfrunde.campaign.visibility.viewer import GM, ViewerKnowledge
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted
from kampfrunde.core.model.questions import Decision
from kampfrunde.formats.encounter.reading import examples
from kampfrunde.web.gm import dialogs, screen
from kampfrunde.web.gm.page_commands import PageCommand
from kampfrunde.web.http.rendering import render
from kampfrunde.web.players.invitations import phones_label
from kampfrunde.web.session import new_fight
from kampfrunde.web.session.dependencies import (
    RequestWords,
    TheCampaigns,
    TheFight,
    TheFights,
    TheViewers,
)
from kampfrunde.web.session.open_campaign import opening_notices
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.web.views.decision_buttons import following_odds
from kampfrunde.wording.words import Words

router = APIRouter(default_response_class=HTMLResponse)
JSON: dict[str, Any] = {"response_class": JSONResponse}


@router.get("/")
async def start_page(fights: TheFights, campaigns: TheCampaigns, words: RequestWords) -> str:
    language, campaign = words.language, fights.campaign
    return render(
        "start.html",
        words,
        campaign=title_of(campaign.name, campaign.path),
        notices=opening_notices(campaign, campaigns.current.refusal, words),
        fights=campaign.fights(),
        deleted_fights=campaign.fights(deleted=True),
        examples={name: new_fight.example(name, language).start for name in examples().spellings()},
    )


@router.post("/fights/example", **JSON)
async def start_example(wanted: new_fight.NewFight, fights: TheFights, words: RequestWords) -> int:
    return fights.add(wanted.start(fights.campaign, words)).id


class _Upload(new_fight.Seats):
    name: str


@router.post("/fights/file", **JSON)
async def start_file(
    request: Request, upload: Annotated[_Upload, Query()], fights: TheFights, words: RequestWords
) -> int:
    """The body is the file as it was saved, in whatever encoding."""
    with located("place.file", name=quoted(upload.name)):
        encounter = new_fight.from_file(
            await request.body(), PurePath(upload.name).stem, fights.campaign, words
        )
    return fights.add(upload.journal(encounter)).id


@router.get("/fights/{fight_id}")
async def fight_page(fight: TheFight, words: RequestWords) -> str:
    return render("fight.html", words, fight=fight, **screen.screen(fight, words, True))


@router.get("/fights/{fight_id}/screen", **JSON)
async def fight_screen(fight: TheFight, words: RequestWords, since: str = "") -> JSONResponse:
    return JSONResponse(screen.changes_since(since, fight, words))


@router.post("/fights/{fight_id}/screen", **JSON)
async def act(
    command: Annotated[PageCommand, Body()], fight: TheFight, words: RequestWords, since: str = ""
) -> JSONResponse:
    """Carries out a command, and gives the screen whatever came of it."""
    outcome = command.perform(fight, words)
    return JSONResponse(screen.changes_since(since, fight, words) | screen.feedback(fight, outcome))


@router.get("/fights/{fight_id}/odds", **JSON)
async def odds(revision: str, fight: TheFight, words: RequestWords) -> list[str]:
    question = fight.question
    if revision != fight.revision or not isinstance(question, Decision):
        return []
    return following_odds(ViewerKnowledge(fight.journal.checkpoint, GM), question, words)


@router.get("/fights/{fight_id}/dialog/{kind}")
async def dialog(kind: str, fight: TheFight, words: RequestWords, subject: str = "") -> str:
    if kind not in dialogs.DIALOGS:
        raise InputError("error.no_such_page")
    return dialogs.DIALOGS[kind](fight, words, subject)


@router.websocket("/fights/{fight_id}/watch")
async def watch(
    socket: WebSocket, fight: TheFight, viewers: TheViewers, words: RequestWords
) -> None:
    """Tells a tab the revision, so that it can catch up; the win chance; and who is on a phone."""
    news = asyncio.Event()
    fight.watchers.add(news)
    try:
        await socket.accept()
        fight.announce()
        telling = asyncio.create_task(_tell(socket, fight, viewers, words, news))
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        telling.cancel()
    finally:
        fight.watchers.remove(news)
        fight.announce()


async def _tell(
    socket: WebSocket, fight: OpenFight, viewers: Viewers, words: Words, news: asyncio.Event
) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while await news.wait():
            news.clear()
            forecast = fight.forecast and render("forecast.html", words, forecast=fight.forecast)
            phones = phones_label(viewers, fight, words)
            await socket.send_json(
                {"revision": fight.revision, "forecast": forecast, "phones": phones}
            )
