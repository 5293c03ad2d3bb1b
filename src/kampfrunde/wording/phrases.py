"""Typed words as choices, and choices as words to type: `attack Ork 2 head`, `hold until=9`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from kampfrunde.core.base.errors import IllegalAnswer
from kampfrunde.core.base.names import fold, nearest, quoted, unknown
from kampfrunde.core.base.records import LANGUAGES
from kampfrunde.core.battlemap.model import compass_point
from kampfrunde.core.dice.notation import DASHES
from kampfrunde.core.effects.ability_questions import VERB as USE
from kampfrunde.core.geometry.grid import SQUARE_HEADINGS
from kampfrunde.core.model.questions import Candidate, Choice, Decision, Field, Option
from kampfrunde.wording.catalogues import catalogue
from kampfrunde.wording.words import Words

_WORD = re.compile(r'(?:"[^"]*"|\S)+')
_QUOTES = str.maketrans("„“”", '"""')
_LOOKS_LIKE = {
    "number": re.compile(r"[+-]?\d+"),
    "cell": re.compile(r"\d+,\d+"),
    "dice": re.compile(r"[+-]?\d+|\d*[wd][\d%][\dwd%+-]*", re.IGNORECASE),
}
LONGEST_NAME_IN_WORDS = 8
# They came to a game after 0.1.0, so they give way where a word already meant something else.
LATER_VERBS = (
    "first_aid",
    "use",
    "condition",
    "cure",
    "pool",
    "refill",
    "table",
    "mend",
    "bring_in",
    "call_off",
    "side_yields",
    "side_flees",
)


class _Quoted(str):
    """Words in double quotes: the only loose words that may become a note."""


def split(line: str) -> list[str]:
    """Double quotes keep words together; `7, 6` is one word, and `- 10%` is `-10`."""
    words: list[str] = []
    for index, part in enumerate(line.translate(_QUOTES).split('"')):
        if index % 2 == 0:
            part = re.sub(r"(?<=\d),\s+(?=\d)", ",", part.translate(DASHES))
            part = re.sub(r"(?<!\S)([+-])\s*(\d+)%?(?!\S)", r"\1\2", part)
        words.append(part)
    found = _WORD.findall('"'.join(words))
    return [(_Quoted if word[0] == '"' else str)(word.replace('"', "")) for word in found]


def spellings(kind: str, name: str) -> set[str]:
    """A verb, a detail or a command answers to its key, and to its words in each language."""
    keys = f"{kind}.{name}", f"also.{kind}.{name}"
    listed = ",".join(catalogue(language).get(key, "") for language in LANGUAGES for key in keys)
    return {fold(word) for word in (name, *listed.split(",")) if word.strip()}


def join_verb(typed: list[str], options: Sequence[Option]) -> list[str]:
    """`first aid Hedda` begins with one verb."""
    for length in (3, 2):
        verb = " ".join(typed[:length])
        if len(typed) >= length and find_verb(verb, options):
            return [verb, *typed[length:]]
    return typed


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
    begun = [each for each in begun if each.verb not in LATER_VERBS] or begun
    if len(begun) > 1:
        verbs = [words.say(f"verb.{each.verb}") for each in begun]
        raise IllegalAnswer("error.ambiguous", found=quoted(word), known=verbs)
    return begun[0] if begun else None


def implied_option(
    typed: list[str], decision: Decision, bare_numbers: Sequence[str], words: Words
) -> Option | None:
    """The answer of which the line gives only the details, such as `Ork 2`, `9,6` or `7`.

    That is the suggested one, or else the only one that takes such a name. Beside a suggested
    ability a name is its target, and stands for no other answer.
    """
    suggested = next(each for each in decision.options if each.verb == decision.suggestion.verb)
    numbers = [
        each for each in suggested.fields if each.kind == "number" and each.name in bare_numbers
    ]
    modes = [each for each in suggested.fields if each.kind == "text"]
    if any(_match(field, typed) for field in (*suggested.fields[:1], *numbers, *modes)):
        fitting = [suggested]
    else:
        fitting = [
            option
            for option in (() if suggested.verb == USE else decision.options)
            if any(field.kind == "pick" and _match(field, typed) for field in option.fields[:1])
        ]
    is_clear = len(fitting) == 1 and not find_verb(typed[0], decision.options, words)
    return fitting[0] if is_clear else None


def with_other_names(option: Option, names: Mapping[str, str]) -> Option:
    """The option, where the fighters with these ids answer to these names too."""

    def widened(field: Field) -> Field:
        twins = [
            each.model_copy(update={"label": names[each.value]})
            for each in field.candidates
            if each.value in names and isinstance(each.label, str) and field.name != "side"
        ]
        return field.model_copy(update={"candidates": (*field.candidates, *twins)})

    return option.model_copy(update={"fields": tuple(map(widened, option.fields))})


def read_details(option: Option, typed: list[str], words: Words) -> dict[str, object]:
    details: dict[str, object] = {}
    loose: list[str] = []
    last_named = None
    takes_several = any(field.kind == "picks" for field in option.fields)
    for word in _parted_at_commas(typed) if takes_several else typed:
        name, equals, value = word.partition("=")
        if (
            equals
            and name.isidentifier()
            and type(word) is str
            and not any(each.startswith("{") for each in loose)
        ):
            last_named = _field_named(option, name, words)
            details[last_named.name] = value
        elif last_named and last_named.kind in ("pick", "picks", "text", "headings", "any"):
            details[last_named.name] = f"{details[last_named.name]} {word}"
        else:
            loose.append(word)
    while loose:
        field, taken = _next_field(option, details, loose, words)
        details[field.name], loose = " ".join(loose[:taken]), loose[taken:]
    for field in option.fields:
        if field.kind == "pick" and field.name in details:
            candidate = _candidate(field, str(details[field.name]))
            details[field.name] = candidate.value if candidate else details[field.name]
        elif field.kind == "picks" and field.name in details:
            picked, rest = _leading_picks(field, str(details[field.name]).split())
            if rest:
                labels = [words.show(each.label) for each in field.candidates]
                raise IllegalAnswer(unknown("what.value", " ".join(rest), labels))
            details[field.name] = picked
    return details


def _parted_at_commas(typed: list[str]) -> Iterator[str]:
    """`Hedda,Mirja` is two names, but `7,6` is a cell."""
    for word in typed:
        if isinstance(word, _Quoted):
            yield word
        else:
            yield from filter(None, re.split(r"(?<!\d),|,(?!\d)", word))


def leading_candidate(field: Field, loose: list[str]) -> tuple[Candidate | None, int]:
    """The one with whose name the words begin, and how many words that is."""
    for taken in range(min(len(loose), LONGEST_NAME_IN_WORDS), 0, -1):
        name = " ".join(loose[:taken])
        candidate = _candidate(field, name)
        # Weapons go by number inside the program, but a typed "2" is not meant for one.
        if candidate and (not name.isdecimal() or name == candidate.label):
            return candidate, taken
    return None, 0


def _leading_picks(field: Field, loose: list[str]) -> tuple[list[str], list[str]]:
    """The values of all the names with which the words begin, and the words after them."""
    picked = []
    while (found := leading_candidate(field, loose))[0]:
        picked.append(found[0].value)
        loose = loose[found[1] :]
    return picked, loose


def _field_named(option: Option, name: str, words: Words) -> Field:
    for field in option.fields:
        if fold(name) in spellings("detail", field.name):
            return field
    known = [words.say(f"detail.{field.name}") for field in option.fields]
    raise IllegalAnswer(unknown("what.detail", name, known))


def _next_field(
    option: Option, details: dict[str, object], loose: list[str], words: Words
) -> tuple[Field, int]:
    """The field that the next words fill, and how many words it takes."""
    free = [field for field in option.fields if field.name not in details]
    needed = [
        each for each in free if each.kind in ("text", "any", "minutes") and _takes_any_words(each)
    ]
    # After `set Hedda life`, whatever follows is the value.
    if not (needed and needed[0].name == "value"):
        for field in free:
            if taken := _match(field, loose):
                return field, taken
    picks = [field for field in free if field.kind == "pick"]
    if needed and not (picks and picks[0].required and picks[0].default is None):
        return needed[0], _length_of_text(needed[0], free, loose)
    notes = [field for field in free if field.kind == "text"]
    if notes and isinstance(loose[0], _Quoted):
        return notes[0], 1
    rest = " ".join(loose)
    for field in (*picks, *(each for each in free if each.kind == "picks")):
        labels = [words.show(candidate.label) for candidate in field.candidates]
        if field is option.fields[0] or not notes or nearest(rest, labels):
            raise IllegalAnswer(unknown("what.value", rest, labels))
    found = {"found": quoted(rest), "usage": usage(option, words), "notes": bool(notes)}
    raise IllegalAnswer("error.left_over", **found)


def _takes_any_words(field: Field) -> bool:
    return field.required or field.name == "value"


def _length_of_text(field: Field, free: list[Field], loose: list[str]) -> int:
    later = [each for each in free if each is not field]
    if any(each.kind in ("text", "any") and _takes_any_words(each) for each in later):
        return 1
    for taken in range(1, len(loose) if field.required else 0):
        if any(_match(each, loose[taken:]) for each in later):
            return taken
    return len(loose)


def _match(field: Field, loose: list[str]) -> int:
    if field.kind == "headings":
        return len(list(takewhile(lambda word: compass_point(word) in SQUARE_HEADINGS, loose)))
    if field.kind in ("pick", "text"):
        return leading_candidate(field, loose)[1]
    if field.kind == "picks":
        return len(loose) - len(_leading_picks(field, loose)[1])
    if field.kind == "number" and field.minimum < 0 and not field.required:
        return int(re.fullmatch(r"[+-]\d+", loose[0]) is not None)  # A modifier needs its sign.
    pattern = _LOOKS_LIKE.get(field.kind)
    if pattern is None or not pattern.fullmatch(loose[0]):
        return 0
    has_bonus = field.kind == "dice" and re.fullmatch(r"[+-]\d+", "".join(loose[1:2]))
    return 2 if has_bonus else 1  # `1W6 + 2`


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
    """The choice as it could be typed."""
    phrase = [words.say(f"verb.{choice.verb}")]
    for field, text in shown_details(choice, options, words):
        speaks_for_itself = field.kind in ("pick", "picks", "headings", "cell")
        phrase.append(text if speaks_for_itself else f"{words.say(f'detail.{field.name}')}={text}")
    return " ".join(phrase)


def shown_details(
    choice: Choice, options: Sequence[Option], words: Words
) -> Iterator[tuple[Field, str]]:
    option = next(each for each in options if each.verb == choice.verb)
    for field in option.fields:
        value = choice.details.get(field.name)
        if value is None or value == "":
            continue
        if field.kind == "pick":
            value = next(each.label for each in field.candidates if each.value == value)
        elif field.kind == "picks":
            labels = {each.value: each.label for each in field.candidates}
            value = [labels[each] for each in value]
        elif field.kind == "headings":
            value = " ".join(words.say(f"compass.{each}") for each in value.split())
        yield field, words.show(value)


def usage(option: Option, words: Words) -> str:
    """`attack TARGET [AIM]`"""
    phrase = [words.say(f"verb.{option.verb}")]
    for field in option.fields:
        name = words.say(f"detail.{field.name}").upper()
        if field.kind == "flag":
            name = f"{name.lower()}={words.show(True)}|{words.show(False)}"
        elif field.kind == "text" and not field.required and not field.candidates:
            name = f'"{name}"'
        elif field.kind == "picks":
            name = f"{name}…"
        elif field.kind == "number" and field.minimum < 0:
            name = f"±{name}"
        phrase.append(name if field.required and field.default is None else f"[{name}]")
    return " ".join(phrase)
