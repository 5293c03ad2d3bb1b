"""The tables of a Markdown text."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from kampfrunde.core.base.errors import InputError
from kampfrunde.formats.spreadsheets.cells import Grid, check_line_count, numbered, skipped

_ALIGNMENT = re.compile(r"^(?=.*\|)(?=.*-)[-:|> \t]++$", re.MULTILINE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]]{0,200}[|#])?([^\[\]|#]{1,200})\]\]")
_TIMES = re.compile(r"(?<=[0-9])\*(?=\w)")  # `1W6*2` begins no emphasis
_MARKUP = re.compile(r"[*_`\[<&\\]")
_STYLE_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|small|a)(?:\s[^<>]*)?>", re.IGNORECASE)
_TAGS = {"<br>": " ", "<br/>": " ", "<br />": " ", "<sup>": "[^", "</sup>": "]"}
_MOST_MARKS = 50_000  # the parser takes minutes over a million
_BLOCKS = MarkdownIt().enable("table").disable(["inline", "code", "fence"])
_INLINE = MarkdownIt()


def markdown_grid(text: str) -> Grid | None:
    """None if it has no table. Rows are numbered as the text's lines."""
    if not _ALIGNMENT.search(text):
        return None
    check_line_count(text)
    text = _WIKI_LINK.sub(r"\1", text)
    headers = {each.map[0] for each in _BLOCKS.parse(text) if each.tag == "thead" and each.map}
    if not headers:
        return None
    if len(_MARKUP.findall(text)) > _MOST_MARKS:
        raise InputError("error.import_markup", limit=_MOST_MARKS)
    # The parser's own rows would lack surplus cells, and all that follows a stray empty line.
    rows, notes, headings = [], [], []
    for index, line in enumerate(text.split("\n")):
        cells = [] if index - 1 in headers else escapedSplit(line.lstrip("> \t").rstrip())
        if len(cells) == 1 and cells[0]:
            notes.append(skipped(index + 1, cells))
            headings.append((index + 1, cells))
        rows.append(_inside_the_bars(cells) if len(cells) > 1 else [])
    plain = [(number, [_plain(cell) for cell in cells]) for number, cells in numbered(rows)]
    return Grid([line for line in plain if any(line[1])], notes, headings=headings)


def _inside_the_bars(cells: list[str]) -> list[str]:
    return cells[not cells[0] : len(cells) - (not cells[-1])]


def _plain(cell: str) -> str:
    if not _MARKUP.search(cell):
        return cell
    (inline,) = _INLINE.parseInline(_TIMES.sub(r"\\*", cell))
    return "".join(map(_shown, inline.children or ())).strip()


def _shown(token: Token) -> str:
    if token.type != "html_inline":
        return token.content
    # Any other tag may well be text, such as `<Name>`.
    return _TAGS.get(token.content.lower(), _STYLE_TAG.sub("", token.content))
