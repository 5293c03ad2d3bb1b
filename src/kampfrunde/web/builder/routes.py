"""The encounter builder's routes, and encounters as files."""

import asyncio
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.drafts import LONGEST_EDGE, MOST_GROUPS, MOST_OF_A_KIND, Draft, Drafts
from kampfrunde.campaign.history.journal import Journal
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.content.encounter import Encounter
from kampfrunde.core.schema.field_tags import Tag, tagged
from kampfrunde.core.schema.field_types import Name
from kampfrunde.core.schema.validation import read
from kampfrunde.formats.encounter.writing import encounter_toml
from kampfrunde.web.builder import difficulty
from kampfrunde.web.builder.available_fighters import AvailableFighters, title_of
from kampfrunde.web.builder.draft_to_encounter import encounter_of
from kampfrunde.web.builder.layout import layout
from kampfrunde.web.builder.other_fights import refuse_if_in_another_fight
from kampfrunde.web.builder.what_if import MOST_CHANGES, Change, WhatIf
from kampfrunde.web.forms.errors import labelled
from kampfrunde.web.forms.from_model import tactics_of
from kampfrunde.web.http.downloads import download
from kampfrunde.web.http.hanging_up import while_wanted
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.dependencies import (
    RequestBody,
    RequestJob,
    RequestWords,
    SystemLibrary,
    TheFight,
    TheFights,
    TheScenes,
)
from kampfrunde.web.session.new_fight import Seats
from kampfrunde.web.views.searching import MATCHES_SHOWN
from kampfrunde.wording.words import Words

router = APIRouter(default_response_class=HTMLResponse)
_LABELS = (
    {"characters": "page.party", "opponents": "page.enemies"}
    | {
        key: f"builder.{key}"
        for key in ("title", "allies", "count", "start", "width", "height", "distance")
    }
    | {key: f"builder.{key}" for key in ("groups", "arrives", "third_side")}
)


class WithDraft(RequestBody):
    draft: dict[str, Any]

    def checked(self, words: Words) -> Draft:
        try:
            return read(Draft, self.draft)
        except InputError as error:
            raise labelled(error, words, _LABELS) from None


class Begin(WithDraft, Seats):
    """A `trial` leaves the characters as they are. `anyway` skips the warning of other fights."""

    trial: bool = False
    anyway: bool = False


class SavedDraftAction(RequestBody):
    do: Literal["delete", "restore"]


class Opening(RequestBody):
    """The `saved` draft to open, or none to start afresh."""

    saved: int | None = None


class Rate(WithDraft):
    look: difficulty.Look = "first"


class Compare(Rate):
    changes: list[Change]


class Suggest(WithDraft):
    difficulty: difficulty.Difficulty
    opponent: Name


async def _drafts(library: SystemLibrary, fights: TheFights) -> Drafts:
    return Drafts(fights.campaign, library.system.name)


TheDrafts = Annotated[Drafts, Depends(_drafts)]


async def _available(
    library: SystemLibrary, scenes: TheScenes, words: RequestWords
) -> AvailableFighters:
    return AvailableFighters(library, scenes, words)


Available = Annotated[AvailableFighters, Depends(_available)]


@router.get("/builder/{system}")
async def page(
    library: SystemLibrary,
    available: Available,
    drafts: TheDrafts,
    fights: TheFights,
    words: RequestWords,
    set_aside: int | None = None,
    search: str = "",
    scene: int | None = None,
) -> str:
    """`set_aside` is the unsaved draft that was open until now. `search` narrows the catalogue.

    `scene` moves the draft there.
    """
    draft = drafts.current() if scene is None else drafts.current().on_scene(scene)
    offered, matches = available.offered(draft, search)
    return render(
        "builder/page.html",
        words,
        library=library,
        available=available,
        drafts=drafts,
        draft=draft,
        picks=available.picks(draft),
        usual_title=_usual_title(draft, words),
        catalogue=[(item, available.sheet(item)) for item in offered],
        matches=matches,
        left_out=max(0, matches - MATCHES_SHOWN),
        search=search,
        set_aside=set_aside and drafts.find(set_aside),
        replaced=None,
        tactics=tactics_of(library.system),
        sheet_builder=available.sheet_builder,
        victim_flags=tagged(library.system.fighter_model, Tag.IF_AMBUSHED),
        map_numbers=available.numbers_on_a_map(),
        running={each.id: each for each in fights.campaign.fights() if not each.over},
        chances=difficulty.CHANCES,
        most=MOST_OF_A_KIND,
        most_changes=MOST_CHANGES,
        most_groups=MOST_GROUPS,
        longest=LONGEST_EDGE,
    )


def _usual_title(draft: Draft, words: Words) -> str:
    return title_of(draft.model_copy(update={"title": ""}), words) or words.say("builder.title")


@router.post("/builder/{system}/draft", response_class=JSONResponse)
async def keep(body: WithDraft, drafts: TheDrafts, words: RequestWords) -> str:
    """Gives the title that it has if none is typed."""
    draft = body.checked(words)
    drafts.keep(draft)
    return _usual_title(draft, words)


@router.post("/builder/{system}/layout", response_class=JSONResponse)
async def lay_out(
    body: WithDraft, available: Available, words: RequestWords
) -> dict[str, Any] | None:
    return await asyncio.to_thread(layout, body.checked(words), available)


@router.post("/builder/{system}/figures", response_class=JSONResponse)
async def figures(
    body: Rate, request: Request, available: Available, fights: TheFights, words: RequestWords
) -> dict[str, Any]:
    draft = body.checked(words)
    if available.lacks_a_side(draft):
        return {"risks": render("builder/risks.html", words, outlook=None)}
    work = difficulty.figures(fights.forecaster, available, draft, difficulty.BUDGETS[body.look])
    return await while_wanted(request, work)


@router.post("/builder/{system}/suggestion", response_class=JSONResponse)
async def suggest(
    body: Suggest, request: Request, available: Available, fights: TheFights, words: RequestWords
) -> dict[str, Any]:
    draft = body.checked(words)
    work = difficulty.suggestion(
        fights.forecaster, available, draft, body.difficulty, body.opponent
    )
    return await while_wanted(request, work)


@router.post("/builder/{system}/settings", response_class=JSONResponse)
async def settings(
    body: WithDraft, available: Available, library: SystemLibrary, words: RequestWords
) -> dict[str, Any]:
    """What can be tried on this draft."""
    return await asyncio.to_thread(WhatIf(body.checked(words), available, library).offers)


@router.post("/builder/{system}/what-if", response_class=JSONResponse)
async def what_if(
    body: Compare, request: Request, available: Available, library: SystemLibrary, fights: TheFights
) -> dict[str, Any]:
    trial = WhatIf(body.checked(available.words), available, library)
    return await while_wanted(request, trial.figures(fights.forecaster, body.changes, body.look))


@router.post("/builder/{system}/begin", response_class=JSONResponse)
async def begin(
    body: Begin, available: Available, fights: TheFights, words: RequestWords, job: RequestJob
) -> int:
    draft = body.checked(words)
    party, chosen = available.party, [member for member, _ in available.chosen(draft)]
    encounter = await job.run(lambda: encounter_of(draft, available))
    if not (body.trial or body.anyway):
        refuse_if_in_another_fight(party, chosen)

    def stored_with_the_party() -> Journal:
        pairs = zip(chosen, encounter.start.fighters, strict=False)
        fighters = {member.id: sheet.id for member, sheet in pairs}
        journal = body.journal(encounter)
        fights.campaign.add(journal, lambda new: party.send_into(new, fighters, body.trial))
        return journal

    return (await fights.start(stored_with_the_party, job)).id


@router.post("/builder/{system}/saved")
async def save(body: WithDraft, drafts: TheDrafts, words: RequestWords) -> str:
    draft = _titled(body.checked(words), words)
    if not draft.title:
        raise InputError("error.needs_title")
    replaced = drafts.save(draft)
    return render("builder/saved.html", words, drafts=drafts, replaced=replaced)


@router.post("/builder/{system}/saved/{saved_id}")
async def act_on_saved(
    saved_id: int, body: SavedDraftAction, drafts: TheDrafts, words: RequestWords
) -> str:
    replaced = None
    if body.do == "delete":
        drafts.delete(saved_id)
    else:
        replaced = drafts.restore(saved_id)
    return render("builder/saved.html", words, drafts=drafts, replaced=replaced)


@router.post("/builder/{system}/open", response_class=JSONResponse)
async def open_draft(body: Opening, drafts: TheDrafts, words: RequestWords) -> int | None:
    """Gives the id under which the draft that was open is set aside, if it was not saved."""
    wanted = Draft() if body.saved is None else drafts.find(body.saved).draft
    set_aside = drafts.set_aside(_titled(drafts.current(), words))
    drafts.keep(wanted)
    return set_aside.id if set_aside else None


def _titled(draft: Draft, words: Words) -> Draft:
    return draft.model_copy(update={"title": title_of(draft, words)})


@router.post("/builder/{system}/encounter.toml")
async def draft_file(
    body: WithDraft, available: Available, fights: TheFights, words: RequestWords
) -> Response:
    encounter = encounter_of(body.checked(words), available)
    return await _file(encounter, fights.campaign, words)


@router.get("/fights/{fight_id}/encounter.toml")
async def fight_file(fight: TheFight, fights: TheFights, words: RequestWords) -> Response:
    return await _file(fight.journal.encounter_now(), fights.campaign, words)


async def _file(encounter: Encounter, campaign: Campaign, words: Words) -> Response:
    picture = encounter.start.map and encounter.start.map.picture
    stored = campaign.pictures.get(picture.id) if picture else None
    shown = filter(None, {each.portrait for each in encounter.start.fighters})
    portraits = {each: found[1] for each in shown if (found := campaign.pictures.get(each))}
    text = await asyncio.to_thread(
        encounter_toml, encounter, stored[1] if stored else None, portraits
    )
    return download(text, words.show(encounter.start.title), "toml", "application/toml")
