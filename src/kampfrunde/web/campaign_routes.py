"""The page of campaigns, and deleting fights. Whatever reads whole files runs in a thread."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path, PurePath
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.responses import FileResponse, HTMLResponse
from starlette.requests import ClientDisconnect

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.storage import import_export
from kampfrunde.campaign.storage.campaign_name import checked_name, title_of, unused_name
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted
from kampfrunde.web.http.downloads import file_name
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.dependencies import RequestBody, RequestWords, TheCampaigns, TheFights
from kampfrunde.web.session.open_campaign import Campaigns
from kampfrunde.wording.words import Words

router = APIRouter()


class Naming(RequestBody):
    name: str


class Wish(RequestBody):
    do: Literal["open", "rename", "delete", "restore"]
    name: str = ""


class FightWish(RequestBody):
    deleted: bool


async def _scratch(campaigns: TheCampaigns) -> AsyncIterator[Path]:
    """It lasts until the response has been sent."""
    with campaigns.folder.scratch() as scratch:
        yield scratch


@router.get("/campaigns", response_class=HTMLResponse)
async def page(campaigns: TheCampaigns, words: RequestWords) -> str:
    async with campaigns.folder_lock:
        folder, own = campaigns.folder, campaigns.current.campaign.path
        listed = await asyncio.to_thread(folder.campaigns, own)
        deleted = await asyncio.to_thread(folder.deleted)
    values = {"campaigns": listed, "deleted": deleted, "own": own, "folder": folder.path}
    return render("campaigns/page.html", words, **values)


@router.post("/campaigns")
async def create(wish: Naming, campaigns: TheCampaigns, words: RequestWords) -> str:
    async with campaigns.folder_lock:
        name = await _unused(checked_name(wish.name), campaigns, words)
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
async def change(campaign_id: str, wish: Wish, campaigns: TheCampaigns) -> None:
    async with campaigns.folder_lock:
        folder, own = campaigns.folder, campaigns.current.campaign
        path = folder.find(campaign_id, deleted=wish.do == "restore")
        match wish.do:
            case "open":
                await campaigns.switch_to(path)
            case "rename" if path == own.path:
                own.rename(wish.name)
            case "rename":
                with await asyncio.to_thread(Campaign, path) as other:
                    other.rename(wish.name)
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
            own.copy_to(copy)  # On the loop's thread, so that no change comes between.
        else:
            with await asyncio.to_thread(Campaign, path) as other:
                name = other.name
                await asyncio.to_thread(other.copy_to, copy)
    await asyncio.to_thread(import_export.write_export, copy, exported)
    offered = file_name(words.show(title_of(name, path)), "sqlite3")
    return FileResponse(exported, media_type="application/vnd.sqlite3", filename=offered)


@router.post("/fights/{fight_id}/deleted", status_code=204)
async def delete_fight(fight_id: int, wish: FightWish, fights: TheFights) -> None:
    fights.set_deleted(fight_id, wish.deleted)
