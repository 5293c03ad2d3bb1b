"""Puts messages, events and errors into words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from kampfrunde.core.base.errors import KampfrundeError
from kampfrunde.core.base.records import Label, Language, Message
from kampfrunde.wording import template
from kampfrunde.wording.catalogues import catalogue

if TYPE_CHECKING:  # Every command imports this module, and `--help` needs no fight's records.
    from kampfrunde.core.model.answers import Answer
    from kampfrunde.core.model.events import Event
    from kampfrunde.core.model.questions import Question

# Left out of a path in the log: "Kopf, life" says enough for `parts.Kopf.life`.
_UNSAID_STEPS = ("parts", "weapons", "rules")
_PLACES_AT_AN_END = 6  # of an error. A longer chain would bury the cause.
_PLAIN = {int, str, type(None)}  # They are shown without another text.


class Words:
    """Works on records and on their JSON alike, so stored events need no classes to be read.

    Styles: `plus` gives "+2", `sum` "+ 2", `cell` "7,6", `span` "1 h 20 min" and `names` an event's
    list of ids by name. `any` lets a zero count as being there. `if`, `unless` and `many` (not 1)
    only decide whether their part is shown. Any other style is the first half of a key:
    `{outcome:status}` inserts `status.down`.
    """

    def __init__(self, language: Language) -> None:
        self.language = language

    @property
    def _templates(self) -> dict[str, str]:
        return catalogue(self.language)  # Read on first use, since `roll` says no word.

    def say(self, key: str, /, **values: Any) -> str:
        if _PLAIN.issuperset(map(type, values.values())):
            return _said(self.language, self._templates[key], **values)
        return self._filled(self._templates[key], values)

    def _filled(self, text: str, values: dict[str, Any]) -> str:
        def is_there(slot: template.Slot) -> bool:
            value = _look_up(values, slot.path)
            if slot.style == "any":
                return value is not None
            if slot.style == "many":
                return bool(value != 1)
            return bool(value) != (slot.style == "unless")

        def show(slot: template.Slot) -> str:
            return self._styled(_look_up(values, slot.path), slot.style, values)

        return template.fill(template.parse(text), is_there, show)

    def number(self, value: float, decimals: int = 0) -> str:
        text = f"{value:,.{decimals}f}"
        return text.translate(str.maketrans(",.", ".,")) if self.language == "de" else text

    def percent(self, chance: float | Fraction) -> str:
        """Never "0 %" or "100 %" for what is merely near them."""
        chance = float(chance)
        if chance in (0, 1):
            return f"{chance * 100:.0f} %"
        if not 0.001 <= chance <= 0.999:
            return f"< {self.number(0.1, 1)} %" if chance < 0.5 else f"> {self.number(99.9, 1)} %"
        return f"{self.number(chance * 100, 1)} %"

    def has(self, key: str) -> bool:
        return key in self._templates

    def message(self, message: Message, **more: Any) -> str:
        return self.say(message.key, **(more | message.values))

    def event(self, event: Event | Mapping[str, Any], names: Mapping[str, str]) -> str:
        """`names` gives the name to show for each fighter's id."""
        values = dict(event)
        for role in ("fighter", "target"):
            values[role] = names.get(values.get(role) or "", values.get(role))
        if values["kind"] == "value_set":
            values |= self._setting(values["key"], values["before"], values["after"])
        return self.say(f"event.{values['kind']}", **values, names=names)

    def log_entry(self, events: Sequence[Event], names: Mapping[str, str]) -> str:
        """An event with its details, and its round, on one line."""
        if not events:
            return self.say("changed.nothing")
        told = " ".join(self.event(each, names) for each in events)
        return self.say("changed.in_round", round=events[0].round, text=told)

    def question(self, question: Question, names: Mapping[str, str]) -> str:
        from kampfrunde.core.model.questions import Roll

        prompt = self.message(question.prompt, fighter=names.get(question.fighter or ""))
        if not isinstance(question, Roll):
            return prompt
        count = question.count if question.count > 1 else None
        name = names.get(question.fighter or "")
        return self.say("ask.roll", fighter=name, prompt=prompt, count=count, sides=question.sides)

    def answer(self, answer: Answer, names: Mapping[str, str]) -> str:
        from kampfrunde.core.model.questions import Choice, Rolled

        if isinstance(answer.value, Choice):
            name = names.get(answer.key.fighter or "")
            return self.say("cli.chosen", fighter=name, verb=self.say(f"verb.{answer.value.verb}"))
        assert answer.roll
        assert isinstance(answer.value, Rolled)
        return f"{self.question(answer.roll, names)}: {answer.value.word or answer.value.total}"

    def error(self, error: KampfrundeError) -> str:
        steps = [self.message(place) for place in error.places]
        if len(steps) > 2 * _PLACES_AT_AN_END + 1:
            steps[_PLACES_AT_AN_END:-_PLACES_AT_AN_END] = ["…"]
        places = ", ".join(steps)
        problem = self.message(error.message)
        return f"{places}: {problem}" if places else problem

    def show(self, value: Any) -> str:
        if type(value) is str:
            return value
        if type(value) is Label:
            return value.de if self.language == "de" else value.en
        if isinstance(value, BaseModel):
            value = vars(value)
        if isinstance(value, Mapping):
            return self._mapping(value)
        if isinstance(value, list | tuple):
            return ", ".join(self.show(each) for each in value)
        if isinstance(value, bool):
            return self.say("word.yes" if value else "word.no")
        if isinstance(value, float):
            return f"{value:g}".replace(".", "," if self.language == "de" else ".")
        return self.say("word.none") if value is None else str(value)

    def _setting(self, path: str, before: Any, after: Any) -> dict[str, Any]:
        """A path such as `parts.Kopf.life` and its values, in the words of the editor's fields."""
        steps = [each.strip() for each in path.split(".")]
        if steps[1:] and steps[0] in _UNSAID_STEPS and not steps[1].isdecimal():
            del steps[0]

        def worded(key: str, otherwise: Any) -> Any:
            return self.say(key) if self.has(key) else otherwise

        choices = "compass" if steps[-1] == "heading" else f"choice.{steps[-1]}"
        return {
            "key": ", ".join(worded(f"field.{each}", each) for each in steps),
            "before": worded(f"{choices}.{before}", before),
            "after": worded(f"{choices}.{after}", after),
        }

    def _mapping(self, value: Mapping[str, Any]) -> str:
        if value.keys() == {"de", "en"}:
            return str(value[self.language])
        if value.keys() == {"key", "values"}:
            return self.say(value["key"], **value["values"])
        if "name" in value:
            return self.show(value["name"])
        return ", ".join(
            f"{key} {self.show(each)}" for key, each in value.items() if each is not None
        )

    def _styled(self, value: Any, style: str | None, values: dict[str, Any]) -> str:
        match style:
            case None | "any":
                return self.show(value)
            case "if" | "unless" | "many":
                return ""
            case "plus":
                return f"{value:+d}"
            case "sum":
                return f"{'-' if value < 0 else '+'} {abs(value)}"
            case "span":
                hours, minutes = divmod(value, 60)
                return self.say("word.span", hours=hours, minutes=minutes, no_hours=not hours)
            case "names":
                return self.show([values["names"].get(each, each) for each in value])
            case "cell":
                return self.say("word.cell", column=value[0], row=value[1])
        return self.say(f"{style}.{value}", **values)


def _look_up(values: Any, path: str) -> Any:
    for name in path.split("."):
        if isinstance(values, list | tuple):
            values = values[int(name)]
        elif values is not None:
            values = (vars(values) if isinstance(values, BaseModel) else values).get(name)
    return values


@lru_cache(maxsize=4096, typed=True)
def _said(language: Language, text: str, /, **values: Any) -> str:
    """A screen repeats the same few texts for every fighter, button and open roll."""
    return Words(language)._filled(text, values)
