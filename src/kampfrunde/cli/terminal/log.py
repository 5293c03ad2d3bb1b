"""Prints a fight's events, as text or as one JSON object a line."""

from collections.abc import Mapping

from kampfrunde.cli.options import console, print_json
from kampfrunde.core.model.events import Event
from kampfrunde.public_json import event_json
from kampfrunde.wording.words import Words


class Log:
    def __init__(self, words: Words, seed: int, as_json: bool) -> None:
        self._words = words
        self._seed = seed
        self._as_json = as_json
        self._console = console()
        self._round = 0

    def write(self, event: Event, names: Mapping[str, str]) -> None:
        if self._as_json:
            seed = {"seed": self._seed} if event.kind == "began" else {}
            print_json(event_json(event, names, self._words) | seed)
            return
        text = self._words.event(event, names)
        self.show_round(event.round)
        if event.kind == "began":
            self._print(text, "bold")
            self._print(self._words.say("cli.unofficial", seed=self._seed), "dim")
        elif event.kind == "ended":
            self._print(f"\n{text}", "bold")
        else:
            self._print("  " * event.indent() + text, "bold" if event.kind == "status" else None)

    def show_round(self, number: int) -> None:
        if number != self._round and not self._as_json:
            self._round = number
            if number:
                self._print("\n" + self._words.say("cli.round", number=number), "bold cyan")

    def retract(self, count: int) -> None:
        if self._as_json:
            print_json({"kind": "retracted", "count": count})
        else:
            self._print(self._words.say("cli.retracted", count=count), "yellow")

    def _print(self, text: str, style: str | None) -> None:
        # Rich takes a hundred times as long as `print`, which a long fight would feel.
        if style and self._console.is_terminal:
            self._console.print(text, style=style, soft_wrap=True)
        else:
            print(text)
