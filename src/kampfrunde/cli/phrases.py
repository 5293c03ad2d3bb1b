"""Between typed words and choices: `attack Ork 2 head`, `hold until=9`."""

import re
from collections.abc import Sequence

from kampfrunde.core.errors import IllegalAnswer
from kampfrunde.core.names import fold, quoted, unknown
from kampfrunde.core.questions import Candidate, Choice, Decision, Field, Option
from kampfrunde.wording.catalogues import LANGUAGES, catalogue
from kampfrunde.wording.words import Words

_WORD = re.compile(r'(?:"[^"]*"|\S)+')
_LOOKS_LIKE = {
    "number": re.compile(r"[+-]?\d+"),
    "cell": re.compile(r"\d+,\d+"),
    "dice": re.compile(r"\d+|\d*[wd][\d%][\dwd%+-]*", re.IGNORECASE),
}
_LONGEST_NAME_IN_WORDS = 8


def split(line: str) -> list[str]:
    """Double quotes keep words together, and `7, 6` is one word."""
    line = re.sub(r"(?<=\d),\s+(?=\d)", ",", line)
    return [word.replace('"', "") for word in _WORD.findall(line)]


def spellings(kind: str, name: str) -> set[str]:
    """A verb, a detail or a command answers to its key and to its word in each language."""
    translated = (catalogue(language).get(f"{kind}.{name}") for language in LANGUAGES)
    return {fold(name), *(fold(word) for word in translated if word)}


def find_verb(word: str, options: Sequence[Option], words: Words | None = None) -> Option | None:
    """With `words`, the start of a verb in that language is enough."""
    for option in options:
        if fold(word) in spellings("verb", option.verb):
            return option
    if words is None or not word:
        return None
    begun = [
        each for each in options if fold(words.say(f"verb.{each.verb}")).startswith(fold(word))
    ]
    if len(begun) > 1:
        verbs = [words.say(f"verb.{each.verb}") for each in begun]
        raise IllegalAnswer("error.ambiguous", found=quoted(word), known=verbs)
    return begun[0] if begun else None


def lacks_verb(typed: list[str], decision: Decision, words: Words) -> bool:
    """Whether the line gives only the details of the suggested answer, such as `Ork 2` or `9,6`."""
    suggested = next(each for each in decision.options if each.verb == decision.suggestion.verb)
    first = suggested.fields[:1]
    return any(_match(field, typed) for field in first) and not find_verb(
        typed[0], decision.options, words
    )


def read_details(option: Option, typed: list[str], words: Words) -> dict[str, object]:
    details: dict[str, object] = {}
    loose: list[str] = []
    last_named = None
    for word in typed:
        name, equals, value = word.partition("=")
        if equals and name.isidentifier() and not any(each.startswith("{") for each in loose):
            last_named = _field_named(option, name, words)
            details[last_named.name] = value
        elif last_named and last_named.kind in ("pick", "text", "any"):
            details[last_named.name] = f"{details[last_named.name]} {word}"
        else:
            loose.append(word)
    while loose:
        field, taken = _claim(option, details, loose)
        details[field.name], loose = " ".join(loose[:taken]), loose[taken:]
    for field in option.fields:
        if field.kind == "pick" and field.name in details:
            candidate = _candidate(field, str(details[field.name]))
            details[field.name] = candidate.value if candidate else details[field.name]
    return details


def _field_named(option: Option, name: str, words: Words) -> Field:
    for field in option.fields:
        if fold(name) in spellings("detail", field.name):
            return field
    known = [words.say(f"detail.{field.name}") for field in option.fields]
    raise IllegalAnswer(unknown("what.detail", name, known))


def _claim(option: Option, details: dict[str, object], loose: list[str]) -> tuple[Field, int]:
    """The field that the next words fill, and how many words it takes."""
    free = [field for field in option.fields if field.name not in details]
    texts = [field for field in free if field.kind in ("text", "any")]
    # After `set Hedda life`, a number is the value, whatever else it might be.
    if not (texts and texts[0].name == "value" and "key" in details):
        for field in free:
            if taken := _match(field, loose):
                return field, taken
    picks = [field for field in free if field.kind == "pick"]
    # A misspelt name must be reported, and never end up in a note.
    if picks and (not texts or (picks[0] is option.fields[0] and picks[0].required)):
        return picks[0], len(loose)
    if not texts:
        raise IllegalAnswer("error.left_over", found=quoted(" ".join(loose)))
    later = [field for field in free if field is not texts[0]]
    if any(
        field.kind in ("text", "any") and (field.required or field.name == "value")
        for field in later
    ):
        return texts[0], 1
    for taken in range(1, len(loose)):
        # A note may hold any word or number, but "-10" is a modifier.
        could_end = texts[0].required or loose[taken].startswith(("+", "-"))
        if could_end and any(_match(field, loose[taken:]) for field in later):
            return texts[0], taken
    return texts[0], len(loose)


def _match(field: Field, loose: list[str]) -> int:
    if field.kind == "pick":
        for taken in range(min(len(loose), _LONGEST_NAME_IN_WORDS), 0, -1):
            if _candidate(field, " ".join(loose[:taken])):
                return taken
    pattern = _LOOKS_LIKE.get(field.kind)
    return 1 if pattern and pattern.fullmatch(loose[0]) else 0


def _candidate(field: Field, name: str) -> Candidate | None:
    for candidate in field.candidates:
        known = {fold(spelling) for spelling in candidate.spellings()}
        if key := getattr(candidate.label, "key", None):
            known |= spellings(*key.split(".", 1))
        # "-2" is a modifier, and not the weapon number 2.
        if fold(name) in known and not name.startswith("-"):
            return candidate
    return None


def choice_as_words(choice: Choice, options: Sequence[Option], words: Words) -> str:
    """As it could be typed."""
    option = next(each for each in options if each.verb == choice.verb)
    phrase = [words.say(f"verb.{choice.verb}")]
    for field in option.fields:
        value = choice.details.get(field.name)
        if field.kind == "pick" and value is not None:
            phrase.append(words.show(next(c.label for c in field.candidates if c.value == value)))
        elif field.kind == "cell" and value is not None:
            phrase.append(value)
        elif value is not None:
            phrase.append(f"{words.say(f'detail.{field.name}')}={words.show(value)}")
    return " ".join(phrase)


def usage(option: Option, words: Words) -> str:
    """`attack TARGET [AIM]`"""
    phrase = [words.say(f"verb.{option.verb}")]
    for field in option.fields:
        name = words.say(f"detail.{field.name}").upper()
        phrase.append(name if field.required and field.default is None else f"[{name}]")
    return " ".join(phrase)
