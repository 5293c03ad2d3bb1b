"""The catalogue's pages: its lists, and the editors."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends
from fastapi.responses import HTMLResponse, JSONResponse

from kampfrunde.campaign.library import Item, Library
from kampfrunde.core.errors import InputError
from kampfrunde.core.kinds import CHARACTERS, OPPONENTS, RULES, Kind, names_of
from kampfrunde.core.names import fold
from kampfrunde.web.catalogue_lists import address_of, has_house_values, listing
from kampfrunde.web.context import RequestBody, RequestWords, SystemLibrary
from kampfrunde.web.editing import Draft
from kampfrunde.web.rendering import render
from kampfrunde.wording.words import Words

router = APIRouter(prefix="/library/{system}", default_response_class=HTMLResponse)

_NOT_IN_SPREADSHEETS = (RULES, "anatomies")


class Filled(RequestBody):
    """`opened` has the fingerprints of what the form began with, `seen` those of an Outcome."""

    fields: dict[str, str]
    opened: dict[str, str]
    seen: dict[str, str] = {}
    confirmed: bool = False
    then: Literal["back", "next"] = "back"


class Deletion(RequestBody):
    item: int
    deleted: bool


async def _kind(kind: str, library: SystemLibrary) -> Kind:
    if kind not in library.kinds:
        raise InputError("error.no_such_page")
    return library.kinds[kind]


TheKind = Annotated[Kind, Depends(_kind)]


def _called(items: list[Item], name: str) -> Item:
    for item in items:
        if fold(name) in names_of(item.record) | names_of(item.house or item.record):
            return item
    raise InputError("error.no_such_entry")


def _models(library: Library, kind: Kind) -> list[Item]:
    """What a new entry can start from."""
    return library.items(OPPONENTS if kind.key == CHARACTERS else kind.key)


async def _draft(
    which: str,
    library: SystemLibrary,
    kind: TheKind,
    words: RequestWords,
    name: str = "",
    copy: str = "",
) -> Draft:
    """`which` is an id, "new", or "house" with the `name` of one, which may be replaced by now."""
    items = library.items(kind.key)
    if kind.single or which == "house":
        return Draft(library, kind, words, _called(items, name), None)
    if which == "new":
        model = _called(_models(library, kind), copy) if copy else None
        return Draft(library, kind, words, None, model)
    for item in items:
        if item.id and str(item.id) == which:
            return Draft(library, kind, words, item, None)
    raise InputError("error.no_such_entry")


TheDraft = Annotated[Draft, Depends(_draft)]


def _page(name: str, library: Library, kind: Kind | None, words: Words, **values: Any) -> str:
    return render(
        f"library/{name}.html",
        words,
        library=library,
        kind=kind,
        deleted=[item for item in library.deleted() if kind in (None, item.kind)],
        in_spreadsheets=kind and kind.key not in _NOT_IN_SPREADSHEETS,
        has_house_values=has_house_values,
        **values,
    )


@router.get("")
async def overview(library: SystemLibrary, words: RequestWords) -> str:
    shelves = [(kind, library.items(key)) for key, kind in library.kinds.items()]
    return _page("overview", library, None, words, shelves=shelves)


@router.get("/{kind}")
async def entries(library: SystemLibrary, kind: TheKind, words: RequestWords) -> str:
    if kind.single:
        return await editor(library, await _draft("house", library, kind, words), words)
    columns, lines = listing(library, kind, words)
    return _page("list", library, kind, words, columns=columns, lines=lines)


@router.get("/{kind}/{which}")
async def editor(
    library: SystemLibrary, draft: TheDraft, words: RequestWords, copy: str = ""
) -> str:
    kind = draft.kind
    models = [] if draft.item else [each.record.name for each in _models(library, kind)]
    address = f"/library/{library.system.name}/{kind.key}/new"
    if draft.item:
        address = address_of(library, draft.item) + "/house" * kind.single
    values = {"draft": draft, "address": address, "models": models, "copy": copy}
    return _page("editor", library, kind, words, has_next=bool(_next(library, draft)), **values)


def _next(library: Library, draft: Draft) -> str | None:
    """Where one goes on typing: the list's next entry, or another new one."""
    if draft.item is None:
        return f"/library/{library.system.name}/{draft.kind.key}/new"
    items = library.items(draft.kind.key)
    following = items[items.index(draft.item) + 1 :]
    return address_of(library, following[0]) if following else None


@router.post("/{kind}/{which}", response_class=JSONResponse)
async def save(filled: Filled, library: SystemLibrary, draft: TheDraft) -> dict[str, Any]:
    following = _next(library, draft) if filled.then == "next" else None
    outcome = draft.save(filled.fields, filled.opened, filled.seen, filled.confirmed)
    if outcome.errors:
        return {"errors": outcome.errors, "seen": outcome.seen}
    system, key = library.system.name, draft.kind.key
    back = f"/party/{system}" if key == CHARACTERS else f"/library/{system}/{key}"
    return {"id": outcome.id, "go": following or back}


@router.post("/deleted", status_code=204)
async def delete_or_bring_back(wish: Deletion, library: SystemLibrary) -> None:
    (library.delete if wish.deleted else library.restore)(wish.item)
