"""Who answers for a fighter, and an answer as it is recorded."""

from typing import Literal, NamedTuple

from kampfrunde.core.base.records import Record
from kampfrunde.core.model.questions import Choice, Roll, Rolled
from kampfrunde.core.schema.field_types import OneOf
from kampfrunde.core.schema.validation import Entry

Source = Literal["person", "digital", "tactics", "lot"]


class Seat(Entry):
    """Who answers for a fighter. `defence` may also name a fixed defence, such as "dodge"."""

    dice: OneOf[Literal["digital", "typed"]] = "digital"
    actions: OneOf[Literal["person", "tactics"]] = "person"
    defence: str = "person"


UNATTENDED = Seat(actions="tactics", defence="tactics")
ASKED_EVERYTHING = Seat(dice="typed")


class Key(NamedTuple):
    """What an answer is for, within its step. Decisions and lots have no dice."""

    fighter: str | None
    purpose: str
    dice: int = 0
    sides: int = 0
    occurrence: int = 0


class Answer(Record):
    key: Key
    value: Rolled | Choice | int
    source: Source
    roll: Roll | None = None  # kept so that a die can be corrected later
    was: Rolled | None = None  # what it showed before the GM corrected it
    active: tuple[str, ...] = ()  # those whom a choice names, if they were still fighting
