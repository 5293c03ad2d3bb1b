"""The catalogue's pages: its lists, and the editors."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends
from fastapi.responses import HTMLResponse, JSONResponse

from kampfrunde.campaign.library.library import Item, Library
from kampfrunde.core.base.errors import NotFound
from kampfrunde.core.base.names import fold
from kampfrunde.core.content.kinds import CHARACTERS, OPPONENTS, Kind, names_of
from kampfrunde.formats.spreadsheets.importing import importable
from kampfrunde.web.forms.editor import Editor
from kampfrunde.web.http.rendering import render
from kampfrunde.web.library.lists import address_of, has_house_values, listing
from kampfrunde.web.session.dependencies import RequestBody, RequestWords, SystemLibrary
from kampfrunde.wording.words import Words

router = APIRouter(prefix="/library/{system}", default_response_class=HTMLResponse)


class FilledForm(RequestBody):
    """`opened` has the fingerprints of what the form began with, `seen` those of a SaveResult."""

    fields: dict[str, str]
    opened: dict[str, str]
    seen: dict[str, str] = {}
    confirmed: bool = False
    then: Literal["back", "next"] = "back"


class Deletion(RequestBody):
    item: int
    deleted: bool


class ChangeId(RequestBody):
    change: int


async def _kind(kind: str, library: SystemLibrary) -> Kind:
    if kind not in library.kinds:
        raise NotFound("error.no_such_page")
    return library.kinds[kind]


TheKind = Annotated[Kind, Depends(_kind)]


def _called(items: list[Item], name: str) -> Item:
    for item in items:
        if fold(name) in names_of(item.record) | names_of(item.house or item.record):
            return item
    raise NotFound("error.no_such_entry")


def _models(library: Library, kind: Kind) -> list[Item]:
    """What a new entry can start from."""
    return library.items(OPPONENTS if kind.key == CHARACTERS else kind.key)


async def _editor(
    which: str,
    library: SystemLibrary,
    kind: TheKind,
    words: RequestWords,
    name: str = "",
    copy: str = "",
) -> Editor:
    """`which` is an id, "new", or "house": the house entry with this `name`, or its replacement."""
    items = library.items(kind.key)
    if kind.single or which == "house":
        return Editor(library, kind, words, _called(items, name), None)
    if which == "new":
        model = _called(_models(library, kind), copy) if copy else None
        return Editor(library, kind, words, None, model)
    for item in items:
        if item.id and str(item.id) == which:
            return Editor(library, kind, words, item, None)
    raise NotFound("error.no_such_entry")


TheEditor = Annotated[Editor, Depends(_editor)]


def _page(name: str, library: Library, kind: Kind | None, words: Words, **values: Any) -> str:
    return render(
        f"library/{name}.html",
        words,
        library=library,
        kind=kind,
        deleted=[item for item in library.deleted() if kind in (None, item.kind)],
        in_spreadsheets=kind and kind.key in importable(library.system),
        has_house_values=has_house_values,
        **values,
    )


@router.get("")
async def overview(library: SystemLibrary, words: RequestWords) -> str:
    kinds = [(kind, library.items(key)) for key, kind in library.kinds.items()]
    return _page("overview", library, None, words, kinds=kinds)


@router.get("/{kind}")
async def entries(library: SystemLibrary, kind: TheKind, words: RequestWords) -> str:
    if kind.single:
        return await edit(library, await _editor("house", library, kind, words), words)
    columns, lines = listing(library, kind, words)
    return _page("list", library, kind, words, columns=columns, lines=lines)


@router.get("/{kind}/{which}")
async def edit(
    library: SystemLibrary, editor: TheEditor, words: RequestWords, copy: str = ""
) -> str:
    kind = editor.kind
    models = [] if editor.item else [each.record.name for each in _models(library, kind)]
    address = f"/library/{library.system.name}/{kind.key}/new"
    if editor.item:
        address = address_of(library, editor.item) + "/house" * kind.single
    values = {"editor": editor, "address": address, "models": models, "copy": copy}
    values["wear"] = editor.wear()
    return _page("editor", library, kind, words, has_next=bool(_next(library, editor)), **values)


def _next(library: Library, editor: Editor) -> str | None:
    """Where "save and next" leads: the list's next entry, or another new one."""
    if editor.item is None:
        return f"/library/{library.system.name}/{editor.kind.key}/new"
    items = library.items(editor.kind.key)
    following = items[items.index(editor.item) + 1 :]
    return address_of(library, following[0]) if following else None


@router.post("/{kind}/{which}", response_class=JSONResponse)
async def save(
    filled: FilledForm, library: SystemLibrary, editor: TheEditor, words: RequestWords
) -> dict[str, Any]:
    following = _next(library, editor) if filled.then == "next" else None
    outcome = editor.save(filled.fields, filled.opened, filled.seen, filled.confirmed)
    if outcome.errors:
        return {"errors": outcome.errors, "seen": outcome.seen}
    system, key = library.system.name, editor.kind.key
    back = f"/party/{system}" if key == CHARACTERS else f"/library/{system}/{key}"
    told = words.say("editor.saved", name=filled.fields.get("name", "").strip())
    return {"id": outcome.id, "go": following or back, "told": told}


@router.post("/deleted", status_code=204)
async def delete_or_bring_back(body: Deletion, library: SystemLibrary) -> None:
    (library.delete if body.deleted else library.restore)(body.item)


@router.post("/undo", status_code=204)
async def undo(body: ChangeId, library: SystemLibrary) -> None:
    library.undo(body.change)


@router.post("/redo", status_code=204)
async def redo(body: ChangeId, library: SystemLibrary) -> None:
    library.redo(body.change)
