"""What the rules tell their host."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Literal

from pydantic import Field

from kampfrunde.core.base.records import Label, Message, Record, SecretShares, updated

# What a viewer must be allowed to know. All but the last two are about the event's `fighter`.
Knowledge = Literal["plans", "wounds", "sheet", "rolls", "other_rolls", "open_rolls"]


class Event(Record):
    """Something that happened. `fighter` and `target` are ids; `unseen` has those who were hidden.

    An event is for the game master alone, unless its class lists an OUTCOME or says what it NEEDS.
    `audience` is "all" if every viewer learns its OUTCOME; `campaign/visibility` does the rest.
    """

    OUTCOME: ClassVar[tuple[str, ...] | None] = None  # the fields for everyone
    NEEDS: ClassVar[Knowledge | None] = None  # to learn of the event at all
    DETAILS: ClassVar[dict[Knowledge, tuple[str, ...]]] = {}  # further fields, by what they need
    INDENT: ClassVar[int] = 1  # in a log: 0 heads a section, and 2 is a SubEvent
    SHOWS_LIFE: ClassVar[bool] = False  # so even a secret condition cannot conceal it

    kind: str
    round: int = 0
    audience: Literal["gm", "all"] = "gm"
    unseen: tuple[str, ...] = Field(default=(), exclude=True)
    # The opponents in it who stood under fog, each with their cell.
    fogged: tuple[tuple[str, int], ...] = Field(default=(), exclude=True)
    concealed: bool = Field(default=False, exclude=True)  # a secret condition or fog is in it
    secret_shares: SecretShares = Field(default=(), exclude=True)
    rule: str | None = None
    fighter: str | None = None
    target: str | None = None

    def renamed(self, names: Mapping[str, str]) -> "Event":
        """With names in place of these ids."""
        roles = {"fighter": self.fighter, "target": self.target}
        return updated(self, {role: names.get(each or "", each) for role, each in roles.items()})

    def indent(self) -> int:
        return self.INDENT

    def is_public(self) -> bool:
        return self.OUTCOME is not None

    def other_roller(self) -> str | None:
        """Whose dice "other_rolls" are."""
        return self.target

    def is_told(self, knows: Callable[[Knowledge], bool]) -> bool:
        """To anyone but the GM, given that no hidden fighter is in it."""
        if self.OUTCOME is not None and not self.is_public():
            return False
        return self.is_public() if self.NEEDS is None else knows(self.NEEDS)


class SubEvent(Event):
    """A roll or a result, which logs indent under the action that it belongs to."""

    INDENT = 2


class Began(Event):
    """For the GM alone, since a title such as "Ambush in the forest" gives much away."""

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


class StatusChanged(SubEvent):
    OUTCOME = ("outcome",)
    SHOWS_LIFE = True
    kind: str = "status"
    outcome: str


class FlightFailed(Event):
    OUTCOME = ()
    kind: str = "flight_failed"


class Danger(Event):
    OUTCOME = ("position",)
    kind: str = "danger"
    rule: str | None = "T14"
    position: tuple[int, int]


class TimePassed(Event):
    OUTCOME = ("minutes",)
    kind: str = "time_passed"
    rule: str | None = "E17"
    minutes: int


class Modified(SubEvent):
    NEEDS = "sheet"
    DETAILS = {"sheet": ("value", "applies", "note"), "plans": ("until",)}
    kind: str = "modified"
    value: int
    applies: str
    until: int | None
    note: Label | None


class ModifierEnded(Event):
    NEEDS = "sheet"
    DETAILS = {"sheet": ("value", "note")}
    kind: str = "modifier_ended"
    value: int
    note: Label | None


class Noted(Event):
    kind: str = "noted"
    note: str


class PortraitSet(Event):
    kind: str = "portrait_set"
    others: int = Field(default=0, exclude=True)  # how many more got it


class ValueSet(Event):
    kind: str = "value_set"
    key: str
    before: Any
    after: Any


class Corrected(SubEvent):
    NEEDS = "plans"
    DETAILS = {"plans": ("roll", "before", "after")}
    kind: str = "corrected"
    roll: Message
    before: int | str
    after: int | str


class Joined(Event):
    OUTCOME = ("side",)
    kind: str = "joined"
    side: str


class Equipped(Event):
    NEEDS = "sheet"
    DETAILS = {"sheet": ("weapon",)}
    kind: str = "equipped"
    weapon: Label


class Allowed(Event):
    """The game master allowed what the rules forbid."""

    kind: str = "allowed"
    reason: Any


# The GM's edits of the map. None of them is for the players.


class MapSet(Event):
    kind: str = "map_set"
    grid: str
    width: int
    height: int


class MapRemoved(Event):
    kind: str = "map_removed"


class PictureSet(Event):
    kind: str = "picture_set"
    outcome: str  # "laid", "aligned" or "removed"


class Painted(Event):
    kind: str = "painted"
    terrain: str
    cells: int


class WallDrawn(Event):
    kind: str = "wall_drawn"
    door: bool
    metres: float
    window: bool = False


class Erased(Event):
    kind: str = "erased"


class FogSet(Event):
    kind: str = "fog_set"
    covered: bool
    cells: int
    found: tuple[str, ...] = Field(default=(), exclude=True)  # the opponents who came into view


class DoorMoved(Event):
    kind: str = "door_moved"
    closed: bool
    at: tuple[int, int]
