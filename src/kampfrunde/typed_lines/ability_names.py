"""An ability's name is a word of the line: `Fireball Ork 1` is `use Fireball Ork 1`."""

from collections.abc import Sequence

from kampfrunde.core.base.names import fold
from kampfrunde.core.effects.ability_questions import VERB
from kampfrunde.core.model.questions import Candidate, Option
from kampfrunde.wording import phrases

_SHORTEST_START = 3


def offered_abilities(options: Sequence[Option]) -> tuple[Candidate, ...]:
    return next((each.fields[0].candidates for each in options if each.verb == VERB), ())


def begins_with_ability(typed: list[str], options: Sequence[Option]) -> bool:
    uses = (each for each in options if each.verb == VERB)
    return any(phrases.leading_candidate(each.fields[0], typed)[0] for each in uses)


def abbreviated_ability(word: str, options: Sequence[Option]) -> Candidate | None:
    """The only one whose name begins so."""
    begun = [
        each
        for each in offered_abilities(options)
        if any(fold(name).startswith(fold(word)) for name in each.spellings())
    ]
    return begun[0] if len(begun) == 1 and len(fold(word)) >= _SHORTEST_START else None
