"""The start page with its fights, and the page of campaigns. Files are read in a thread."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path, PurePath
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from starlette.requests import ClientDisconnect

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.campaign.storage import import_export
from kampfrunde.campaign.storage.campaign_name import checked_name, title_of, unused_name
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted
from kampfrunde.formats.encounter.reading import examples
from kampfrunde.web.http.downloads import file_name
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.dependencies import (
    RequestBody,
    RequestJob,
    RequestWords,
    TheCampaigns,
    TheFights,
)
from kampfrunde.web.session.new_fight import NewFight, Seats, example, from_file
from kampfrunde.web.session.open_campaign import Campaigns, opening_notices
from kampfrunde.web.views.start_page import games
from kampfrunde.wording.words import Words

router = APIRouter()
_MOST_IN_A_FOLD = 24


class NewCampaign(RequestBody):
    name: str


class CampaignCommand(RequestBody):
    do: Literal["open", "rename", "delete", "restore"]
    name: str = ""


class FightDeletion(RequestBody):
    deleted: bool


async def _scratch(campaigns: TheCampaigns) -> AsyncIterator[Path]:
    """It lasts until the response has been sent."""
    with campaigns.folder.scratch() as scratch:
        yield scratch


@router.get("/", response_class=HTMLResponse)
async def start_page(campaigns: TheCampaigns, words: RequestWords, every: bool = False) -> str:
    """`every` lists all earlier and deleted fights, and not only the latest."""
    language, campaign = words.language, campaigns.current.campaign
    fights = campaign.fights()
    listed = games(campaign, fights, language)
    in_sight = {fight.id for game in listed for fight in game.fights()}
    return render(
        "campaigns/start_page.html",
        words,
        campaign=title_of(campaign.name, campaign.path),
        notices=opening_notices(campaign, campaigns.current.refusal, words),
        games=listed,
        earlier=[each for each in fights if each.id not in in_sight],
        deleted_fights=campaign.fights(deleted=True),
        most=None if every else _MOST_IN_A_FOLD,
        counts_for={fight: names for game in listed for fight, names in game.counts_for.items()},
        examples={name: example(name, language).start for name in examples().spellings()},
    )


@router.post("/fights/example")
async def start_example(
    wanted: NewFight,
    response: Response,
    campaigns: TheCampaigns,
    fights: TheFights,
    words: RequestWords,
    job: RequestJob,
) -> int:
    """A header tells the page that this is a newcomer's first, which gets the hints."""
    fight = await fights.start(lambda: wanted.start(fights.campaign, words), job)
    if campaigns.folder.note_first_example() and fight.id == 1:
        response.headers["X-First-Example"] = "true"
    return fight.id


class _Upload(Seats):
    name: str


@router.post("/fights/file")
async def start_file(
    request: Request,
    upload: Annotated[_Upload, Query()],
    fights: TheFights,
    words: RequestWords,
    job: RequestJob,
) -> int:
    """The body is the file as it was saved, in whatever encoding."""
    content = await request.body()

    def begin() -> Journal:
        with located("place.file", name=quoted(upload.name)):
            encounter = from_file(content, PurePath(upload.name).stem, fights.campaign, words)
        return upload.journal(encounter)

    return (await fights.start(begin, job)).id


@router.post("/fights/{fight_id}/deleted", status_code=204)
async def delete_fight(fight_id: int, body: FightDeletion, fights: TheFights) -> None:
    fights.set_deleted(fight_id, body.deleted)


@router.get("/campaigns", response_class=HTMLResponse)
async def page(campaigns: TheCampaigns, words: RequestWords) -> str:
    async with campaigns.folder_lock:
        folder, own = campaigns.folder, campaigns.current.campaign.path
        listed = await asyncio.to_thread(folder.campaigns, own)
        deleted = await asyncio.to_thread(folder.deleted)
    values = {"campaigns": listed, "deleted": deleted, "own": own, "folder": folder.path}
    return render("campaigns/list.html", words, **values)


@router.post("/campaigns")
async def create(body: NewCampaign, campaigns: TheCampaigns, words: RequestWords) -> str:
    async with campaigns.folder_lock:
        name = await _unused(checked_name(body.name), campaigns, words)
        return await asyncio.to_thread(campaigns.folder.create, name)


async def _unused(name: str, campaigns: Campaigns, words: Words) -> str:
    """The folder knows the stored names, but not the title shown for a campaign without one."""
    listed = await asyncio.to_thread(campaigns.folder.campaigns, campaigns.current.campaign.path)
    return unused_name(name, [words.show(each.title) for each in listed])


@router.post("/campaigns/import")
async def import_(
    request: Request, campaigns: TheCampaigns, words: RequestWords, name: str = ""
) -> str:
    """The body is the file, and goes to disk as it arrives. Gives the new campaign's id."""
    try:
        fallback = checked_name(PurePath(name).stem)
    except InputError:
        fallback = words.say("campaigns.imported")
    with (
        campaigns.folder.scratch() as scratch,
        located("place.file", name=quoted(name or fallback)),
    ):
        await _receive(request, upload := scratch / "upload")
        async with campaigns.folder_lock:
            fallback = await _unused(fallback, campaigns, words)
            return await asyncio.to_thread(campaigns.folder.import_, upload, fallback)


async def _receive(request: Request, path: Path) -> None:
    too_large = InputError("error.import_too_large", limit=limits.CAMPAIGN_BYTES // 1_000_000)
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and float(declared) > limits.CAMPAIGN_BYTES:
        raise too_large
    with path.open("wb") as file:
        try:
            async for piece in request.stream():
                if file.tell() + len(piece) > limits.CAMPAIGN_BYTES:
                    raise too_large
                await asyncio.to_thread(file.write, piece)
        except ClientDisconnect:
            raise InputError("error.import_damaged") from None


@router.post("/campaigns/{campaign_id}", status_code=204)
async def change(campaign_id: str, body: CampaignCommand, campaigns: TheCampaigns) -> None:
    async with campaigns.folder_lock:
        folder, own = campaigns.folder, campaigns.current.campaign
        path = folder.find(campaign_id, deleted=body.do == "restore")
        match body.do:
            case "open":
                await campaigns.switch_to(path)
            case "rename" if path == own.path:
                own.rename(body.name)
            case "rename":
                with await asyncio.to_thread(Campaign, path) as other:
                    other.rename(body.name)
            case "delete" if path == own.path:
                raise InputError("error.campaign_is_open")
            case "delete":
                await asyncio.to_thread(folder.delete, path)
            case "restore":
                folder.restore(path)


@router.get("/campaigns/{campaign_id}/export")
async def export(
    campaign_id: str,
    campaigns: TheCampaigns,
    words: RequestWords,
    scratch: Annotated[Path, Depends(_scratch)],
) -> FileResponse:
    copy, exported = scratch / "copy", scratch / "exported"
    async with campaigns.folder_lock:
        path, own = campaigns.folder.find(campaign_id), campaigns.current.campaign
        if path == own.path:
            name = own.name
            own.database.copy_to(copy)  # On the loop's thread, so that no change comes between.
        else:
            with await asyncio.to_thread(Campaign, path) as other:
                name = other.name
                await asyncio.to_thread(other.database.copy_to, copy)
    await asyncio.to_thread(import_export.write_export, copy, exported)
    offered = file_name(words.show(title_of(name, path)), "sqlite3")
    return FileResponse(exported, media_type="application/vnd.sqlite3", filename=offered)
