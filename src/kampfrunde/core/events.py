"""What the rules tell their host."""

from typing import Any, ClassVar, Literal

from kampfrunde.core.records import Label, Message, Record


class Event(Record):
    """Something that happened. `fighter` and `target` are ids.

    An event is for the game master alone until the fight that tells it finds it public. Even
    then, only the fields in OUTCOME are for everyone; the rest is arithmetic, which follows the
    secrecy of the sheets involved.
    """

    OUTCOME: ClassVar[tuple[str, ...] | None] = None  # None: never public
    INDENT: ClassVar[int] = 1  # in a log: 0 heads a section, and 2 is the detail of a deed

    kind: str
    round: int = 0
    audience: Literal["gm", "all"] = "gm"
    rule: str | None = None
    fighter: str | None = None
    target: str | None = None

    def is_public(self) -> bool:
        return self.OUTCOME is not None


class Began(Event):
    OUTCOME = ("title",)
    kind: str = "began"
    title: Label


class Ended(Event):
    OUTCOME = ("winner", "rounds", "outcome")
    kind: str = "ended"
    winner: str | None
    rounds: int
    outcome: Literal["victory", "nobody_left", "lull", "harmless", "too_long", "called_off"]


class Revealed(Event):
    OUTCOME = ()
    kind: str = "revealed"


class StatusChanged(Event):
    OUTCOME = ("outcome",)
    INDENT = 2
    kind: str = "status"
    outcome: str


class FlightFailed(Event):
    OUTCOME = ()
    kind: str = "flight_failed"


class Modified(Event):
    INDENT = 2
    kind: str = "modified"
    value: int
    applies: str
    until: int | None
    note: Label | None


class ModifierEnded(Event):
    kind: str = "modifier_ended"
    value: int
    note: Label | None


class Noted(Event):
    kind: str = "noted"
    text: str


class ValueSet(Event):
    kind: str = "value_set"
    key: str
    before: Any
    after: Any


class Corrected(Event):
    INDENT = 2
    kind: str = "corrected"
    roll: Message
    before: int | str
    after: int | str


class Joined(Event):
    OUTCOME = ("side",)
    kind: str = "joined"
    side: str


class Equipped(Event):
    kind: str = "equipped"
    weapon: Label


class Allowed(Event):
    """The game master allowed what the rules forbid."""

    kind: str = "allowed"
    reason: Any
