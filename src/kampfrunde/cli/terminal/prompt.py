"""Interactive play: shows the open question, and acts on the line that is typed."""

import contextlib
import sys
from collections.abc import Callable

from kampfrunde.api import Fight, journal_of
from kampfrunde.campaign.history.changes import Update
from kampfrunde.cli.options import console
from kampfrunde.cli.terminal.log import Log
from kampfrunde.cli.terminal.map_view import map_view
from kampfrunde.cli.terminal.status import status_table
from kampfrunde.core.base.errors import IllegalAnswer, KampfrundeError
from kampfrunde.core.base.names import fold, quoted
from kampfrunde.core.model.questions import Candidate, Decision, Field, Option, Question, open_verbs
from kampfrunde.core.system.contract import System
from kampfrunde.typed_lines.ability_names import offered_abilities
from kampfrunde.typed_lines.interpreter import Lines
from kampfrunde.wording import phrases
from kampfrunde.wording.words import Words

_ROLLS_LISTED = 8


class Prompt:
    def __init__(self, fight: Fight, system: System, words: Words, log: Log, as_json: bool) -> None:
        self._fight = fight
        self._system = system
        self._words = words
        self._log = log
        self._as_json = as_json
        self._console = console(stderr=as_json)
        self._quit = False
        self._lines = Lines(fight, words, self._show)
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "help": self._help,
            "status": self._status,
            "map": self._map,
            "undo": self._undo,
            "redo": lambda _: self._show(fight.redo()),
            "fix": self._fix,
            "allow": self._lines.allow,
            "gm": self._lines.override,
            "typed": lambda name: self._seat(name, dice="typed"),
            "digital": lambda name: self._seat(name, dice="digital"),
            "auto": lambda name: self._seat(name, actions="tactics", defence="tactics"),
            "manual": lambda name: self._seat(name, actions="person", defence="person"),
            "defence": self._fixed_defence,
            "finish": lambda _: self._show(fight.play()),
            "quit": self._leave,
        }

    def run(self) -> None:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  Gives `input` its history and its arrow keys.
        self._show(Update(tuple(self._fight.events)))
        self._say(self._words.say("cli.how_to"), "dim")
        asked: object = None
        while not self._quit and not (self._fight.over and self._as_json):
            if asked != (asked := self._fight.question or "over"):
                self._ask()
            try:
                self._handle(phrases.split(self._read_line()))
            except KampfrundeError as error:
                self._say(self._words.error(error), "red")
            except EOFError:
                self._leave([])

    def _read_line(self) -> str:
        if sys.stdin.isatty() and not self._as_json:
            return input("> ")
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        self._say(f"> {line.strip()}")
        return line

    def _say(self, text: str, style: str | None = None) -> None:
        self._console.print(text, style=style, soft_wrap=True)

    def _ask(self) -> None:
        question = self._fight.question
        if question is None:
            self._status([])
            self._say(self._words.say("cli.after_the_fight"), "dim")
            return
        self._log.show_round(self._fight.state.round)
        if _cells_offered(question):
            self._map([])
        self._say(self._fight.describe(question), "bold green")
        if isinstance(question, Decision):
            self._say(short_options(question, self._words), "dim")
        elif later := self._fight.questions[1:]:
            names = self._fight.state.names()
            waiting = [names.get(each.fighter or "") for each in later]
            self._say(self._words.say("cli.then", names=waiting), "dim")

    def _show(self, update: Update) -> None:
        if update.retracted:
            self._log.retract(update.retracted)
        names = journal_of(self._fight).checkpoint.names()
        for event in update.events:
            self._log.write(event, names)
        for changed in update.changed:
            for key, entry in (("changed.was", changed.was), ("changed.now", changed.now)):
                told = self._words.log_entry(entry, names)
                self._say(f"{self._words.say(key)} {told}", "yellow")
        if update.dropped:
            dropped = [self._words.answer(answer, names) for answer in update.dropped]
            self._say(self._words.say("cli.dropped", answers=dropped), "yellow")

    def _handle(self, typed: list[str]) -> None:
        command = self._command(typed[0]) if typed and not self._lines.is_answer(typed) else None
        if command:
            command(typed[1:])
        elif not typed and self._fight.over:
            self._leave([])
        elif unused := self._lines.act(
            typed, [self._words.say(f"command.{each}") for each in self._commands]
        ):
            self._say(self._words.say("cli.unused", found=quoted(" ".join(unused))), "yellow")

    def _command(self, word: str) -> Callable[[list[str]], None] | None:
        word = {"?": "help", "q": "quit", "exit": "quit", "u": "undo"}.get(word.lower(), word)
        for name, command in self._commands.items():
            if fold(word) in phrases.spellings("command", name):
                return command
        return None

    def _help(self, _: list[str]) -> None:
        if self._fight.question:
            self._say(question_help(self._fight.question, self._words))
        self._say(commands_help(self._fight.overrides, self._words))

    def _status(self, _: list[str]) -> None:
        self._console.print(status_table(self._system, self._fight.state, self._words))

    def _map(self, _: list[str]) -> None:
        snapshot, question = self._fight.state, self._fight.question
        if snapshot.map is None:
            raise IllegalAnswer("error.no_map_in_fight")
        focus = question.fighter if question else None
        self._console.print(
            map_view(snapshot, self._words, focus, _cells_offered(question)), soft_wrap=True
        )

    def _undo(self, typed: list[str]) -> None:
        if typed and fold(typed[0]) not in phrases.spellings("word", "all"):
            raise IllegalAnswer("error.left_over", found=quoted(" ".join(typed)))
        self._show(self._fight.undo(whole_action=bool(typed)))

    def _fix(self, typed: list[str]) -> None:
        rolls = self._fight.rolls(_ROLLS_LISTED)
        numbered = {str(number): past for number, past in enumerate(rolls, 1)}
        if len(typed) > 1 and typed[0] in numbered:
            self._show(self._fight.correct(numbered[typed[0]], " ".join(typed[1:])))
            return
        for number, past in reversed(numbered.items()):
            rolled = past.rolled.word or past.rolled.total
            self._say(f"  {number}  {self._fight.describe(past.roll)}: {rolled}")
        self._say(self._words.say("cli.how_to_fix" if rolls else "cli.no_rolls"), "dim")

    def _seat(self, name: list[str], **routes: str) -> None:
        update = self._fight.seat(*([" ".join(name)] if name else []), **routes)
        self._say(self._words.say("cli.noted"), "dim")
        self._show(update)

    def _fixed_defence(self, typed: list[str]) -> None:
        defences = tuple(
            Option(verb=verb) for verb in (*self._system.defences, "person", "tactics")
        )
        self._seat(typed[1:], defence=self._lines.option(typed, defences).verb)

    def _leave(self, _: list[str]) -> None:
        self._quit = True
        if not self._fight.over:
            self._say(self._words.say("cli.left_unfinished"), "dim")


def _cells_offered(question: Question | None) -> set[str]:
    options = question.options if isinstance(question, Decision) else ()
    cells = [field for option in options for field in option.fields if field.kind == "cell"]
    return {candidate.value for field in cells for candidate in field.candidates}


def short_options(decision: Decision, words: Words) -> str:
    suggestion = phrases.choice_as_words(decision.suggestion, decision.options, words)
    verbs = [words.say(f"verb.{each}") for each in open_verbs(decision.options)]
    usable = (each for each in offered_abilities(decision.options) if not each.forbidden)
    verbs += [words.show(each.label) for each in usable]
    return words.say("cli.options", suggestion=suggestion, verbs=verbs)


def question_help(question: Question, words: Words) -> str:
    if not isinstance(question, Decision):
        return words.say("cli.help_roll", words=getattr(question, "words", ())) + "\n"
    lines = []
    for option in question.options:
        forbidden = words.say("cli.forbidden", reason=option.forbidden) if option.forbidden else ""
        lines.append(f"  {phrases.usage(option, words)} {forbidden}".rstrip())
        lines += [
            _candidates(field, words)
            for field in option.fields
            if field.kind != "cell" and field.candidates
        ]
        if words.has(f"explain.{option.verb}"):
            lines.append("      " + words.say(f"explain.{option.verb}"))
    return "\n".join([words.say("cli.help_decision"), *lines, ""])


def _candidates(field: Field, words: Words) -> str:
    def shown(candidate: Candidate) -> str:
        name, remark = words.show(candidate.label), candidate.forbidden or candidate.note
        return f"{name} ({words.message(remark)})" if remark else name

    name = words.say(f"detail.{field.name}").upper()
    return f"      {name}: {', '.join(map(shown, field.candidates))}"


def commands_help(overrides: tuple[Option, ...], words: Words) -> str:
    lines = [words.say("cli.help_table"), "", words.say("cli.help_gm")]
    for option in overrides:
        lines += [
            f"  {phrases.usage(option, words)}",
            "      " + words.say(f"override.{option.verb}"),
        ]
    return "\n".join(lines)
