"""What routes depend on. All are coroutines, so that they stay on the event loop's thread."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, cast

from fastapi import Depends, Path, Request
from pydantic import ConfigDict
from starlette.requests import HTTPConnection

from kampfrunde.campaign.library.library import Library
from kampfrunde.campaign.scenes import Scenes
from kampfrunde.core.base.errors import NotFound
from kampfrunde.core.base.records import Record
from kampfrunde.systems import SYSTEMS
from kampfrunde.web.http.rendering import words_for
from kampfrunde.web.session.jobs import Job
from kampfrunde.web.session.open_campaign import Campaigns
from kampfrunde.web.session.open_fights import OpenFight, OpenFights
from kampfrunde.web.session.viewers import Viewers
from kampfrunde.wording.words import Words


class RequestBody(Record):
    # Built only at the first request, FastAPI's adapter for it would print a warning.
    model_config = ConfigDict(defer_build=False)


async def _fights(request: HTTPConnection) -> OpenFights:
    return cast(OpenFights, request.scope["open_campaign"].fights)


async def _viewers(request: HTTPConnection) -> Viewers:
    return cast(Viewers, request.scope["open_campaign"].viewers)


async def _scenes(request: HTTPConnection) -> Scenes:
    return cast(Scenes, request.scope["open_campaign"].scenes)


async def _campaigns(request: HTTPConnection) -> Campaigns:
    return cast(Campaigns, request.app.state.campaigns)


async def _words(request: HTTPConnection) -> Words:
    return words_for(request)


TheFights = Annotated[OpenFights, Depends(_fights)]
TheViewers = Annotated[Viewers, Depends(_viewers)]
TheScenes = Annotated[Scenes, Depends(_scenes)]
TheCampaigns = Annotated[Campaigns, Depends(_campaigns)]
RequestWords = Annotated[Words, Depends(_words)]


async def _fight(fight_id: Annotated[int, Path(ge=0, lt=2**63)], fights: TheFights) -> OpenFight:
    return await fights.open(fight_id)


TheFight = Annotated[OpenFight, Depends(_fight)]


async def _job(request: Request, fights: TheFights) -> AsyncIterator[Job]:
    """It is stopped if the client hangs up, as a browser does when its page is left.

    A page that shows its progress names it in `X-Job`.
    """
    job = fights.jobs.new()
    await request.body()

    async def stop_at_hanging_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        job.stop()

    listening = asyncio.create_task(stop_at_hanging_up())
    try:
        with fights.jobs.under_name(job, request.headers.get("x-job", "")):
            yield job
    finally:
        listening.cancel()


RequestJob = Annotated[Job, Depends(_job)]


async def _library(system: str, fights: TheFights) -> Library:
    if SYSTEMS.get(system) is None:
        raise NotFound("error.no_such_page")
    return fights.campaign.library(system)


SystemLibrary = Annotated[Library, Depends(_library)]
