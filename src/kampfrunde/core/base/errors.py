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

    def __init__(self, problem: Message | str, /, **values: Any) -> None:
        self.message = message(problem, **values) if isinstance(problem, str) else problem
        self.places: list[Message] = []
        super().__init__(self.message)

    def __str__(self) -> str:
        return KampfrundeError.put_into_words(self)


class InputError(KampfrundeError):
    """A file, an expression or a value is malformed, contradictory or too large."""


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
