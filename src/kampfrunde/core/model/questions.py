"""What the rules ask their host, and the check that an answer fits."""

import re
from collections.abc import Iterable
from typing import Any, Literal

from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import IllegalAnswer, InputError, located
from kampfrunde.core.base.names import Directory, fold, quoted, unknown
from kampfrunde.core.base.records import Label, Message, Record, SecretShares
from kampfrunde.core.schema import field_types

FieldKind = Literal[
    "pick", "picks", "number", "text", "flag", "dice", "cell", "headings", "minutes", "any"
]


class Candidate(Record):
    value: str
    label: Label | Message | str
    forbidden: Message | None = None
    # Set where it makes sense with some fighters only, as a hind leg does with a wolf.
    only_for: tuple[str, ...] | None = None
    most: int = 1  # of those fighters at once
    note: Message | None = None  # such as what it costs

    def spellings(self) -> tuple[str, ...]:
        if isinstance(self.label, Label):
            return self.value, *self.label.spellings()
        return (self.value, self.label) if isinstance(self.label, str) else (self.value,)


class Field(Record):
    """A detail of an option, such as the target of an attack."""

    name: str
    kind: FieldKind
    required: bool = False
    default: Any = None
    candidates: tuple[Candidate, ...] = ()
    minimum: int = -limits.NUMBER
    maximum: int = limits.NUMBER


class Option(Record):
    verb: str
    fields: tuple[Field, ...] = ()
    forbidden: Message | None = None
    # False where the rules could not go on, such as a parry without a weapon.
    allowable: bool = True


class Choice(Record):
    """An option with its fields filled in. `allow` is the GM's leave for a forbidden one."""

    verb: str
    details: dict[str, Any] = {}
    allow: bool = False


def choice(verb: str, /, **details: Any) -> Choice:
    return Choice(verb=verb, details={k: v for k, v in details.items() if v is not None})


class Question(Record):
    id: str = ""
    fighter: str | None
    purpose: str
    prompt: Message
    secret_shares: SecretShares = ()  # of the prompt's values


class Roll(Question):
    """Equal dice to roll. One of `words`, such as a grade, may be given in place of the faces."""

    count: int = 1
    sides: int
    words: tuple[str, ...] = ()


class Decision(Question):
    """`by_tactics` is what the tactics choose; `suggestion` is preselected for a person."""

    topic: Literal["action", "defence", "ruling"]
    options: tuple[Option, ...]
    by_tactics: Choice
    suggestion: Choice
    habit: Choice | None = None  # what the fighter did last time, if that is still legal
    against: str | None = None  # for a defence, the attacker's id


class Rolled(Record):
    """`faces` is empty if only the sum or a word was given."""

    total: int = 0
    faces: tuple[int, ...] = ()
    word: str | None = None


def pick(name: str, candidates: Iterable[Candidate], default: str | None = None) -> Field:
    """A field that needs one of the candidates."""
    return Field(
        name=name, kind="pick", required=True, default=default, candidates=tuple(candidates)
    )


def optional_pick(name: str, candidates: Iterable[Candidate]) -> Field:
    return Field(name=name, kind="pick", candidates=tuple(candidates))


def read_roll(roll: Roll, given: object) -> Rolled:
    """Read a number, the single faces (`[3, 4]` or `3+4`), or one of the roll's words."""
    if isinstance(given, Rolled):
        given = given.word or given.faces or given.total
    typed = "+".join(map(str, given)) if isinstance(given, list | tuple) else str(given).strip()
    if word := _match_word(typed, roll.words):
        return Rolled(word=word)
    dice = f"{roll.count if roll.count > 1 else ''}W{roll.sides}"
    parts = re.split(r"\s*[+,]\s*|\s+", typed)
    if not all(re.fullmatch("[0-9]{1,9}", part) for part in parts):
        raise IllegalAnswer("error.not_a_roll", found=quoted(typed), dice=dice, words=roll.words)
    if len(parts) == roll.count:
        faces = tuple(read_face(part, roll.sides) for part in parts)
        for part, face in zip(parts, faces, strict=True):
            if not 1 <= face <= roll.sides:
                raise IllegalAnswer("error.no_such_face", found=part, sides=roll.sides)
        return Rolled(total=sum(faces), faces=faces)
    if len(parts) > 1:
        raise IllegalAnswer("error.face_count", found=len(parts), dice=dice)
    lowest, highest = roll.count, roll.count * roll.sides
    if not lowest <= int(typed) <= highest:
        raise IllegalAnswer("error.no_such_sum", found=typed, dice=dice, low=lowest, high=highest)
    return Rolled(total=int(typed))


def read_face(digits: str, sides: int) -> int:
    """Ten-sided dice show 0 for 10, and a pair of them 00 for 100."""
    return sides if int(digits) == 0 and sides in (10, 100) else int(digits)


def _match_word(typed: str, words: tuple[str, ...]) -> str | None:
    if typed in words:
        return typed
    # Letter case is all that tells some grades apart.
    alike = [word for word in words if word.casefold() == typed.casefold()]
    if len(alike) > 1:
        raise IllegalAnswer("error.which_word", found=quoted(typed), one=alike[0], other=alike[1])
    return alike[0] if alike else None


def open_verbs(options: Iterable[Option], allow: bool = False) -> list[str]:
    """With the GM's leave the forbidden ones too."""
    return [each.verb for each in options if allow or not each.forbidden]


def read_choice(options: tuple[Option, ...], given: Choice) -> tuple[Choice, list[Message]]:
    """The choice with exact values and defaults, and the rules that its `allow` sets aside."""
    option = next((each for each in options if fold(each.verb) == fold(given.verb)), None)
    if option is None:
        raise IllegalAnswer(unknown("what.option", given.verb, open_verbs(options, given.allow)))
    if option.forbidden and not (given.allow and option.allowable):
        raise IllegalAnswer(option.forbidden)
    objections = [option.forbidden] if option.forbidden else []
    names = [field.name for field in option.fields]
    for name in given.details:
        if name not in names:
            raise IllegalAnswer(unknown("what.detail", name, names))
    details = {}
    for field in option.fields:
        value = given.details.get(field.name)
        if value is None:
            value = field.default
        if value is not None:
            with located("place.detail", name=field.name):
                details[field.name] = _read_detail(field, value, objections)
        elif field.required:
            raise IllegalAnswer("error.detail_missing", verb=option.verb, name=field.name)
    if objections and not given.allow:
        raise IllegalAnswer(objections[0])
    return Choice(verb=option.verb, details=details, allow=given.allow), objections


def _read_detail(field: Field, value: object, objections: list[Message]) -> object:
    try:
        match field.kind:
            case "pick":
                candidate = find_candidate(field, str(value))
                objections += [candidate.forbidden] if candidate.forbidden else []
                return candidate.value
            case "picks":
                return _read_picks(field, value, objections)
            case "number":
                return field_types.within(value, field.minimum, field.maximum)
            case "minutes":
                return field_types.within(field_types.minutes(value), field.minimum, field.maximum)
            case "text" | "headings":
                return field_types.text(value)
            case "flag":
                return field_types.flag(value)
            case "dice":
                return field_types.dice_text(value)
            case "cell":
                return ",".join(
                    str(field_types.whole_number(each)) for each in field_types.pair(value)
                )
            case "any":
                return value
    except InputError as error:
        raise IllegalAnswer(error.message) from None


def _read_picks(field: Field, value: object, objections: list[Message]) -> tuple[str, ...]:
    """A list, or names with commas between them. Each counts once, and up to `maximum` may."""
    names = value if isinstance(value, list | tuple) else str(value).split(",")
    found = [find_candidate(field, str(name).strip()) for name in names if str(name).strip()]
    picked = tuple(dict.fromkeys(each.value for each in found))
    if not picked:
        raise InputError("error.empty")
    if len(picked) > field.maximum:
        raise InputError("error.too_many", limit=field.maximum)
    objections += [each.forbidden for each in found if each.forbidden]
    return picked


def find_candidate(field: Field, name: str) -> Candidate:
    for candidate in field.candidates:
        if candidate.value == name:
            return candidate
    directory: Directory[Candidate] = Directory("what.value")
    for candidate in field.candidates:
        directory.add(candidate.spellings(), candidate)
    return directory.find(name)
