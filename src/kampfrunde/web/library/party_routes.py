"""The party's page: care between fights, and sheets to print."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, JSONResponse

from kampfrunde.campaign.campaign import Campaign
from kampfrunde.campaign.history.steps import Checkpoint
from kampfrunde.campaign.library.library import Library
from kampfrunde.campaign.library.party import Party
from kampfrunde.core.base.errors import StaleQuestion
from kampfrunde.core.content.kinds import CONDITIONS
from kampfrunde.core.model.questions import Choice
from kampfrunde.core.model.snapshot import Snapshot
from kampfrunde.core.system.contract import System
from kampfrunde.web.forms.errors import labelled
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.dependencies import (
    RequestBody,
    RequestWords,
    SystemLibrary,
    TheFight,
    TheFights,
)
from kampfrunde.wording.sentences import Sentences
from kampfrunde.wording.words import Words

router = APIRouter(default_response_class=HTMLResponse)


class Care(RequestBody):
    """`revision` is the party as the page showed it, so that a repeated command counts once."""

    revision: str
    verb: str
    details: dict[str, Any] = {}


def _values(library: Library, campaign: Campaign, words: Words) -> dict[str, Any]:
    party = Party(library, words.language)
    members, snapshot = party.members(), party.snapshot()
    conditions = library.items(CONDITIONS) if CONDITIONS in library.kinds else []
    return {
        "condition_names": [each.record.name for each in conditions],
        "depleted": {sheet.id for sheet in party.needing_a_refill()},
        "sentences": Sentences.in_fight(snapshot, words, for_the_gm=True),
        "library": library,
        "members": members,
        "faults": [(each, words.error(labelled(each.error, words))) for each in party.faults],
        "revision": party.revision(),
        "running": {each.id for each in members if party.running_fight(each.id)},
        "fights": {each.id: each for each in campaign.fights()},
    }


@router.get("/party/{system}")
async def page(library: SystemLibrary, fights: TheFights, words: RequestWords) -> str:
    return render("library/party/page.html", words, **_values(library, fights.campaign, words))


@router.post("/party/{system}", response_class=JSONResponse)
async def care(
    body: Care, library: SystemLibrary, fights: TheFights, words: RequestWords
) -> dict[str, Any]:
    party = Party(library, words.language)
    if body.revision != party.revision():
        raise StaleQuestion("error.party_changed")
    events, names = party.care(Choice(verb=body.verb, details=body.details))
    return {
        "members": render(
            "library/party/members.html", words, **_values(library, fights.campaign, words)
        ),
        "told": " ".join(words.event(event, names) for event in events),
    }


@router.get("/party/{system}/sheets")
async def party_sheets(library: SystemLibrary, words: RequestWords) -> str:
    party = Party(library, words.language)
    title = words.say("navigation.party")
    return _print_page(library.system, party.snapshot(), title, None, words)


@router.get("/fights/{fight_id}/sheets")
async def fight_sheets(fight: TheFight, words: RequestWords) -> str:
    snapshot = fight.state
    return _print_page(
        fight.system, snapshot, words.show(snapshot.title), fight.journal.checkpoint, words
    )


def _print_page(
    system: System, snapshot: Snapshot, title: str, checkpoint: Checkpoint | None, words: Words
) -> str:
    """Sheets from between fights may be handed to the players, so they have no secrets."""
    live, for_the_gm = system.restore(snapshot), checkpoint is not None
    present = (sheet for sheet in snapshot.fighters if sheet.status != "removed")
    return render(
        "library/party/print_sheets.html",
        words,
        sheets=[(sheet, live.at_a_glance(live.by_id[sheet.id])) for sheet in present],
        system=system.name,
        for_the_gm=for_the_gm,
        sentences=Sentences.in_fight(snapshot, words, for_the_gm),
        title=title,
        snapshot=snapshot,
        checkpoint=checkpoint,
        house_rules=[words.message(each) for each in system.house_rules(snapshot)],
    )
