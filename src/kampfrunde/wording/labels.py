"""The labels of buttons: verbs, choices and chances."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from kampfrunde.core.base.records import Language, Message
from kampfrunde.core.model.questions import Choice, Field, Option
from kampfrunde.wording.phrases import shown_details
from kampfrunde.wording.words import Words


def verb_label(verb: str, words: Words) -> str:
    """A verb is one word, to be typed. A button has room to say more."""
    label = words.say(f"button.{verb}" if words.has(f"button.{verb}") else f"verb.{verb}")
    return label[:1].upper() + label[1:]


def choice_label(choice: Choice, options: Sequence[Option], words: Words) -> str:
    details = [_detail(*each, words) for each in shown_details(choice, options, words)]
    return ": ".join(filter(None, (verb_label(choice.verb, words), " · ".join(details))))


def list_entries(field: Field, words: Words) -> Iterator[tuple[str, str]]:
    """The value and the text of each candidate, for a list to pick from."""
    for each in field.candidates:
        if field.kind == "cell" and isinstance(each.label, Message):
            text = f"{each.value} · {_way_to_a_cell(each.label.model_dump_json(), words.language)}"
        else:
            text = words.show(each.label)
        yield each.value, f"{text} ({words.show(each.forbidden)})" if each.forbidden else text


@lru_cache(maxsize=4096)  # A move offers a hundred, and most fighters have the same.
def _way_to_a_cell(label: str, language: Language) -> str:
    return Words(language).message(Message.model_validate_json(label))


def whole_percent(chance: Fraction | float) -> int:
    """Never 0 or 100 for what is merely near them."""
    return int(chance * 100) if chance in (0, 1) else min(max(round(chance * 100), 1), 99)


def _detail(field: Field, text: str, words: Words) -> str:
    if field.kind == "headings":
        runs = ((len(list(run)), heading) for heading, run in groupby(text.split()))
        text = ", ".join(words.say("label.steps", count=count, heading=to) for count, to in runs)
    elif field.kind == "cell":
        column, _, row = text.partition(",")
        text = words.say("word.cell", column=column, row=row)
    if words.has(f"label.{field.name}"):
        return words.say(f"label.{field.name}", value=text)
    if field.kind in ("pick", "picks", "headings", "text"):
        return text
    return f"{words.say(f'detail.{field.name}').capitalize()} {text}"
