"""A campaign's name, which is kept in its file."""

import json
import unicodedata
from collections.abc import Container
from itertools import count
from pathlib import Path

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.limits import NAME_CHARACTERS
from kampfrunde.core.base.records import Message, message

FIRST = "campaign.sqlite3"


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    unprintable = any(unicodedata.category(each) in ("Cc", "Cs") for each in name)
    if unprintable or not 0 < len(name) <= NAME_CHARACTERS:
        raise InputError("error.campaign_name", limit=NAME_CHARACTERS)
    return name


def stored_name(value: bytes | None) -> str | None:
    """A damaged name counts as none."""
    try:
        return checked_name(json.loads(value or b""))
    except (ValueError, TypeError, AttributeError, RecursionError):
        return None


def title_of(name: str | None, path: Path) -> str | Message:
    return name or (message("campaigns.first") if path.name == FIRST else path.stem)


def unused_name(name: str, taken: Container[str | None]) -> str:
    marks = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (name[: NAME_CHARACTERS - len(mark)] + mark for mark in marks)
    return next(each for each in names if each not in taken)
