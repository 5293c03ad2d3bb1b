"""The guided page on which a group enters its book's tables of hits."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends
from fastapi.responses import HTMLResponse

from kampfrunde.campaign.library.library import Item
from kampfrunde.core.base.errors import InputError, KampfrundeError
from kampfrunde.core.base.names import fold
from kampfrunde.core.content.kinds import CHARACTERS, OPPONENTS
from kampfrunde.core.schema.field_types import seed_or_fresh
from kampfrunde.core.schema.roll_tables import span
from kampfrunde.core.schema.validation import as_written
from kampfrunde.formats.spreadsheets.cell_syntax import CellSyntax
from kampfrunde.formats.spreadsheets.columns import layout_of
from kampfrunde.web.forms.errors import labelled
from kampfrunde.web.http.rendering import render
from kampfrunde.web.library.hit_guide import STEPS, HitGuide
from kampfrunde.web.library.lists import PAGE_SIZE, address_of
from kampfrunde.web.library.sample_hit import sample_hit
from kampfrunde.web.session.dependencies import RequestBody, RequestJob, RequestWords, SystemLibrary
from kampfrunde.wording.words import Words

router = APIRouter(prefix="/import/{system}/hits", default_response_class=HTMLResponse)


class FilledStep(RequestBody):
    step: str
    fields: dict[str, list[str]]


async def _guide(library: SystemLibrary) -> HitGuide:
    return HitGuide(library)


TheGuide = Annotated[HitGuide, Depends(_guide)]


@router.get("")
async def page(
    guide: TheGuide,
    words: RequestWords,
    job: RequestJob,
    step: str = "",
    weapon: str = "",
    target: str = "",
) -> str:
    """Without a `step` it goes on after the last one that is filled in."""
    library, done = guide.library, guide.done()
    if step not in STEPS:
        step = STEPS[min(STEPS.index(done[-1]) + 1, len(STEPS) - 1)] if done else STEPS[0]

    def in_words(record: Any, kind: str, key: str) -> str:
        """As a cell would give it, which shows the GM what to type."""
        layout, value = layout_of(library.system, kind), as_written(getattr(record, key))
        syntax = CellSyntax(layout.vocabulary, words.language)
        return syntax.write(value, key, layout.shapes[key]) if value else ""

    def work() -> str:
        # The group's own come first, and a large catalogue has its own lists.
        weapons, fighters = (
            sorted(items, key=lambda it: not it.id)[:PAGE_SIZE]
            for items in (library.items("weapons"), guide.fighters())
        )
        chosen = _called(weapons, weapon), _called(fighters, target)
        return render(
            "library/hit_guide.html",
            words,
            library=library,
            guide=guide,
            steps=STEPS,
            step=step,
            done=done,
            weapons=weapons,
            fighters=fighters,
            fighter_kinds=(CHARACTERS, OPPONENTS),
            defences=guide.shapes["defence"].words,
            address_of=lambda item: address_of(library, item),
            in_words=in_words,
            span=span,
            fold=fold,
            chosen=chosen,
            **(_sample(guide, *chosen, words) if step == STEPS[-1] else {}),
        )

    return await job.run(work)


def _called(items: list[Item], name: str) -> Item:
    return next((each for each in items if each.record.name.de == name), items[0])


def _sample(guide: HitGuide, weapon: Item, target: Item, words: Words) -> dict[str, Any]:
    try:
        lines = sample_hit(guide.library, weapon.record, target.record, seed_or_fresh(None), words)
    except KampfrundeError as error:
        return {"sample": [], "trouble": words.error(error)}
    return {"sample": lines, "trouble": ""}


@router.post("", status_code=204)
async def save(filled: FilledStep, guide: TheGuide, words: RequestWords) -> None:
    try:
        guide.save(filled.step, filled.fields)
    except InputError as error:
        raise labelled(error, words, {it: f"grade.{it}" for it in guide.hits.GRADES}) from None
