"""The encounter builder's routes, and encounters as files."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Literal, get_args

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response

from kampfrunde.campaign.drafts import LONGEST_EDGE, MOST_OF_A_KIND, Draft, Drafts
from kampfrunde.campaign.party import Party
from kampfrunde.core.encounter import Encounter
from kampfrunde.core.errors import InputError
from kampfrunde.core.reading import read
from kampfrunde.core.records import message
from kampfrunde.core.values import Name
from kampfrunde.formats.toml_export import encounter_toml
from kampfrunde.web import weighing
from kampfrunde.web.context import FightRoom, OpenRooms, RequestBody, RequestWords, SystemLibrary
from kampfrunde.web.file_names import download
from kampfrunde.web.muster import Muster
from kampfrunde.web.rendering import render
from kampfrunde.web.starting import Seats, Seed
from kampfrunde.wording.words import Words

router = APIRouter(default_response_class=HTMLResponse)
_FIELDS = {"opponents": "page.enemies"} | {
    key: f"builder.{key}"
    for key in ("title", "allies", "count", "alias", "width", "height", "distance")
}


class WithDraft(RequestBody):
    draft: dict[str, Any]

    def checked(self) -> Draft:
        """An error names the field as the page does."""
        try:
            return read(Draft, self.draft)
        except InputError as error:
            named = ((place, str(place.values.get("name"))) for place in error.places)
            error.places = [
                message(_FIELDS[name]) if place.key == "place.key" and name in _FIELDS else place
                for place, name in named
            ]
            raise


class Begin(WithDraft):
    """A `trial` leaves the characters as they are."""

    trial: bool = False
    seed: Seed | None = None


class Shelve(RequestBody):
    do: Literal["reopen", "delete", "restore"]


class Weigh(WithDraft):
    look: weighing.Look = "first"


class Suggest(WithDraft):
    difficulty: weighing.Difficulty
    opponent: Name


@router.get("/builder/{system}")
async def page(library: SystemLibrary, rooms: OpenRooms, words: RequestWords) -> str:
    muster, drafts = Muster(library, words), Drafts(rooms.campaign, library.system.name)
    catalogue = [(item, muster.sheet(item)) for item in muster.catalogue]
    return render(
        "builder/page.html",
        words,
        library=library,
        muster=muster,
        drafts=drafts,
        draft=drafts.current(),
        catalogue=catalogue,
        tactics=get_args(type(catalogue[0][1]).model_fields["tactics"].annotation),
        running={each.id: each for each in rooms.campaign.fights() if not each.over},
        chances=weighing.CHANCES,
        most=MOST_OF_A_KIND,
        longest=LONGEST_EDGE,
    )


@router.post("/builder/{system}/draft", status_code=204)
async def keep(wish: WithDraft, library: SystemLibrary, rooms: OpenRooms) -> None:
    Drafts(rooms.campaign, library.system.name).keep(wish.checked())


@router.post("/builder/{system}/figures", response_class=JSONResponse)
async def figures(
    wish: Weigh, request: Request, library: SystemLibrary, rooms: OpenRooms, words: RequestWords
) -> dict[str, Any]:
    muster, draft = Muster(library, words), wish.checked()
    if muster.lacks_a_side(draft):
        return {"risks": render("builder/risks.html", words, result=None)}
    work = weighing.figures(rooms.forecaster, muster, draft, wish.look, words)
    return await _while_wanted(request, work)


@router.post("/builder/{system}/suggestion", response_class=JSONResponse)
async def suggest(
    wish: Suggest, request: Request, library: SystemLibrary, rooms: OpenRooms, words: RequestWords
) -> dict[str, Any]:
    muster, draft = Muster(library, words), wish.checked()
    work = weighing.suggestion(
        rooms.forecaster, muster, draft, wish.difficulty, wish.opponent, words
    )
    return await _while_wanted(request, work)


async def _while_wanted(
    request: Request, work: Coroutine[Any, Any, dict[str, Any]]
) -> dict[str, Any]:
    """The page hangs up when its draft changes or it is left, and that ends the work."""
    working, hanging_up = asyncio.create_task(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait((working, hanging_up), return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else {}
    finally:
        working.cancel()
        hanging_up.cancel()


@router.post("/builder/{system}/begin", response_class=JSONResponse)
async def begin(wish: Begin, library: SystemLibrary, rooms: OpenRooms, words: RequestWords) -> int:
    muster, draft = Muster(library, words), wish.checked()
    encounter = muster.encounter(draft)
    room = rooms.add(Seats(dice=draft.dice, seed=wish.seed).journal(encounter))
    if not wish.trial:
        pairs = zip(muster.chosen(draft), encounter.start.fighters, strict=False)
        sheets = {member.item.id or 0: sheet.id for member, sheet in pairs}
        Party(library, words.language).send_into(room.id, sheets)
    return room.id


@router.post("/builder/{system}/saved")
async def save(
    wish: WithDraft, library: SystemLibrary, rooms: OpenRooms, words: RequestWords
) -> str:
    drafts = Drafts(rooms.campaign, library.system.name)
    drafts.save(wish.checked())
    return render("builder/saved.html", words, drafts=drafts)


@router.post("/builder/{system}/saved/{saved_id}")
async def shelve(
    saved_id: int, wish: Shelve, library: SystemLibrary, rooms: OpenRooms, words: RequestWords
) -> str:
    drafts = Drafts(rooms.campaign, library.system.name)
    {"reopen": drafts.reopen, "delete": drafts.delete, "restore": drafts.restore}[wish.do](saved_id)
    return render("builder/saved.html", words, drafts=drafts)


@router.post("/builder/{system}/encounter.toml")
async def draft_file(wish: WithDraft, library: SystemLibrary, words: RequestWords) -> Response:
    return await _file(Muster(library, words).encounter(wish.checked()), words)


@router.get("/fights/{fight_id}/encounter.toml")
async def fight_file(room: FightRoom, words: RequestWords) -> Response:
    return await _file(room.journal.encounter, words)


async def _file(encounter: Encounter, words: Words) -> Response:
    text = await asyncio.to_thread(encounter_toml, encounter)
    return download(text, words.show(encounter.start.title), "toml", "application/toml")
