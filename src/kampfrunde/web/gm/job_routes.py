"""The progress of long work, and stopping it. Jobs are found by the name that they run under."""

import asyncio
import time
from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from kampfrunde.web.session.dependencies import RequestWords, TheFights
from kampfrunde.web.session.jobs import Jobs
from kampfrunde.wording.words import Words

router = APIRouter()
PROGRESS_AFTER_SECONDS = 1
_SECONDS_BETWEEN_LOOKS = 0.2

Work = Literal["playing", "starting", "importing"]
_TEXTS: dict[Work, str] = {
    "playing": "page.working",
    "starting": "page.starting",
    "importing": "page.importing",
}


@router.post("/jobs/{name}/stop", status_code=204)
async def stop(name: str, fights: TheFights) -> None:
    for job in fights.jobs.named(name):
        job.stop()


@router.websocket("/jobs/{name}/progress/{work}")
async def progress(
    socket: WebSocket, name: str, work: Work, fights: TheFights, words: RequestWords
) -> None:
    """Tells a tab how far the oldest such job has come, and with an empty text that all ended."""
    await socket.accept()
    telling = asyncio.create_task(_tell(socket, fights.jobs, name, work, words))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        telling.cancel()


async def _tell(socket: WebSocket, jobs: Jobs, name: str, work: Work, words: Words) -> None:
    told = ""
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            job, text = next(iter(jobs.named(name)), None), ""
            if job and (seconds := int(time.monotonic() - job.began)) >= PROGRESS_AFTER_SECONDS:
                text = words.say(_TEXTS[work], round=job.round or None, seconds=seconds)
            if text != told:
                await socket.send_json(told := text)
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
