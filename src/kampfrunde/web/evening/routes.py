"""The evening's routes. They read the campaign, and write nothing to it."""

from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import Field

from kampfrunde.analysis.evening.plan import MOST_FIGHTS
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import unknown
from kampfrunde.core.overrides.care import Care
from kampfrunde.core.schema.validation import read
from kampfrunde.web.builder.routes import TheDrafts
from kampfrunde.web.evening.figures import LivingFighters, Look, figures
from kampfrunde.web.forms.errors import labelled
from kampfrunde.web.forms.from_model import tactics_of
from kampfrunde.web.http.hanging_up import while_wanted
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.dependencies import (
    RequestBody,
    RequestWords,
    SystemLibrary,
    TheFights,
    TheScenes,
)

router = APIRouter(default_response_class=HTMLResponse)
_LABELS = {verb: f"evening.care.{verb}" for verb in Care.model_fields}


class SavedFight(RequestBody):
    """`care` comes after it."""

    saved: int
    care: dict[str, Any] = Field(default_factory=dict)


class Evening(RequestBody):
    """Without `tactics` the characters keep their own."""

    fights: Annotated[list[SavedFight], Field(min_length=1, max_length=MOST_FIGHTS)]
    tactics: str | None = None
    look: Look = "first"


@router.get("/evening/{system}")
async def page(library: SystemLibrary, drafts: TheDrafts, words: RequestWords) -> str:
    verbs = (verb for verb in Care.model_fields if verb in library.system.care)
    return render(
        "evening/page.html",
        words,
        library=library,
        saved=drafts.saved(),
        care={verb: Care.takes_an_amount(verb) for verb in verbs},
        tactics=tactics_of(library.system),
        most=MOST_FIGHTS,
    )


@router.post("/evening/{system}/figures", response_class=JSONResponse)
async def rate(
    body: Evening,
    request: Request,
    library: SystemLibrary,
    scenes: TheScenes,
    drafts: TheDrafts,
    fights: TheFights,
    words: RequestWords,
) -> dict[str, Any]:
    if body.tactics not in (None, *(known := tactics_of(library.system))):
        raise InputError(unknown("what.tactics", body.tactics or "", known))
    chosen, care = [drafts.find(each.saved).draft for each in body.fights], []
    for number, each in enumerate(body.fights[:-1], 1):
        with located("place.gap", number=number):
            try:
                care.append(read(Care, each.care))
            except InputError as error:
                raise labelled(error, words, _LABELS) from None
    available = LivingFighters(library, scenes, words)
    work = figures(fights.forecaster, available, chosen, care, body.tactics, body.look)
    return await while_wanted(request, work)
