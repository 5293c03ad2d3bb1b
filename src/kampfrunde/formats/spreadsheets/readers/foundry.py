"""A RollTable as Foundry VTT exports it, in any version, laid out like a spreadsheet."""

import html
import json
import re
from typing import Any

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import message
from kampfrunde.formats.spreadsheets.cells import Grid

_INLINE_ROLL = re.compile(
    r"\[\[(?:/[a-z]+ )?([^\[\]#]{0,200})(?:#[^\[\]]{0,200})?\]\](?:\{([^{}]{0,200})\})?"
)
_LINK = re.compile(r"[@&]\w{1,30}\[([^\[\]]{0,200})\](?:\{([^{}]{0,200})\})?")
# html.parser takes minutes over a long text full of unclosed tags.
_TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]*+|!--)[^<>]*+>")
_LONG_ENTITY = re.compile(r"&#[0-9]{9,};?")
_PLAIN_TYPES = (0, "0", "text", None)
_BLOCKS = {"p", "br", "div", "li", "tr", "td", "th", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}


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
    name, description, text = (_plain(result.get(key)) for key in ("name", "description", "text"))
    return ": ".join(dict.fromkeys(filter(None, (name, description or text))))


def _plain(markup: object) -> str:
    first, *rest = _TAG.split("" if markup is None else str(markup))
    pieces = [first]
    for tag, after in zip(rest[::2], rest[1::2], strict=True):
        if tag.lower() not in ("script", "style"):
            pieces += [" " * (tag.lower().lstrip("/") in _BLOCKS), after]
    text = _INLINE_ROLL.sub(_roll, html.unescape(_LONG_ENTITY.sub("", "".join(pieces))))
    return " ".join(_LINK.sub(lambda link: link[2] or link[1], text).split())


def _roll(match: re.Match[str]) -> str:
    dice, label = match[1].strip(), match[2]
    return dice if not label else label if dice in label else f"{label} ({dice})"
