"""What the subcommands share: common options, and the language and form of their output."""

import json
from typing import Annotated, Any

import typer
from rich.console import Console

from kampfrunde.wording.catalogues import choose_language
from kampfrunde.wording.words import Words

INTERRUPTED = 130

FightArgument = Annotated[
    str, typer.Argument(metavar="FIGHT", help="An encounter file, or the name of an example.")
]
Lang = Annotated[
    str | None, typer.Option(metavar="de|en", help="The language; by default the locale's.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.")]


class Output:
    def __init__(self) -> None:
        self.words = Words(choose_language())

    def speak(self, lang: str | None) -> Words:
        if lang is not None:
            self.words = Words(choose_language(lang))
        return self.words


def console(stderr: bool = False) -> Console:
    """Names are users' text, so nothing in them may be taken for markup."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def print_json(data: Any, indent: int | None = None) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=indent))
