"""The labels of buttons: verbs, choices and chances."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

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
