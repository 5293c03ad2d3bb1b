"""The `serve` subcommand."""

from pathlib import Path
from typing import Annotated

import typer

from kampfrunde.cli.options import Lang, number_option


def serve(
    context: typer.Context,
    data: Annotated[Path | None, typer.Option(metavar="DIR")] = None,
    port: Annotated[int, number_option((0, 65535))] = 8642,
    lan: Annotated[bool, typer.Option("--lan")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser")] = False,
    lang: Lang = None,
) -> None:
    from kampfrunde.web.server import run_server  # The other commands need not wait for this.

    run_server(data, port, lan, not no_browser, context.obj.speak(lang))
