"""Finding things by name in a catalogue that is too long to show whole."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from kampfrunde.core.base.names import fold

Thing = TypeVar("Thing")

LONGEST_PICK_LIST = 150  # Beyond this a name is typed, and the matches are offered.
MATCHES_SHOWN = 40


def matching(
    things: Iterable[Thing], names: Callable[[Thing], Iterable[str]], search: str
) -> list[Thing]:
    """Those with a name that has every word of `search`: the very name first, then its start."""
    wanted = fold(search)
    if not wanted:
        return list(things)
    parts, ranked = wanted.split(), []
    for thing in things:
        found = [name for name in map(fold, names(thing)) if all(it in name for it in parts)]
        if found:
            begins = any(name.startswith(wanted) for name in found)
            ranked.append(((wanted not in found, not begins), thing))
    return [thing for _, thing in sorted(ranked, key=lambda pair: pair[0])]
