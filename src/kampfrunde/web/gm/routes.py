"""The routes of the GM's fight screen. They are private."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Body, WebSocket, WebSocketDisconnect
from fastapi.responses import HTMLResponse, JSONResponse, Response

from kampfrunde.core.base.errors import NotFound
from kampfrunde.core.model.questions import Decision
from kampfrunde.web.gm import dialogs, screen
from kampfrunde.web.gm.log_markdown import as_markdown
from kampfrunde.web.gm.page_commands import AcceptAll, PageCommand
from kampfrunde.web.http.downloads import download
from kampfrunde.web.http.rendering import render
from kampfrunde.web.players.invitations import phones_label
from kampfrunde.web.players.preparing import declaring_by_phone
from kampfrunde.web.session.dependencies import RequestJob, RequestWords, TheFight, TheViewers
from kampfrunde.web.session.jobs import Stopped
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.web.views.decision_buttons import following_odds
from kampfrunde.wording.words import Words

router = APIRouter()
_DRAWING_SECONDS = 0.1


@router.get("/fights/{fight_id}", response_class=HTMLResponse)
async def fight_page(fight: TheFight, words: RequestWords, job: RequestJob) -> str:
    def page(fight: OpenFight) -> str:
        values = screen.changes_since("", fight, words, whole_page=True)
        return render("gm/page.html", words, fight=fight, **values)

    return await fight.read(page, long=True, job=job)


@router.get("/fights/{fight_id}/screen")
async def fight_screen(fight: TheFight, words: RequestWords, since: str = "") -> JSONResponse:
    return await fight.read(lambda it: JSONResponse(screen.changes_since(since, it, words)))


@router.post("/fights/{fight_id}/screen")
async def act(
    command: Annotated[PageCommand, Body()],
    fight: TheFight,
    viewers: TheViewers,
    words: RequestWords,
    since: str = "",
) -> JSONResponse:
    """Carries out a command. Gives the changed regions, and any error or notice."""
    if isinstance(command, AcceptAll):
        command = command.model_copy(update={"on_phones": declaring_by_phone(viewers, fight)})
    outcome = await command.perform(fight, words)

    def reply(fight: OpenFight) -> JSONResponse:
        feedback = screen.feedback(fight, outcome)
        if isinstance(outcome.error, Stopped):
            feedback["notices"] = [words.say("page.stopped")]
        return JSONResponse(screen.changes_since(since, fight, words) | feedback)

    return await fight.read(reply, outcome.is_large())


@router.get("/fights/{fight_id}/odds")
async def odds(revision: str, fight: TheFight, words: RequestWords, job: RequestJob) -> list[str]:
    question = fight.question
    if revision != fight.revision or not isinstance(question, Decision):
        return []
    return await fight.read(
        lambda it: following_odds(it.gm_knowledge(), question, words), long=True, job=job
    )


@router.get("/fights/{fight_id}/log.md")
async def log_file(fight: TheFight, words: RequestWords, job: RequestJob) -> Response:
    text = await fight.read(lambda it: as_markdown(it.journal, words), long=True, job=job)
    return download(text, words.show(fight.state.title), "md", "text/markdown")


@router.get("/fights/{fight_id}/dialog/{kind}", response_class=HTMLResponse)
async def dialog(
    kind: str, fight: TheFight, words: RequestWords, job: RequestJob, subject: str = ""
) -> str:
    if kind not in dialogs.DIALOGS:
        raise NotFound("error.no_such_page")
    return await fight.read(
        lambda it: dialogs.DIALOGS[kind](it, words, subject), long=True, job=job
    )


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
    told = ""
    with suppress(WebSocketDisconnect, RuntimeError):
        while await news.wait():
            is_sent = fight.last_screen[0] == (fight.revision, words.language)
            if is_sent and told not in ("", fight.revision):
                # The tab that caused this has its screen already, and draws it sooner undisturbed.
                await asyncio.sleep(_DRAWING_SECONDS)
            news.clear()
            told = fight.revision
            forecast = fight.forecast and render(
                "gm/win_chance.html", words, forecast=fight.forecast
            )
            phones = phones_label(viewers, fight, words)
            update = {"revision": fight.revision, "forecast": forecast, "phones": phones}
            await socket.send_json(update)
