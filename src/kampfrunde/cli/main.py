"""The `kampfrunde` command: its subcommands, and how it fails."""

import errno
import io
import os
import sys
from collections.abc import Collection, Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from kampfrunde.cli import usage
from kampfrunde.cli.commands import serve
from kampfrunde.cli.options import INTERRUPTED, Lang, Output
from kampfrunde.core.base.errors import KampfrundeError

BAD_INPUT = 2

# Each command's module in `commands`.
COMMANDS = {
    "serve": "serve",
    "play": "play",
    "odds": "odds_and_simulate",
    "simulate": "odds_and_simulate",
    "evening": "evening",
    "check": "check",
    "roll": "roll_and_examples",
    "examples": "roll_and_examples",
    "balance": "balance",
}


def application(needed: Collection[str] = COMMANDS) -> typer.Typer:
    """Only the needed commands are imported. The others have just a name, for help and errors."""
    app = typer.Typer(
        pretty_exceptions_enable=False, context_settings={"help_option_names": usage.HELP_FLAGS}
    )
    app.callback(invoke_without_command=True)(_before_any_command)
    for name, module_name in COMMANDS.items():
        if name not in needed:
            app.command(name)(lambda: None)
            continue
        module = import_module(f"kampfrunde.cli.commands.{module_name}")
        if name == "balance":
            app.add_typer(module.app, name=name)
        else:
            # A dice expression may begin with a minus.
            settings = {"ignore_unknown_options": name == "roll"}
            app.command(context_settings=settings)(getattr(module, name))
    return app


def _before_any_command(
    context: typer.Context,
    lang: Lang = None,
    show_version: Annotated[bool, typer.Option("--version")] = False,
) -> None:
    if show_version:
        print(_version())
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve(context)


def _version() -> str:
    import tomllib
    from importlib import metadata

    try:
        return metadata.version("kampfrunde")
    except metadata.PackageNotFoundError:  # It runs from a clone's source.
        project = Path(__file__).parents[3] / "pyproject.toml"
        return str(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["version"])


def run(arguments: Sequence[str]) -> int:
    output = Output()
    try:
        command = typer.main.get_command(application(arguments))
        words = output.speak(usage.language_flag(arguments))
        if set(usage.HELP_FLAGS).intersection(arguments):
            usage.put_help_into_words(command, words.language)
        status = command(list(arguments), prog_name="kampfrunde", standalone_mode=False, obj=output)
    except KampfrundeError as error:
        print(output.words.error(error), file=sys.stderr)
        return BAD_INPUT
    except typer.TyperException as error:
        print(usage.usage_error(error, output.words), file=sys.stderr)
        return BAD_INPUT
    except (typer.Abort, KeyboardInterrupt):
        return INTERRUPTED
    return status if isinstance(status, int) else 0


def _is_broken_pipe(error: OSError) -> bool:
    """Windows calls writing to a closed pipe an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Pipes and files get UTF-8 on Windows too; a terminal keeps its own encoding.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        if not _is_broken_pipe(error):
            raise
        # The reader, such as `head`, has seen enough. Keep Python from flushing again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)
