"""The catalogue's pages: its lists, and the editors."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, JSONResponse

from kampfrunde.campaign.library.library import Item, Library
from kampfrunde.core.base.errors import NotFound
from kampfrunde.core.base.names import fold
from kampfrunde.core.base.records import Label
from kampfrunde.core.content.kinds import CHARACTERS, OPPONENTS, Kind, names_of
from kampfrunde.core.model.abilities import Ability
from kampfrunde.formats.spreadsheets.importing import importable
from kampfrunde.web.forms.editor import Editor
from kampfrunde.web.forms.from_model import skill_of
from kampfrunde.web.forms.known_names import SKILLS, KnownNames
from kampfrunde.web.forms.read_back import read_back
from kampfrunde.web.forms.trial import Trial, trial_fields
from kampfrunde.web.http.rendering import render
from kampfrunde.web.library.lists import address_of, has_house_values, listing, page_of
from kampfrunde.web.session.dependencies import RequestBody, RequestJob, RequestWords, SystemLibrary
from kampfrunde.web.views.searching import LONGEST_PICK_LIST, MATCHES_SHOWN, matching
from kampfrunde.wording.words import Words

router = APIRouter(prefix="/library/{system}", default_response_class=HTMLResponse)


class FilledForm(RequestBody):
    """`opened` has the fingerprints of what the form began with, `seen` those of a SaveResult."""

    fields: dict[str, str]
    opened: dict[str, str]
    seen: dict[str, str] = {}
    confirmed: bool = False
    then: Literal["back", "next"] = "back"


class TypedForm(RequestBody):
    """`tried` asks for an ability's odds too."""

    fields: dict[str, str]
    tried: bool = False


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


def _models_kind(kind: Kind) -> str:
    """What a new entry can start from."""
    return OPPONENTS if kind.key == CHARACTERS else kind.key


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
        model = _called(library.items(_models_kind(kind)), copy) if copy else None
        return Editor(library, kind, words, None, model)
    for item in items:
        if item.id and str(item.id) == which:
            return Editor(library, kind, words, item, None)
    raise NotFound("error.no_such_entry")


TheEditor = Annotated[Editor, Depends(_editor)]


def _page(
    name: str, library: Library, kind: Kind | None, words: Words, search: str = "", **values: Any
) -> str:
    deleted = [item for item in library.deleted() if kind in (None, item.kind)]
    return render(
        f"library/{name}.html",
        words,
        library=library,
        kind=kind,
        deleted=page_of(deleted, search, size=MATCHES_SHOWN),
        search=search,
        in_spreadsheets=kind and kind.key in importable(library.system),
        has_house_values=has_house_values,
        **values,
    )


@router.get("")
async def overview(library: SystemLibrary, words: RequestWords) -> str:
    kinds = [(kind, library.items(key)) for key, kind in library.kinds.items()]
    return _page("overview", library, None, words, kinds=kinds)


@router.get("/offers")
async def offers(source: str, library: SystemLibrary, words: RequestWords, search: str = "") -> str:
    """For a field in which a name is typed. `source` is a kind, or the skills."""
    skills = {}
    if source == SKILLS:
        labels = KnownNames(library).skills
    else:
        records = [item.record for item in library.items(source) if not item.kind.single]
        labels = [each.name for each in records]
        skills = {each.name.de: skill_of(each) for each in records if source == "weapons"}
    found = {words.show(each): each for each in matching(labels, Label.spellings, search)}
    names = list(found)[:MATCHES_SHOWN]
    suggests = {name: words.show(skills[found[name].de]) for name in names if skills}
    return render("shared/offers.html", words, names=names, suggests=suggests)


@router.get("/{kind}")
async def entries(
    library: SystemLibrary,
    kind: TheKind,
    words: RequestWords,
    job: RequestJob,
    search: str = "",
    page: int = 1,
) -> str:
    if kind.single:
        return await edit(library, await _editor("house", library, kind, words), words)

    def work() -> str:
        shown = page_of(library.items(kind.key), search, page)
        columns, lines = listing(library, kind, shown.items, words)
        return _page("list", library, kind, words, search, page=shown, columns=columns, lines=lines)

    return await job.run(work)


@router.get("/{kind}/{which}")
async def edit(
    library: SystemLibrary,
    editor: TheEditor,
    words: RequestWords,
    copy: str = "",
    undo: bool = False,
) -> str:
    """With `undo` it offers to take the last change back."""
    kind = editor.kind
    models = [] if editor.item else [each.record.name for each in library.items(_models_kind(kind))]
    address = f"/library/{library.system.name}/{kind.key}/new"
    if editor.item:
        address = address_of(library, editor.item) + "/house" * kind.single
    values: dict[str, Any] = {"editor": editor, "address": address, "models": models, "copy": copy}
    values |= {"models_kind": _models_kind(kind), "sources": [*library.kinds, SKILLS]}
    values |= {"longest_pick_list": LONGEST_PICK_LIST}
    values |= {"wear": editor.wear(), "offers_undo": undo or kind.single}
    if issubclass(kind.model, Ability):
        values["trial"] = trial_fields(
            editor.known, editor.item.record if editor.item else None, words
        )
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
    house = editor.item.house if editor.item else None
    outcome = editor.save(filled.fields, filled.opened, filled.seen, filled.confirmed)
    if outcome.errors:
        return {"errors": outcome.errors, "seen": outcome.seen}
    system, key = library.system.name, editor.kind.key
    back = f"/party/{system}" if key == CHARACTERS else f"/library/{system}/{key}"
    told = words.say("editor.saved", name=filled.fields.get("name", "").strip())
    if outcome.id and library.item(outcome.id).house not in (None, house):
        told += " " + words.say("editor.replaces_house")
        following = following and f"{following}{'&' if '?' in following else '?'}undo=true"
    return {"id": outcome.id, "go": following or back, "told": told}


@router.post("/{kind}/{which}/read-back", response_class=JSONResponse)
async def tell(typed: TypedForm, editor: TheEditor, words: RequestWords) -> dict[str, Any]:
    """Saves nothing."""
    if not editor.is_read_back():
        raise NotFound("error.no_such_page")
    record, told = read_back(editor, typed.fields, words)
    if typed.tried and isinstance(record, Ability):
        trial = Trial(editor.library, editor.known, words)
        told |= await run_in_threadpool(trial.told, record, typed.fields)
    return told


@router.post("/deleted", response_class=JSONResponse)
async def delete_or_bring_back(body: Deletion, library: SystemLibrary, words: RequestWords) -> str:
    """Gives a notice if another entry had to make room."""
    if body.deleted:
        library.delete(body.item)
        return ""
    item = library.item(body.item)
    names = names_of(item.record)
    rivals = [each for each in library.items(item.kind.key) if names & names_of(each.record)]
    library.restore(body.item)
    if all(each.id == item.id for each in rivals):
        return ""
    name = getattr(item.record, "name", None) or words.say(f"kind.{item.kind.key}")
    own = any(each.id for each in rivals)
    notice = words.say("editor.replaces_own" if own else "editor.replaces_house")
    return f"{words.say('editor.brought_back', name=name)} {notice}"


@router.post("/undo", status_code=204)
async def undo(body: ChangeId, library: SystemLibrary) -> None:
    library.undo(body.change)


@router.post("/redo", status_code=204)
async def redo(body: ChangeId, library: SystemLibrary) -> None:
    library.redo(body.change)
