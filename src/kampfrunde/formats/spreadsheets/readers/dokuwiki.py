"""The tables in the source of a DokuWiki page."""

import re

from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import message
from kampfrunde.formats.spreadsheets.cells import Grid, check_line_count, numbered, skipped

_HEADER = re.compile(r"^[ \t]*+(?:\| *+)?\^.*[|^][ \t]*+$", re.MULTILINE)
_LINK = re.compile(r"\[\[([^\[\]|]{0,300}+)(?:\|([^\[\]]{0,300}+))?\]\]")
_PICTURE = re.compile(r"\{\{[^{}|]{0,300}+(?:\|([^{}]{0,300}+))?\}\}")
_FOOTNOTE = re.compile(r"\(\((.{1,500}?)\)\)")
_VERBATIM = re.compile(r"%%(.{0,200}?)%%|<nowiki>(.{0,200}?)</nowiki>")
_CELL_START = re.compile(
    "|".join([*(each.pattern for each in (_LINK, _PICTURE, _FOOTNOTE, _VERBATIM)), "(?P<bar>[|^])"])
)
_STYLED = re.compile(r"(\*\*|(?<!:)//|__|'')(.{1,1000}?)\1")
_LINE_BREAK = re.compile(r"\\\\(?:\s|$)")
_AS_ABOVE = ":::"


def dokuwiki_grid(text: str, keep_footnotes: bool) -> Grid | None:
    """None if it has no row of headers. Rows are numbered as the text's lines."""
    if not _HEADER.search(text):
        return None
    check_line_count(text)
    grid, rows = Grid([]), []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        is_row = line.startswith(("|", "^"))
        rows.append(_cells(line) if is_row else [])
        if line and not is_row:
            grid.notes.append(skipped(number, [line]))
            grid.headings.append((number, [line]))
    above: dict[int, str] = {}
    for number, cells in numbered(rows):
        for index, cell in enumerate(cells):
            if not keep_footnotes:
                grid.notes += [
                    message("importing.footnote", row=number, text=quoted(each))
                    for each in _FOOTNOTE.findall(cell)
                ]
            if cell != _AS_ABOVE:
                above[index] = _plain(_FOOTNOTE.sub(r" (\1)" if keep_footnotes else "", cell))
        if any(plain := [above.get(index, "") for index in range(len(cells))]):
            grid.lines.append((number, plain))
    return grid


def _cells(line: str) -> list[str]:
    starts = [each.start() for each in _CELL_START.finditer(line) if each["bar"]]
    cells = [line[a + 1 : b] for a, b in zip(starts, [*starts[1:], len(line)], strict=True)]
    return cells if cells[-1] else cells[:-1]


def _plain(cell: str) -> str:
    pieces = _VERBATIM.split(cell)
    shown = ((each or "") if at % 3 else _without_markup(each) for at, each in enumerate(pieces))
    return " ".join("".join(shown).split())


def _without_markup(text: str) -> str:
    text = _LINK.sub(_label, _PICTURE.sub(r"\1", _LINE_BREAK.sub(" ", text)))
    text = _STYLED.sub(r"\2", _STYLED.sub(r"\2", text))  # twice, for bold within italics
    return text.replace("<sup>", "[^").replace("</sup>", "]")


def _label(link: re.Match[str]) -> str:
    """Without one, the wiki shows the page's name."""
    return link[2] or re.split("[:#]", link[1])[-1].replace("_", " ")
