"""`--help` and the errors of a malformed command line, in the user's language."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import typer

from kampfrunde.core.base.names import quoted
from kampfrunde.core.base.records import Language
from kampfrunde.wording.catalogues import read_catalogue
from kampfrunde.wording.words import Words

HELP_FLAGS = ["-h", "--help"]
# Typer gives these only as English sentences. Each group is a value of our text.
_SENTENCES = {
    "no_command": r"Missing command\.",
    "no_such_command": r"No such command '(?P<name>.*?)'\.(?: Did you mean '(?P<close>\w+)'.*)?",
    "too_many": r"Got unexpected extra argument\(s\) \((?P<name>.*)\)",
    "needs_value": r"Option '(?P<name>.*)' requires an argument\.",
    "takes_no_value": r"Option '(?P<name>.*)' does not take a value\.",
}


class _HelpWords(Words):
    """Reads only the command line's own catalogue."""

    @cached_property
    def _templates(self) -> dict[str, str]:
        return read_catalogue(self.language, "cli")


def language_flag(arguments: Sequence[str]) -> str | None:
    """Help and errors are put into words before the command line has been parsed."""
    parts = [part for argument in arguments for part in argument.split("=", 1)]
    return next((value for flag, value in pairwise(parts) if flag == "--lang"), None)


def commands(command: Any, name: str = "kampfrunde") -> Iterator[tuple[str, Any]]:
    """Each command with its name, such as "balance vary". Typer's classes for them are private."""
    yield name, command
    for sub_name, subcommand in getattr(command, "commands", {}).items():
        yield from commands(subcommand, f"{name} {sub_name}")


def parameters(command: Any) -> list[Any]:
    return list(command.get_params(typer.Context(command, help_option_names=HELP_FLAGS)))


def put_help_into_words(root: Any, language: Language) -> None:
    from typer import rich_utils  # Slow to import, and only help needs it.

    words = _HelpWords(language)
    for name, command in commands(root):
        own = f"usage.{name.rpartition(' ')[2]}"
        command.help = words.say(own)
        for parameter in parameters(command):
            key = f"{own}.{parameter.name}"
            parameter.help = words.say(key if words.has(key) else f"usage.any.{parameter.name}")
            if getattr(parameter, "is_flag", False):
                parameter.metavar = ""  # "<bool>" would suggest that it takes a value.
    rich_utils.ARGUMENTS_PANEL_TITLE = words.say("usage.title.arguments")
    rich_utils.OPTIONS_PANEL_TITLE = words.say("usage.title.options")
    rich_utils.COMMANDS_PANEL_TITLE = words.say("usage.title.commands")
    rich_utils.REQUIRED_LONG_STRING = words.say("usage.title.required")
    rich_utils.DEFAULT_STRING = words.say("usage.title.default", value="{}")


def usage_error(error: typer.TyperException, words: Words) -> str:
    problem = _reworded(error.format_message(), words)
    if isinstance(error, typer.BadParameter) and error.param and not error.message:
        problem = words.say("usage.error.missing", name=error.param.metavar)
    elif hasattr(error, "possibilities"):
        flag = quoted(getattr(error, "option_name", ""))
        problem = words.say("usage.error.no_such_flag", flag=flag, close=error.possibilities)
    context = getattr(error, "ctx", None)
    command = context.command_path if context else "kampfrunde"
    return words.say("usage.error.see_help", problem=problem, command=command)


def _reworded(sentence: str, words: Words) -> str:
    for key, pattern in _SENTENCES.items():
        if found := re.fullmatch(pattern, sentence, re.DOTALL):
            values = {name: text and quoted(text) for name, text in found.groupdict().items()}
            return words.say(f"usage.error.{key}", **values)
    return sentence
