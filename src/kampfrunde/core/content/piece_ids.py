"""Entries list gear by name alone. Ids tell which piece is which from one edit to the next."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kampfrunde.core.base.records import Data
from kampfrunde.core.content.lasting_values import Sort, Values, is_worn, key_of, shape_at, sort_at
from kampfrunde.core.system.contract import System

Ids = dict[str, str]  # by path


class _Piece(NamedTuple):
    path: str
    group: tuple[str, str]  # only pieces of one place and name can be the same
    rank: int  # within its group
    value: Data


def first_ids(system: System, values: Values) -> Ids:
    """For a character whose pieces have none yet. They are the same each time."""
    return {each.path: f"{each.path}/{each.value['name']}" for each in _pieces(system, values)}


def passed_on(system: System, ids: Ids, before: Values, after: Values, repairs: bool) -> Ids:
    """The ids of the pieces `after` a change."""
    kept = {new: ids[old] for new, old in same_pieces(system, before, after, repairs).items()}
    return {it.path: kept.get(it.path) or secrets.token_hex(4) for it in _pieces(system, after)}


def same_pieces(system: System, before: Values, after: Values, repairs: bool) -> dict[str, str]:
    """By its path `after`, each piece's path `before`.

    A worn piece that is suddenly whole is a new one, unless the change `repairs`.
    """
    tests: list[Callable[[_Piece, _Piece], bool]] = [
        lambda old, new: (old.rank, old.value) == (new.rank, new.value),
        lambda old, new: old.value == new.value,
        lambda old, new: is_worn(old.value) == is_worn(new.value),
        lambda old, new: repairs or not _is_renewed(old.value, new.value),
    ]
    unclaimed, pieces = list(_pieces(system, before)), list(_pieces(system, after))
    found: dict[str, str] = {}
    for is_same in tests:
        for new in (each for each in pieces if each.path not in found):
            fitting = (it for it in unclaimed if it.group == new.group and is_same(it, new))
            if old := next(fitting, None):
                unclaimed.remove(old)
                found[new.path] = old.path
    return found


def _is_renewed(old: Data, new: Data) -> bool:
    """It may also be whole because the catalogue now allows less."""
    return is_worn(old) and not is_worn(new) and old["ha"] < new.get("ha", 0)


def _pieces(system: System, values: Values) -> Iterator[_Piece]:
    seen: Counter[tuple[str, str]] = Counter()
    for path, value in values.items():
        if sort_at(system, path) is Sort.PIECE:
            group = key_of(path) if shape_at(system, path).form == "list" else path, value["name"]
            yield _Piece(path, group, seen[group], value)
            seen[group] += 1
