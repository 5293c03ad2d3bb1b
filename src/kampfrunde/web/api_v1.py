"""The JSON API. It is public, so it says no more about a fight than a script needs."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query

from kampfrunde.core import map_edits
from kampfrunde.core.events import Event
from kampfrunde.core.questions import Option, Question
from kampfrunde.core.records import Record
from kampfrunde.core.table import Seat
from kampfrunde.formats.encounters import examples
from kampfrunde.web.commands import ApiCommand, roll_id
from kampfrunde.web.context import FightRoom, OpenRooms, RequestWords
from kampfrunde.web.rooms import Room
from kampfrunde.web.starting import NewFight
from kampfrunde.wording.words import Words

_QUESTION_FIELDS = {"id", "fighter", "purpose", "count", "sides", "words", "options", "suggestion"}


class Problem(Record):
    error: str
    code: str


router = APIRouter(prefix="/api/v1", responses={"4XX": {"model": Problem}, 507: {"model": Problem}})


class FightListing(Record):
    id: int
    title: str
    system: str
    round: int
    over: bool
    winner: str | None
    updated: datetime


class FighterView(Record):
    id: str
    name: str
    side: str
    player: bool
    status: str
    life: int
    max_life: int
    seat: Seat


class RollView(Record):
    id: str
    text: str
    rolled: int | str


class FightView(Record):
    """A question has `id`, `fighter`, `purpose` and `text`; a roll also `count`, `sides` and
    `words`, and a decision `options` and a `suggestion`. `rolls` are the last ten, latest first."""

    id: int
    revision: str
    title: str
    system: str
    round: int
    over: bool
    winner: str | None
    fighters: list[FighterView]
    questions: list[dict[str, Any]]
    rolls: list[RollView]
    notices: list[str]


class Change(Record):
    """The log's last `retracted` events are void, and `events` follow."""

    fight: FightView
    retracted: int
    events: list[dict[str, Any]]
    dropped: list[str]


def _names(room: Room) -> dict[str, str]:
    return {sheet.id: sheet.name for sheet in room.fight.state.fighters}


def _question(question: Question, room: Room, words: Words) -> dict[str, Any]:
    fields = question.model_dump(mode="json", include=_QUESTION_FIELDS)
    return fields | {"text": words.question(question, _names(room))}


def _events(events: list[Event], room: Room, words: Words) -> list[dict[str, Any]]:
    names = _names(room)
    return [event.model_dump(mode="json") | {"text": words.event(event, names)} for event in events]


def _view(room: Room, words: Words) -> FightView:
    state = room.fight.state
    shown = set(FighterView.model_fields)
    return FightView(
        id=room.id,
        revision=room.revision,
        title=words.show(state.title),
        system=state.system,
        round=state.round,
        over=state.over,
        winner=state.winner,
        fighters=[
            FighterView(**sheet.model_dump(include=shown), seat=room.journal.seats[sheet.id])
            for sheet in state.fighters
        ],
        questions=[_question(question, room, words) for question in room.fight.questions],
        notices=[words.message(notice) for notice in room.journal.notices],
        rolls=[
            RollView(
                id=roll_id(past.step, past.key),
                text=words.question(past.roll, _names(room)),
                rolled=past.rolled.word or past.rolled.total,
            )
            for past in room.fight.rolls()
        ],
    )


@router.get("/examples")
async def list_examples() -> list[str]:
    return examples().spellings()


@router.get("/fights")
async def list_fights(rooms: OpenRooms, words: RequestWords) -> list[FightListing]:
    shown = set(FightListing.model_fields) - {"title"}
    return [
        FightListing(title=words.show(each.title), **each.model_dump(include=shown))
        for each in rooms.campaign.fights()
    ]


@router.post("/fights", status_code=201)
async def start_fight(wanted: NewFight, rooms: OpenRooms, words: RequestWords) -> FightView:
    return _view(rooms.add(wanted.start(rooms.campaign, words)), words)


@router.get("/fights/{fight_id}")
async def get_fight(room: FightRoom, words: RequestWords) -> FightView:
    return _view(room, words)


@router.get("/fights/{fight_id}/events")
async def get_events(
    room: FightRoom, words: RequestWords, start: Annotated[int, Query(ge=0)] = 0
) -> list[dict[str, Any]]:
    return _events(room.fight.events[start:], room, words)


@router.get("/fights/{fight_id}/overrides")
async def list_overrides(room: FightRoom) -> list[Option]:
    return [*room.fight.overrides, *map_edits.OPTIONS]


@router.post("/fights/{fight_id}/commands")
async def send_command(
    command: Annotated[ApiCommand, Body()], room: FightRoom, words: RequestWords
) -> Change:
    """A refused command changes nothing: 409 if it came too late, 422 if it is illegal."""
    outcome = command.perform(room, words)
    if outcome.error:
        raise outcome.error
    (update,) = outcome.updates
    return Change(
        fight=_view(room, words),
        retracted=update.retracted,
        events=_events(list(update.events), room, words),
        dropped=[words.answer(answer, _names(room)) for answer in update.dropped],
    )
