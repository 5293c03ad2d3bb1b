"""A RollTable as Foundry VTT exports it, in any version, laid out like a spreadsheet."""

import json
import re
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted, shortened
from kampfrunde.core.base.records import message
from kampfrunde.formats.spreadsheets.cells import Grid
from kampfrunde.formats.spreadsheets.readers.foundry_text import UNNAMED_LINK, paragraphs

_PLAIN_TYPES = (0, "0", "text", None)


def is_json(text: str) -> bool:
    return re.match(r'\s*(?:\[\s*)?\{\s*(?:["}]|$)', text) is not None


def foundry_grid(text: str) -> Grid:
    """Rows are numbered as the results are listed."""
    table = _parsed(text)
    if isinstance(table, list) and len(table) == 1:
        table = table[0]
    results = table.get("results") if isinstance(table, dict) else None
    if not isinstance(results, list) or not all(isinstance(each, dict) for each in results):
        raise InputError("error.import_not_rolltable")
    if len(results) > limits.SHEET_ROWS:
        raise InputError("error.import_rows", limit=limits.SHEET_ROWS)
    grid = Grid([(0, ["range", "text"])], die=str(table.get("formula") or "").strip() or None)
    grid.headings = [(0, [" ".join(paragraphs(table.get("name")))])]
    linked = []
    for number, result in enumerate(results, 1):
        ends = result.get("range") or [result.get("rangeL"), result.get("rangeH")]
        listed = ends if isinstance(ends, list) else [ends]
        faces = "-".join(quoted(end) for end in listed[:3] if end is not None)
        grid.lines.append((number, [faces, _words(result)]))
        if result.get("type") not in _PLAIN_TYPES:
            linked.append(number)
    if linked:
        grid.notes.append(message("importing.linked", rows=linked, count=len(linked)))
    if unnamed := [number for number, (_, words) in grid.lines if UNNAMED_LINK in words]:
        rows = shortened(unnamed)
        grid.notes.append(message("importing.unnamed_link", rows=rows, count=len(unnamed)))
    return grid


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        with located("place.line", number=error.lineno):
            raise InputError("error.import_json", column=error.colno) from None
    except RecursionError:
        raise InputError("error.too_deep") from None
    except ValueError:
        raise InputError("error.number_too_long") from None


def _words(result: dict[str, Any]) -> str:
    """Up to version 12 they are in `text`; from 13 in `name` and `description`."""
    name = " ".join(paragraphs(result.get("name")))
    body = paragraphs(result.get("description")) or paragraphs(result.get("text"))
    # A description often repeats the name as its heading.
    if name and body:
        body[0] = re.sub(rf"^{re.escape(name)}(?:[.:!] |[.:!]?$)", "", body[0])
    return ": ".join(filter(None, (name, " ".join(body).strip())))
