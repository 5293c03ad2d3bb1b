"""The `serve` subcommand."""

from pathlib import Path
from typing import Annotated

import typer

from kampfrunde.cli.options import Lang


def serve(
    context: typer.Context,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The campaign's folder; by default the user's data folder."
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="If it is busy, another is taken.")
    ] = 8642,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let devices on the local network in.")
    ] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    lang: Lang = None,
) -> None:
    """Open the game master's table in the browser."""
    from kampfrunde.web.server import run_server  # The other commands need not wait for this.

    run_server(data, port, lan, not no_browser, context.obj.speak(lang))
