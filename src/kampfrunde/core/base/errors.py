"""Errors that a user can cause. Each carries a message that the front ends put into words."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from kampfrunde.core.base.records import Message, message


class KampfrundeError(ValueError):
    """`message` says what is wrong; `places` says where, outermost first."""

    # The package sets this on import, since the core cannot depend on the wording.
    put_into_words: ClassVar[Callable[["KampfrundeError"], str]] = staticmethod(
        lambda error: error.message.key
    )

    KEY = ""  # of the message, in a subclass that has only one

    def __init__(self, problem: Message | str = "", /, **values: Any) -> None:
        problem = problem or self.KEY
        self.message = message(problem, **values) if isinstance(problem, str) else problem
        self.places: list[Message] = []
        super().__init__(self.message)

    def __str__(self) -> str:
        return KampfrundeError.put_into_words(self)

    @property
    def name(self) -> Any:
        """Of the key or the thing that the message is about."""
        return self.message.values.get("name")

    @property
    def named_keys(self) -> dict[str, str]:
        """The values of its message that are keys of a file, for which a page has other words."""
        values = self.message.values
        return {it: values[it] for it in ("key", "one", "other") if isinstance(values.get(it), str)}

    @property
    def location(self) -> tuple[int | str, ...]:
        """The keys and list places, counted from 0, that lead to the fault."""
        steps = (each.values for each in self.places if each.key in ("place.key", "place.number"))
        return tuple(each["name"] if "name" in each else each["number"] - 1 for each in steps)

    @property
    def fighter_name(self) -> Any:
        """Of the fighter in whose entry the fault lies, if any."""
        return next((it.values["name"] for it in self.places if it.key == "place.fighter"), None)


class InputError(KampfrundeError):
    """A file, an expression or a value is malformed, contradictory or too large."""


class UnknownName(InputError):
    """A name or key is not among the known ones. `names.unknown` words it."""


class MissingValue(InputError):
    KEY = "error.missing"


class EntryExists(InputError):
    KEY = "error.entry_exists"


class NotFound(InputError):
    """There is no such fight, entry, campaign or page."""


class BadRanges(InputError):
    """A roll table has a gap or an overlap. The row at fault touches the faces `near`."""

    near = (0, 0)


class IllegalAnswer(KampfrundeError):
    """An answer or an override does not fit the fight. Nothing was changed."""


class StaleQuestion(IllegalAnswer):
    """The question that was answered is no longer open."""


class StorageError(KampfrundeError):
    """A campaign cannot be read or written. Nothing was changed."""


@contextmanager
def located(place: str, /, **values: Any) -> Iterator[None]:
    """Add a place, such as a file or a fighter, to any error raised inside."""
    try:
        yield
    except KampfrundeError as error:
        error.places.insert(0, message(place, **values))
        raise
