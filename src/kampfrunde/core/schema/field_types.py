"""The kinds of value that sheets are made of, each read as leniently as is safe."""

import re
import secrets
import unicodedata
from fractions import Fraction
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BeforeValidator, Field, GetPydanticSchema
from pydantic_core import core_schema

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError, UnknownName, located
from kampfrunde.core.base.names import fold, match_keys, quoted, unknown
from kampfrunde.core.base.records import Label
from kampfrunde.core.dice.notation import DASHES, parse_dice

_YES = {"true", "yes", "y", "ja", "j", "wahr", "1"}
_NO = {"false", "no", "n", "nein", "falsch", "0"}
# "1.000" is a thousand in German and one in English, so three zeros are not accepted.
_WHOLE_NUMBER = re.compile(r"([+-]?)\s*([0-9]{1,18})(?:[.,]0{1,2})?\s*%?")
_AMOUNT_OF_TIME = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,2})?)(?![0-9.,:])\s*([a-z]*)\.?\s*")
_CLOCK = re.compile(r"([0-9]{1,4}):([0-5][0-9])\s*(?:h|std\.?)?")
_MINUTES_IN = {
    **dict.fromkeys(("", "m", "min", "mins", "minute", "minuten", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "std", "stunde", "stunden"), 60),
    **dict.fromkeys(("d", "day", "days", "tag", "tage"), 24 * 60),
}


def whole_number(value: object) -> int:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and (
        match := _WHOLE_NUMBER.fullmatch(value.translate(DASHES).strip())
    ):
        return int(match[1] + match[2])
    raise InputError("error.not_whole", found=quoted(value))


def _amount(value: object) -> int:
    """A number of things: `wounds = "50%"` must not be read as 50 points."""
    if isinstance(value, str) and "%" in value:
        raise InputError("error.not_whole", found=quoted(value))
    return whole_number(value)


def _penalty(value: object) -> int:
    """Books print it with or without the minus. With a plus, a bonus is meant."""
    number = abs(whole_number(value))
    if number and str(value).lstrip().startswith("+"):
        raise InputError("error.not_penalty", found=quoted(value))
    return number


def within(value: object, lowest: int, highest: int) -> int:
    number = whole_number(value)
    if number < lowest:
        raise InputError("error.too_small", found=quoted(number), limit=lowest)
    if number > highest:
        raise InputError("error.too_large", found=quoted(number), limit=highest)
    return number


def _arrival(value: object) -> int | str:
    if str(value).strip().lower() in ("gm", "sl"):
        return "gm"
    try:
        number = whole_number(value)
    except InputError:
        raise InputError("error.not_arrival", found=quoted(value)) from None
    return within(number, 1, limits.ROUNDS)


def minutes(value: object) -> int:
    """A number of minutes, or a span such as "24h", "1,5 Std", "1 h 20 min", "1:30" or "1 Tag"."""
    span = str(value).strip().lower()
    if clock := _CLOCK.fullmatch(span):
        return int(clock[1]) * 60 + int(clock[2])
    parts = _AMOUNT_OF_TIME.findall(span)
    units = [_MINUTES_IN.get(unit, 0) for _, unit in parts]
    total = sum(
        Fraction(amount.replace(",", ".")) * unit
        for (amount, _), unit in zip(parts, units, strict=True)
    )
    # "1 h 20" is clear, but "1 Tag 2" and "1 30" are not.
    bare_end = len(parts) > 1 and not parts[-1][1] and units[-2] != 60
    falling = all(units) and units == sorted(set(units), reverse=True) and not bare_end
    if not parts or not falling or _AMOUNT_OF_TIME.sub("", span) or total.denominator > 1:
        raise InputError("error.not_span", found=quoted(value))
    return int(total)


def flag(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in _YES | _NO:
        raise InputError("error.not_flag", found=quoted(value))
    return word in _YES


def text(value: object, limit: int = limits.TEXT_CHARACTERS) -> str:
    if not isinstance(value, str):
        raise InputError("error.not_text", found=quoted(value))
    cleaned = " ".join(unicodedata.normalize("NFC", value).split())
    if len(cleaned) > limit:
        raise InputError("error.text_too_long", limit=limit)
    # Control characters would let a file send commands to the terminal.
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in cleaned):
        raise InputError("error.control_character", found=quoted(cleaned))
    return cleaned


def lines(value: object) -> str:
    """A longer text that keeps its line breaks."""
    if not isinstance(value, str):
        raise InputError("error.not_text", found=quoted(value))
    if len(value) > limits.NOTE_CHARACTERS:
        raise InputError("error.text_too_long", limit=limits.NOTE_CHARACTERS)
    return "\n".join(text(each, limits.NOTE_CHARACTERS) for each in value.splitlines()).strip()


def name(value: object) -> str:
    cleaned = text(value, limits.NAME_CHARACTERS)
    if not cleaned:
        raise InputError("error.empty")
    return cleaned


def label(value: object, limit: int = limits.TEXT_CHARACTERS) -> Label:
    if isinstance(value, Label):
        return value
    given = value if isinstance(value, dict) else {"de": value}
    by_language = {
        language: text(each, limit)
        for language, each in match_keys(given, ("de", "en"), "what.language").items()
    }
    fallback = next((each for each in by_language.values() if each), None)
    if fallback is None:
        raise InputError("error.empty")
    return Label(de=by_language.get("de") or fallback, en=by_language.get("en") or fallback)


def dice_text(value: object) -> str:
    if not isinstance(value, str) and type(value) is not int:
        raise InputError("error.dice_syntax", expression=quoted(value), rest=None)
    dice = parse_dice(str(value))
    # "2-12" is meant as a span, and must not be read as -10.
    if not dice.terms and re.search("[0-9] *-", text(str(value)).translate(DASHES)):
        raise InputError("error.dice_span", found=quoted(value))
    return dice.notation()


def pair(value: object) -> tuple[Any, Any]:
    """A list of two, or two numbers as they are typed at a prompt: `7,6`."""
    both = value.strip("[]() ").split(",") if isinstance(value, str) else value
    if not isinstance(both, list | tuple) or len(both) != 2:
        raise InputError("error.not_pair", found=quoted(value))
    return both[0], both[1]


def _in_any_case(words: Any, handler: Any) -> core_schema.CoreSchema:
    by_fold = {fold(word): word for word in get_args(words)}

    def read(value: object) -> str:
        word: str | None = by_fold.get(fold(str(value)))
        if word is None:
            raise UnknownName(unknown("what.value", quoted(value), by_fold.values()))
        return word

    return core_schema.no_info_before_validator_function(read, handler(words))


def _one_or_many(value: object) -> object:
    return [value] if isinstance(value, str | dict) else value


WHOLE = BeforeValidator(whole_number)
ONE_OR_MANY = BeforeValidator(_one_or_many)

_Words = TypeVar("_Words")
OneOf = Annotated[_Words, GetPydanticSchema(_in_any_case)]  # a `Literal`, in any letter case
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), WHOLE]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER), BeforeValidator(_amount)]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER), BeforeValidator(_amount)]
Penalty = Annotated[Count, BeforeValidator(_penalty)]
Flag = Annotated[bool, BeforeValidator(flag)]
Name = Annotated[str, BeforeValidator(name)]
Text = Annotated[str, BeforeValidator(text)]
Lines = Annotated[str, BeforeValidator(lines)]
NameLabel = Annotated[Label, BeforeValidator(lambda value: label(value, limits.NAME_CHARACTERS))]
TextLabel = Annotated[Label, BeforeValidator(lambda value: label(value))]
Arrival = Annotated[int | Literal["gm"], BeforeValidator(_arrival)]  # S5: a round, or at a tap
DiceText = Annotated[str, BeforeValidator(dice_text)]

# "house" is our stand-in for a table that we lack; "own" is the group's own definition.
Source = OneOf[Literal["house", "own"]]


def seed_or_fresh(given: object) -> int:
    """The given seed, or a new one that is short enough to read aloud."""
    with located("place.key", name="seed"):
        return secrets.randbelow(1_000_000_000) if given is None else whole_number(given)
