"""The template language of the text catalogues.

`{name}` and `{attack.face}` insert a value; `{name:style}` inserts it in a style. A part in
`[square brackets]` is left out unless each of its own values is there and not zero or empty.
A backslash makes the next character plain text.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

_TOKEN = re.compile(r"\{([\w.]+)(?::(\w+))?\}|([\[\]])|\\(.)|([^{\[\]\\]+)", re.DOTALL)


@dataclass(frozen=True)
class Slot:
    path: str
    style: str | None


Parts = tuple["str | Slot | Parts", ...]


@cache
def parse(template: str) -> Parts:
    open_parts: list[list[str | Slot | Parts]] = [[]]
    for path, style, bracket, escaped, text in _TOKEN.findall(template):
        if bracket == "[":
            open_parts.append([])
        elif bracket == "]":
            closed = tuple(open_parts.pop())
            open_parts[-1].append(closed)
        else:
            open_parts[-1].append(Slot(path, style or None) if path else escaped or text)
    (parts,) = open_parts
    return tuple(parts)


def fill(parts: Parts, is_there: Callable[[Slot], bool], show: Callable[[Slot], str]) -> str:
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
        elif isinstance(part, Slot):
            pieces.append(show(part))
        elif all(is_there(each) for each in part if isinstance(each, Slot)):
            pieces.append(fill(part, is_there, show))
    return "".join(pieces)
