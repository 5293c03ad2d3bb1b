"""The gettext catalogues. Their ids are keys, so English is a translation like German."""

import locale
import os
from functools import cache
from importlib.resources import files

from kampfrunde.core.base.errors import InputError
from kampfrunde.core.base.names import unknown
from kampfrunde.core.base.records import LANGUAGES, Language


@cache
def catalogue(language: Language) -> dict[str, str]:
    """The templates of the core, of the front ends and of every system, by key."""
    templates: dict[str, str] = {}
    for file in (files("kampfrunde.wording") / "locales" / language).iterdir():
        if file.name.endswith(".po"):
            templates |= read_catalogue(language, file.name.removesuffix(".po"))
    return templates


def read_catalogue(language: Language, topic: str) -> dict[str, str]:
    from babel.messages.pofile import read_po  # Not every command needs a text.

    with (files("kampfrunde.wording") / "locales" / language / f"{topic}.po").open("rb") as stream:
        return {str(each.id): str(each.string) for each in read_po(stream) if each.id}


def choose_language(wanted: str | None = None) -> Language:
    """The one that is wanted; else German for a German locale, and English for any other."""
    if wanted is not None:
        for language in LANGUAGES:
            if language == wanted.strip().lower():
                return language
        raise InputError(unknown("what.language", wanted, LANGUAGES))
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, settings), None) or _system_locale()
    return "de" if setting.lower().startswith(("de", "german")) else "en"


def _system_locale() -> str:
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""
