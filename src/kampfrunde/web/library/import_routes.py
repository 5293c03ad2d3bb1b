"""Importing a spreadsheet or pasted cells into the library, and exporting it as CSV."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import Field, ValidationError

from kampfrunde.campaign.library.catalogue import ReadRow
from kampfrunde.campaign.library.library import Library
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, NotFound
from kampfrunde.core.base.records import message
from kampfrunde.core.content.kinds import CHARACTERS, names_of
from kampfrunde.core.schema.validation import read
from kampfrunde.formats.spreadsheets.cells import LONGEST_CELL
from kampfrunde.formats.spreadsheets.columns import layout_of
from kampfrunde.formats.spreadsheets.headers import Layout
from kampfrunde.formats.spreadsheets.importing import (
    Imported,
    Problem,
    TableChoices,
    export_csv,
    importable,
    read_import,
)
from kampfrunde.web.http.downloads import download
from kampfrunde.web.http.rendering import render
from kampfrunde.web.library.hit_guide import HitGuide
from kampfrunde.web.session.dependencies import RequestBody, RequestJob, RequestWords, SystemLibrary
from kampfrunde.wording.words import Words

router = APIRouter(default_response_class=HTMLResponse)
_ROWS_SHOWN = 300
_FIELDS_SHOWN = 1500
_EFFECT_KEYS = {"effects", "on_hit", "on_tick", "on_end"}


class _Corrections(RequestBody):
    rows: dict[
        Annotated[int, Field(ge=1, le=10**7)],
        Annotated[
            list[Annotated[str, Field(max_length=LONGEST_CELL)]],
            Field(max_length=limits.SHEET_COLUMNS),
        ],
    ] = {}


@dataclass(frozen=True)
class _OpenRow:
    """A row that the preview offers to correct. `labels` has one for each of its cells."""

    number: int
    problems: list[Problem]
    labels: list[str]


class ImportOptions(RequestBody):
    kind: str
    mend: bool = False
    sheet: str = ""
    name: str | None = None  # of a table
    dice: str | None = None
    step: Literal["", "zones", "armour", "weapons", "wounds"] = ""  # of the guide to hits
    zone: str = ""  # that its wound table is for
    type: str = ""
    # `3:ak` assigns the fourth column, and `3:` leaves it unused.
    column: list[Annotated[str, Field(pattern="^[0-9]{1,3}:", max_length=200)]] = []
    # The body begins with so many bytes of corrections, which would not fit into an address.
    corrections: Annotated[int, Field(ge=0)] = 0
    open: list[int] = []  # rows to correct, although nothing is wrong with them

    def corrected(self, content: bytes) -> dict[int, list[str]]:
        try:
            return _Corrections.model_validate_json(content[: self.corrections] or b"{}").rows
        except ValidationError:
            raise InputError("error.import_corrections", limit=LONGEST_CELL) from None

    def changed_hits(self, imported: Imported, library: Library) -> list[ReadRow]:
        if not self.step or not imported.tables:
            return []
        return HitGuide(library).using(self.step, imported.entries, self.zone, self.type)

    def forgotten_zone(self, imported: Imported, library: Library) -> str | None:
        """The zone that a wound table is named after, although it is about to hold for all."""
        if self.step != "wounds" or self.zone or len(imported.tables) != 1:
            return None
        name = imported.tables[0][0]
        spelling = next(iter(name.values())) if isinstance(name, dict) else name
        return HitGuide(library).zone_named_by(spelling)

    def read(self, content: bytes, library: Library) -> Imported:
        def check(imported: Imported) -> None:
            if self.step == "armour":
                HitGuide(library).check_known(kind, imported.entries)
            rows = library.batch(kind, imported.entries, _keys(imported)).check()
            if hits := self.changed_hits(imported, library):
                library.reader.contents().check([*rows, *hits])

        kind = _importable(library, self.kind)
        pairs = (each.split(":", 1) for each in self.column)
        return read_import(
            content[self.corrections :],
            library.system,
            kind,
            mend=self.mend,
            sheet=self.sheet or None,
            assigned={int(index): meaning for index, meaning in pairs},
            corrections=self.corrected(content),
            own=library.definitions(),
            table=TableChoices(
                self.name, self.dice, self.step == "wounds", f"{self.step or 'new'}_table"
            ),
            only_armour=self.step == "armour",
            strict=bool(self.step),
            check=check,
        )


def _importable(library: Library, kind: str) -> str:
    if kind not in importable(library.system):
        raise NotFound("error.no_such_page")
    return kind


@router.get("/import/{system}")
async def page(library: SystemLibrary, words: RequestWords, kind: str = "") -> str:
    kinds = importable(library.system)
    chosen = kind if kind in kinds else "weapons"
    return render("library/import_page.html", words, library=library, kinds=kinds, chosen=chosen)


@router.post("/import/{system}/preview")
async def preview(
    request: Request,
    options: Annotated[ImportOptions, Query()],
    library: SystemLibrary,
    words: RequestWords,
    job: RequestJob,
) -> str:
    """The body is the file as it was saved, or the pasted text."""
    return await job.run(partial(_preview, await request.body(), options, library, words))


def _preview(content: bytes, options: ImportOptions, library: Library, words: Words) -> str:
    imported = options.read(content, library)
    choices = _choices(imported, layout_of(library.system, options.kind), words)
    open_rows = _open_rows(imported, options.open, choices, words)
    shown = {row.number for row in open_rows}
    problems = [words.error(each.error) for each in imported.problems if each.row not in shown]
    if imported.refusal:
        problems.append(words.error(imported.refusal))
    return render(
        "library/import_preview.html",
        words,
        imported=imported,
        options=options,
        forgotten_zone=options.forgotten_zone(imported, library),
        has_effects=not _EFFECT_KEYS.isdisjoint(_column_keys(imported)),
        single=library.kinds[options.kind].single,
        rows=imported.preview[:_ROWS_SHOWN],
        choices=choices,
        open_rows=open_rows,
        corrected=options.corrected(content),
        problems=problems,
        faulty={(each.row, each.column) for each in imported.problems},
        **_replaced(library, options.kind, imported),
    )


def _open_rows(
    imported: Imported, wanted: list[int], choices: dict[int, dict[str, str]], words: Words
) -> list[_OpenRow]:
    """The `wanted` rows, and those with a problem that no fix is offered for."""

    def label(index: int) -> str:
        title, meaning = imported.columns[index] if index in choices else (str(index + 1), None)
        if index in imported.headed:
            return title
        return choices[index][meaning] if meaning else words.say("imports.column", number=title)

    faulty = (
        each.row
        for each in imported.problems
        if each.row and not imported.fix and (each.readings or each.row in imported.written)
    )
    numbers = [*(each for each in reversed(wanted) if each in imported.written), *faulty]
    rows, fields = [], 0
    for number in dict.fromkeys(numbers):
        width = len(imported.written.get(number, ()))
        if (fields := fields + width) > _FIELDS_SHOWN:
            break
        problems = [each for each in imported.problems if each.row == number]
        rows.append(_OpenRow(number, problems, [label(index) for index in range(width)]))
    return sorted(rows, key=lambda row: row.number)


def _choices(imported: Imported, layout: Layout, words: Words) -> dict[int, dict[str, str]]:
    """For each column that is not empty, the meanings that it can be given, in words."""

    def in_words(meaning: str) -> str:
        key, _, part = meaning.partition(".")
        what = layout.vocabulary.keys.say(key, words.language)
        if key in _EFFECT_KEYS and part:
            part = layout.vocabulary.words.say(part, words.language)
        return words.say("imports.part", what=what, part=part) if part else what

    return {
        index: {each: in_words(each) for each in (*layout.meanings(title), meaning) if each}
        for index, (title, meaning) in enumerate(imported.columns)
        if meaning or any(cells[index] for _, cells in imported.preview)
    }


def _keys(imported: Imported) -> set[str] | None:
    """A table replaces its namesake as a whole."""
    return None if imported.tables else _column_keys(imported)


def _column_keys(imported: Imported) -> set[str]:
    return {key.partition(".")[0] for _, key in imported.columns if key}


def _replaced(library: Library, kind: str, imported: Imported) -> dict[str, Any]:
    model = library.kinds[kind].model
    names = {name for entry in imported.entries for name in names_of(read(model, entry))}
    met = [item for item in library.items(kind) if not names.isdisjoint(names_of(item.record))]
    return {
        "replaced_own": [getattr(item.record, "name", None) for item in met if item.id],
        "replaced_house": [getattr(item.record, "name", None) for item in met if not item.id],
    }


@router.post("/import/{system}", response_class=JSONResponse)
async def carry_out(
    request: Request,
    options: Annotated[ImportOptions, Query()],
    library: SystemLibrary,
    job: RequestJob,
) -> str:
    """Gives the address of the page that shows the result."""
    content = await request.body()

    def work() -> None:
        imported = options.read(content, library)
        for problem in imported.problems:
            raise problem.error
        if imported.refusal:
            raise imported.refusal
        batch = library.batch(options.kind, imported.entries, _keys(imported))
        batch.check()
        job.take_exclusive_access()
        if hits := options.changed_hits(imported, library):
            rows = [*batch.checked_against(library.reader.contents()), *hits]
            library.edit(rows, message("change.imported", count=len(rows) - 1, kind=options.kind))
        else:
            library.save_batch(batch)

    await job.run(work)
    system = library.system.name
    if options.step:
        return f"/import/{system}/hits?step={options.step}"
    return f"/party/{system}" if options.kind == CHARACTERS else f"/library/{system}/{options.kind}"


@router.get("/export/{system}/{kind}.csv")
async def export(
    kind: str, library: SystemLibrary, words: RequestWords, job: RequestJob
) -> Response:
    _importable(library, kind)

    def work() -> bytes:
        records = [item.record for item in library.items(kind)]
        return export_csv(library.system, kind, records, words.language)

    title = f"{words.say(f'system.{library.system.name}')} {words.say(f'kind.{kind}')}"
    return download(await job.run(work), title, "csv", "text/csv; charset=utf-8")
