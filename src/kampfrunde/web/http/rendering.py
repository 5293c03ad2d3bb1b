"""The templates. Everything is escaped, so users' text stays text."""

import json
import re
import time
from collections.abc import MutableMapping
from contextvars import ContextVar
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from starlette.requests import HTTPConnection

from kampfrunde.campaign.storage.fight_codec import DAMAGE
from kampfrunde.core.base import limits
from kampfrunde.core.base.records import LANGUAGES, Language, Message
from kampfrunde.core.schema.roll_tables import span
from kampfrunde.systems import SYSTEMS
from kampfrunde.web.faces.emblems import EMBLEMS
from kampfrunde.web.faces.looks import looks
from kampfrunde.web.faces.silhouettes import silhouette
from kampfrunde.wording.fighter_effects import badges, supplies
from kampfrunde.wording.labels import list_entries, verb_label, whole_percent
from kampfrunde.wording.words import Words

# Of the campaign that the request is served from. The guard sets it, and every page carries it.
campaign_stamp = ContextVar("campaign_stamp", default="")


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every rendering copies them, which for Jinja's own `ChainMap` is slow."""
        return self.globals | dict(d or {})


class _Loader(PackageLoader):
    seconds = 0.0  # of CPU, in all

    def load(self, *arguments: Any, **options: Any) -> Template:
        began = time.thread_time()
        template = super().load(*arguments, **options)
        _Loader.seconds += time.thread_time() - began
        return template


def time_without_compiling() -> float:
    """The thread's CPU clock, for work that will come again: a template is compiled only once."""
    return time.thread_time() - _Loader.seconds


@cache
def _environment(language: Language) -> Environment:
    words = Words(language)
    environment = _Templates(
        loader=_Loader("kampfrunde.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"words": words, "say": words.say, "show": words.show}
    environment.globals |= {"badges": badges, "supplies": supplies}
    environment.globals |= {"looks": looks, "emblems": EMBLEMS}
    environment.globals["silhouette"] = silhouette
    environment.globals["limits"] = limits
    environment.globals["systems"] = [system.name for system in SYSTEMS]
    environment.globals["campaign_stamp"] = campaign_stamp.get
    environment.filters |= {
        # For attributes: the result is plain text, and so is escaped like any other.
        "json": json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode,
        "percent": lambda chance: words.percent(float(chance)),
        "whole_percent": whole_percent,
        "span": lambda faces: span(*faces).replace("-", "–"),
        "entries": lambda field: list_entries(field, words),
        "verb_label": lambda verb: verb_label(verb, words),
        "stored_message": lambda message: _stored_message(message, words),
        "upper_first": lambda text: text[:1].upper() + text[1:],
    }
    return environment


def _stored_message(message: Message, words: Words) -> str:
    """One that was altered in the campaign's file must not lock the GM out of the page."""
    try:
        return words.message(message)
    except DAMAGE:
        return "…"


def render(template: str, words: Words, /, **values: Any) -> str:
    return _environment(words.language).get_template(template).render(values)


def macros(template: str, words: Words) -> Any:
    return _environment(words.language).get_template(template).module


def words_for(request: HTTPConnection) -> Words:
    # Browsers list their languages in the order of preference.
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wanted = [request.query_params.get("lang"), request.cookies.get("lang"), *accepted]
    return Words(next((each for code in wanted for each in LANGUAGES if each == code), "en"))
