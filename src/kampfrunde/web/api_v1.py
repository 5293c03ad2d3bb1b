"""The JSON API. It is public, so it says no more about a fight than a script needs."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Body, Query, Response
from pydantic import ConfigDict, Field

from kampfrunde.campaign.history.changes import Update
from kampfrunde.core.base.records import Label, Record
from kampfrunde.core.model.answers import Seat
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.snapshot import Sheet, StatusWord
from kampfrunde.core.overrides import map_edits
from kampfrunde.formats.encounter.reading import examples
from kampfrunde.public_json import Decision, Option, Roll, event_json, option_json, question_json
from kampfrunde.web.http.error_responses import Problem
from kampfrunde.web.session.commands import MANY_EVENTS, ApiCommand, roll_id
from kampfrunde.web.session.dependencies import RequestJob, RequestWords, TheFight, TheFights
from kampfrunde.web.session.new_fight import NewFight
from kampfrunde.web.session.open_fights import OpenFight
from kampfrunde.wording.words import Words

router = APIRouter(prefix="/api/v1", responses={"4XX": {"model": Problem}, 507: {"model": Problem}})

View = TypeVar("View", bound=Record)


class FightListing(Record):
    id: int
    title: str
    system: str
    round: int
    over: bool
    winner: str | None
    updated: datetime


class ConditionView(Record):
    """`until` is its last round, and `tick_in` that of its next tick. Each stack is listed."""

    name: str
    until: int | None
    tick_in: int | None


class AbilityView(Record):
    """`left` of the `uses`, if they are counted. It can be begun from the round `ready_in` on."""

    name: str
    uses: int | None
    left: int | None
    ready_in: int


class PoolView(Record):
    name: str
    left: int
    full: int


class InjuryView(Record):
    text: str
    zone: str | None


class FighterView(Record):
    id: str
    name: str
    side: str
    player: bool
    status: StatusWord
    life: int
    max_life: int
    seat: Seat
    conditions: list[ConditionView]
    abilities: list[AbilityView]
    pools: list[PoolView]
    injuries: list[InjuryView]
    notes: str | None


class RollView(Record):
    id: str
    text: str
    rolled: int | str


class FightView(Record):
    """`rolls` are the last ten, the latest first."""

    id: int
    revision: str
    title: str
    system: str
    round: int
    over: bool
    winner: str | None
    fighters: list[FighterView]
    questions: list[Annotated[Roll | Decision, Field(discriminator="kind")]]
    rolls: list[RollView]
    notices: list[str]


class EventView(Record):
    """Each `kind` has further fields of its own."""

    model_config = ConfigDict(extra="allow")

    kind: str
    text: str
    round: int
    audience: Literal["gm", "all"]
    rule: str | None
    fighter: str | None
    target: str | None


class ChangedView(Record):
    """A result that had been shown. `was` is empty for a new one, `now` for one that is gone."""

    was: list[EventView]
    now: list[EventView]


class Change(Record):
    """The log's last `retracted` events are void, and `events` follow."""

    fight: FightView
    retracted: int
    events: list[EventView]
    dropped: list[str]
    changed: list[ChangedView]


def _events(events: Iterable[Event], names: dict[str, str], words: Words) -> Iterator[EventView]:
    return (EventView(**event_json(event, names, words)) for event in events)


def _events_json(events: Iterable[Event], fight: OpenFight, words: Words) -> bytes:
    """One by one, since no other thread runs while a list is encoded."""
    views = _events(events, fight.journal.checkpoint.names(), words)
    return b"[%b]" % b",".join(each.model_dump_json().encode() for each in views)


def _json(content: bytes, status: int = 200) -> Response:
    return Response(content, status, media_type="application/json")


def _shown(view: type[View], record: object, words: Words, **given: object) -> View:
    """The record's values that the view has, with labels in one language."""
    values = {key: getattr(record, key) for key in view.model_fields if key not in given}
    texts = {key: words.show(each) for key, each in values.items() if isinstance(each, Label)}
    return view(**values | texts | given)


def _fighter(sheet: Sheet, seat: Seat, words: Words) -> FighterView:
    return _shown(
        FighterView,
        sheet,
        words,
        seat=seat,
        conditions=[_shown(ConditionView, each, words) for each in sheet.conditions],
        abilities=[_shown(AbilityView, each, words) for each in sheet.abilities],
        pools=[_shown(PoolView, each, words) for each in sheet.pools],
        injuries=[_shown(InjuryView, each, words) for each in getattr(sheet, "injuries", ())],
    )


def _view(fight: OpenFight, words: Words) -> FightView:
    snapshot = fight.state
    names = snapshot.names()
    return FightView(
        id=fight.id,
        revision=fight.revision,
        title=words.show(snapshot.title),
        system=snapshot.system,
        round=snapshot.round,
        over=snapshot.over,
        winner=snapshot.winner,
        fighters=[
            _fighter(each, fight.journal.seats[each.id], words) for each in snapshot.fighters
        ],
        questions=[question_json(question, names, words) for question in fight.questions],
        notices=[words.message(notice) for notice in fight.journal.notices],
        rolls=[
            RollView(
                id=roll_id(past.step, past.key),
                text=words.question(past.roll, names),
                rolled=past.rolled.word or past.rolled.total,
            )
            for past in fight.rolls()
        ],
    )


@router.get("/examples")
async def list_examples() -> list[str]:
    return examples().spellings()


@router.get("/fights")
async def list_fights(fights: TheFights, words: RequestWords) -> list[FightListing]:
    shown = set(FightListing.model_fields) - {"title"}
    return [
        FightListing(title=words.show(each.title), **each.model_dump(include=shown))
        for each in fights.campaign.fights()
    ]


@router.post("/fights", status_code=201, response_model=FightView)
async def start_fight(
    wanted: NewFight, fights: TheFights, words: RequestWords, job: RequestJob
) -> Response:
    fight = await fights.start(lambda: wanted.start(fights.campaign, words), job)
    return _json(await fight.read(lambda it: _view(it, words).model_dump_json().encode()), 201)


@router.get("/fights/{fight_id}", response_model=FightView)
async def get_fight(fight: TheFight, words: RequestWords) -> Response:
    return _json(await fight.read(lambda it: _view(it, words).model_dump_json().encode()))


@router.get("/fights/{fight_id}/events", response_model=list[EventView])
async def get_events(
    fight: TheFight, words: RequestWords, job: RequestJob, start: Annotated[int, Query(ge=0)] = 0
) -> Response:
    events = fight.events[start:]
    long = len(events) > MANY_EVENTS
    text = await fight.read(lambda it: _events_json(job.stoppable(events), it, words), long, job)
    return _json(text)


@router.get("/fights/{fight_id}/overrides")
async def list_overrides(fight: TheFight, words: RequestWords) -> list[Option]:
    def options(fight: OpenFight) -> list[Option]:
        return [option_json(each, words) for each in (*fight.overrides, *map_edits.OPTIONS)]

    return await fight.read(options, long=True)


@router.post("/fights/{fight_id}/commands", response_model=Change)
async def send_command(
    command: Annotated[ApiCommand, Body()], fight: TheFight, words: RequestWords
) -> Response:
    """A refused command changes nothing: 409 if it came too late, 422 if it is illegal."""
    outcome = await command.perform(fight, words)
    outcome.raise_error()
    (update,) = outcome.updates
    reply = partial(_change_json, update, words=words)
    return _json(await fight.read(reply, outcome.is_large()))


def _change_json(update: Update, fight: OpenFight, words: Words) -> bytes:
    names = fight.journal.checkpoint.names()
    change = Change(
        fight=_view(fight, words),
        retracted=update.retracted,
        events=[],
        dropped=[words.answer(answer, names) for answer in update.dropped],
        changed=[
            ChangedView(was=[*_events(it.was, names, words)], now=[*_events(it.now, names, words)])
            for it in update.changed
        ],
    )
    rest = change.model_dump_json(exclude={"events"}).encode().removesuffix(b"}")
    return b'%b,"events":%b}' % (rest, _events_json(update.events, fight, words))
