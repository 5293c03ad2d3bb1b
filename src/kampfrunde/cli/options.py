"""What the subcommands share: common options, and the language and form of their output."""

import json
import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kampfrunde.core.base.errors import InputError, located
from kampfrunde.core.base.names import quoted
from kampfrunde.core.schema.field_types import whole_number, within
from kampfrunde.wording.catalogues import choose_language
from kampfrunde.wording.words import Words

if TYPE_CHECKING:
    from rich.console import Console

INTERRUPTED = 130

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,_ ])[0-9]{3}(?:\1[0-9]{3})*")


def number_option(bounds: tuple[int, int] | None = None) -> Any:
    """A whole number, with or without thousands separators: 10.000 and 10,000 are both 10000."""

    def checked(option: typer.CallbackParam, text: str | None) -> int | None:
        if text is None:
            return None
        with located("place.flag", name=option.opts[0]):
            return within(_number(text), *bounds) if bounds else _number(text)

    return typer.Option(metavar="N", parser=str, callback=checked)


def _number(text: str) -> int:
    if "%" in text:
        raise InputError("error.not_whole", found=quoted(text))
    grouped = _THOUSANDS.fullmatch(text.strip())
    return whole_number(text.replace(grouped[1], "") if grouped else text)


FightArgument = Annotated[str, typer.Argument(metavar="FIGHT")]
# `main.run` looks for it first, so that a fault in another option is told in this language.
Lang = Annotated[str | None, typer.Option(metavar="de|en")]
Json = Annotated[bool, typer.Option("--json")]
Seed = Annotated[int | None, number_option()]


class Output:
    def __init__(self) -> None:
        self.words = Words(choose_language())

    def speak(self, lang: str | None) -> Words:
        if lang is not None:
            self.words = Words(choose_language(lang))
        return self.words


def console(stderr: bool = False) -> "Console":
    """Names are users' text, so nothing in them may be taken for markup."""
    from rich.console import Console  # `roll` does without.

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def print_json(data: Any, indent: int | None = None) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=indent))
