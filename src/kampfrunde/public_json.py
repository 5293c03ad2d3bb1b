"""Events and questions as the command line and the web API give them to programs.

A `Message` becomes its text here, so that no key of the text catalogues is promised.
"""

from collections.abc import Mapping
from typing import Any, Literal

from kampfrunde.core.base.records import Message, Record
from kampfrunde.core.model import questions
from kampfrunde.core.model.events import Event
from kampfrunde.wording.words import Words


class Candidate(Record):
    """`only_for` has the ids of the fighters whom it suits, and `most` how many of them at once."""

    value: str
    label: str
    forbidden: str | None
    only_for: list[str] | None
    most: int
    note: str | None


class Field(Record):
    """A detail of an option. `picks` takes a list of up to `maximum` of the `candidates`."""

    name: str
    kind: questions.FieldKind
    required: bool
    default: Any
    candidates: list[Candidate]
    minimum: int | None
    maximum: int | None


class Option(Record):
    """`forbidden` says why the rules are against it; `allowable`, whether the GM can allow it."""

    verb: str
    fields: list[Field]
    forbidden: str | None
    allowable: bool


class Suggestion(Record):
    verb: str
    details: dict[str, Any]


class _Question(Record):
    id: str
    fighter: str | None
    purpose: str
    text: str


class Roll(_Question):
    """`count` dice with `sides`. One of `words` may be given in their place."""

    kind: Literal["roll"]
    count: int
    sides: int
    words: list[str]


class Decision(_Question):
    kind: Literal["decision"]
    options: list[Option]
    suggestion: Suggestion


def event_json(event: Event, names: Mapping[str, str], words: Words) -> dict[str, Any]:
    texts = {name: words.message(value) for name, value in event if isinstance(value, Message)}
    return event.model_dump(mode="json") | texts | {"text": words.event(event, names)}


def question_json(
    question: questions.Question, names: Mapping[str, str], words: Words
) -> Roll | Decision:
    shared = question.model_dump(include={"id", "fighter", "purpose"})
    shared["text"] = words.question(question, names)
    if isinstance(question, questions.Roll):
        dice = question.model_dump(include={"count", "sides", "words"})
        return Roll(kind="roll", **shared, **dice)
    assert isinstance(question, questions.Decision)
    return Decision(
        kind="decision",
        **shared,
        options=[option_json(option, words) for option in question.options],
        suggestion=Suggestion(verb=question.suggestion.verb, details=question.suggestion.details),
    )


def option_json(option: questions.Option, words: Words) -> Option:
    return Option(
        verb=option.verb,
        fields=[_field(field, words) for field in option.fields],
        forbidden=_in_words(option.forbidden, words),
        allowable=option.allowable,
    )


def _field(field: questions.Field, words: Words) -> Field:
    is_bounded = field.kind in ("number", "minutes")
    return Field(
        name=field.name,
        kind=field.kind,
        required=field.required,
        default=field.default,
        candidates=[
            Candidate(
                value=each.value,
                label=words.show(each.label),
                forbidden=_in_words(each.forbidden, words),
                only_for=None if each.only_for is None else list(each.only_for),
                most=each.most,
                note=_in_words(each.note, words),
            )
            for each in field.candidates
        ],
        minimum=field.minimum if is_bounded else None,
        maximum=field.maximum if is_bounded or field.kind == "picks" else None,
    )


def _in_words(message: Message | None, words: Words) -> str | None:
    return words.message(message) if message else None
